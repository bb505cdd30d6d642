package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"gomokubot/ai"
	"gomokubot/ai/arena"
	"gomokubot/cmd/bot/internal/host"
	"gomokubot/cmd/bot/internal/tool"
)

const (
	greedyName = "greedy"
	// programTime is the time for a move of a player that has no level.
	programTime = time.Second
	// sprtGames is the default of --games with --sprt, which nearly always stops sooner.
	sprtGames = 20_000
	maxGames  = 200_000
	// maxParallel bounds the memory of the engines that run at once. A higher --parallel counts as this.
	maxParallel = 1024
)

type arenaFlags struct {
	board           boardFlags
	openings, save  string
	games, parallel int
	time, grace     time.Duration
	seed            uint64
	sprt            []float64
}

func (p Program) arenaCommand() *cobra.Command {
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
	cmd.RunE = p.withHost(func(h *host.Host, players []string) error {
		match, err := flags.match(cmd, h.Settings.AI.Levels, players)
		if err != nil {
			return err
		}
		return tool.PlayMatch(cmd.Context(), cmd.OutOrStdout(), cmd.ErrOrStderr(), match, flags.save)
	})
	return cmd
}

func (f arenaFlags) match(cmd *cobra.Command, levels map[string]ai.Level, players []string) (arena.Match, error) {
	m := arena.Match{Pairs: f.games / 2, Parallel: min(f.parallel, maxParallel), Grace: f.grace, Seed: f.seed}
	switch {
	case f.games < 2 || f.games > maxGames || f.games%2 != 0:
		return m, usagef("--games must be an even number from 2 to %d, since each opening is played with both colors", maxGames)
	case f.parallel < 1:
		return m, usagef("--parallel must be 1 or more")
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
	empty, err := f.board.position("")
	if err != nil {
		return m, err
	}
	for i, name := range players {
		if m.Players[i], err = f.player(cmd, levels, name); err != nil {
			return m, err
		}
	}
	m.Openings, err = tool.Openings(f.openings, empty, m)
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
