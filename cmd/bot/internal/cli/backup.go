package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"gomokubot/internal/backup"
	"gomokubot/storage"
)

func backupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "backup",
		Short:   "Copy the database to a file, also while the bot runs",
		Example: "  gomoku-bot backup\n  gomoku-bot backup --db gomoku-demo.db\n  gomoku-bot backup -o /mnt/other/gomoku.db",
		Args:    cobra.NoArgs,
	}
	path := databaseFlag(cmd)
	output := cmd.Flags().StringP("output", "o", "", "write this new `file`, or a dated one in this folder (default backup.folder)")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		settings, err := loadConfig(cmd)
		if err != nil {
			return err
		}
		target := cmp.Or(*output, settings.Backup.Folder+"/")
		if info, err := os.Stat(target); err == nil && info.IsDir() || os.IsPathSeparator(target[len(target)-1]) {
			target = filepath.Join(target, backup.Name(time.Now()))
		}
		return makeBackup(cmd, cmp.Or(*path, settings.Storage.Path), target)
	}
	return cmd
}

func makeBackup(cmd *cobra.Command, source, target string) error {
	if _, err := os.Lstat(target); err == nil { // it could be a database that a bot is writing to
		return fmt.Errorf("%s exists, and a backup replaces nothing: name another file, or a folder", target)
	}
	database, err := reach(source)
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
	found, err := verifyBackup(target)
	if err == nil {
		fmt.Fprintf(cmd.ErrOrStderr(), "Copied and verified %d live and %d finished games from %s.\n", found.Live, found.Finished, storage.Redact(source))
	}
	return err
}

func verifyBackup(path string) (storage.Report, error) {
	store, err := storage.Open(path)
	if err != nil {
		return storage.Report{}, err
	}
	defer store.Close()
	found, err := store.Check()
	if n := len(found.Damage); n > 0 {
		err = fmt.Errorf("%s holds damaged records (%d), so keep your older backups, and run doctor", path, n)
	}
	return found, err
}
