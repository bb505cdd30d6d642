package view

import (
	"slices"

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

// attempt is a puzzle as one player has it before them.
type attempt struct {
	puzzle coach.Puzzle
	game   game.Game
	// open is set while it takes moves.
	open            bool
	on              Control
	heading, footer chat.Text
	// args are the puzzleArgs, with the streak if PuzzleNews.Leaving can be set.
	args text.Args
	// giveUp and next are the ways out, each of which may be missing.
	giveUp, next []chat.Button
}

// puzzleArgs describe a puzzle's task.
func (v View) puzzleArgs(puzzle coach.Puzzle, number int) text.Args {
	side := puzzle.Game.Turn()
	return text.Args{
		"Number": number, "Difficulty": v.String("puzzle.difficulty."+string(puzzle.Difficulty()), nil), "Terms": v.terms(puzzle.Game),
		"Color": v.color(side), "Opponent": v.color(side.Opponent()), "Moves": v.moves(puzzle.WinIn),
	}
}

func (v View) puzzleButton(key string, style chat.Style, on Control, intent Intent) []chat.Button {
	return []chat.Button{v.button(key, style, on.To(intent, ""), match.Player{})}
}

// Puzzle shows a player their attempt.
func (v View) Puzzle(t storage.Training, news PuzzleNews, options BoardOptions) (chat.Message, error) {
	v = v.beside(options.Profile)
	a := attempt{
		puzzle: coach.PuzzleAt(t.Attempt.Number), game: t.Attempt.Game, open: t.Attempt.Open,
		on: Control{Subject: subject.Subject{Kind: subject.Puzzle}, Position: t.Position, Private: true},
	}
	a.args = v.puzzleArgs(a.puzzle, t.Attempt.Number+1)
	a.args["Streak"], a.args["Best"] = t.Streak, t.BestStreak
	a.heading, a.footer = v.Text("puzzle.heading", a.args), text.Join(" · ", v.Text("puzzle.streak", a.args), v.stakes(t, news))
	if t.Attempt.Day != 0 {
		a.heading = v.Text("puzzle.daily", a.args)
	}
	onward := chat.Quiet
	if a.game.Over() || news.Solution != nil {
		onward = chat.Suggested
	}
	a.giveUp, a.next = v.puzzleButton("button.solution", chat.Quiet, a.on, PuzzleSolution), v.puzzleButton("button.next-puzzle", onward, a.on, PuzzleNext)
	return v.attempt(a, news, options)
}

func (v View) attempt(a attempt, news PuzzleNews, options BoardOptions) (chat.Message, error) {
	g, on, args, picture := a.game, a.on, a.args, render.Options{Ghost: news.Tapped}
	button := func(key string, style chat.Style, intent Intent) []chat.Button {
		return v.puzzleButton(key, style, on, intent)
	}
	status, buttons := v.Text("puzzle.task", args), slices.Concat(a.giveUp, a.next)
	switch {
	case news.Tapped != nil:
		status = v.Text("private.preview", text.Args{"Point": news.Tapped})
		buttons = slices.Insert(button("button.cancel", chat.Quiet, Cancel), 0, v.button("button.point", chat.Suggested, on.To(PlayPoint, news.Tapped.String()), match.Player{}))
	case news.Leaving != "":
		status = v.Text("puzzle.leave", args)
		leave := v.button("button.leave-puzzle", chat.Destructive, on.To(PuzzleNext, string(news.Leaving)), match.Player{})
		buttons = append(button("button.keep-solving", chat.Suggested, Cancel), leave)
	case news.Refutation != nil:
		g, _ = g.Play(news.Refutation[0])
		picture.Mistake, picture.Line, args["Point"] = &news.Refutation[0], news.Refutation[1:], news.Refutation[0]
		status = v.Text("puzzle.drawn", args)
		if len(picture.Line) > 0 {
			args["Reply"] = picture.Line[0]
			status = sentences(v.Text("puzzle.wrong", args), v.line(g, picture.Line))
		}
		buttons = append(button("button.again", chat.Suggested, PuzzleAgain), buttons...)
	case g.Over():
		status, buttons = v.Text("puzzle.solved", args), a.next
	case news.Solution != nil:
		picture.Line, args["Point"] = news.Solution, news.Solution[0]
		status = sentences(v.Text("puzzle.solution", args), v.line(g, news.Solution))
		buttons = append(button("button.again", chat.Quiet, PuzzleAgain), a.next...)
	case g.Len() > a.puzzle.Game.Len():
		moves := g.Moves()
		args["Point"], args["Reply"] = moves[len(moves)-2], moves[len(moves)-1]
		status = v.Text("puzzle.right", args)
	}
	options.Profile.Numbers = Off // a line has numbers of its own
	hasPad := a.open && options.wantsPad()
	var keys pad
	if hasPad {
		keys = newPad(g, g.Legal(), on, options)
		if news.Tapped != nil {
			keys = padFor(*news.Tapped, g, g.Legal(), on, options)
		}
		picture.Frames = keys.frames()
	}
	message, err := v.drawing(g, options, picture)
	message.Text, message.Buttons = text.Join("\n", a.heading, message.Text, status, a.footer), buttons
	if a.open {
		message.Targets = targets(g, g.Legal(), on)
	}
	if hasPad {
		v.addPad(&message, keys, news.Tapped)
	} else if a.open {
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
