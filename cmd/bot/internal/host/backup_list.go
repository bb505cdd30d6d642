package host

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"gomokubot/internal/backup"
)

const (
	// countBudget is how many bytes of backups are read to count their games, so that listing large ones stays quick.
	countBudget = 128 << 20
	// alwaysCounted is above the size of an empty backup, so that none goes unnoticed.
	alwaysCounted = 2 << 20
)

// backups lists the oldest first. It leaves out the data files, which may be in the same folder.
func (h *Host) backups() []backup.File {
	path := h.Settings.Storage.Path
	return slices.DeleteFunc(backup.List(h.Settings.Backup.Folder), func(f backup.File) bool {
		return isSameFile(f.Path, path) || isSameFile(f.Path, LocalPath(path, "demo")) || isSameFile(f.Path, LocalPath(path, "play"))
	})
}

// hasBackups goes by the names where the backups lie beside the data file, since any other file there may be another bot's.
func (h *Host) hasBackups() bool {
	ownFolder := !isSameFile(h.Settings.Backup.Folder, filepath.Dir(h.Settings.Storage.Path))
	return slices.ContainsFunc(h.backups(), func(f backup.File) bool { return ownFolder || f.Dated })
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

// backupSummary is a backup, with words for what it holds.
type backupSummary struct {
	backup.File
	contents string
	hasGames bool // assumed of one that is too large to count
}

// summarize counts the games of the latest backups that fit in a budget of bytes, and of every small one.
func summarize(files []backup.File, budget int64) []backupSummary {
	summaries := make([]backupSummary, len(files))
	for i, f := range slices.Backward(files) {
		if f.Size > max(budget, alwaysCounted) {
			summaries[i] = backupSummary{File: f, contents: "too large to count here", hasGames: true}
			continue
		}
		budget -= f.Size
		summaries[i] = countGames(f)
	}
	return summaries
}

func countGames(f backup.File) backupSummary {
	store, found, err := openChecked(f.Path)
	if err != nil {
		return backupSummary{File: f, contents: "CANNOT BE READ: name it to see why"}
	}
	defer store.Close()
	summary := backupSummary{File: f, contents: "NO GAMES", hasGames: found.Live+found.Finished > 0}
	if summary.hasGames {
		summary.contents = fmt.Sprintf("%d live and %d finished games", found.Live, found.Finished)
	}
	if n := len(found.Damage); n > 0 {
		summary.contents += fmt.Sprintf(", damaged records: %d", n)
	}
	return summary
}

// DescribeBackups lists the backups with what each holds, or says that there are none.
func (h *Host) DescribeBackups() string {
	files := h.backups()
	if len(files) == 0 {
		return "There are none in " + h.Settings.Backup.Folder
	}
	var list strings.Builder
	table := tabwriter.NewWriter(&list, 0, 0, 2, ' ', 0)
	for _, s := range summarize(files, countBudget) {
		fmt.Fprintf(table, "\n  %s\t%.1f MB\t%s", s.Path, max(float64(s.Size)/1e6, 0.1), s.contents)
	}
	_ = table.Flush() // a Builder takes every write
	return "There are these, the oldest first:" + list.String()
}
