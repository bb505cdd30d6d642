package e2e

import (
	"regexp"
	"slices"
	"strconv"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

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
	moveWords  = regexp.MustCompile(`Move ([0-9]+): (?:\w+ played|the AI answered (\w+) with) (\w+)`)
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
	challenge, over := hasButton(m, "Accept"), hasButton(m, "Rematch") || hasButton(m, "Again")
	return soakBoard{
		message: m, game: numberOrZero(groups(gameWords, text)[0]), challenge: challenge, over: over,
		length: numberOrZero(move[0]), previous: move[1], last: move[2], mover: groups(moverWords, text)[0],
	}
}

func (b soakBoard) follows(old soakBoard) bool {
	return b.game > old.game || b.game == old.game && (b.length > old.length || old.challenge && !b.challenge || b.over && !old.over)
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
	switch {
	case b.follows(t.latest):
		t.latest, t.tries, t.due = b, 0, time.Now().Add(soakPause)
	case b.mover != "" && !t.latest.follows(b): // The pad was turned, or the board posted anew.
		t.latest.message, t.due = b.message, time.Now().Add(soakPause)
	}
	return moves
}
