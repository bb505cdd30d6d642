package e2e

import (
	"encoding/csv"
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
	pgtest "gomokubot/internal/standin/postgres"
)

// The full run is: go test ./cmd/bot/internal/e2e -run TestASwissSurvivesKills -v -swiss.players 32 -swiss.rounds 6 -swiss.kills 50 [-swiss.postgres]
var (
	swissPlayers  = flag.Int("swiss.players", 6, "how many play in the Swiss, an even number")
	swissRounds   = flag.Int("swiss.rounds", 2, "how many rounds they play")
	swissKills    = flag.Int("swiss.kills", 3, "how often the bot is killed meanwhile")
	swissSeed     = flag.Uint64("swiss.seed", 1, "the seed of the results and the kills")
	swissPostgres = flag.Bool("swiss.postgres", false, "use PostgreSQL in place of a file")
)

// swissScript is a game that the test has two players play, and the opener's score for it. A draw is agreed after the moves.
type swissScript struct {
	moves []string
	score float64
}

var swissScripts = []swissScript{
	{strings.Fields("a1 a9 b1 b9 c1 c9 d1 d9 e1"), 1},
	{strings.Fields("e5 a2 g5 b2 i5 c2 e7 d2 g7 e2"), 0},
	{strings.Fields("c4 d4"), 0.5},
}

// swissGame is what the channel has shown of one.
type swissGame struct {
	swissScript
	round         int
	players       [2]*discordtest.User
	length        int
	offered, over bool
	called        bool
	retry         time.Time
}

type swiss struct {
	*world
	random  *rand.Rand
	ticks   <-chan time.Time
	players map[string]*discordtest.User
	games   map[int]*swissGame
	// steps counts the changes that boards have shown.
	steps, kills int

	mu    sync.Mutex
	inbox []discordtest.Message
}

func TestASwissSurvivesKills(t *testing.T) {
	s := &swiss{
		world: newWorld(t), random: rand.New(rand.NewPCG(*swissSeed, 0)), ticks: time.Tick(5 * time.Millisecond),
		players: map[string]*discordtest.User{}, games: map[int]*swissGame{},
	}
	if *swissPostgres {
		s.usePostgres(pgtest.New(t))
	}
	s.discord.Watch(func(m discordtest.Message) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.inbox = append(s.inbox, m)
	})
	s.start()
	card := s.public(s.ann.Run(s.channel, fmt.Sprint("/gomoku-tournament create format:swiss size:9 clock:1d rounds:", *swissRounds)), "Press Join")
	for i := range *swissPlayers {
		player := s.discord.NewUser(fmt.Sprint("player", i+1))
		s.players[player.ID] = player
		s.private(player.Press(card, "Join"), "You are in")
	}
	s.public(s.ann.Run(s.channel, "/gomoku-tournament start"), "Round 1 of")
	for round := 1; round <= *swissRounds; round++ {
		s.playRound(round)
	}
	s.channel.WaitMessage("the podium", says("The tournament is over"))
	s.audit()
	t.Logf("seed %d: %d players, %d games, %d changes shown, %d kills", *swissSeed, len(s.players), len(s.games), s.steps, s.kills)
}

// playRound has a share of the kills. The first falls while the round is paired and opened, and the rest anywhere in its games.
func (s *swiss) playRound(round int) {
	const stepsInAGame = 7
	boards := len(s.players) / 2
	var killAt []int
	for range *swissKills*round / *swissRounds - s.kills {
		killAt = append(killAt, s.steps+s.random.IntN(stepsInAGame*boards)*min(len(killAt), 1))
	}
	slices.Sort(killAt)
	if round > 1 {
		s.jump(30 * time.Second)
	}
	for moved, steps := time.Now(), s.steps; ; s.read() {
		over := 0
		for _, g := range s.games {
			if g.round == round && g.over {
				over++
			}
		}
		if len(killAt) > 0 && (s.steps >= killAt[0] || over == boards) {
			killAt = killAt[1:]
			s.crash()
		} else if over >= boards {
			return
		}
		if s.steps > steps {
			moved, steps = time.Now(), s.steps
		} else if time.Since(moved) > time.Minute {
			s.Fatalf("round %d is stuck with %d games over: %v", round, over, s.channel.Messages())
		}
		for _, g := range s.games {
			s.act(g)
		}
	}
}

func (s *swiss) crash() {
	time.Sleep(time.Duration(s.random.Int64N(int64(30 * time.Millisecond))))
	s.kill()
	s.kills++
	s.discord.CloseGateway(4009)
	s.discord.SetIdentifyBudget(1000, time.Hour)
	s.jump(5 * time.Second) // so that what a request left undone is due at once
	s.start()
}

var swissHeading = regexp.MustCompile(`round ([0-9]+)\n⚫ <@([0-9]+)> · ⚪ <@([0-9]+)>`)

