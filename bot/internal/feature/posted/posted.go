// Package posted is the feature that sets a channel a puzzle, now or on a schedule, which each member solves in private.
package posted

import (
	"time"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/solving"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/storage"
)

const (
	// postTask posts a series' next puzzle, or deletes a series that has long had none.
	postTask storage.Task = "post-puzzle"
	// closeTask closes a puzzle that no other has followed, and later deletes it.
	closeTask storage.Task = "close-puzzle"
)

type feature struct {
	*command.Env
	// postedNow counts each admin's puzzles that were not scheduled.
	postedNow *fair.Meter
}

// New returns the feature.
func New(env *command.Env) command.Feature {
	f := feature{env, fair.NewMeter(postsAnHour, time.Hour)}
	difficulty, every := command.Choice("difficulty", "puzzle", append(coach.Difficulties(), mixed)...), command.Choice("every", "every", daily, weekly, off)
	difficulty.About, every.About = "puzzles-difficulty", "puzzles-every"
	return command.Feature{
		// The handler checks for an admin itself, after it has told a private chat why that would not help.
		Commands: []command.Command{{Group: command.AdminGroup, Name: "puzzles", Run: f.manage, Options: []command.Option{
			{Name: "channel", About: "puzzles-channel", Kind: chat.ChannelOption}, {Name: "time", About: "puzzles-time", Kind: chat.PassageOption},
			difficulty, every, {Name: "moves", About: "puzzles-moves", Kind: chat.PassageOption}, newgame.RuleOption, newgame.SizeOption,
		}}},
		Controls: []command.Control{
			command.On(subject.PostedPuzzle, inPrivate(begin), view.Solve),
			command.On(subject.PostedPuzzle, inPrivate(tryMove), solving.Moves...),
			command.On(subject.PostedPuzzle, inPrivate(showAgain), view.PickColumn, view.Pan, view.Cancel, view.PuzzleAgain),
			command.On(subject.PostedPuzzle, inPrivate(startOver), view.StartOver),
			command.On(subject.PostedPuzzle, inPrivate(giveUp), view.PuzzleSolution),
			command.On(subject.PostedPuzzle, showSolution, view.LastSolution),
			command.On(subject.PuzzleSeries, f.replace, postNext).Needing(command.Admin),
		},
		Jobs: []jobs.Kind{
			{Task: postTask, PerPlatform: true, Workers: 2, Work: f.postWhenDue, Optional: true},
			{Task: closeTask, PerPlatform: true, Workers: 1, Work: f.closeWhenDue, Optional: true},
		},
		Activities: []command.Activity{{Kind: subject.PostedPuzzle, Card: f.card, Forget: uncount, Repost: repost}},
		Focus:      attemptHere,
		Withhold:   withhold,
		Stats:      stats,
		Warnings:   stoppedSeries,
	}
}
