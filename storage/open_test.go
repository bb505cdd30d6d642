package storage

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"gomokubot/game"
	"gomokubot/game/match"
)

var (
	sampleStanding = Standing{
		Place: match.Place{Platform: "discord", Server: "1"}, User: "ann", Rated: noon, Rating: 1662.3, Deviation: 290.3, Volatility: 0.06,
		Members: Tally{3, 2, 1}, Streak: -1, BestStreak: 3, AI: map[string]Tally{"easy": {Wins: 1}}, Undelivered: []match.ID{1},
		Adaptive: Adaptive{0.1, 4, []uint64{1 << 63}},
	}
	samplePreferences = Preferences{"on", "dark", "on", "off", "dm", "auto", "ja"}
	sampleSettings    = Settings{map[string]string{"rule": "renju"}, []string{"2"}, true, "ko"}
	sampleGame        = must(game.New(game.Renju, 15, game.Point{Col: 7, Row: 7}))
	sampleStudy       = Study{Game: sampleGame, Review: []byte(`{"chances":[0.5,0.6]}`), Waiting: []Watcher{{"discord", Post{"2", "12"}, true, "dark", "ru", false, false}}}
	sampleTraining    = Training{Attempt{7, 20000, channel, sampleGame, true, true}, 3, []byte{5}, 2, 1, 2, 19999}
)

// sample, with the values above, is one of everything that format 1 can hold.
func sample(t *testing.T, tx Tx) (matches []match.Match, display Display, job Job) {
	t.Helper()
	members := after(newMatch(t, tx, channel, "ann", match.Player{User: "bob"}, "h8 i9 g7"), "bob", match.Accept)
	matches = []match.Match{
		after(members, "ann", match.Draw),
		newMatch(t, tx, channel, "cat", engine, "h8"),
		newMatch(t, tx, channel, "dan", match.Player{User: "ann"}, ""),
		after(newMatch(t, tx, channel, "eve", engine, "h8 h9"), "eve", match.Resign),
	}
	matches[3].Outcome = match.Outcome{Winner: game.White, Reason: match.Resigned} // as format 1's release judged it
	return matches,
		Display{
			Board: Post{"2", "11"}, Revision: 1, Outdated: true, ThinkingSince: noon, Retired: []Post{{"2", "10"}},
			TextOnly: true, Language: "vi", Failures: 2, Blocked: true,
		},
		Job{Think, "discord", 2, noon}
}

// sampleFile returns the bytes of a database that holds the sample.
func sampleFile(t *testing.T) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "games.db")
	store := openAt(t, path)
	putSample(t, store)
	store.Close()
	return must(os.ReadFile(path))
}

func putSample(t *testing.T, store *Store) {
	t.Helper()
	update(t, store, func(tx Tx) error {
		matches, display, job := sample(t, tx)
		_, err := tx.NoteEvent("discord", "99", noon)
		for _, m := range matches {
			err = errors.Join(err, tx.PutMatch(m))
		}
		return errors.Join(err, tx.PutDisplay(2, display), tx.Schedule(job), tx.PutStanding(sampleStanding),
			tx.PutNote("telegram", "moved", "7"), tx.PutStudy(sampleStudy), tx.PutTraining("discord", "ann", sampleTraining),
			tx.PutPreferences("discord", "ann", samplePreferences), tx.PutSettings(channel, sampleSettings), tx.PutLastOnline("discord", noon))
	})
}

