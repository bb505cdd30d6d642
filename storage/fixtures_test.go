package storage

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"gomokubot/game"
	"gomokubot/game/match"
	pgtest "gomokubot/internal/standin/postgres"
)

var writeFixture = flag.Bool("write-fixture", false, "write the fixture of the current format; never do so once it is released")

// additions are one of everything that format 2 can hold, and format 1 could not.
type additions struct {
	private  match.Match
	byLink   match.Match
	display  Display
	profile  Profile
	standing Standing
	study    Study
	passes   []Pass
	plan     Plan
	joined   []Activity
	entries  []Entry
}

// The additions are on a platform of their own, so that they are in none of the sample's lists.
var otherChannel = match.Place{Platform: "telegram", Server: "-5", Channel: "-5"}

func sampleAdditions() additions {
	private := must(match.New(match.Proposal{
		ID: 5, Place: otherChannel, Host: match.Player{User: "fay"}, Guest: match.Player{Level: "adaptive"}, Game: sampleGame, Private: true,
	}, noon))
	private.Phase, private.Outcome, private.Eased = match.Over, match.Outcome{Winner: game.White, Reason: match.Five}, new(0.25)
	byLink := after(joinedByLink(6, "gus", "hal"), "hal", match.Resign)
	byLink.Casual, byLink.Timer = true, match.Timer{
		Control: match.TimeControl{Base: 10 * time.Minute, Increment: 5 * time.Second}, Host: 1, Guest: 2, Running: true, Settled: noon, Furthest: 3,
	}
	byLink.Replies = 1
	byLink.Opening, byLink.Step, byLink.Swapped, byLink.Swaps = match.Soosyrv8, "offer", true, []int{3}
	byLink.Declared, byLink.Fifths = 3, []game.Point{{Col: 6, Row: 7}, {}}
	return additions{
		plan:    samplePlan,
		joined:  []Activity{sampleActivity},
		entries: []Entry{sampleEntry},
		private: private,
		byLink:  byLink,
		display: Display{Board: Post{"-5", "13"}, PadSize: 8, AttachByURL: true, HostActed: noon, GuestActed: noon},
		profile: Profile{Preferences: samplePreferences, Controls: "menus", Warnings: "off", AutoBlock: "on", Level: "level2"},
		standing: Standing{
			Place: match.Place{Platform: "telegram", Server: "-5"}, User: "fay",
			AI: map[string]Tally{"adaptive": {Losses: 2}}, PrivateAI: map[string]Tally{"adaptive": {Losses: 1}},
		},
		passes: []Pass{{Hash: []byte{1, 2}, Game: 5, Link: true, Expires: noon.Add(1)}},
		study:  Study{Game: sampleGame.Undo(1), Dictated: 3, Waiting: []Watcher{{Platform: "telegram", Post: Post{"-5", "14"}, Private: true}}},
	}
}

func (a additions) put(tx Tx) error {
	_, err := tx.NewID()
	_, second := tx.NewID()
	return errors.Join(err, second, putWithBoards(tx, a.byLink), tx.PutMatch(a.private), tx.PutDisplay(a.private.ID, a.display), tx.PutProfile("telegram", "fay", a.profile),
		tx.PutStanding(a.standing), tx.PutStudy(a.study), tx.PutPasses("telegram", "fay", a.passes), tx.PutPlan(a.byLink, "gus", a.plan),
		putActivity(tx, a.joined[0], a.entries...))
}

func readAdditions(tx Tx) (additions, error) {
	private, err := tx.Previous(otherChannel, "fay")
	display, displayErr := tx.Display(private.ID)
	profile, profileErr := tx.Profile("telegram", "fay")
	standing, standingErr := tx.Standing(otherChannel, "fay")
	study, studyErr := tx.Study(sampleAdditions().study.ID())
	byLink, linkErr := tx.Match(sampleAdditions().byLink.ID)
	passes, passesErr := tx.Passes("telegram", "fay", noon)
	plan, planErr := tx.Plan(byLink, "gus")
	joined, joinedErr := tx.ActivitiesOf("telegram", "gus")
	entries, entriesErr := tx.Entries(sampleActivity)
	return additions{private, byLink, display, profile, standing, study, passes, plan, joined, entries},
		errors.Join(err, linkErr, displayErr, profileErr, standingErr, studyErr, passesErr, planErr, joinedErr, entriesErr)
}

