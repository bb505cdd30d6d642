package e2e

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
	telegramtest "gomokubot/internal/standin/telegram"
)

// The full soak is, for each store:
//
//	go test ./cmd/bot/internal/e2e -run 'TestSoak$' -v -timeout 60m -soak.store bbolt -soak.kills 1000
var (
	soakStore = flag.String("soak.store", "", "the soak's store: bbolt or postgres; by default both, and with -short bbolt")
	soakKills = flag.Int("soak.kills", 3, "how often the soak kills the bot, at least")
	soakMoves = flag.Int("soak.moves", 0, "how many moves the soak plays among the kills, at least; by default 12 for each")
	soakSeed  = flag.Uint64("soak.seed", 1, "the seed of the soak's moves, faults and kills")
)

const (
	soakConfig = pageSettings + `
[ai]
workers = 1
seed = 1
default_level = "quick"
[ai.levels.quick]
depth = 1
min_delay = "0s"
[limits]
player_commands = 0
server_commands = 0
`
	soakTick     = 10 * time.Millisecond
	soakPatience = 90 * time.Second
	movesPerKill = 12
	// fullKills is the fewest kills of a full run, which has more tables, and must exercise everything.
	fullKills = 100
)

// TestSoak uses every feature at once while the platforms misbehave, the store fails and the bot is killed.
func TestSoak(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: Windows passes no extra pipes to a process")
	}
	stores := map[string]func(*soak) faultyStore{"bbolt": newFullDisk, "postgres": newRestartingServer}
	names := slices.Sorted(maps.Keys(stores))
	switch {
	case stores[*soakStore] != nil:
		names = []string{*soakStore}
	case *soakStore != "":
		t.Fatalf("-soak.store is one of %v", names)
	case testing.Short():
		names = names[:1]
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) { newSoak(t, stores[name]).run() })
	}
}

// soakTable is a place whose members use one feature again and again, going only by what they are shown.
type soakTable interface {
	// String names it, and quotes its last messages.
	fmt.Stringer
	// act takes the members' next steps, and never waits for the bot.
	act(s *soak)
	// progress counts the games or the like that have ended, and reports whether one is going.
	progress() (ended int, going bool)
	// audit runs at the end, when nothing is going.
	audit(s *soak) error
}

type soak struct {
	*world
	// tg is the same world, with its Telegram.
	tg *tgWorld
	soakProcess
	soakTime
	random *rand.Rand
	ticks  <-chan time.Time
	store  faultyStore
	users  map[string]*discordtest.User

	tables  []soakTable
	rooms   []*room
	shaky   []*discordtest.Channel
	puzzles []*puzzleTable
	// readers take in each message of their channel, public or not.
	readers         map[*discordtest.Channel]func(*soak, discordtest.Message)
	telegramReaders map[int64]func(*soak, telegramtest.Message)

	// mishaps are those in force, by what they have taken hold of.
	mishaps map[any]mishap
	// troubleAt is the count of moves at which the store fails next.
	troubleAt   int
	storeIsDown bool
	// doubtUntil is when the posts that a fault has held must have arrived.
	doubtUntil time.Time
	// recent are the events that Discord may repeat.
	recent []*discordtest.Interaction

	// inbox is what other goroutines have left for the test's to do.
	mu    sync.Mutex
	inbox []func()

	// moves counts those that were shown, and goal is how many the storm wants.
	moves, goal int
	// done counts all else that has happened, by name.
	done map[string]int
}

func newSoak(t *testing.T, newStore func(*soak) faultyStore) *soak {
	tg := newTgWorld(t)
	tg.discordToken = tg.discord.Token
	s := &soak{
		world: tg.world, tg: tg, random: rand.New(rand.NewPCG(*soakSeed, 0)), ticks: time.Tick(soakTick), goal: *soakMoves, troubleAt: movesPerKill,
		users: map[string]*discordtest.User{}, mishaps: map[any]mishap{}, done: map[string]int{},
		readers: map[*discordtest.Channel]func(*soak, discordtest.Message){}, telegramReaders: map[int64]func(*soak, telegramtest.Message){},
	}
	if s.goal == 0 {
		s.goal = movesPerKill * *soakKills
	}
	s.store, s.began = newStore(s), time.Now()
	s.configure(soakConfig + s.store.settings())
	s.discord.SetSharding(discordtest.Sharding{Recommended: 2, Concurrency: 2})
	s.discord.AllowInstalls(true, true)
	s.discord.DropUploads()
	s.discord.Watch(func(m discordtest.Message) {
		s.later(func() { s.readers[m.Channel](s, m) })
	})
	tg.telegram.DropUploads()
	tg.telegram.ExcuseFloods()
	tg.telegram.Watch(func(m telegramtest.Message) {
		s.later(func() { s.telegramReaders[m.ChatID()](s, m) })
	})
	s.Cleanup(s.halt)
	s.launch()
	s.discord.WaitConnected()
	s.discord.Wait("the commands", func() bool { return len(s.discord.Commands()) > 0 })
	s.layTables()
	return s
}

