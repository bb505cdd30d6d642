package view

import (
	"strconv"
	"time"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/render"
)

// The intents of a posted puzzle, beside those of any other.
const (
	// Solve opens a member's own attempt. Its Arg is the puzzle's secret.
	Solve     Intent = "solve"
	StartOver Intent = "start-over"
	// LastSolution is on a post, and about the puzzle before it.
	LastSolution Intent = "last-solution"
)

// SolveControl returns the control of a post's button.
func SolveControl(id uint64, secret string) Control {
	return Control{Intent: Solve, Subject: subject.Subject{Kind: subject.PostedPuzzle, ID: id}, Arg: secret}
}

// Posted is a puzzle that a channel has been set.
type Posted struct {
	coach.Puzzle
	ID     uint64
	Number int
	// Secret is for the way to the private chat, which the post's button takes if InPrivate is set.
	Secret    string
	InPrivate bool
	// FirstTries is how many of the Solvers made no wrong move.
	Solvers, FirstTries int
	// Solution is nil while the puzzle is open.
	Solution []game.Point
	// Last is the puzzle before, with its ID, Number, Game and Solution.
	Last *Posted
}

// PostedPuzzle returns the public post.
func (v View) PostedPuzzle(p Posted, options BoardOptions) (chat.Message, error) {
	message, err := v.PostedPosition(p, options)
	if message.Buttons = []chat.Button{v.solveButton(p)}; p.Last != nil && p.Solution == nil {
		last := v.Text("posted.last", text.Args{"Number": p.Last.Number, "Point": p.Last.Solution[0]})
		message.Text = text.Join("\n\n", message.Text, sentences(last, v.line(p.Last.Game, p.Last.Solution)))
		message.Buttons = append(message.Buttons, v.puzzleButton("posted.button.last", chat.Quiet, SolveControl(p.Last.ID, ""), LastSolution)...)
	}
	return message, err
}

// PostedPosition is a post without its buttons, and with nothing of the puzzle before.
func (v View) PostedPosition(p Posted, options BoardOptions) (chat.Message, error) {
	v, options.Profile.Numbers = v.beside(options.Profile), Off
	args := v.puzzleArgs(p.Puzzle, p.Number)
	status, solvers := v.Text("posted.task", args), v.Text("posted.unsolved", nil)
	if p.Solution != nil {
		args["Point"] = p.Solution[0]
		status, solvers = sentences(v.Text("posted.closed", args), v.Text("puzzle.solution", args), v.line(p.Game, p.Solution)), nil
	}
	if p.Solvers > 0 {
		solvers = v.Text("posted.solvers", text.Args{"Solvers": p.Solvers, "First": p.FirstTries})
	}
	message, err := v.drawing(p.Game, options, render.Options{Line: p.Solution})
	message.Text = text.Join("\n", v.Text("posted.heading", args), message.Text, status, solvers)
	return message, err
}

func (v View) solveButton(p Posted) chat.Button {
	button := v.button("posted.button.solve", chat.Suggested, SolveControl(p.ID, p.Secret), match.Player{})
	if p.Solution != nil {
		button.Label, button.Style = v.String("posted.button.practise", nil), chat.Quiet
	}
	if p.InPrivate {
		button.Data, button.Opens = "", chat.OpensPuzzle+strconv.FormatUint(p.ID, 10)+"_"+p.Secret
	}
	return button
}

// SolveInPrivate leads from a place where others could watch to the private chat.
func (v View) SolveInPrivate(p Posted) chat.Message {
	message := v.Say("posted.in-private", nil)
	p.InPrivate = true
	message.Buttons = []chat.Button{v.solveButton(p)}
	return message
}

// PostedAttempt is how far a member has come with a posted puzzle.
type PostedAttempt struct {
	Game     game.Game
	Position uint32
	// Missed is set after a wrong move, and Solved once they count as a solver.
	Missed, Solved bool
	Streak, Best   int
	// Playing is set if they have a game here, which takes what they type.
	Playing bool
}

// PostedAttempt shows a member their attempt. The solution is on offer only once the puzzle is closed.
func (v View) PostedAttempt(p Posted, own PostedAttempt, news PuzzleNews, options BoardOptions) (chat.Message, error) {
	v = v.beside(options.Profile)
	a := attempt{
		puzzle: p.Puzzle, game: own.Game, open: !own.Game.Over() && news.Refutation == nil && news.Solution == nil, args: v.puzzleArgs(p.Puzzle, p.Number),
		on: Control{Subject: subject.Subject{Kind: subject.PostedPuzzle, ID: p.ID}, Position: own.Position, Private: true},
	}
	if own.Game.Len() > p.Game.Len() {
		a.next = v.puzzleButton("posted.button.start-over", chat.Quiet, a.on, StartOver)
	}
	stakes := "posted.stakes.first-try"
	switch {
	case p.Solution != nil:
		stakes, a.giveUp = "posted.stakes.closed", v.puzzleButton("button.solution", chat.Quiet, a.on, PuzzleSolution)
	case own.Solved:
		stakes = "posted.stakes.solved"
	case own.Missed:
		stakes = "posted.stakes.missed"
	}
	a.heading = v.Text("posted.heading", a.args)
	a.footer = text.Join(" · ", v.Text("puzzle.streak", text.Args{"Streak": own.Streak, "Best": own.Best}), v.Text(stakes, nil))
	if own.Playing && a.open {
		a.footer = text.Join("\n", a.footer, v.Text("posted.tap-only", nil))
	}
	return v.attempt(a, news, options)
}

// PuzzleSchedule is what an admin has set for a channel.
type PuzzleSchedule struct {
	// Every is day or week, and Time is as an admin would type it.
	Every, Time, Difficulty string
	Next                    time.Time
}

// PuzzleSchedule says when puzzles are posted, and how that was read.
func (v View) PuzzleSchedule(s PuzzleSchedule) chat.Text {
	args := text.Args{"Time": s.Time, "Difficulty": v.String("puzzle.difficulty."+s.Difficulty, nil), "Next": Moment(s.Next)}
	return text.Join("\n", v.Text("posted.every-"+s.Every, args), v.Text("posted.next", args))
}
