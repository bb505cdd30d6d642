package view

import (
	"slices"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/game/record"
	"gomokubot/render"
)

// Hint shows the player to move a good move and the reason for it.
func (v View) Hint(m match.Match, hint coach.Hint, options BoardOptions) (chat.Message, error) {
	v = v.beside(options.Profile)
	message, err := v.drawing(m.Game, options, render.Options{Ghost: &hint.Point})
	message.Text = text.Join("\n", message.Text, v.suggestion(hint), v.Text("hint.unrated", nil))
	play := Control{Intent: PlayPoint, Subject: subject.OfMatch(m.ID), Position: m.Position, Private: true, Arg: hint.Point.String()}
	message.Buttons = []chat.Button{v.button("button.point", chat.Suggested, play, m.ToMove())}
	return message, err
}

func (v View) suggestion(hint coach.Hint) chat.Text {
	advice := v.Text("hint."+string(hint.Reason), text.Args{"Point": hint.Point, "Win": v.forcedWin(hint.WinIn)})
	if hint.Lost {
		return sentences(advice, v.Text("hint.lost", nil))
	}
	return advice
}

// moves counts them in words.
func (v View) moves(count int) string { return v.String("board.moves", text.Args{"Count": count}) }

// forcedWin names a win that takes at most so many moves. A long proof may be twice the shortest win, so it gets no number.
func (v View) forcedWin(moves int) string {
	const mostCounted = 6
	args := text.Args{"Moves": v.moves(moves)}
	switch {
	case moves <= coach.ExactMoves:
		return v.String("win.exact", args)
	case moves <= mostCounted:
		return v.String("win.at-most", args)
	default:
		return v.String("win.long", nil)
	}
}

// line spells out the numbered stones that follow a position in a picture.
func (v View) line(g game.Game, points []game.Point) chat.Text {
	if len(points) < 2 {
		return nil
	}
	key := "review.line-begins"
	if end, err := game.New(g.Rule(), g.Size(), slices.Concat(g.Moves(), points)...); err == nil && end.Over() {
		key = "review.line"
	}
	return v.Text(key, text.Args{"Points": record.FormatList(points)})
}