func (s *soak) run() {
	s.storm()
	s.awaitLatestBoards()
	s.checkVitals()
	s.finish()
	s.awaitPuzzles()
	for _, table := range s.tables {
		s.check(table, table.audit(s))
	}
	for _, table := range s.puzzles {
		s.check(table, table.judge())
	}
	s.report()
}

func (s *soak) check(table fmt.Stringer, err error) {
	s.Helper()
	if err != nil {
		s.Errorf("%v\nat the table of %v", err, table)
	}
}

func describe[Message any](table string, shown []Message) string {
	return fmt.Sprintf("%s, which ends with %v", table, shown[max(len(shown)-3, 0):])
}

// later has the next tick call f. Any goroutine may use it.
func (s *soak) later(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.inbox = append(s.inbox, f)
}

// tick lets a moment pass, and reads what the bot has shown.
func (s *soak) tick() {
	<-s.ticks
	s.readInbox()
	s.hurry()
}

func (s *soak) readInbox() {
	s.mu.Lock()
	inbox := s.inbox
	s.inbox = nil
	s.mu.Unlock()
	for _, f := range inbox {
		f()
	}
}

// await ticks until nothing is missing, and fails the test if that takes too long.
func await[Table fmt.Stringer](s *soak, failure string, missing func() []Table) {
	s.Helper()
	deadline := time.Now().Add(soakPatience)
	for left := missing(); len(left) > 0; left = missing() {
		if s.tick(); time.Now().After(deadline) {
			s.Fatalf("%s: %d tables, such as that of %v", failure, len(left), left[0])
		}
	}
}

// play has every table play among mishaps while more returns true, and then ends the mishaps.
func (s *soak) play(more func() bool) {
	s.Helper()
	for moved, moves := time.Now(), s.moves; more(); s.tick() {
		if s.moves > moves {
			moved, moves = time.Now(), s.moves
		} else if time.Since(moved) > soakPatience {
			s.Fatal("stuck: no game moves")
		}
		s.endMishaps(time.Now())
		s.misbehave()
		s.misbehaveOnTelegram()
		s.troubleStore()
		for _, table := range s.tables {
			table.act(s)
		}
	}
	s.endAllMishaps()
}

// storm plays among kills, and ends with one.
func (s *soak) storm() {
	// Most kills go by moves, so that a slow machine gets on too. The rest fall on a start.
	var killAt int
	var killBy time.Time
	plan := func() {
		killAt = s.moves + 1 + s.random.IntN(1+3*s.goal/max(*soakKills, 1))
		killBy = time.Now().Add(pick(s.random, s.upTo(300*time.Millisecond), 6*time.Second, 6*time.Second, 6*time.Second))
	}
	plan()
	s.play(func() bool {
		switch {
		case s.moves >= killAt || time.Now().After(killBy):
			s.restart(pick(s.random, 0, 0, 0, shortestOutage+s.upTo(time.Minute), shortestOutage+s.upTo(10*time.Hour)))
			plan()
		case isFullSoak() && s.chance(0.03) && s.discord.Gateway().Connected: // A new session can take 5 s, unless a kill comes first.
			s.done["gateway drops"]++
			pick(s.random, s.discord.InvalidateSession, func() { s.discord.CloseGateway(4000) })()
		}
		return s.done["kills"] < *soakKills || s.moves < s.goal
	})
	// What the first puzzle of a process loads must not pass for a leak later.
	s.restart(s.untilPuzzles() + time.Minute)
}

// stretch plays without kills, and lets the bot come to rest.
func (s *soak) stretch(moves int) {
	goal := s.moves + moves
	s.play(func() bool { return s.moves < goal })
	s.awaitLatestBoards()
}

// finish has every table play to the end: of what is going, or else of something new.
func (s *soak) finish() {
	s.Helper()
	before := make([]int, len(s.tables))
	for i, table := range s.tables {
		before[i], _ = table.progress()
	}
	await(s, "stuck", func() (left []soakTable) {
		for i, table := range s.tables {
			if ended, going := table.progress(); going || ended == before[i] {
				table.act(s)
				left = append(left, table)
			}
		}
		return left
	})
}
