package view

import (
	"slices"
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
)

// heading names a match's players and terms.
func (v View) heading(m match.Match) chat.Text {
	return text.Join(" · ", v.players(m), v.matchTerms(m))
}

func (v View) players(m match.Match) chat.Text {
	black, white := v.seated(m, game.Black), v.seated(m, game.White)
	players := text.Join(" · ", marked(v.sign(game.Black), black), marked(v.sign(game.White), white))
	if colorsUnknown(m) {
		players = v.Text("board.players-undecided", text.Args{"Black": black, "White": white})
	}
	return players
}

// seated names who plays a side, or may take it.
func (v View) seated(m match.Match, side game.Color) chat.Text {
	if m.IsOpen() && side != m.Host {
		return v.Text("board.anyone", nil)
	}
	return v.Player(m.Player(side))
}

// matchTerms leaves out a size, an opening or a clock that is the plain one.
func (v View) matchTerms(m match.Match) chat.Text {
	terms := v.Text("rule."+m.Game.Rule().String(), nil)
	if m.Game.Size() != game.DefaultSize {
		terms = span(chat.Plain, v.terms(m.Game))
	}
	parts := []chat.Text{terms}
	if name := renjuOpening(m.Game); name != "" {
		parts = append(parts, v.Text("renju."+name, nil))
	}
	if m.Opening != "" && m.Opening != match.Free {
		parts = append(parts, v.Text("opening."+string(m.Opening), nil))
	}
	parts = append(parts, v.seriousTerms(m))
	if m.Private {
		parts = append(parts, v.Text("board.private", nil))
	}
	return text.Join(" · ", append(parts, v.Text("board.number", text.Args{"Number": m.ID}))...)
}

func marked(mark string, words chat.Text) chat.Text {
	return text.Join(" ", span(chat.Plain, mark), words)
}

// sentences joins sentences into one line. Chinese and Japanese put no space after their own stops.
func sentences(all ...chat.Text) (line chat.Text) {
	for _, sentence := range all {
		gap := " "
		if len(line) > 0 && strings.HasSuffix(line[len(line)-1].Value, "。") {
			gap = ""
		}
		line = text.Join(gap, line, sentence)
	}
	return line
}

// words returns the two lines under a board's heading: what just happened, and who is to do what.
func (v View) words(m match.Match, warning chat.Text) chat.Text {
	if m.Phase != match.Over {
		return text.Join("\n", sentences(v.news(m), v.offer(m), warning), v.prompt(m))
	}
	var last chat.Text
	if m.Game.Over() || m.Kind() == match.Exhibition {
		last = v.lastTurn(m)
	}
	if counted := v.ratings(m); counted != nil {
		return text.Join("\n", sentences(last, v.result(m)), counted)
	}
	return text.Join("\n", last, v.result(m))
}

// reported lists the actions whose effect the picture does not show.
var reported = append(match.Choices(), match.DeclineUndo, match.DeclineDraw, match.ExpireOffer, match.Remind)

// news tells the last move, and what has happened around it, in their order.
func (v View) news(m match.Match) chat.Text {
	deed := func(verb match.Verb, by game.Color) chat.Text {
		return v.Text("latest."+string(verb), text.Args{"Player": v.Player(m.Player(by))})
	}
	if news := v.fifthsNews(m); news != nil {
		return news
	}
	last, begun := m.Game.Last()
	switch verb, chooser := m.Latest.Verb, m.Chooser(); {
	case verb == match.AcceptUndo, verb == match.Undo && m.Offer.Verb != match.Undo:
		if !begun {
			return deed(verb, m.Latest.By)
		}
		return sentences(deed(verb, m.Latest.By), v.Text("board.undone-to", text.Args{"Number": m.Game.Len(), "Point": v.moveName(last)}))
	case verb == match.Accept: // the guest did not choose the rule
		return sentences(v.lastTurn(m), deed(verb, m.Latest.By), v.goal(m.Game))
	case slices.Contains(reported, verb):
		return sentences(v.lastTurn(m), deed(verb, m.Latest.By))
	case chooser == game.White && m.Game.Len() == m.Floor+1: // white moves next, so its choice and its move come as one
		return sentences(deed(match.TakeWhite, chooser), v.lastMove(m.Game))
	case m.Turn().Choices != nil && m.Player(m.Actor().Opponent()).IsAI():
		return v.Text("board.ai-opened", nil)
	case m.PassDraws() && m.MayPass() && m.Kind() == match.BetweenPeople:
		return sentences(v.lastTurn(m), v.Text("pass.draws", nil))
	case !begun && m.Offer.Verb == "":
		return v.goal(m.Game)
	default:
		return v.lastTurn(m)
	}
}

