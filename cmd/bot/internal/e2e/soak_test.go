package e2e

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

// The full soak is: go test ./cmd/bot/internal/e2e -run 'TestSoak$' -v -timeout 30m -soak.kills 200 -soak.moves 20000
var (
	soakKills = flag.Int("soak.kills", 3, "how often the soak kills the bot, at least")
	soakMoves = flag.Int("soak.moves", 100, "how many moves the soak plays among the kills, at least; a quarter as many follow")
	soakSeed  = flag.Uint64("soak.seed", 1, "the seed of the soak's moves, faults and kills")
)

const (
	soakConfig = `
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
	soakSize     = 9
	soakTick     = 10 * time.Millisecond
	soakPatience = 90 * time.Second
	// A player thinks for soakPause, and tries again after soakRetry.
	soakPause, soakRetry = 100 * time.Millisecond, 700 * time.Millisecond
)

// TestSoak plays many games while Discord misbehaves and the bot is killed.
func TestSoak(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: Windows passes no extra pipes to a process")
	}
	s := newSoak(t)
	s.storm()
	s.awaitLatestBoards()

	s.stretch(*soakMoves / 8) // Buffers and caches fill.
	before, played := s.vitals(), s.moves
	s.stretch(*soakMoves / 4)
	after := s.vitals()
	for range 100 { // A goroutine that is on its way out is no leak.
		if after.grownSince(before) != nil {
			<-s.ticks
			after = s.vitals()
		}
	}
	s.check(after.grownSince(before))
	t.Logf("over %d moves without a kill: %+v, then %+v", s.moves-played, before, after)

	s.finishGames()
	games := 0
	for _, table := range s.tables {
		s.check(table.audit(s.records(table), s.tallies(table)))
		games += len(table.games)
	}
	t.Logf("seed %d: %d kills, %d moves, %d games, %d gateway drops, %d repeats, %d reorderings, %d requests spoilt",
		*soakSeed, s.kills, s.moves, games, s.drops, s.repeats, s.reorderings, s.spoilt)
	t.Logf("%d keys of the pad, %d picks from its menu, %d typed moves, %d maps", s.keys, s.picks, s.typed, s.maps)
	if s.keys == 0 || s.maps == 0 {
		t.Error("the soak did not play through the pad")
	}
}

type soak struct {
	*world
	random *rand.Rand
	ticks  <-chan time.Time
	tables []*soakTable
	// questions and answers are the pipes of withVitals.
	questions, answers *os.File
	// mishaps are those in force, by what they have taken hold of.
	mishaps map[any]mishap

	mu    sync.Mutex
	inbox []discordtest.Message

	kills, moves, drops, repeats, reorderings, spoilt int
	// These count how moves were asked for, and how often the map was.
	keys, picks, typed, maps int
}

func newSoak(t *testing.T) *soak {
	s := &soak{world: newWorld(t), random: rand.New(rand.NewPCG(*soakSeed, 0)), ticks: time.Tick(soakTick), mishaps: map[any]mishap{}}
	s.configure(soakConfig)
	s.discord.SetSharding(discordtest.Sharding{Recommended: 2, Concurrency: 2})
	s.discord.DropUploads()
	s.discord.Watch(func(m discordtest.Message) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.inbox = append(s.inbox, m)
	})
	for range min(3+*soakMoves/1000, 20) {
		for n, channel := range s.discord.NewGuild(5) {
			table := &soakTable{channel: channel, shaky: len(s.tables)%4 == 0, games: map[int]map[int][]string{}, asked: map[stone]int{}}
			for range 2 - n%2 {
				table.players = append(table.players, s.discord.NewUser("player"))
			}
			s.tables = append(s.tables, table)
		}
	}
	s.launch()
	s.discord.WaitConnected()
	return s
}

// launch starts the bot, and does not wait for it, so that a kill can fall on its start too.
func (s *soak) launch() {
	s.discord.SetIdentifyBudget(1000, time.Hour)
	theirQuestions, questions, inErr := os.Pipe()
	answers, theirAnswers, outErr := os.Pipe()
	s.process = s.command(s.discord.Token)
	s.process.Env = append(s.process.Env, withVitals+"=1")
	s.process.Stderr, s.process.ExtraFiles = writerFunc(s.log.write), []*os.File{theirQuestions, theirAnswers}
	if err := errors.Join(inErr, outErr, s.process.Start(), theirQuestions.Close(), theirAnswers.Close()); err != nil {
		s.Fatal(err)
	}
	s.questions, s.answers = questions, answers
	s.Cleanup(func() { s.check(errors.Join(questions.Close(), answers.Close())) })
}

func (s *soak) restart() {
	if s.kill(); s.process.ProcessState.Exited() {
		s.Fatalf("the bot ended by itself: %v", s.process.ProcessState)
	}
	if s.kills++; s.kills%25 == 0 {
		s.Logf("%d kills, %d moves", s.kills, s.moves)
	}
	s.discord.CloseGateway(4009) // Otherwise the dead connections would count for a moment more.
	s.launch()
}

func (s *soak) check(err error) {
	s.Helper()
	if err != nil {
		s.Error(err)
	}
}

func (s *soak) vitals() (v vitals) {
	fmt.Fprintln(s.questions)
	if _, err := fmt.Fscanln(s.answers, &v.goroutines, &v.heap); err != nil {
		s.Fatal(err)
	}
	return v
}

// tick lets a moment pass, and reads what the bot has shown.
func (s *soak) tick() {
	<-s.ticks
	s.mu.Lock()
	inbox := s.inbox
	s.inbox = nil
	s.mu.Unlock()
	for _, m := range inbox {
		if board := readSoakBoard(m); !m.Ephemeral && board.game != 0 {
			s.moves += s.tables[slices.IndexFunc(s.tables, func(t *soakTable) bool { return t.channel == m.Channel })].note(board)
		}
	}
}

// each works on every table, tick by tick, until it is done. One that takes too long fails the test.
func (s *soak) each(failure string, done func(*soakTable) bool) {
	s.Helper()
	left := slices.Clone(s.tables)
	for deadline := time.Now().Add(soakPatience); len(left) > 0; left = slices.DeleteFunc(left, done) {
		if s.tick(); time.Now().After(deadline) {
			s.Fatalf("%s: %d tables, of which one last showed %v", failure, len(left), left[0].latest.message)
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
		for _, table := range s.tables {
			s.act(table)
		}
	}
	s.endMishaps(time.Now().Add(time.Hour))
}

// storm plays among kills, and ends with one.
func (s *soak) storm() {
	// Most kills go by moves, so that a slow machine gets on too. The rest fall on a start.
	var killAt int
	var killBy time.Time
	plan := func() {
		killAt = s.moves + 1 + s.random.IntN(1+2**soakMoves/max(*soakKills, 1))
		killBy = time.Now().Add(pick(s.random, s.upTo(300*time.Millisecond), 6*time.Second, 6*time.Second, 6*time.Second))
	}
	plan()
	s.play(func() bool {
		switch {
		case s.moves >= killAt || time.Now().After(killBy):
			s.restart()
			plan()
		case s.chance(0.1) && s.discord.Gateway().Connected: // A new session can take 5 s, unless a kill comes first.
			s.drops++
			pick(s.random, s.discord.InvalidateSession, func() { s.discord.CloseGateway(4000) })()
		}
		return s.kills < *soakKills || s.moves < *soakMoves
	})
	s.restart()
}

// stretch plays without kills, and lets the bot come to rest.
func (s *soak) stretch(moves int) {
	goal := s.moves + moves
	s.play(func() bool { return s.moves < goal })
	s.awaitLatestBoards()
}

// awaitLatestBoards makes no move, and waits for each channel to show its game as the bot has it.
func (s *soak) awaitLatestBoards() {
	s.Helper()
	s.discord.Wait("the bot to connect", func() bool { return s.discord.Gateway().Connected })
	known := map[*soakTable]soakBoard{}
	for _, t := range s.tables {
		if t.latest.game != 0 && !t.shaky {
			known[t] = soakBoard{game: t.latest.game, challenge: true, length: len(s.record(t, t.latest.game))}
		}
	}
	s.each("undelivered", func(t *soakTable) bool {
		stored, checked := known[t]
		thinking := t.latest.mover == "" && !t.latest.over && !t.latest.challenge
		return !checked || !thinking && !stored.follows(t.latest) && slices.ContainsFunc(t.channel.Messages(), func(m discordtest.Message) bool {
			return !t.latest.follows(readSoakBoard(m))
		})
	})
}

// finishGames has every table play to the end of a game: its current one, or else a new one.
func (s *soak) finishGames() {
	s.Helper()
	before := map[*soakTable]soakBoard{}
	for _, t := range s.tables {
		before[t] = t.latest
	}
	s.each("stuck", func(t *soakTable) bool {
		done := t.latest.over && t.latest.follows(before[t])
		if !done {
			s.act(t)
		}
		return done
	})
}

// act takes a table's next step as its players would: by the latest board that they have seen.
func (s *soak) act(t *soakTable) {
	if time.Now().Before(t.due) || !s.discord.Gateway().Connected && s.random.IntN(50) > 0 {
		return
	}
	t.tries++
	t.due = time.Now().Add(soakRetry)
	b, black := t.latest, t.players[0]
	side := slices.IndexFunc(t.players, func(u *discordtest.User) bool { return u.ID == b.mover })
	var i *discordtest.Interaction
	switch {
	case t.shaky && t.tries%3 == 2:
		i = black.Run(t.channel, "/gomoku board")
	case b.game == 0 || b.over:
		line := fmt.Sprint("/gomoku start color:black size:", soakSize)
		if len(t.players) == 2 {
			line += " opponent:" + t.players[1].ID
		}
		i = black.Run(t.channel, line)
	case b.challenge:
		i = t.players[1].Press(b.message, "Accept")
	case side < 0:
		return // The AI is thinking.
	default:
		i = s.move(t, side)
	}
	i.Excuse()
	t.recent = append(t.recent[max(len(t.recent)-15, 0):], i)
}

// move mostly fills a row, so that games end. The row changes with the game, so that a move from an earlier one stands out.
// Where the board does not offer the point, it takes one step through the map.
func (s *soak) move(t *soakTable, side int) *discordtest.Interaction {
	taken := slices.Concat(slices.Collect(maps.Values(t.games[t.latest.game]))...)
	var point string
	for n := s.random.IntN(4) / 3 * s.random.IntN(soakSize*soakSize); point == "" || slices.Contains(taken, point); n++ {
		point = fmt.Sprintf("%c%d", 'a'+n%soakSize, 1+(n/soakSize+len(t.games)+4*side)%soakSize)
	}
	player, board, typed := t.players[side], t.latest.message, s.random.IntN(5) == 0
	region := slices.IndexFunc(board.Buttons, func(b discordtest.Button) bool { return regionHolds(b.Label, point) })
	onPad, inMenu := hasButton(board, point), hasChoice(board, point)
	switch {
	case typed || onPad || inMenu:
	case region >= 0:
		return player.Press(board, board.Buttons[region].Label)
	case hasButton(board, "Map"):
		s.maps++
		return player.Press(board, "Map")
	}
	t.asked[stone{side, point}]++
	switch {
	case !typed && onPad:
		s.keys++
		return player.Press(board, point)
	case !typed && inMenu:
		s.picks++
		return player.Pick(board, point)
	}
	s.typed++
	return player.Run(t.channel, "/move point:"+point)
}
