package storage

import (
	"bufio"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"gomokubot/game"
	"gomokubot/game/match"
)

var flipCount = flag.Int("flips", 2000, "bits that BenchmarkFlips flips, one at a time")

const (
	// flipJob has a child process try flips: when they come, the first, the end, and the file.
	flipJob = "GOMOKU_TEST_FLIPS"
	// The caps are on the child's whole heap, and on the time of one flip.
	flipMemory = 256 << 20
	flipTime   = 10 * time.Second

	flipPlayers = 120
	flipGames   = 3 * flipPlayers
)

// The outcomes of a flip.
const (
	refused  = "refused"   // the whole file is called damaged
	reported = "reported"  // one record is called damaged, and all that does not depend on it is right
	harmless = "harmless"  // every answer is right
	wrong    = "WRONG"     // an answer differs, and nothing has said so
	hung     = "HUNG"      // the time ran out
	crashed  = "CRASHED"   // the process died, as it does at the cap on memory
	failed   = "OTHER-ERR" // an error that does not say "it is damaged"
)

// flipFile makes a file in which each player has two finished games and a live one. Its last commit is a move.
func flipFile(tb testing.TB) string {
	path := filepath.Join(tb.TempDir(), "games.db")
	store := openAt(tb, path)
	defer store.Close()
	for round := range 3 {
		for players := range slices.Chunk(rand.New(rand.NewPCG(1, uint64(round))).Perm(flipPlayers), 10) {
			update(tb, store, func(tx Tx) (err error) {
				for _, player := range players {
					user := strconv.Itoa(player)
					m := newMatch(tb, tx, channel, user, engine, "h8 i9 g7 i8")
					err = errors.Join(err, tx.PutMatch(m), tx.PutDisplay(m.ID, Display{Board: Post{"2", user}}),
						tx.PutStanding(Standing{Place: channel, User: user, Rated: noon, Rating: float64(1000 + player)}))
					if round < 2 {
						err = errors.Join(err, tx.PutMatch(after(m, user, match.Resign)))
					} else {
						err = errors.Join(err, tx.Schedule(Tick.On(m, noon.Add(time.Duration(player)))))
					}
				}
				return err
			})
		}
	}
	update(tb, store, func(tx Tx) error { return playFor(tx, "0", 0) })
	return path
}

func playFor(tx Tx, user string, row int) error {
	m, err := tx.Current(channel, user)
	if err != nil {
		return err
	}
	m.Game = must(m.Game.Play(game.Point{Row: row}))
	return tx.PutMatch(m)
}

// targets lists the bytes of a sound file by what they are part of. It asks bbolt, and shares no code with what checks pages.
func targets(path string) map[string][]int {
	data, db := must(os.ReadFile(path)), must(bolt.Open(path, 0o600, &bolt.Options{ReadOnly: true, PreLoadFreelist: true}))
	defer db.Close()
	size, parts := db.Info().PageSize, map[string][]int{}
	add := func(part string, from, n int) {
		for i := range n {
			parts[part] = append(parts[part], from+i)
		}
	}
	number := func(at int) int { return int(binary.NativeEndian.Uint32(data[at:])) }
	tx := must(db.Begin(false))
	defer end(tx)
	for id := 0; id*size < int(tx.Size()); id++ {
		page, at := must(tx.Page(id)), id*size
		if page.Type == "free" {
			continue
		}
		add("anywhere in use", at, size*(page.OverflowCount+1))
		id += page.OverflowCount
		switch page.Type {
		case "meta":
			add("file header", at, 80)
		case "freelist":
			add("free list", at, 16+8*page.Count)
		case "branch":
			add("branch header", at, 16)
			for e := at + 16; e < at+16+16*page.Count; e += 16 {
				add("branch table", e, 16)
				add("child, low byte", e+8, 1)
				add("branch key", e+number(e), number(e+4))
			}
		case "leaf":
			add("leaf header", at, 16)
			for e := at + 16; e < at+16+16*page.Count; e += 16 {
				key, keySize := e+number(e+4), number(e+8)
				add("leaf table", e, 16)
				if number(e) == 1 {
					add("bucket's root", key+keySize, 1)
					add("bucket", key, keySize+min(number(e+12), 48))
				} else {
					add("key", key, keySize)
					add("value", key+keySize, number(e+12))
				}
			}
		}
	}
	return parts
}