func fixturePath(version int) string { return fmt.Sprintf("testdata/format-%d.db.gz", version) }

func fixture(version int) []byte {
	return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(fixturePath(version))))))))
}

// stored is a database's contents by bucket and key, which a zero byte parts. The last match ID is under "live".
type stored map[string]string

const storedFormat = "meta\x00format"

// storedInFile reads a file with bbolt alone.
func storedInFile(t *testing.T, path string) stored {
	t.Helper()
	db := must(bolt.Open(path, 0o600, &bolt.Options{ReadOnly: true, Timeout: lockWait}))
	defer db.Close()
	tx := must(db.Begin(false))
	defer end(tx)
	all := stored{"live": fmt.Sprint(tx.Bucket([]byte("live")).Sequence())}
	err := tx.ForEach(func(name []byte, b *bolt.Bucket) error {
		return b.ForEach(func(key, record []byte) error {
			all[string(name)+"\x00"+string(key)] = string(record)
			return nil
		})
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// expectUpgraded checks that nothing but the format has changed.
func (s stored) expectUpgraded(t *testing.T, before stored) {
	t.Helper()
	want := maps.Clone(before)
	want[storedFormat] = string(seal([]byte("format"), []byte("2")))
	if !maps.Equal(s, want) {
		t.Errorf("the %d records in format %q differ from the %d before", len(s), s[storedFormat], len(want))
	}
}

// expectNothingDropped checks that this build has a field for all that each record holds.
func (s stored) expectNothingDropped(t *testing.T) {
	t.Helper()
	for name, record := range s {
		b, key, isRecord := strings.Cut(name, "\x00")
		if !isRecord {
			continue
		}
		decoder := json.NewDecoder(strings.NewReader(record[4:]))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(newValue(bucket(b), []byte(key))); err != nil {
			t.Errorf("%q: %v", name, err)
		}
	}
}

func saveFixture(t *testing.T) {
	t.Helper()
	store, path := fresh(t), filepath.Join(t.TempDir(), "fixture.db")
	putSample(t, store)
	update(t, store, sampleAdditions().put)
	if err := store.Backup(path); err != nil {
		t.Fatal(err)
	}
	file := must(os.Create(fixturePath(formatVersion)))
	packed := gzip.NewWriter(file)
	must(packed.Write(must(os.ReadFile(path))))
	if err := errors.Join(packed.Close(), file.Close()); err != nil {
		t.Fatal(err)
	}
}

func expectWhole(t *testing.T, store *Store, version int) {
	t.Helper()
	if err := readSample(t, store); err != nil {
		t.Error(err)
	}
	if r := must(store.Check()); r.Damage != nil || r.SetAside != 0 {
		t.Errorf("got %+v", r)
	}
	if version < 2 {
		return
	}
	if got, want := view(t, store, readAdditions), sampleAdditions(); !reflect.DeepEqual(got, want) || !got.private.Private {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestEveryFormatsFixtureOpensWhole(t *testing.T) {
	if *writeFixture {
		saveFixture(t)
	}
	for version := 1; version <= formatVersion; version++ {
		t.Run(fmt.Sprint("format ", version), func(t *testing.T) {
			path := fileWith(t, fixture(version))
			before := storedInFile(t, path)
			if got := before[storedFormat][4:]; got != fmt.Sprint(version) {
				t.Fatalf("the fixture is in format %s", got)
			}
			before.expectNothingDropped(t)

			t.Run("copied to postgres", func(t *testing.T) {
				url, source := pgtest.New(t), openToRead(t, path)
				if err := source.CopyTo(openAt(t, url)); err != nil {
					t.Fatal(err)
				}
				expectWhole(t, openAt(t, url), version)
				storedInTable(t, url, currentTable).expectUpgraded(t, before)
			})

			store := openAt(t, path)
			expectWhole(t, store, version)
			if _, upgraded := store.Upgraded(); upgraded != (version < formatVersion) {
				t.Errorf("upgraded: %v", upgraded)
			}
			store.Close()
			storedInFile(t, path).expectUpgraded(t, before)
		})
	}
}
