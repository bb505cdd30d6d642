package e2e

import (
	"fmt"
	"maps"
	"slices"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

// ledger is all that a table's players have asked for and been shown of their games, on any platform.
type ledger struct {
	manner
	games map[int]*soakGame
	// order has their numbers as they were first shown. Links are not always followed in the order of their making.
	order []int
	// going has those of the games that have not been shown to end, and newest is the number of the last.
	going  map[int]*soakGame
	newest int
	typed  []typedMove
}

// stone is a side's move: 0 is black, and 1 white.
type stone struct {
	side  int
	point string
}

// typedMove is a command, which names no game. If it arrives late it may be played in a later one.
type typedMove struct {
	stone
	game int
	sent time.Time
}

// soakGame is what was asked for and shown of one.
type soakGame struct {
	began  time.Time
	latest soakBoard
	// asked holds the moves of the requests that named this game.
	asked map[stone]bool
	// shown holds each point that was shown, by the move's number, and seen the uptime when it first was. 0 is the start.
	shown map[int][]string
	seen  map[int]time.Duration
	// steps holds each account that was given of a position, or of the end, which is -1.
	steps map[int][]string
	ended time.Duration
	// promised holds the conditional lines that the bot has confirmed, by the number of their first move.
	promised map[int]line
	// unanswered lists the moves that a board showed as the last, with no reply.
	unanswered []int
	// undos are the boards on which moves had just been taken back, and takenBack those moves.
	undos     []soakBoard
	takenBack []stone

	patience
	// These are the players' own intentions.
	line    line
	detours detours
	typing  *discordtest.Interaction
	visits  [2]pageSeat
}

func newLedger(m manner) *ledger {
	if m.size == 0 {
		m.size = 9
	}
	return &ledger{manner: m, games: map[int]*soakGame{}, going: map[int]*soakGame{}}
}

// noteBoard returns the board's game, how many of its moves are new, and whether the board is further on than any before.
func (l *ledger) noteBoard(b soakBoard, uptime time.Duration) (g *soakGame, moves int, isNews bool) {
	if g = l.games[b.game]; g == nil {
		g = &soakGame{
			began: time.Now(), asked: map[stone]bool{}, shown: map[int][]string{}, seen: map[int]time.Duration{0: uptime},
			steps: map[int][]string{}, promised: map[int]line{},
		}
		l.games[b.game], l.going[b.game], l.newest, isNews = g, g, max(l.newest, b.game), true
		l.order = append(l.order, b.game)
	}
	if b.undone && b.follows(g.latest) {
		g.takeBack(b)
	}
	if len(g.undos) == 0 || !g.undos[len(g.undos)-1].follows(b) { // A board from before an undo may arrive after it.
		moves = g.noteMove(b.length-1, b.previous, uptime) + g.noteMove(b.length, b.last, uptime)
	}
	switch {
	case b.over:
		addOnce(g.steps, -1, fmt.Sprint(b.seats, b.winner, b.timedOut, b.resigned, b.agreed, b.ratings))
	case !b.challenge:
		addOnce(g.steps, b.position, fmt.Sprint(b.seats, b.mover))
	}
	if l.plans && !b.replied {
		g.unanswered = append(g.unanswered, b.length)
	}
	switch isNews = isNews || b.follows(g.latest); {
	case isNews:
		b.length = max(b.length, g.latest.length) // Some boards name no move.
		g.latest, g.typing = b, nil
		g.renew()
	case b.mover != "" && !g.latest.follows(b): // The pad was turned, or the board posted anew.
		g.latest.message, g.due = b.message, time.Now().Add(soakPause)
	}
	if isNews && b.over {
		g.ended = uptime
		delete(l.going, b.game)
	}
	return g, moves, isNews
}

// noteMove returns 1 if the move is new, and otherwise 0.
func (g *soakGame) noteMove(n int, point string, uptime time.Duration) int {
	if point == "" || !addOnce(g.shown, n, point) {
		return 0
	}
	g.seen[n] = uptime
	return 1
}

// takeBack forgets the moves that a board no longer has.
func (g *soakGame) takeBack(b soakBoard) {
	for n := g.length(); n > b.length; n-- {
		for _, point := range g.shown[n] {
			g.takenBack = append(g.takenBack, stone{(n - 1) % 2, point})
		}
		delete(g.shown, n)
	}
	g.undos, g.latest.length = append(g.undos, b), b.length
}

func addOnce[K, V comparable](lists map[K][]V, key K, value V) (added bool) {
	if added = !slices.Contains(lists[key], value); added {
		lists[key] = append(lists[key], value)
	}
	return added
}

// length counts the moves that a board or a page has shown.
func (g *soakGame) length() (n int) {
	for number := range g.shown {
		n = max(n, number)
	}
	return n
}

func (g *soakGame) next(point string) stone { return stone{g.length() % 2, point} }

func (g *soakGame) ask(point string) { g.asked[g.next(point)] = true }

func (g *soakGame) taken() []string { return slices.Concat(slices.Collect(maps.Values(g.shown))...) }