// aim gives each part of the file the same share of the flips.
func aim(parts map[string][]int, flip int) (part string, offset int, mask byte) {
	random := rand.New(rand.NewPCG(12, uint64(flip)))
	part = slices.Sorted(maps.Keys(parts))[flip%len(parts)]
	return part, parts[part][random.IntN(len(parts[part]))], 1 << random.IntN(8)
}

// answers plays a few moves, starts a game, and then asks for everything that a player can see.
// It stops at the first error that is about the whole file.
func answers(tb testing.TB, store *Store) (all map[string]any, damage []Damage, failure error) {
	all = map[string]any{}
	store.Observe(Observer{Damaged: func(d Damage) { damage = append(damage, d) }})
	ask := func(question string, run func(func(Tx) error) error, read func(Tx) (any, error)) {
		if failure != nil {
			return
		}
		var answer any
		err := run(func(tx Tx) (err error) {
			answer, err = read(tx)
			return err
		})
		switch {
		case err == nil:
			all[question] = answer
		case errors.Is(err, ErrDamaged) || errors.Is(err, ErrNotFound):
			all[question] = err
		default:
			failure = err
		}
	}
	for player := 0; player < flipPlayers; player += 40 {
		user := strconv.Itoa(player)
		ask("move of "+user, store.Update, func(tx Tx) (any, error) { return nil, playFor(tx, user, 1) })
	}
	ask("new game", store.Update, func(tx Tx) (any, error) {
		if _, err := tx.NewID(); err != nil { // newMatch takes it for granted
			return nil, err
		}
		m := newMatch(tb, tx, channel, "new", engine, "")
		return m.ID > flipGames+1, tx.PutMatch(m)
	})
	for id := match.ID(1); id <= flipGames; id++ {
		ask(fmt.Sprint("game ", id), store.View, func(tx Tx) (any, error) { return tx.Match(id) })
		ask(fmt.Sprint("display ", id), store.View, func(tx Tx) (any, error) { return tx.Display(id) })
		ask(fmt.Sprint("job ", id), store.View, func(tx Tx) (any, error) { return tx.owed(id) })
	}
	for player := range flipPlayers {
		user := strconv.Itoa(player)
		ask("seat of "+user, store.View, func(tx Tx) (any, error) { return tx.Current(channel, user) })
		ask("games of "+user, store.View, func(tx Tx) (any, error) { return tx.Playing(channel, user) })
		ask("history of "+user, store.View, func(tx Tx) (any, error) { return tx.History(channel, user, 0, 9) })
		ask("last of "+user, store.View, func(tx Tx) (any, error) { return tx.Previous(channel, user) })
		ask("standing of "+user, store.View, func(tx Tx) (any, error) { return tx.Standing(channel, user) })
	}
	ask("queue", store.View, func(tx Tx) (any, error) { return tx.Jobs(Tick, "discord", flipGames) })
	ask("leaders", store.View, func(tx Tx) (any, error) { return tx.Leaders(channel, flipGames) })
	ask("live", store.View, func(tx Tx) (any, error) {
		live, err := tx.LiveOnPlatform("discord")
		return slices.DeleteFunc(live, func(m match.Match) bool { return m.ID > flipGames }), err
	})
	return all, damage, failure
}

// excused reports whether an answer may differ because of a record that was reported as damaged.
func excused(question string, answer any, d Damage) bool {
	topic, _, _ := strings.Cut(question, " ")
	_, isError := answer.(error)
	switch bucket(d.Bucket) {
	case liveBucket, archiveBucket:
		if topic == "game" || topic == "display" || topic == "job" {
			return question == fmt.Sprint(topic, " ", d.Match) && (topic != "game" || isError)
		}
		return isError || topic != "seat" && topic != "standing" && topic != "leaders"
	case displayBucket:
		return (topic == "display" || topic == "job") && question == fmt.Sprint(topic, " ", idAtEnd(d.Key))
	case standingBucket:
		return topic == "standing" || topic == "leaders"
	}
	return false // all else is rebuilt
}

func judgeAnswers(got, want map[string]any, damage []Damage) string {
	for question, answer := range got {
		if !reflect.DeepEqual(answer, want[question]) && (len(damage) != 1 || !excused(question, answer, damage[0])) {
			return wrong
		}
	}
	if len(damage) > 0 {
		return reported
	}
	return harmless
}