// goal says what wins under a game's rule.
func (v View) goal(g game.Game) chat.Text {
	return v.Text("goal."+g.Rule().String(), text.Args{"Color": v.color(game.Black)})
}

// lastTurn tells the last move. The AI's comes so fast that it also says how the player's own was read.
func (v View) lastTurn(m match.Match) chat.Text {
	if m.Replies > 0 {
		return v.withReplies(m)
	}
	moves := m.Game.Moves()
	n := len(moves)
	if m.Kind() != match.AgainstAI || m.SidesOpen() || n < m.Floor+2 || moves[n-2] == game.Pass || !m.Player(m.Game.Turn().Opponent()).IsAI() {
		return v.lastMove(m.Game)
	}
	answer := v.Text("board.answer", text.Args{"Number": n, "Previous": moves[n-2], "Point": moves[n-1]})
	if why := v.whyNoWin(m.Game.Undo(1)); why != nil && !m.Game.Over() {
		return sentences(answer, why)
	}
	return sentences(answer, v.whyNoWin(m.Game))
}

func (v View) lastMove(g game.Game) chat.Text {
	last, begun := g.Last()
	if !begun {
		return nil
	}
	if last == game.Pass {
		return v.Text("board.passed", text.Args{"Number": g.Len(), "Color": v.color(g.Turn().Opponent())})
	}
	return sentences(v.Text("board.last-move", text.Args{"Number": g.Len(), "Color": v.color(g.Turn().Opponent()), "Point": last}), v.whyNoWin(g))
}

// whyNoWin explains a last move that looks like a win and is none.
func (v View) whyNoWin(g game.Game) chat.Text {
	switch {
	case g.MadeOverline():
		return v.Text("board.overline", nil)
	case g.MadeBlockedFive():
		return v.Text("board.blocked-five", nil)
	default:
		return nil
	}
}

func (v View) offer(m match.Match) chat.Text {
	if m.Offer.Verb != "" && v.isReader(m.Player(m.Offer.By)) {
		return v.Text("link.offered-"+string(m.Offer.Verb), nil)
	}
	args := text.Args{"Player": v.Player(m.Player(m.Offer.By))}
	switch m.Offer.Verb {
	case match.Draw:
		return v.Text("offer.draw", args)
	case match.Undo:
		args["Count"] = m.UndoLength(m.Offer.By)
		return v.Text("offer.undo", args)
	default:
		return nil
	}
}

// prompt says who is to do what, and by when.
func (v View) prompt(m match.Match) chat.Text {
	if m.Clock > 0 {
		return sentences(v.task(m), v.Text("board.deadline", text.Args{"Deadline": Moment(m.Deadline)}))
	}
	return v.task(m)
}

// task says who is to do what.
func (v View) task(m match.Match) chat.Text {
	if words := v.waiting(m); words != nil {
		return words
	}
	if v.isReader(m.Player(m.Offer.By)) { // the question is not for them
		m.Offer = match.Deed{}
	}
	args := text.Args{
		"Player": v.Player(m.ToMove()), "Color": v.color(m.Game.Turn()), "Number": m.Game.Len() + 1,
	}
	turn := v.Text("board.turn", args)
	switch asked, answerer := m.Turn(), m.Player(m.Offer.By.Opponent()); {
	case m.Kind() == match.Exhibition:
		return v.Text("board.exhibition", args)
	case m.ToMove().IsAI():
		return v.Text("board.thinking", nil)
	case m.Offer.Verb != "" && answerer == m.ToMove():
		turn = v.Text("offer.or-move", args)
	case m.Offer.Verb != "":
		turn = sentences(v.Text("offer.question", text.Args{"Player": v.Player(answerer)}), v.Text("offer.meanwhile", args))
	case m.SidesOpen():
		turn = v.step(m, args)
	case asked.Outside != "":
		turn = sentences(turn, v.zone(m))
	case m.Game.Len() < 2 && m.Clock == 0 && v.Platform() != PagePlatform: // a page has howToTap
		turn = sentences(turn, v.Text("board.how-to", nil))
	}
	return turn
}
