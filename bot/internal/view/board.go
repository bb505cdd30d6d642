package view

import (
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/render"
)

// BoardOptions vary how a match is shown.
type BoardOptions struct {
	TextOnly bool
	Column   Column
}

// Board returns a match's one public message, whatever its phase. It pings nobody.
func (v View) Board(m match.Match, options BoardOptions) (chat.Message, error) {
	if !m.Started() {
		return v.challenge(m), nil
	}
	message := chat.Message{
		Menus:    v.menus(m, options.Column),
		Buttons:  v.buttons(m),
		Turn:     m.ToMove().User,
		Thinking: m.ToMove().IsAI(),
	}
	var drawing chat.Text
	if options.TextOnly {
		drawing = v.textBoard(m.Game)
	} else {
		png, err := render.PNG(m.Game, render.Options{MoveNumbers: m.Phase == match.Over})
		if err != nil {
			return chat.Message{}, err
		}
		message.Image = &chat.Image{Name: "board.png", PNG: png, Alt: v.alt(m.Game)}
	}
	message.Text = text.Join("\n", v.heading(m), drawing, text.Join(" ", v.latest(m), v.lastMove(m.Game)), v.status(m), v.offer(m))
	return message, nil
}

func (v View) heading(m match.Match) chat.Text {
	return v.Text("board.heading", text.Args{
		"Black": v.Player(m.Black), "White": v.Player(m.White), "Rule": v.rule(m.Game.Rule()), "Size": m.Game.Size(),
	})
}

func (v View) textBoard(g game.Game) chat.Text {
	legend := v.Text("board.legend", nil)
	if len(g.Forbidden()) > 0 {
		legend = text.Join(" ", legend, v.Text("board.legend-forbidden", nil))
	}
	return text.Join("\n", chat.Text{{Format: chat.Block, Value: render.Text(g)}}, legend)
}

// latest tells of what the picture cannot show.
func (v View) latest(m match.Match) chat.Text {
	switch verb := m.Latest.Verb; verb {
	case match.Undo:
		if !m.AgainstAI() {
			return nil // it is only an offer so far
		}
		fallthrough
	case match.Accept, match.AcceptUndo, match.DeclineUndo, match.DeclineDraw:
		return v.Text("latest."+string(verb), text.Args{"Player": v.Player(m.Player(m.Latest.By))})
	default:
		return nil
	}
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
	if g.MadeOverline() || g.Undo(1).MadeOverline() {
		return text.Join(" ", said, v.Text("board.overline", nil))
	}
	return said
}

func (v View) status(m match.Match) chat.Text {
	switch {
	case m.Phase == match.Over:
		winner := m.Outcome.Winner
		return v.Text("outcome."+string(m.Outcome.Reason), text.Args{
			"Winner": v.Player(m.Player(winner)), "Loser": v.Player(m.Player(winner.Opponent())), "Color": v.color(winner),
		})
	case m.ToMove().IsAI():
		return v.Text("board.thinking", nil)
	}
	turn := v.Text("board.turn", text.Args{"Player": v.Player(m.ToMove()), "Color": v.color(m.Game.Turn())})
	if m.Game.Len() < 2 {
		return text.Join(" ", turn, v.Text("board.how-to", nil))
	}
	return turn
}

func (v View) offer(m match.Match) chat.Text {
	args := text.Args{"Player": v.Player(m.Player(m.Offer.By)), "Opponent": v.Player(m.Player(m.Offer.By.Opponent()))}
	switch m.Offer.Verb {
	case match.Undo:
		args["Count"] = m.UndoLength(m.Offer.By)
		return v.Text("offer.undo", args)
	case match.Draw:
		return v.Text("offer.draw", args)
	default:
		return nil
	}
}

func (v View) buttons(m match.Match) []chat.Button {
	var anyone match.Player
	on := func(intent Intent) Control { return Control{Intent: intent, Match: m.ID, Position: m.Position} }
	resign := v.button("button.resign", chat.Quiet, on(AskResign), anyone)
	answers := func(accept, decline match.Verb) []chat.Button {
		answerer := m.Player(m.Offer.By.Opponent())
		return []chat.Button{
			v.button("button.accept", chat.Suggested, on(Intent(accept)), answerer),
			v.button("button.decline", chat.Quiet, on(Intent(decline)), answerer),
			resign,
		}
	}
	switch {
	case m.Phase == match.Over:
		return []chat.Button{v.button("button.rematch", chat.Suggested, on(Rematch), anyone)}
	case m.Offer.Verb == match.Undo:
		return answers(match.AcceptUndo, match.DeclineUndo)
	case m.Offer.Verb == match.Draw:
		return answers(match.AcceptDraw, match.DeclineDraw)
	}
	undo := v.button("button.undo", chat.Quiet, on(Intent(match.Undo)), anyone)
	if m.AgainstAI() {
		return []chat.Button{undo, resign}
	}
	return []chat.Button{undo, v.button("button.draw", chat.Quiet, on(Intent(match.Draw)), anyone), resign}
}

func (v View) challenge(m match.Match) chat.Message {
	host, guest := m.Player(m.Host), m.Player(m.Host.Opponent())
	names := text.Args{"Host": v.Player(host), "Guest": v.Player(guest)}
	if m.Phase == match.Over {
		return chat.Message{Text: v.Text("challenge."+string(m.Outcome.Reason), names)}
	}
	invitation := v.Text("challenge.open", names)
	if m.RematchOf != 0 {
		invitation = v.Text("challenge.rematch", names)
	}
	on := func(verb match.Verb) Control { return Control{Intent: Intent(verb), Match: m.ID, Position: m.Position} }
	return chat.Message{
		Text: text.Join("\n", invitation, v.heading(m)),
		Buttons: []chat.Button{
			v.button("button.accept", chat.Suggested, on(match.Accept), guest),
			v.button("button.decline", chat.Quiet, on(match.Decline), guest),
			v.button("button.withdraw", chat.Quiet, on(match.Withdraw), host),
		},
	}
}
