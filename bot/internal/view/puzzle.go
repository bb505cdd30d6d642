package view

import (
	"gomokubot/ai/coach"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/training"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/render"
	"gomokubot/storage"
)

// PuzzleNews is what has just happened in a puzzle. The zero value is nothing.
type PuzzleNews struct {
	// Tapped is a move that awaits confirmation.
	Tapped *game.Point
	// Refutation is a wrong move and the defence against it.
	Refutation []game.Point
	// Solution is the winning line, for a player who has given up.
	Solution []game.Point
	// Leaving is the difficulty of a puzzle that the player has asked for, at the cost of their streak.
	Leaving coach.Difficulty
	// Practised is set after a move in a try that does not count.
	Practised bool
}

// Puzzle shows a player their attempt.
func (v View) Puzzle(t storage.Training, news PuzzleNews, options BoardOptions) (chat.Message, error) {
	v = v.beside(options.Profile)
	puzzle, g := coach.PuzzleAt(t.Attempt.Number), t.Attempt.Game
	side := puzzle.Game.Turn()
	args := text.Args{
		"Number": t.Attempt.Number + 1, "Difficulty": v.String("puzzle.difficulty."+string(puzzle.Difficulty()), nil), "Terms": v.terms(g),
		"Color": v.color(side), "Opponent": v.color(side.Opponent()), "Moves": v.moves(puzzle.WinIn), "Streak": t.Streak, "Best": t.BestStreak,
	}
	heading, picture := v.Text("puzzle.heading", args), render.Options{Ghost: news.Tapped}
	if t.Attempt.Day != 0 {
		heading = v.Text("puzzle.daily", args)
	}
	on := Control{Subject: subject.Subject{Kind: subject.Puzzle}, Position: t.Position, Private: true}
	button := func(key string, style chat.Style, intent Intent) chat.Button {
		return v.button(key, style, on.To(intent, ""), match.Player{})
	}
	giveUp, next := button("button.solution", chat.Quiet, PuzzleSolution), button("button.next-puzzle", chat.Quiet, PuzzleNext)
	status, buttons := v.Text("puzzle.task", args), []chat.Button{giveUp, next}
	switch {
	case news.Tapped != nil:
		status = v.Text("private.preview", text.Args{"Point": news.Tapped})
		buttons = []chat.Button{v.button("button.point", chat.Suggested, on.To(PlayPoint, news.Tapped.String()), match.Player{}), button("button.cancel", chat.Quiet, Cancel)}
	case news.Leaving != "":
		status = v.Text("puzzle.leave", args)
		leave := v.button("button.leave-puzzle", chat.Destructive, on.To(PuzzleNext, string(news.Leaving)), match.Player{})
		buttons = []chat.Button{button("button.keep-solving", chat.Suggested, Cancel), leave}
	case news.Refutation != nil:
		g, _ = g.Play(news.Refutation[0])
		picture.Mistake, picture.Line, args["Point"] = &news.Refutation[0], news.Refutation[1:], news.Refutation[0]
		status = v.Text("puzzle.drawn", args)
		if len(picture.Line) > 0 {
			args["Reply"] = picture.Line[0]
			status = sentences(v.Text("puzzle.wrong", args), v.line(g, picture.Line))
		}
		buttons = []chat.Button{button("button.again", chat.Suggested, PuzzleAgain), giveUp, next}
	case g.Over():
		status, buttons = v.Text("puzzle.solved", args), []chat.Button{button("button.next-puzzle", chat.Suggested, PuzzleNext)}
	case news.Solution != nil:
		picture.Line, args["Point"] = news.Solution, news.Solution[0]
		status = sentences(v.Text("puzzle.solution", args), v.line(g, news.Solution))
		buttons = []chat.Button{button("button.again", chat.Quiet, PuzzleAgain), button("button.next-puzzle", chat.Suggested, PuzzleNext)}
	case g.Len() > puzzle.Game.Len():
		moves := g.Moves()
		args["Point"], args["Reply"] = moves[len(moves)-2], moves[len(moves)-1]
		status = v.Text("puzzle.right", args)
	}
	options.Profile.Numbers = Off // a line has numbers of its own
	hasPad := t.Attempt.Open && options.wantsPad()
	var keys pad
	if hasPad {
		keys = newPad(g, g.Legal(), on, options)
		if news.Tapped != nil {
			keys = padFor(*news.Tapped, g, g.Legal(), on, options)
		}
		picture.Frames = keys.frames()
	}
	message, err := v.drawing(g, options, picture)
	message.Text, message.Buttons = text.Join("\n", heading, message.Text, status, text.Join(" · ", v.Text("puzzle.streak", args), v.stakes(t, news))), buttons
	if t.Attempt.Open {
		message.Targets = targets(g, g.Legal(), on)
	}
	if hasPad {
		v.addPad(&message, keys, news.Tapped)
	} else if t.Attempt.Open {
		message.Menus = v.menus(g, g.Legal(), on, options.Look.Column)
	}
	return message, err
}

// stakes says what would end the streak, or that this try does not count for it.
func (v View) stakes(t storage.Training, news PuzzleNews) chat.Text {
	switch {
	case news.Leaving != "":
		return nil
	case training.LeavingEndsStreak(t):
		return v.Text("puzzle.stakes-begun", nil)
	case t.Attempt.Counts && t.Streak > 0:
		return v.Text("puzzle.stakes", nil)
	case !t.Attempt.Counts && (news.Practised || !t.Attempt.Game.Over()):
		return v.Text("puzzle.first-try", nil)
	default:
		return nil
	}
}
