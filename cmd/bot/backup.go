package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"gomokubot/internal/backup"
)

func backupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "backup",
		Short:   "Copy the database to a file, also while the bot runs",
		Example: "  gomoku-bot backup\n  gomoku-bot backup -o /mnt/other/gomoku.db",
		Args:    cobra.NoArgs,
	}
	path := databaseFlag(cmd)
	output := cmd.Flags().StringP("output", "o", "", "write this `file` (default a dated one in backup.folder)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		settings, err := loadConfig(cmd)
		if err != nil {
			return err
		}
		target := cmp.Or(*output, filepath.Join(settings.Backup.Folder, backup.Name(time.Now())))
		if info, err := os.Stat(target); err == nil && info.IsDir() {
			target = filepath.Join(target, backup.Name(time.Now()))
		}
		database, err := reach(cmp.Or(*path, settings.Storage.Path))
		if err != nil {
			return err
		}
		defer database.Close()
		if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
			return err
		}
		if err := database.Backup(target); err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout(), target)
		return nil
	}
	return cmd
}
