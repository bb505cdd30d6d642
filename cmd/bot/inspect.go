package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"gomokubot/game"
	"gomokubot/game/record"
)

func inspectCommand() *cobra.Command {
	var board boardFlags
	cmd := &cobra.Command{
		Use:     "inspect",
		Short:   "Judge each move list on standard input, as one line of JSON",
		Example: `  echo "g8 a1 i8 a3 h7 a5 h9 a7" | gomoku-bot inspect --rule renju`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			empty, err := board.position("")
			if err != nil {
				return err
			}
			return inspect(empty, cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
	board.addTo(cmd)
	return cmd
}

// inspect answers every line, an empty or a bad one too, so that output and input stay in step.
func inspect(empty game.Game, in io.Reader, out io.Writer) error {
	lines := bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	encoder := json.NewEncoder(out)
	for {
		line, readErr := lines.ReadString('\n')
		if line != "" {
			var answer any
			answer, err := judge(empty, strings.TrimSpace(line))
			if err != nil {
				answer = map[string]string{"error": err.Error()}
			}
			if err := encoder.Encode(answer); err != nil {
				return err
			}
		}
		if errors.Is(readErr, io.EOF) {
			return nil
		} else if readErr != nil {
			return readErr
		}
	}
}

type verdict struct {
	Moves     int          `json:"moves"`
	Turn      game.Color   `json:"turn"`
	Result    string       `json:"result"`
	Forbidden []game.Point `json:"forbidden"`
	// Foul is set when black's last move was forbidden, which in a record loses.
	Foul string `json:"foul,omitempty"`
}

func judge(g game.Game, list string) (verdict, error) {
	moves, err := record.ParseList(list, g.Size())
	if err != nil {
		return verdict{}, err
	}
	v := verdict{Moves: len(moves), Forbidden: []game.Point{}}
	for i, p := range moves {
		g, err = g.Play(p)
		if foul, ok := errors.AsType[game.FoulError](err); ok && i == len(moves)-1 {
			v.Turn, v.Result, v.Foul = game.White, game.White.String(), foul.Foul.String()
			return v, nil
		} else if err != nil {
			return verdict{}, fmt.Errorf("move %d, %v: %w", i+1, p, err)
		}
	}
	v.Turn, v.Result, v.Forbidden = g.Turn(), g.Winner().String(), append(v.Forbidden, g.Forbidden()...)
	if g.Over() && g.Winner() == game.None {
		v.Result = "draw"
	}
	return v, nil
}