// tryFlip flips the bit before the file is opened, or after. No Watch runs, as none would see a disk decay.
func tryFlip(t *testing.T, path string, want map[string]any, running bool, flip func()) string {
	if !running {
		flip()
	}
	store, err := Open(path)
	var (
		got    map[string]any
		damage []Damage
	)
	if err == nil {
		defer store.Close()
		if running {
			flip()
		}
		got, damage, err = answers(t, store)
	}
	if err == nil { // what a restart would find
		err = reopen(store, path)
	}
	outcome := judgeAnswers(got, want, damage)
	switch {
	case err == nil || outcome == wrong:
		return outcome
	case strings.Contains(err.Error(), "it is damaged") || errors.Is(err, ErrHalted):
		return refused
	}
	return failed
}

func reopen(store *Store, path string) error {
	if err := store.Close(); err != nil {
		return err
	}
	again, err := Open(path)
	if err != nil {
		return err
	}
	return again.Close()
}

// flipInChild prints an outcome for each flip of its job.
func flipInChild(t *testing.T, job string) {
	var (
		running  bool
		from, to int
		original string
	)
	must(fmt.Sscanf(job, "%t %d %d %q", &running, &from, &to, &original))
	if err := syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: flipMemory, Max: flipMemory}); err != nil {
		t.Fatal(err)
	}
	parts, data, path := targets(original), must(os.ReadFile(original)), original+".flipped"
	restore := func() {
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	restore()
	sound := must(Open(path))
	want, _, err := answers(t, sound)
	if err := errors.Join(err, sound.Close()); err != nil {
		t.Fatal(err)
	}
	for i := from; i < to; i++ {
		restore()
		_, offset, mask := aim(parts, i)
		fmt.Println("outcome", tryFlip(t, path, want, running, func() {
			file := must(os.OpenFile(path, os.O_WRONLY, 0))
			defer file.Close()
			must(file.WriteAt([]byte{data[offset] ^ mask}, int64(offset)))
		}))
	}
}

// flipAll returns the outcome of each flip. A child that hangs or dies is replaced.
func flipAll(tb testing.TB, path string, running bool, count int) (outcomes []string) {
	for len(outcomes) < count {
		child := exec.Command(must(os.Executable()), "-test.run=^TestFlippedBitsNeverHangCrashOrChangeAGame$")
		child.Env = append(os.Environ(), fmt.Sprintf("%s=%t %d %d %q", flipJob, running, len(outcomes), count, path))
		lines := bufio.NewScanner(must(child.StdoutPipe()))
		if err := child.Start(); err != nil {
			tb.Fatal(err)
		}
		limit := time.AfterFunc(flipTime, func() { _ = child.Process.Kill() })
		for lines.Scan() {
			if outcome, found := strings.CutPrefix(lines.Text(), "outcome "); found {
				outcomes = append(outcomes, outcome)
				limit.Reset(flipTime)
			}
		}
		_ = child.Wait() // the outcomes say more
		if inTime := limit.Stop(); len(outcomes) < count {
			outcomes = append(outcomes, map[bool]string{true: crashed, false: hung}[inTime])
		}
	}
	return outcomes
}

func TestFlippedBitsNeverHangCrashOrChangeAGame(t *testing.T) {
	if job := os.Getenv(flipJob); job != "" {
		flipInChild(t, job)
		return
	}
	if testing.Short() {
		t.Skip("skipped: the race detector does not fit under the cap on memory")
	}
	t.Parallel()
	path := flipFile(t)
	parts := targets(path)
	for i, outcome := range flipAll(t, path, false, 8*len(parts)) {
		if outcome != refused && outcome != reported && outcome != harmless {
			part, offset, mask := aim(parts, i)
			t.Errorf("flip %d (%s, %#x at %d): %s", i, part, mask, offset, outcome)
		}
	}
}

// BenchmarkFlips flips bits in a file that is then opened, and in one that is in use.
func BenchmarkFlips(b *testing.B) {
	path := flipFile(b)
	parts, kinds := targets(path), []string{refused, reported, harmless, wrong, hung, crashed, failed}
	for _, when := range []string{"closed", "running"} {
		b.Run(when, func(b *testing.B) {
			for b.Loop() {
				counts := map[[2]string]int{}
				for i, outcome := range flipAll(b, path, when == "running", *flipCount) {
					part, _, _ := aim(parts, i)
					counts[[2]string{part, outcome}]++
					counts[[2]string{"all", outcome}]++
				}
				for _, part := range append(slices.Sorted(maps.Keys(parts)), "all") {
					fmt.Printf("\n%-16s", part)
					for _, kind := range kinds {
						fmt.Printf(" %s %-4d", kind, counts[[2]string{part, kind}])
					}
				}
				fmt.Println()
			}
		})
	}
}
