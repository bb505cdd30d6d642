package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"gomokubot/ai"
	"gomokubot/ai/arena"
	"gomokubot/game"
)

const (
	greedyName = "greedy"
	// programTime is the time for a move of a player that has no level.
	programTime = time.Second
	// sprtGames is the default of --games with --sprt, which nearly always stops sooner.
	sprtGames        = 20_000
	maxGames         = 200_000
	maxParallel      = 1024
	maxOpeningsBytes = 16 << 20
)

type arenaFlags struct {
	board           boardFlags
	openings, save  string
	games, parallel int
	time, grace     time.Duration
	seed            uint64
	sprt            []float64
}

func arenaCommand() *cobra.Command {
	var flags arenaFlags
	cmd := &cobra.Command{
		Use:   "arena A B",
		Short: "Play a match, and report how much stronger A is than B",
		Long: `Play a match, and report how much stronger A is than B. Each of them is one of:

  a level, with any changes       master   hard,time=100ms,nodes=5000
  the one-ply baseline            greedy
  a Gomocup engine's command      "./pbrain-other --its-flag"`,
		Example: `  gomoku-bot arena medium easy
  gomoku-bot arena master,threads=2 master --time 100ms --sprt 0,30
  gomoku-bot arena master ./pbrain-other --time 100ms --openings openings.txt --save games.jsonl`,
		Args: func(_ *cobra.Command, players []string) error {
			if len(players) != 2 {
				return usagef("a match needs two players, such as: gomoku-bot arena medium easy")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, players []string) error {
			match, err := flags.match(cmd, players)
			if err != nil {
				return err
			}
			return playMatch(cmd, match, flags.save)
		},
	}
	flags.board.addTo(cmd)
	f := cmd.Flags()
	f.StringVar(&flags.openings, "openings", "", "a `file` with a move list on each line (default: random stones near the center)")
	f.IntVar(&flags.games, "games", 100, fmt.Sprintf("how many games, an even number; with --sprt the default is %d", sprtGames))
	f.DurationVar(&flags.time, "time", 0, fmt.Sprintf("the limit for a move (default: a level's own, and %v for others)", programTime))
	f.DurationVar(&flags.grace, "grace", time.Second, "how far past the limit a move may come before it loses the game")
	f.IntVar(&flags.parallel, "parallel", 1, "how many games run at once")
	f.Uint64Var(&flags.seed, "seed", 1, "settles the random openings and the levels' choices")
	f.Float64SliceVar(&flags.sprt, "sprt", nil, "with `elo0,elo1`, stop once it is clear which of the two is nearer A's lead")
	f.StringVar(&flags.save, "save", "", "write each game to this `file`, as a line of JSON")
	return cmd
}

func (f arenaFlags) match(cmd *cobra.Command, players []string) (arena.Match, error) {
	m := arena.Match{Pairs: f.games / 2, Parallel: f.parallel, Grace: f.grace, Seed: f.seed}
	switch {
	case f.games < 2 || f.games > maxGames || f.games%2 != 0:
		return m, usagef("--games must be an even number from 2 to %d, since each opening is played with both colors", maxGames)
	case f.parallel < 1 || f.parallel > maxParallel:
		return m, usagef("--parallel must be from 1 to %d", maxParallel)
	case f.grace < 0:
		return m, usagef("--grace must be 0s or more")
	case cmd.Flags().Changed("time") && f.time < time.Millisecond:
		return m, usagef("--time must be 1ms or more")
	}
	if f.sprt != nil {
		if len(f.sprt) != 2 || !(f.sprt[0] < f.sprt[1]) || math.IsInf(f.sprt[1]-f.sprt[0], 0) {
			return m, usagef("--sprt takes two Elo leads, the lower first, such as 0,20")
		}
		m.SPRT = &arena.SPRT{Elo0: f.sprt[0], Elo1: f.sprt[1]}
		if !cmd.Flags().Changed("games") {
			m.Pairs = sprtGames / 2
		}
	}
	settings, err := loadConfig(cmd)
	if err != nil {
		return m, err
	}
	for i, name := range players {
		if m.Players[i], err = f.player(cmd, settings.AI.Levels, name); err != nil {
			return m, err
		}
	}
	m.Openings, err = f.readOpenings(m.Pairs)
	return m, err
}

func (f arenaFlags) player(cmd *cobra.Command, levels map[string]ai.Level, text string) (arena.Player, error) {
	name, _, _ := strings.Cut(text, ",")
	if _, isLevel := levels[name]; isLevel {
		level, err := tunedLevel(cmd, levels, text, "time")
		return arena.Level(text, level), err
	}
	perMove := cmp.Or(f.time, programTime)
	if text == greedyName {
		return arena.Greedy(text, perMove), nil
	}
	command := splitCommand(text)
	if _, err := exec.LookPath(command[0]); err != nil {
		return arena.Player{}, usagef("%q is no player (%w): use a level (%s), %s, or the command of a Gomocup engine, such as ./pbrain-other",
			text, errors.Unwrap(err), strings.Join(slices.Sorted(maps.Keys(levels)), ", "), greedyName)
	}
	return arena.Program(text, command, perMove), nil
}

var commandWord = regexp.MustCompile(`"([^"]*)"|'([^']*)'|(\S+)`)

// splitCommand returns at least one word. Quotes keep a word's spaces, and a
// backslash is plain, as a Windows path needs.
func splitCommand(text string) []string {
	if _, err := exec.LookPath(text); err == nil || strings.TrimSpace(text) == "" {
		return []string{text}
	}
	var words []string
	for _, groups := range commandWord.FindAllStringSubmatch(text, -1) {
		words = append(words, cmp.Or(groups[1:]...))
	}
	return words
}

func (f arenaFlags) readOpenings(pairs int) ([]game.Game, error) {
	empty, err := f.board.position("")
	if err != nil {
		return nil, err
	}
	if f.openings == "" {
		return arena.RandomOpenings(empty, pairs, f.seed), nil
	}
	text, err := readAtMost(f.openings, maxOpeningsBytes+1)
	if err != nil {
		return nil, fmt.Errorf("cannot read the openings: %w", err)
	}
	if len(text) > maxOpeningsBytes {
		return nil, fmt.Errorf("%s is larger than %d MiB: keep fewer openings in it", f.openings, maxOpeningsBytes>>20)
	}
	openings, err := arena.ParseOpenings(string(text), empty)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.openings, err)
	}
	return openings, nil
}

// playMatch saves each game as it ends, and reports even on a match that is cut short.
func playMatch(cmd *cobra.Command, match arena.Match, savePath string) (err error) {
	saved := json.NewEncoder(io.Discard)
	if savePath != "" {
		file, createErr := os.Create(savePath)
		if createErr != nil {
			return fmt.Errorf("cannot save the games: %w", createErr)
		}
		defer func() { err = errors.Join(err, file.Close()) }()
		saved = json.NewEncoder(file)
	}
	progress := arena.NewProgress(cmd.ErrOrStderr(), isTerminal(cmd.ErrOrStderr()))
	result, err := match.Play(cmd.Context(), func(record arena.Record, soFar arena.Result) error {
		progress.Show(soFar)
		return saved.Encode(record)
	})
	progress.Clear()
	fmt.Fprint(cmd.OutOrStdout(), result.Report())
	if err != nil {
		return fmt.Errorf("cannot save the games: %w", err)
	}
	if cmd.Context().Err() != nil {
		return errors.New("the match was interrupted")
	}
	return nil
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