// readSample returns an error if the store cannot be read, and fails the test if it reads wrong.
func readSample(t *testing.T, store *Store) error {
	t.Helper()
	var matches []match.Match
	var display Display
	var job Job
	update(t, fresh(t), func(tx Tx) error { matches, display, job = sample(t, tx); return nil })
	return store.View(func(tx Tx) error {
		for _, want := range matches {
			got, err := tx.Match(want.ID)
			if err != nil {
				return err
			}
			if !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v, want %+v", got, want)
			}
		}
		var failure error
		for _, c := range []struct {
			want any
			read func() (any, error)
		}{
			{matches[0], func() (any, error) { return tx.Current(channel, "bob") }},
			{matches[3], func() (any, error) { return tx.Previous(channel, "eve") }},
			{matches[3:], func() (any, error) { return tx.History(channel, "eve", 0, 5) }},
			{[]match.Match{matches[2], matches[0]}, func() (any, error) { return tx.Playing(channel, "ann") }},
			{[]match.Match{matches[2], matches[1], matches[0]}, func() (any, error) { return tx.LiveInChannel(channel) }},
			{3, func() (any, error) { return tx.CountLiveInServer(channel) }},
			{3, func() (any, error) { return tx.CountLive() }},
			{1, func() (any, error) { return tx.Rank(sampleStanding), nil }},
			{display, func() (any, error) { return tx.Display(2) }},
			{[]Job{job}, func() (any, error) { return tx.Jobs(Think, "discord", 5) }},
			{[]Standing{sampleStanding}, func() (any, error) { return tx.Leaders(channel, 5) }},
			{samplePreferences, func() (any, error) { return tx.Preferences("discord", "ann") }},
			{sampleSettings, func() (any, error) { return tx.Settings(channel) }},
			{sampleStudy, func() (any, error) { return tx.Study(sampleStudy.ID()) }},
			{sampleTraining, func() (any, error) { return tx.Training("discord", "ann") }},
			{"7", func() (any, error) { return tx.Note("telegram", "moved") }},
			{noon, func() (any, error) { return tx.LastOnline("discord") }},
		} {
			got, err := c.read()
			if failure = errors.Join(failure, err); err == nil && !reflect.DeepEqual(got, c.want) {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
		}
		return failure
	})
}

func fileWith(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "games.db")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func expectRefusal(t *testing.T, path string, want error, advice string) {
	t.Helper()
	before := must(os.ReadFile(path))
	_, err := Open(path)
	if !errors.Is(err, want) || !strings.Contains(err.Error(), path) || !strings.Contains(err.Error(), advice) {
		t.Errorf("got %v, want %v with %q", err, want, advice)
	}
	if !bytes.Equal(must(os.ReadFile(path)), before) {
		t.Error("the file was changed")
	}
}

func TestALockedFileIsRefused(t *testing.T) {
	t.Parallel()
	path := fileWith(t, sampleFile(t))
	openAt(t, path)
	expectRefusal(t, path, ErrLocked, "Stop the other bot")
}

func TestANewerFileIsRefused(t *testing.T) {
	path := fileWith(t, sampleFile(t))
	store := openAt(t, path)
	update(t, store, func(tx Tx) error { return tx.put(metaBucket, formatKey, formatVersion+1) })
	store.Close()
	expectRefusal(t, path, ErrTooNew, "Upgrade")
}

func TestADamagedFileIsRefused(t *testing.T) {
	good, page := sampleFile(t), os.Getpagesize()
	foreign := filepath.Join(t.TempDir(), "other.db")
	must(bolt.Open(foreign, 0o600, nil)).Close()
	for name, data := range map[string][]byte{
		"empty":       {},
		"text":        []byte("not a database"),
		"zeros":       make([]byte, len(good)),
		"cut short":   good[:3*page],
		"pages wiped": append(bytes.Clone(good[:2*page]), make([]byte, len(good)-2*page)...),
		"foreign":     must(os.ReadFile(foreign)),
	} {
		t.Run(name, func(t *testing.T) { expectRefusal(t, fileWith(t, data), ErrDamaged, "backup") })
	}
}

func TestAFlippedBitInARecordNeverReadsAsData(t *testing.T) {
	good, random := sampleFile(t), rand.New(rand.NewPCG(1, 2))
	for i := range 40 {
		data := bytes.Clone(good)
		record := bytes.Index(data, fmt.Appendf(nil, `{"id":%d,`, 1+i%4))
		data[record-4+random.IntN(200)] ^= 1 << random.IntN(8)
		store, err := Open(fileWith(t, data))
		if err == nil {
			err = readSample(t, store)
			store.Close()
		}
		if !errors.Is(err, ErrDamaged) {
			t.Errorf("flip %d: got %v", i, err)
		}
	}
}

func TestAMissingFolderIsNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "nowhere", "games.db")
	if _, err := Open(path); err == nil || !strings.Contains(err.Error(), "a folder that exists") {
		t.Errorf("got %v", err)
	}
}

func TestCreatingLeavesOneFile(t *testing.T) {
	folder := t.TempDir()
	openAt(t, filepath.Join(folder, "games.db"))
	if files := must(os.ReadDir(folder)); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}
