package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"
	"time"

	"gomokubot/storage"
)

// checkLimit is how long a platform has to answer.
const checkLimit = 20 * time.Second

// Diagnose prints what is sound and what needs mending, starting with whether load can read the settings.
func Diagnose(ctx context.Context, out io.Writer, load func() (*Host, error)) error {
	d := doctor{out: out}
	if h, err := load(); d.report("settings", "read", err) {
		for _, sentence := range h.Settings.Ignored {
			d.advise("settings", sentence)
		}
		if len(h.platforms()) == 0 && exists(".env") {
			d.advise("settings", "the program does not read .env itself. Run it as your recipe does: docker compose exec bot /gomoku-bot doctor")
		}
		d.checkAll(ctx, h)
	}
	if d.problems > 0 {
		return fmt.Errorf("problems found: %d", d.problems)
	}
	return nil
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

func (d *doctor) checkAll(ctx context.Context, h *Host) {
	path := h.Settings.Storage.Path
	found, err := h.checkDatabase()
	switch {
	case err == nil:
		d.checkPlatforms(ctx, h)
		d.reportDatabase(path, found)
		if found.Live+found.Finished == 0 {
			d.adviseOnEmptyDatabase(h)
		}
	case errors.Is(err, os.ErrNotExist) && !storage.IsURL(path):
		d.checkPlatforms(ctx, h)
		d.reportMissingFile(h)
	default: // a failure comes first, since a platform may be slow to answer
		d.report("database", "", err)
		d.checkPlatforms(ctx, h)
	}
	for _, saved := range storage.Rescued(path) {
		d.advise("database", saved+" holds the games of a file that was taken away while the bot ran. "+
			"Delete it, or to use it, stop the bot and move it to "+path)
	}
	if days := h.Settings.Storage.KeepGamesDays; days > 0 {
		d.advise("database", fmt.Sprintf("finished games are deleted after %d days", days))
	}
	for _, kept := range storage.Replaced(path) {
		d.advise("database", kept+" is the one that a restore replaced, and holds players' data. Delete it once all is well")
	}
	d.checkPage(ctx, h)
	d.checkBackups(h)
}

func (d *doctor) checkPlatforms(ctx context.Context, h *Host) {
	h.logger = slog.New(slog.DiscardHandler)
	if err := h.Settings.TokenError; err != nil {
		d.report("tokens", "", err)
	} else if len(h.platforms()) == 0 {
		d.report("tokens", "", errNoToken)
	}
	for _, p := range h.platforms() {
		ctx, cancel := context.WithTimeout(ctx, checkLimit)
		p.check(ctx, d)
		cancel()
	}
}

func (h *Host) checkDatabase() (storage.Report, error) {
	database, err := h.openReadable()
	if err != nil {
		return storage.Report{}, err
	}
	defer database.Close()
	return database.Check()
}

// reportMissingFile tells a first start from a lost file by whether there are backups.
func (d *doctor) reportMissingFile(h *Host) {
	path, problem := h.Settings.Storage.Path, h.checkDataPath()
	if problem == nil && h.hasBackups() { // a missing folder is more likely a typo, and a restore would fail too
		d.report("database", "", fmt.Errorf("%s is missing, but there are backups. Run restore before you start the bot, or it starts with no games. "+
			"If the file is elsewhere, correct %s", path, h.Settings.Sources.Database))
		return
	}
	d.report("database", path+" will be made at the first start", problem)
	if advice := suggestLocal(path); advice != "" {
		d.advise("database", advice)
	}
}

func (d *doctor) reportDatabase(path string, found storage.Report) {
	var err error
	if n := len(found.Damage); n > 0 {
		err = fmt.Errorf("damaged records: %d. Restore a backup, or let the bot set each aside when it meets it, which costs that game or record", n)
	}
	d.report("database", fmt.Sprintf("%s has %d live and %d finished games, all sound", storage.Redact(path), found.Live, found.Finished), err)
	if found.SetAside > 0 {
		d.advise("database", fmt.Sprintf("records set aside earlier as damaged: %d. Check the disk", found.SetAside))
	}
	if found.OldFormat != 0 {
		d.advise("database", fmt.Sprintf("it is in format %d. The next start saves a copy and upgrades it", found.OldFormat))
	}
	for _, saved := range found.Copies {
		d.advise("database", saved+" is the copy that an upgrade saved, and holds players' data. Delete it once you will not go back")
	}
}

// adviseOnEmptyDatabase notices a lost file after a start has made a new one. It is no problem, since old games may have been deleted.
func (d *doctor) adviseOnEmptyDatabase(h *Host) {
	for _, s := range slices.Backward(summarize(h.backups(), countBudget)) {
		if s.hasGames {
			d.advise("database", "it has no games, but "+s.Path+" is not empty. If the games were lost, stop the bot and run restore")
			return
		}
	}
}

func (d *doctor) checkBackups(h *Host) {
	schedule, all := h.backupSchedule(), h.backups()
	switch latest, unwritable := schedule.Latest(), h.checkBackupFolder(); {
	case schedule.Every == 0:
		d.advise("backups", `none are scheduled. Set GOMOKU_BACKUP_EVERY=24h, or backup.every = "24h" in config.toml`)
	case unwritable != nil:
		d.report("backups", "", unwritable)
	case latest.IsZero() && len(all) > 0:
		d.advise("backups", fmt.Sprintf("%d in %s, but none from the schedule. The bot makes one when it starts", len(all), schedule.Folder))
	case latest.IsZero():
		d.advise("backups", "none yet in "+schedule.Folder+". The bot makes one when it starts")
	case time.Since(latest) > 2*schedule.Every:
		d.report("backups", "", fmt.Errorf("the latest is from %v: start the bot, or look in its log for why they fail", latest))
	default:
		d.report("backups", fmt.Sprint("the latest is from ", latest), nil)
	}
}
