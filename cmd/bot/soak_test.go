package main

import (
	"bufio"
	"bytes"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"gomokubot/game"
	"gomokubot/game/record"
	"gomokubot/internal/discordtest"
)

// The full soak is: go test ./cmd/bot -run 'TestSoak$' -v -timeout 30m -soak.kills 200 -soak.moves 20000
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
}

// What the bot has shown

// soakBoard is what a public message says about a game.
type soakBoard struct {
	message   discordtest.Message
	game      int
	challenge bool
	over      bool
	// length counts the moves, of which last and previous are the latest.
	length         int
	last, previous string
	// mover is the member whose turn it is, if any.
	mover string
}

var (
	gameWords  = regexp.MustCompile(`Game ([0-9]+)`)
	moveWords  = regexp.MustCompile(`Move ([0-9]+): \w+ played (\w+)(?:, after (\w+))?`)
	moverWords = regexp.MustCompile(`Your move, <@([0-9]+)>`)
	tallyWords = regexp.MustCompile(`Against members: ([0-9]+) won, ([0-9]+) drawn, ([0-9]+) lost`)
)

// groups returns a pattern's groups, which are empty if it does not match.
func groups(pattern *regexp.Regexp, text string) []string {
	if found := pattern.FindStringSubmatch(text); found != nil {
		return found[1:]
	}
	return make([]string, pattern.NumSubexp())
}

