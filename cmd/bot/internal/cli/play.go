package cli

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"gomokubot/bot/terminal"
	"gomokubot/internal/config"
)

type playFlags struct {
	boardFlags
	opponent, difficulty, color, opening, path string
}

func playCommand() *cobra.Command {
	var flags playFlags
	cmd := &cobra.Command{
		Use:     "play",
		Short:   "Play in the terminal, with no token",
		Example: "  gomoku-bot play --difficulty hard --color white\n  gomoku-bot play --opponent friend --rule renju",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return play(cmd, flags) },
	}
	flags.addTo(cmd)
	cmd.Flags().StringVar(&flags.opponent, "opponent", "ai", "ai, or friend for two people at one keyboard")
	cmd.Flags().StringVar(&flags.difficulty, "difficulty", "", "the AI's `level`, such as easy, medium or hard")
	cmd.Flags().StringVar(&flags.color, "color", "black", "your stones: black, white or random")
	cmd.Flags().StringVar(&flags.opening, "opening", "free", "how the first stones are placed: free, center or swap2")
	cmd.Flags().StringVar(&flags.path, "db", "", "keep the games in this `file` (default gomoku-play.db)")
	return cmd
}

func play(cmd *cobra.Command, flags playFlags) error {
	settings, err := loadConfig(cmd)
	if err != nil {
		return err
	}
	options, err := flags.startOptions(settings.AI)
	if err != nil {
		return err
	}
	db, err := openDatabase(cmp.Or(flags.path, localPath(settings, "play")), localLogger(cmd, settings))
	if err != nil {
		return err
	}
	defer db.close()
	for name, level := range settings.AI.Levels {
		level.MinDelay = 0 // a terminal has no picture to load before the reply
		settings.AI.Levels[name] = level
	}

	b := localBot(cmd, settings, db.Store)
	platform := terminal.New(cmd.InOrStdin(), cmd.OutOrStdout())
	b.Attach(terminal.Name, platform)
	defer start(cmd.Context(), b)()
	platform.Serve(cmd.Context(), b, options)
	return nil
}

func (f playFlags) startOptions(settings config.AI) (map[string]string, error) {
	options := map[string]string{
		"difficulty": cmp.Or(f.difficulty, settings.DefaultLevel),
		"rule":       f.rule.String(), "size": strconv.Itoa(f.size), "color": f.color, "opening": f.opening,
	}
	if _, err := f.position(""); err != nil {
		return nil, err
	}
	if _, err := findLevel(settings.Levels, options["difficulty"]); err != nil {
		return nil, err
	}
	switch {
	case !slices.Contains([]string{"black", "white", "random"}, f.color):
		return nil, usagef("--color %q: use black, white or random", f.color)
	case !slices.Contains([]string{"free", "center", "swap2"}, f.opening):
		return nil, usagef("--opening %q: use free, center or swap2", f.opening)
	case f.opponent == terminal.Friend:
		options["opponent"] = f.opponent
	case f.opponent != "ai":
		return nil, usagef("--opponent %q: use ai or %s", f.opponent, terminal.Friend)
	}
	return options, nil
}