// read lets a moment pass, and notes what the boards have shown.
func (s *swiss) read() {
	<-s.ticks
	s.mu.Lock()
	inbox := s.inbox
	s.inbox = nil
	s.mu.Unlock()
	for _, m := range inbox {
		heading, board := groups(swissHeading, m.Text()), readSoakBoard(m)
		if heading[0] == "" || m.Ephemeral {
			continue
		}
		g := s.games[board.game]
		if g == nil {
			g = &swissGame{
				swissScript: pick(s.random, swissScripts...), round: numberOrZero(heading[0]),
				players: [2]*discordtest.User{s.players[heading[1]], s.players[heading[2]]}, called: len(m.Pinged) == 2,
			}
			s.games[board.game] = g
		}
		before := *g
		g.length, g.offered, g.over = max(g.length, board.length), g.offered || says("offers a draw")(m), g.over || hasButton(m, "Standings")
		if g.length != before.length || g.offered != before.offered || g.over != before.over {
			s.steps, g.retry = s.steps+1, time.Time{}
		}
	}
}

// act takes a game's next step, and takes it again if nothing comes of it.
func (s *swiss) act(g *swissGame) {
	if g.over || time.Now().Before(g.retry) {
		return
	}
	g.retry = time.Now().Add(2 * time.Second)
	switch {
	case g.length < len(g.moves):
		g.players[g.length%2].Run(s.channel, "/move point:"+g.moves[g.length]).Excuse()
	case g.offered:
		g.players[1].Run(s.channel, "/gomoku offer-draw").Excuse()
	default:
		g.players[0].Run(s.channel, "/gomoku offer-draw").Excuse()
	}
}

// swissRow is a player's by the test's own count.
type swissRow struct {
	user      *discordtest.User
	opponents []*swissRow
	scores    []float64
}

func (r *swissRow) points() (sum float64) {
	for _, score := range r.scores {
		sum += score
	}
	return sum
}

// figures are the points, Buchholz, cut 1, median and Sonneborn-Berger, in an event with no unplayed round.
func (r *swissRow) figures() []float64 {
	var theirs []float64
	var buchholz, berger float64
	for i, opponent := range r.opponents {
		theirs = append(theirs, opponent.points())
		buchholz, berger = buchholz+opponent.points(), berger+r.scores[i]*opponent.points()
	}
	return []float64{r.points(), buchholz, buchholz - slices.Min(theirs), buchholz - slices.Min(theirs) - slices.Max(theirs), berger}
}

// tally counts the games that the channel showed, and wants one a round of each player, against different opponents.
func (s *swiss) tally() map[string]*swissRow {
	rows := map[string]*swissRow{}
	for _, user := range s.players {
		rows[user.Name] = &swissRow{user: user, opponents: make([]*swissRow, *swissRounds), scores: make([]float64, *swissRounds)}
	}
	for number, g := range s.games {
		for side, score := range []float64{g.score, 1 - g.score} {
			row, opponent := rows[g.players[side].Name], rows[g.players[1-side].Name]
			if row.opponents[g.round-1] != nil || slices.Contains(row.opponents, opponent) || !g.called {
				s.Fatalf("game %d is a second one of %s in its round or against %s, or did not call both: %+v", number, row.user.Name, opponent.user.Name, g)
			}
			row.opponents[g.round-1], row.scores[g.round-1] = opponent, score
		}
	}
	if want := len(rows) / 2 * *swissRounds; len(s.games) != want || s.kills != *swissKills {
		s.Fatalf("%d games and %d kills, want %d and %d", len(s.games), s.kills, want, *swissKills)
	}
	return rows
}

// audit holds the exported standings and games, and the players' own records, against the tally.
func (s *swiss) audit() {
	s.read()
	rows := s.tally()
	files := s.ann.Run(s.channel, "/gomoku-tournament export").WaitAnswers(2)
	lines, err := csv.NewReader(strings.NewReader(string(files[0].Image().Data))).ReadAll()
	if err != nil || len(lines) != 1+len(rows) {
		s.Fatalf("the standings have %d lines: %v", len(lines), err)
	}
	var above []float64
	for _, line := range lines[1:] {
		row := rows[line[2]]
		want := row.figures()
		if got := "[" + strings.Join(line[4:9], " ") + "]"; got != fmt.Sprint(want) || above != nil && slices.Compare(above, want) < 0 {
			s.Errorf("%v should have %v, below %v", line, want, above)
		}
		above = want
		counts := map[float64]int{}
		for _, score := range row.scores {
			counts[score]++
		}
		s.private(row.user.Run(s.channel, "/gomoku stats"), fmt.Sprintf("%d won, %d drawn, %d lost", counts[1], counts[0.5], counts[0]))
	}

	records := strings.SplitAfter(strings.TrimSpace(string(files[1].Image().Data)), ")\n")
	if len(records) != len(s.games) {
		s.Errorf("%d games were exported, and %d played", len(records), len(s.games))
	}
	for number, g := range s.games {
		want := []string{fmt.Sprintf("RO[%d]", g.round), "PB[" + g.players[0].Name + "]", "PW[" + g.players[1].Name + "]"}
		i := slices.IndexFunc(records, func(record string) bool {
			return !slices.ContainsFunc(want, func(property string) bool { return !strings.Contains(record, property) })
		})
		if i < 0 || strings.Count(records[i], ";") != 1+len(g.moves) {
			s.Errorf("game %d, %v with the moves %v, was not exported so", number, want, g.moves)
		}
	}
}
