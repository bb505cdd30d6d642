// Package coach is the feature that teaches: hints, puzzles, reviews and replays.
package coach

import (
	"math"
	"time"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/lookup"
	"gomokubot/bot/internal/solving"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/storage"
)

// New returns the feature.
func New(env *command.Env) command.Feature {
	r := &reviewer{Env: env, made: fair.NewMeter(reviewsAnHour, time.Hour)}
	h := hinter{fair.NewGate(fair.Bounds{Member: 1, Server: math.MaxInt, All: math.MaxInt})}
	difficulty := command.Choice("difficulty", "puzzle", coach.Difficulties()...)
	difficulty.About = "puzzle-difficulty"
	return command.Feature{
		Commands: []command.Command{
			{Group: command.MainGroup, Name: "hint", Needs: command.AITime, Run: lookup.InMeantGame(view.Hint, h.hint)},
			{Group: command.MainGroup, Name: "puzzle", Run: puzzle, Options: []command.Option{difficulty}},
			{Group: command.MainGroup, Name: "review", Run: r.reviewForChannel, Complete: lookup.CompleteOwnGame, Options: lookup.SourceOptions},
			{Group: command.MainGroup, Name: "replay", Run: replayForChannel, Complete: lookup.CompleteOwnGame, Options: lookup.SourceOptions},
		},
		Controls: []command.Control{
			command.On(subject.Match, h.hint, view.Hint).Needing(command.AITime),
			command.On(subject.Match, r.reviewForCaller, view.Review),
			command.On(subject.Match, replayForCaller, view.Replay),
			command.On(subject.Vote, r.reviewForCaller, view.Review),
			command.On(subject.Vote, replayForCaller, view.Replay),
			command.On(subject.Study, stepReview, view.ReviewStep, view.ReviewMistake),
			command.On(subject.Study, retry, view.Retry),
			command.On(subject.Puzzle, inPuzzle(tryMove), solving.Moves...),
			command.On(subject.Puzzle, inPuzzle(showAgain), view.PickColumn, view.Pan, view.Cancel),
			command.On(subject.Puzzle, inPuzzle(tryAgain), view.PuzzleAgain),
			command.On(subject.Puzzle, inPuzzle(revealSolution), view.PuzzleSolution),
			command.On(subject.Puzzle, inPuzzle(pressNext), view.PuzzleNext),
		},
		Jobs: []jobs.Kind{
			{Task: storage.Review, Workers: env.Work.ReviewsAtOnce(), Work: r.judge, Optional: true},
			{Task: storage.Review, PerPlatform: true, Workers: 8, Work: r.showToWatchers, Optional: true},
			{Task: storage.Prune, Workers: 1, Work: r.prune, Optional: true, Backfill: &jobs.Backfill{List: storage.Tx.Studies, Schedule: keepStudy}},
		},
		Began: setPuzzlesAside,
		Focus: puzzleHere,
	}
}
