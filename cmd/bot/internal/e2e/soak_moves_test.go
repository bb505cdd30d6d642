package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

var forbiddenWords = regexp.MustCompile(`Forbidden for black: ([^.]*)`)

// choose mostly fills a row, so that games end. The row changes with the game, so that a move from an earlier one stands out.
func (l *ledger) choose(s *soak, g *soakGame, side int, besides ...string) (point string) {
	forbidden := strings.Fields(groups(forbiddenWords, g.latest.message.Image().Alt)[0])
	taken := slices.Concat(g.taken(), forbidden, besides)
	if g.latest.undone { // The same move again would hide an undo that was lost, or a move that was doubled.
		for _, move := range g.takenBack {
			taken = append(taken, move.point)
		}
	}
	for n := s.random.IntN(5) / 4 * s.random.IntN(l.size*l.size); point == "" || slices.Contains(taken, point); n++ {
		point = fmt.Sprintf("%c%d", 'a'+n%l.size, 1+(n/l.size+g.latest.game+4*side)%l.size)
	}
	return point
}

// move asks for a point. Where the board does not offer it, it takes one step through the map.
func (r *room) move(s *soak, g *soakGame, point string) {
	player, board := s.users[g.latest.mover], g.latest.message
	region := slices.IndexFunc(board.Buttons, func(b discordtest.Button) bool { return regionHolds(b.Label, point) })
	switch otherwise := s.random.IntN(5) == 0; {
	case otherwise && r.types:
		s.sent(r.typeMove(s, g, point))
	case otherwise && hasButton(board, "Type"):
		g.typing = s.sent(player.Press(board, "Type"))
	case hasButton(board, point):
		s.done["keys of the pad"]++
		g.ask(point)
		s.sent(player.Press(board, point))
	case hasChoice(board, point):
		s.done["picks from its menu"]++
		g.ask(point)
		s.sent(player.Pick(board, point))
	case region >= 0:
		s.sent(player.PressButton(board, board.Buttons[region]))
	case hasButton(board, "Map"):
		s.done["maps"]++
		s.sent(player.Press(board, "Map"))
	default:
		s.Fatalf("no way leads to %s on %v", point, board)
	}
}

func (r *room) typeMove(s *soak, g *soakGame, point string) *discordtest.Interaction {
	s.done["typed moves"]++
	r.typed = append(r.typed, typedMove{g.next(point), g.latest.game, time.Now()})
	return s.users[g.latest.mover].Run(r.channel, "/move point:"+point)
}

// submit fills in the form that Type has opened.
func (r *room) submit(s *soak, g *soakGame) {
	point := r.choose(s, g, g.length()%2)
	s.done["typed points among friends"]++
	g.ask(point)
	s.sent(g.typing.Submit(point))
	g.typing = nil
}

var openingChoices = []string{"Swap", "Take black", "Take white", "Add two stones", "Offer ten", "1", "2", "3"}

// step takes any that an opening's board offers.
func (r *room) step(s *soak, g *soakGame) {
	player, board := s.users[g.latest.mover], g.latest.message
	var choices, points, others []discordtest.Button
	keys := freeKeys(board)
	for _, b := range board.Buttons {
		switch {
		case slices.Contains(openingChoices, b.Label):
			choices = append(choices, b)
		case slices.Contains(keys, b.Label) || strings.HasPrefix(b.Label, "Play "):
			points = append(points, b)
		case !b.Disabled && (b.Label == "Map" || strings.Contains(b.Label, "–")):
			others = append(others, b)
		}
	}
	switch {
	case len(choices) > 0 && (len(points) == 0 || s.random.IntN(3) == 0):
		s.sent(player.PressButton(board, pick(s.random, choices...)))
	case len(points) > 0:
		key := pick(s.random, points...)
		g.ask(strings.TrimPrefix(key.Label, "Play "))
		s.sent(player.PressButton(board, key))
	case len(others) > 0:
		s.sent(player.PressButton(board, pick(s.random, others...)))
	case len(board.Menus) > 0: // Where a pad would show only closed points.
		point := pick(s.random, board.Menus[0].Choices...).Value
		g.ask(point)
		s.sent(player.Pick(board, point))
	default:
		s.Fatalf("there is no step to take on %v", board)
	}
}

// line is a conditional move: the reply to a move with a number.
type line struct {
	number      int
	move, reply string
	// settled is set once the bot has said whether it is stored.
	settled bool
}

// plan has the waiting player store a reply to the move that is coming, and only then plays that.
func (r *room) plan(s *soak, g *soakGame) {
	n := g.length()
	if g.line.number != n+1 {
		g.line = line{number: n + 1, move: r.choose(s, g, n%2), settled: s.random.IntN(3) == 0}
		if !g.line.settled {
			g.line.reply = r.choose(s, g, 1-n%2, g.line.move)
			g.asked[stone{1 - n%2, g.line.reply}] = true
		}
	}
	if g.line.settled {
		r.move(s, g, g.line.move)
	} else {
		s.sent(r.players[1-n%2].Run(r.channel, fmt.Sprintf("/gomoku if moves:#%d %s %s", g.latest.game, g.line.move, g.line.reply)))
	}
}

// noteLine takes in a whisper, which may say what became of the line.
func (g *soakGame) noteLine(m discordtest.Message) {
	switch {
	case g.line.reply == "" || g.line.settled:
		return
	case says(fmt.Sprint("moves in game ", g.latest.game, "."), g.line.move+" → "+g.line.reply)(m):
		g.promised[g.line.number] = g.line
	case !says("would be over before " + g.line.reply)(m):
		return
	}
	g.line.settled, g.due = true, time.Time{}
}
