package e2e

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"gomokubot/game"
	discordtest "gomokubot/internal/standin/discord"
)

// ledger is all that a channel's players have asked for and been shown of their games.
type ledger struct {
	manner
	channel *discordtest.Channel
	players []*discordtest.User
	games   map[int]*soakGame
	// going has those of the games that have not been shown to end, and newest is the number of the last.
	going  map[int]*soakGame
	newest int
	// asked counts the requests for each move.
	asked map[stone]int
}

// manner is how a table plays.
type manner struct {
	name string
	// terms are options of the command, and openings are taken in turn.
	terms    string
	openings []string
	rule     game.Rule
	size     int
	// One of these is the time that terms give a player, if any.
	perMove, inAll time.Duration

	// alone leaves white to the AI. types sends some moves as commands, which can arrive late, and so count for a later turn.
	alone, types bool
	// shaky is set if the bot loses its permissions now and then, and friends if it can
	// only answer. It may then wait to be asked. Anywhere else it must deliver every board unasked.
	shaky, friends bool
	onPage, plans  bool
	// walksOff has a player leave some games to the clock, in a full run.
	walksOff bool
}

func (m manner) getsEveryBoard() bool { return !m.shaky && !m.friends }

// stone is a side's move: 0 is black, and 1 white.
type stone struct {
	side  int
	point string
}

// soakGame is what was shown of one.
type soakGame struct {
	latest soakBoard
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

	patience
	// These are the players' own intentions.
	line   line
	typing *discordtest.Interaction
	visits [2]pageSeat
}

func newLedger(m manner, channel *discordtest.Channel, players []*discordtest.User) *ledger {
	if m.size == 0 {
		m.size = 9
	}
	return &ledger{manner: m, channel: channel, players: players, games: map[int]*soakGame{}, going: map[int]*soakGame{}, asked: map[stone]int{}}
}

// noteBoard returns the board's game, how many of its moves are new, and whether the board is further on than any before.
func (l *ledger) noteBoard(b soakBoard, uptime time.Duration) (g *soakGame, moves int, isNews bool) {
	if g = l.games[b.game]; g == nil {
		g = &soakGame{shown: map[int][]string{}, seen: map[int]time.Duration{0: uptime}, steps: map[int][]string{}, promised: map[int]line{}}
		l.games[b.game], l.going[b.game], l.newest, isNews = g, g, max(l.newest, b.game), true
	}
	moves = g.noteMove(b.length-1, b.previous, uptime) + g.noteMove(b.length, b.last, uptime)
	switch {
	case b.over:
		addOnce(g.steps, -1, fmt.Sprint(b.seats, b.winner, b.timedOut, b.ratings))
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

func (g *soakGame) taken() []string { return slices.Concat(slices.Collect(maps.Values(g.shown))...) }

// awaitLatestBoards makes no move, and waits for each channel to show its games as the bot has them.
func (s *soak) awaitLatestBoards() {
	s.Helper()
	s.discord.Wait("the bot to connect", func() bool { return s.discord.Gateway().Connected })
	type owed struct {
		*ledger
		game, length int
	}
	var left []owed
	for _, l := range s.ledgers {
		for number := range l.going {
			if l.getsEveryBoard() && (number == l.newest || !l.alone) {
				left = append(left, owed{l, number, len(s.record(l, number))})
			}
		}
	}
	s.await("undelivered", func() (channels []*discordtest.Channel) {
		left = slices.DeleteFunc(left, func(o owed) bool { return o.shows(o.game, o.length) })
		for _, o := range left {
			channels = append(channels, o.channel)
		}
		return channels
	})
}

// shows reports whether the channel has a game's latest board, with so many moves and the AI's answer.
func (l *ledger) shows(number, length int) bool {
	latest := l.games[number].latest
	if l.alone && number < l.newest {
		return true // It was replaced.
	}
	if !latest.over && !latest.challenge && (latest.mover == "" || latest.length < length) {
		return false
	}
	for _, m := range slices.Backward(l.channel.Messages()) {
		if b := readSoakBoard(m); b.game == number && !latest.follows(b) {
			return true
		}
	}
	return false
}
