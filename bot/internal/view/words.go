package view

import (
	"fmt"
	"slices"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
)

// The lines of a board's text, from top to bottom.

func (v View) heading(m match.Match) chat.Text {
	name := func(p match.Player) chat.Text {
		if m.IsOpen() && p.User == "" {
			return v.Text("board.anyone", nil)
		}
		return v.Player(p)
	}
	args := text.Args{"Black": name(m.Black), "White": name(m.White)}
	parts := []chat.Text{v.Text("board.players", args), {{Value: v.terms(m.Game)}}}
	if m.SidesOpen() {
		parts[0] = v.Text("board.players-undecided", args)
	}
	if m.Opening != "" && m.Opening != match.Free {
		parts = append(parts, v.Text("opening."+string(m.Opening), nil))
	}
	if m.Clock > 0 {
		parts = append(parts, v.Text("board.clock", text.Args{"Time": v.duration(m.Clock)}))
	}
	return text.Join(" · ", append(parts, v.Text("board.number", text.Args{"Number": m.ID}))...)
}

// reported lists the actions whose effect the picture does not show.
var reported = append(match.Choices(), match.Accept, match.Undo, match.AcceptUndo, match.DeclineUndo, match.DeclineDraw, match.ExpireOffer, match.Remind)

func (v View) latest(m match.Match) chat.Text {
	verb := m.Latest.Verb
	onlyAsked := verb == match.Undo && m.Offer.Verb == match.Undo
	if onlyAsked || !slices.Contains(reported, verb) {
		return nil
	}
	return v.Text("latest."+string(verb), text.Args{"Player": v.Player(m.Player(m.Latest.By))})
}

// lastMove names two moves, so that a player still sees how their own was read
// once the AI has answered it.
func (v View) lastMove(g game.Game) chat.Text {
	moves := g.Moves()
	n := len(moves)
	if n == 0 {
		return nil
	}
	args := text.Args{"Number": n, "Color": v.color(g.Turn().Opponent()), "Point": moves[n-1]}
	if n == 1 {
		return v.Text("board.first-move", args)
	}
	args["Previous"] = moves[n-2]
	said := v.Text("board.last-move", args)
	switch before := g.Undo(1); {
	case g.MadeOverline() || before.MadeOverline():
		return text.Join(" ", said, v.Text("board.overline", nil))
	case g.MadeBlockedFive() || before.MadeBlockedFive():
		return text.Join(" ", said, v.Text("board.blocked-five", nil))
	default:
		return said
	}
}

func (v View) status(m match.Match) chat.Text {
	if m.Outcome.Reason == match.Void && m.Latest.Verb != match.Expire {
		return v.Text("outcome.void-early", nil)
	}
	if m.Phase == match.Over {
		winner := m.Outcome.Winner
		return v.Text("outcome."+string(m.Outcome.Reason), text.Args{
			"Winner": v.Player(m.Player(winner)), "Loser": v.Player(m.Player(winner.Opponent())), "Color": v.color(winner),
			"Time": v.duration(match.IdleLimit),
		})
	}
	args := text.Args{
		"Player": v.Player(m.ToMove()), "Color": v.color(m.Game.Turn()), "Number": m.Game.Len() + 1, "Point": m.Game.Center(),
	}
	turn := v.Text("board.turn", args)
	switch asked := m.Turn(); {
	case m.Kind() == match.Exhibition:
		return v.Text("board.exhibition", args)
	case m.ToMove().IsAI():
		return v.Text("board.thinking", nil)
	case m.SidesOpen():
		turn = v.Text("step."+string(asked.Step), args)
	case asked.Outside != "":
		turn = text.Join(" ", turn, v.Text("zone."+string(asked.Outside), args))
	case m.Game.Len() < 2:
		turn = text.Join(" ", turn, v.Text("board.how-to", nil))
	}
	if m.Clock > 0 {
		return text.Join(" ", turn, v.Text("board.deadline", text.Args{"Deadline": Moment(m.Deadline)}))
	}
	return turn
}

func (v View) offer(m match.Match) chat.Text {
	if m.Offer.Verb == "" {
		return nil
	}
	args := text.Args{
		"Player": v.Player(m.Player(m.Offer.By)), "Opponent": v.Player(m.Player(m.Offer.By.Opponent())), "Deadline": Moment(m.OfferDeadline),
	}
	question := v.Text("offer.draw", args)
	if m.Offer.Verb == match.Undo {
		args["Count"] = m.UndoLength(m.Offer.By)
		question = v.Text("offer.undo", args)
	}
	delete(args, "Count")
	return text.Join(" ", question, v.Text("offer.deadline", args))
}

func (v View) ratings(m match.Match) chat.Text {
	if m.Outcome.IsResult() && m.Assisted {
		return v.Text("board.assisted", nil)
	}
	change := func(p match.Player, c match.RatingChange) chat.Text {
		if c == (match.RatingChange{}) {
			return nil
		}
		return v.Text("board.rating", text.Args{
			"Player": v.Player(p), "Before": c.Before, "After": ratingText(c.After, c.Provisional), "Change": fmt.Sprintf("%+d", c.After-c.Before),
		})
	}
	changes := text.Join(" · ", change(m.Black, m.BlackRating), change(m.White, m.WhiteRating))
	if len(changes) == 0 {
		return nil
	}
	return v.Text("board.ratings", text.Args{"Changes": changes})
}