func numberOrZero(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func readSoakBoard(m discordtest.Message) soakBoard {
	text := m.Text()
	move := groups(moveWords, text)
	_, challenge := m.Button("Accept")
	_, over := m.Button("Rematch")
	return soakBoard{
		message: m, game: numberOrZero(groups(gameWords, text)[0]), challenge: challenge, over: over,
		length: numberOrZero(move[0]), last: move[1], previous: move[2], mover: groups(moverWords, text)[0],
	}
}

func (b soakBoard) follows(old soakBoard) bool {
	return b.game > old.game || b.game == old.game && (b.length > old.length || old.challenge && !b.challenge)
}

// stone is a side's move: 0 is black, and 1 white.
type stone struct {
	side  int
	point string
}

type tally struct{ won, drawn, lost int }

// soakTable is a channel in which the same players play game after game. Without a second, the AI has white.
type soakTable struct {
	channel *discordtest.Channel
	players []*discordtest.User
	// shaky is set if the bot loses its permissions here now and then, after which
	// it waits to be asked. Anywhere else it must deliver every board unasked.
	shaky bool

	latest soakBoard
	// games holds, by game and by the move's number, each point that was shown.
	games map[int]map[int][]string
	// asked counts the commands for each move.
	asked  map[stone]int
	recent []*discordtest.Interaction
	due    time.Time
	tries  int
}

// note takes in a board, and returns by how many moves it advances the game.
func (t *soakTable) note(b soakBoard) (moves int) {
	if t.games[b.game] == nil {
		t.games[b.game] = map[int][]string{}
	}
	for n, point := range map[int]string{b.length: b.last, b.length - 1: b.previous} {
		if shown := t.games[b.game]; point != "" && !slices.Contains(shown[n], point) {
			shown[n] = append(shown[n], point)
			moves++
		}
	}
	if b.follows(t.latest) {
		t.latest, t.tries, t.due = b, 0, time.Now().Add(soakPause)
	}
	return moves
}

// The checks

// audit compares what was asked and shown with the bot's records of the games and of the players.
func (t *soakTable) audit(records map[int][]string, tallies []tally) error {
	var (
		faults []error
		played = map[stone]int{}
		want   [2]tally
	)
	for number, shown := range t.games {
		moves := records[number]
		for n, points := range shown {
			if n > len(moves) || !slices.Equal(points, moves[n-1:n]) {
				faults = append(faults, fmt.Errorf("lost: game %d showed %v as move %d, but is %v", number, points, n, moves))
			}
		}
		if !t.shaky && shown[len(moves)] == nil {
			faults = append(faults, fmt.Errorf("undelivered: game %d never showed the end of %v", number, moves))
		}
		for n, point := range moves {
			played[stone{n % 2, point}]++
		}
		points, listErr := record.ParseList(strings.Join(moves, " "), soakSize)
		g, err := game.New(game.Freestyle, soakSize, points...)
		switch winner := 1 - len(moves)%2; {
		case listErr != nil || err != nil || !g.Over():
			faults = append(faults, fmt.Errorf("stuck: game %d has not ended with %v", number, moves))
		case len(t.players) == 1: // It is not rated.
		case g.Winner() == game.None:
			want[0].drawn++
			want[1].drawn++
		default:
			want[winner].won++
			want[1-winner].lost++
		}
	}
	for move, times := range played {
		if move.side < len(t.players) && times > t.asked[move] {
			faults = append(faults, fmt.Errorf("doubled: %v was asked for %d times, and played %d", move, t.asked[move], times))
		}
	}
	if !slices.Equal(tallies, want[:len(t.players)]) {
		faults = append(faults, fmt.Errorf("miscounted: the ratings rest on %+v, but the games gave %+v", tallies, want))
	}
	return errors.Join(faults...)
}

// vitals are what a leak would raise.
type vitals struct{ goroutines, heap int }

func (v vitals) grownSince(before vitals) error {
	// The heap holds idle connections, and for 15 minutes the way to each game's last board.
	const spareGoroutines, spareHeap = 2, 1 << 20
	if v.goroutines > before.goroutines+spareGoroutines || v.heap > before.heap+spareHeap {
		return fmt.Errorf("grown: from %+v to %+v", before, v)
	}
	return nil
}

// withVitals makes the program answer each line on descriptor 3 with its vitals on descriptor 4.
const withVitals = "GOMOKU_TEST_VITALS"

func init() {
	if os.Getenv(withVitals) == "" {
		return
	}
	go func() {
		answers := os.NewFile(4, "answers")
		for questions := bufio.NewScanner(os.NewFile(3, "questions")); questions.Scan(); {
			runtime.GC()
			runtime.GC() // The second empties the pools.
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			stacks := make([]byte, 8<<20)
			stacks = stacks[:runtime.Stack(stacks, true)]
			// Idle connections come and go, with two goroutines each, up to a limit.
			pooled := min(bytes.Count(stacks, []byte("created by net/http.(*Transport).dialConn ")), 2*64)
			fmt.Fprintln(answers, runtime.NumGoroutine()-pooled, memory.HeapAlloc)
		}
	}()
}

func TestSoakChecksCanFail(t *testing.T) {
	t.Parallel()
	type evidence struct {
		*soakTable
		records map[int][]string
		tallies []tally
		after   vitals
	}
	for want, spoil := range map[string]func(*evidence){
		"<nil>":                func(*evidence) {},
		"lost: game 1 showed":  func(e *evidence) { e.records[1][1] = "i9" },
		"[b1 c7] as move 2":    func(e *evidence) { e.note(soakBoard{game: 1, length: 2, last: "c7"}) },
		"doubled":              func(e *evidence) { e.records[2], e.games[2] = e.records[1], e.games[1] },
		"stuck":                func(e *evidence) { e.records[1] = e.records[1][:8] },
		"miscounted":           func(e *evidence) { e.tallies[0].won++ },
		"undelivered":          func(e *evidence) { delete(e.games[1], 9) },
		"to {goroutines:13":    func(e *evidence) { e.after.goroutines += 3 },
		"goroutines:10 heap:2": func(e *evidence) { e.after.heap += 2 << 20 },
	} {
		e := evidence{
			soakTable: &soakTable{players: make([]*discordtest.User, 2), games: map[int]map[int][]string{}, asked: map[stone]int{}},
			records:   map[int][]string{1: strings.Fields("a1 b1 a2 b2 a3 b3 a4 b4 a5")},
			tallies:   []tally{{won: 1}, {lost: 1}},
			after:     vitals{goroutines: 10},
		}
		for n, point := range e.records[1] {
			e.asked[stone{n % 2, point}]++
			e.note(soakBoard{game: 1, length: n + 1, last: point})
		}
		before := e.after
		spoil(&e)
		if got := errors.Join(e.audit(e.records, e.tallies), e.after.grownSince(before)); !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("want %q, got %v", want, got)
		}
	}
}

// The run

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
}

