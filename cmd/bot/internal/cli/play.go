package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"gomokubot/ai"
	"gomokubot/bot"
	"gomokubot/bot/terminal"
	"gomokubot/cmd/bot/internal/host"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/internal/config"
)

type playFlags struct {
	boardFlags
	opponent, difficulty, color, opening, clock, path string
}

func (p Program) playCommand() *cobra.Command {
	var flags playFlags
	cmd := &cobra.Command{
		Use:     "play",
		Short:   "Play in the terminal, with no token",
		Example: "  gomoku-bot play --difficulty hard --color white\n  gomoku-bot play --opponent friend --rule renju",
		Args:    cobra.NoArgs,
	}
	flags.addTo(cmd)
	cmd.Flags().StringVar(&flags.opponent, "opponent", "ai", "ai, or friend for two people at one keyboard")
	cmd.Flags().StringVar(&flags.difficulty, "difficulty", "", "the AI's `level`, such as easy, level2 or hard (default: ai.default_level if set, or else the last one played, or easy)")
	cmd.Flags().StringVar(&flags.color, "color", "black", "your stones: black, white or random")
	cmd.Flags().StringVar(&flags.opening, "opening", string(match.Free), "how the first stones are placed: "+oneOf(match.Openings()))
	cmd.Flags().StringVar(&flags.clock, "clock", "", "minutes for the whole game + seconds a move: "+oneOf(match.TimeControls()))
	cmd.Flags().StringVar(&flags.path, "db", "", "keep the games in this `file` (default gomoku-play.db)")
	cmd.RunE = p.withHost(func(h *host.Host, _ []string) error {
		if !cmd.Flags().Changed("rule") && !match.Opening(flags.opening).Allows(flags.rule) {
			flags.rule = game.Renju
		}
		options, err := flags.startOptions(h.Settings.AI)
		if err != nil {
			return err
		}
		// A terminal has no picture to load before the reply.
		changeLevels(h.Settings.AI.Levels, func(l *ai.Level) { l.MinDelay = 0 })
		h.Settings.Web.URL = "" // the host's page serves another database
		return h.RunLocal(cmd.Context(), cmp.Or(flags.path, host.LocalPath(h.Settings.Storage.Path, "play")), func(b *bot.Bot) error {
			platform := terminal.New(cmd.InOrStdin(), cmd.OutOrStdout())
			b.Attach(terminal.Name, platform)
			platform.Serve(cmd.Context(), b, options)
			return nil
		})
	})
	return cmd
}

func (f playFlags) startOptions(settings config.AI) (map[string]string, error) {
	options := map[string]string{"rule": f.rule.String(), "size": strconv.Itoa(f.size), "color": f.color, "opening": f.opening}
	if _, err := f.position(""); err != nil {
		return nil, err
	}
	if f.difficulty != "" { // otherwise the bot picks one, as it does in chat
		if _, err := findLevel(settings.Levels, f.difficulty); err != nil {
			return nil, err
		}
		options["difficulty"] = f.difficulty
	}
	if f.clock != "" {
		if _, found := match.TimeControlNamed(f.clock); !found {
			return nil, usagef("--clock %q: use %s", f.clock, oneOf(match.TimeControls()))
		}
		options["clock"] = f.clock
	}
	switch {
	case !slices.Contains([]string{"black", "white", "random"}, f.color):
		return nil, usagef("--color %q: use black, white or random", f.color)
	case !slices.Contains(match.Openings(), match.Opening(f.opening)):
		return nil, usagef("--opening %q: use %s", f.opening, oneOf(match.Openings()))
	case !match.Opening(f.opening).Allows(f.rule):
		return nil, usagef("--opening %s is played only under renju: leave out --rule, or use another opening", f.opening)
	case f.size < match.Opening(f.opening).MinSize():
		return nil, usagef("--opening %s needs a larger board: use --size %d or more", f.opening, match.Opening(f.opening).MinSize())
	case f.opponent == terminal.Friend:
		options["opponent"] = f.opponent
	case f.opponent != "ai":
		return nil, usagef("--opponent %q: use ai or %s", f.opponent, terminal.Friend)
	}
	return options, nil
}

// oneOf lists choices as "a, b or c".
func oneOf[T any](choices []T) string {
	var names []string
	for _, choice := range choices {
		names = append(names, fmt.Sprint(choice))
	}
	return strings.Join(names[:len(names)-1], ", ") + " or " + names[len(names)-1]
}
