package cli

import (
	"os"

	"github.com/spf13/cobra"

	"gomokubot/render"
)

func renderCommand() *cobra.Command {
	var board boardFlags
	cmd := &cobra.Command{
		Use:     "render --moves LIST -o FILE",
		Short:   "Draw a position as a PNG",
		Example: `  gomoku-bot render --moves "h8 i9 g7" -o board.png`,
		Args:    cobra.NoArgs,
	}
	board.addTo(cmd)
	list := cmd.Flags().String("moves", "", "the `list` of moves, black's first")
	output := cmd.Flags().StringP("output", "o", "", "the `file` to write, or - for standard output")
	numbers := cmd.Flags().Bool("numbers", false, "number the stones (default: only if the game is over)")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		g, err := board.position(*list)
		if err != nil {
			return err
		}
		if !cmd.Flags().Changed("numbers") {
			*numbers = g.Over()
		}
		png, err := render.PNG(g, render.Options{MoveNumbers: *numbers})
		if err != nil {
			return err
		}
		if *output == "-" {
			_, err = cmd.OutOrStdout().Write(png)
			return err
		}
		return os.WriteFile(*output, png, 0o666)
	}
	return cmd
}
