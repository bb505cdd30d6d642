package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"gomokubot/bot"
	"gomokubot/bot/discord"
	"gomokubot/bot/telegram"
	"gomokubot/internal/config"
	"gomokubot/storage"
)

// checkLimit is how long a platform has to answer.
const checkLimit = 20 * time.Second

func doctorCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the settings, the tokens, the commands and the database",
		Args:  cobra.NoArgs,
	}
	path := databaseFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		d := doctor{out: cmd.OutOrStdout()}
		if settings, err := loadConfig(cmd); d.report("settings", "read", err) {
			d.checkPlatforms(cmd.Context(), settings)
			d.checkDatabase(cmp.Or(*path, settings.Storage.Path))
			d.checkBackups(settings)
		}
		if d.problems > 0 {
			return fmt.Errorf("problems found: %d", d.problems)
		}
		return nil
	}
	return cmd
}

type doctor struct {
	out      io.Writer
	problems int
}

// report prints a finding, and returns whether it is a good one.
func (d *doctor) report(subject, good string, problem error) bool {
	if problem != nil {
		d.problems++
		fmt.Fprintf(d.out, "PROBLEM  %s: %v\n", subject, problem)
		return false
	}
	fmt.Fprintf(d.out, "ok       %s: %s\n", subject, good)
	return true
}

func (d *doctor) advise(subject, advice string) {
	fmt.Fprintf(d.out, "note     %s: %s\n", subject, advice)
}

func (d *doctor) checkPlatforms(ctx context.Context, settings config.Config) {
	silent := slog.New(slog.DiscardHandler)
	if settings.Discord.Token == "" && settings.Telegram.Token == "" {
		d.report("tokens", "", errNoToken)
	}
	if settings.Discord.Token != "" {
		ctx, cancel := context.WithTimeout(ctx, checkLimit)
		defer cancel()
		found, err := discord.Check(ctx, discordOptions(settings, silent), bot.Catalog(settings.AI.Levels))
		if d.report("Discord", "the token works. Invite link: "+found.Invite, err) {
			d.report("Discord's commands", "registered and current", found.Commands)
			d.report("Discord's interactions", "sent the way that the bot expects", found.Delivery)
		}
	}
	if settings.Telegram.Token != "" {
		ctx, cancel := context.WithTimeout(ctx, checkLimit)
		defer cancel()
		link, err := telegram.Check(ctx, telegramOptions(settings, silent))
		d.report("Telegram", "the token works: "+link, err)
	}
}

func (d *doctor) checkDatabase(path string) {
	database, err := reach(path)
	if errors.Is(err, os.ErrNotExist) && !storage.IsURL(path) {
		d.report("database", path+" will be made at the first start", checkFolder(filepath.Dir(path)))
		return
	}
	var found storage.Report
	if err == nil {
		defer database.Close()
		found, err = database.Check()
	}
	if n := len(found.Damage); n > 0 {
		err = fmt.Errorf("damaged records: %d. Restore a backup, or let the bot set each aside when it meets it, which costs that game or record", n)
	}
	d.report("database", fmt.Sprintf("%s has %d live and %d finished games, all sound", storage.Redact(path), found.Live, found.Finished), err)
	if found.SetAside > 0 {
		d.advise("database", fmt.Sprintf("records set aside earlier as damaged: %d. Check the disk", found.SetAside))
	}
}

func checkFolder(folder string) error {
	probe, err := os.CreateTemp(folder, ".probe-")
	if err != nil {
		return fmt.Errorf("cannot write in %s (%w): make the folder and give it to the bot's user, or name another", folder, errors.Unwrap(err))
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

func (d *doctor) checkBackups(settings config.Config) {
	schedule := backupSchedule(settings)
	folder := schedule.Folder
	if _, err := os.Stat(folder); errors.Is(err, os.ErrNotExist) {
		folder = filepath.Dir(folder) // the bot will make it
	}
	switch latest, unwritable := schedule.Latest(), checkFolder(folder); {
	case schedule.Every == 0:
		d.advise("backups", `none are scheduled. Set backup.every = "24h" in config.toml`)
	case unwritable != nil:
		d.report("backups", "", unwritable)
	case latest.IsZero():
		d.advise("backups", "none yet in "+schedule.Folder+". The bot makes one when it starts")
	case time.Since(latest) > 2*schedule.Every:
		d.report("backups", "", fmt.Errorf("the latest is from %v: start the bot, or look in its log for why they fail", latest))
	default:
		d.report("backups", fmt.Sprint("the latest is from ", latest), nil)
	}
}
