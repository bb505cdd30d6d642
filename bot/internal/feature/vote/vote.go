// Package vote is the feature in which a channel plays the AI, and its members vote on each move.
package vote

import (
	"context"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// The tasks that can be owed on a game. Every live game has a tick.
const (
	tickTask  storage.Task = "vote-tick"
	thinkTask storage.Task = "vote-think"
	pruneTask storage.Task = "vote-prune"
)

// New returns the feature.
func New(env *command.Env) command.Feature {
	box, w := &ballotBox{}, worker{env}
	run := func(ctx context.Context, c *command.Call) error {
		if _, given := c.Options[pointOption.Name]; given {
			return box.voteByCommand(ctx, c)
		}
		return start(ctx, c)
	}
	return command.Feature{
		Commands: []command.Command{
			{Group: command.ClubGroup, Name: view.VoteCommand, Live: true, Run: run, Options: append(termOptions(env.Levels), pointOption), Complete: completePoint},
		},
		Controls: []command.Control{
			command.On(subject.Vote, box.voteByControl, view.TapPoint, view.PlayPoint, view.Intent(match.Move), view.MoveInColumn),
			command.On(subject.Vote, look, view.Pan, view.PickColumn),
			command.On(subject.Vote, askStop, view.AskResign),
			command.On(subject.Vote, stop, view.Intent(match.Stop)),
			command.On(subject.Vote, playAgain, view.PlayAgain),
		},
		Jobs: []jobs.Kind{
			{Task: tickTask, PerPlatform: true, Workers: 4, Work: w.tick},
			{Task: thinkTask, PerPlatform: true, Workers: 64, Work: w.think},
			{Task: pruneTask, Workers: 1, Work: w.prune, Optional: true},
		},
		Activities: []command.Activity{{Kind: subject.Vote, Card: card, Forget: forget, Credit: credit, Repost: repost, Game: played}},
	}
}

// Typing returns the part that takes a typed move as a vote. It comes last, so that all else goes before it.
func Typing() command.Feature { return command.Feature{Focus: focus} }