type mishap struct {
	until time.Time
	end   func()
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
func (s *soak) move(t *soakTable, side int) *discordtest.Interaction {
	taken := slices.Concat(slices.Collect(maps.Values(t.games[t.latest.game]))...)
	var point string
	for n := s.random.IntN(4) / 3 * s.random.IntN(soakSize*soakSize); point == "" || slices.Contains(taken, point); n++ {
		point = fmt.Sprintf("%c%d", 'a'+n%soakSize, 1+(n/soakSize+len(t.games)+4*side)%soakSize)
	}
	t.asked[stone{side, point}]++
	menus := t.latest.message.Menus
	if len(menus) > 0 && s.random.IntN(2) == 0 && slices.ContainsFunc(menus[0].Choices, func(c discordtest.Choice) bool { return c.Value == point }) {
		return t.players[side].Pick(t.latest.message, point)
	}
	return t.players[side].Run(t.channel, "/move point:"+point)
}

// misbehave does what Discord may do wrong in one tick.
func (s *soak) misbehave() {
	table := pick(s.random, s.tables...)
	if s.chance(6) {
		fault := s.discord.Inject(s.fault())
		s.begin(fault, 3500*time.Millisecond, func() {
			fault.Release()
			s.spoilt += fault.Hits()
		})
	}
	if s.chance(20) && len(table.recent) > 0 {
		s.repeats++
		pick(s.random, table.recent...).Repeat()
	}
	if _, busy := s.mishaps[s.discord]; !busy && s.chance(0.5) {
		s.reorderings++
		s.begin(s.discord, soakRetry+soakRetry/2, s.discord.Reorder())
	}
	if _, busy := s.mishaps[table]; !busy && table.shaky && s.chance(3) {
		table.channel.SetPermissions(discordtest.AllPermissions &^ pick(s.random, discordtest.ViewChannel, discordtest.SendMessages, discordtest.AttachFiles))
		s.begin(table, 5*time.Second, func() { table.channel.SetPermissions(discordtest.AllPermissions) })
	}
	if s.chance(0.15) && s.discord.Gateway().Connected {
		s.drops++
		pick(s.random, s.discord.CutGateway, s.discord.RequestReconnect, table.channel.CutShard)()
	}
}

func (s *soak) fault() discordtest.Fault {
	if s.random.IntN(10) == 0 {
		return discordtest.Fault{Route: pick(s.random, discordtest.WebhookDelete, discordtest.ChannelDelete), Status: http.StatusForbidden, Code: 50013}
	}
	fault := pick(s.random,
		discordtest.Fault{Status: http.StatusTooManyRequests, RetryAfter: s.upTo(2500 * time.Millisecond)},
		discordtest.Fault{Status: http.StatusTooManyRequests, RetryAfter: s.upTo(300 * time.Millisecond), Global: true},
		discordtest.Fault{Status: http.StatusInternalServerError},
		discordtest.Fault{Status: http.StatusBadGateway, HTML: true, AfterEffect: true},
		discordtest.Fault{Cut: true, AfterEffect: s.random.IntN(2) == 0},
		discordtest.Fault{Hold: true, AfterEffect: s.random.IntN(2) == 0},
	)
	fault.Times = 1 + s.random.IntN(3)
	fault.Route = pick(s.random,
		discordtest.Callback, discordtest.Callback, discordtest.Callback, discordtest.Callback, discordtest.FollowUp,
		discordtest.WebhookGet, discordtest.WebhookEdit, discordtest.WebhookEdit, discordtest.WebhookDelete,
		discordtest.ChannelPost, discordtest.ChannelEdit, discordtest.ChannelDelete,
	)
	return fault
}

func (s *soak) begin(subject any, longest time.Duration, end func()) {
	s.mishaps[subject] = mishap{time.Now().Add(s.upTo(longest)), end}
}

func (s *soak) endMishaps(by time.Time) {
	for subject, m := range s.mishaps {
		if m.until.Before(by) {
			m.end()
			delete(s.mishaps, subject)
		}
	}
}

// chance reports whether something that happens so many times a second falls in this tick.
func (s *soak) chance(perSecond float64) bool {
	return s.random.Float64() < perSecond*soakTick.Seconds()
}

func (s *soak) upTo(longest time.Duration) time.Duration {
	return time.Millisecond + time.Duration(s.random.Int64N(int64(longest)))
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// record asks the bot for a game's moves.
func (s *soak) record(t *soakTable, number int) []string {
	s.Helper()
	answer := s.private(t.players[0].Run(t.channel, fmt.Sprint("/gomoku export game:", number)))
	return strings.Fields(groups(codeBlock, answer.Content)[0])
}

func (s *soak) records(t *soakTable) map[int][]string {
	all := map[int][]string{}
	for number := range t.games {
		all[number] = s.record(t, number)
	}
	return all
}

// tallies asks the bot for the rated games that it has counted, in the same write as the rating.
func (s *soak) tallies(t *soakTable) (all []tally) {
	for _, player := range t.players {
		counts := groups(tallyWords, s.private(player.Run(t.channel, "/gomoku stats")).Text())
		all = append(all, tally{numberOrZero(counts[0]), numberOrZero(counts[1]), numberOrZero(counts[2])})
	}
	return all
}
