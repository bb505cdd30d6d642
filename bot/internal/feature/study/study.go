// Package study is the feature that gives a channel one board to teach on.
package study

import (
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/lookup"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
)

// studiesAnHour bounds the storage that one member can take up.
const studiesAnHour = 20

// New returns the feature. Its Focus must come after those of puzzles.
func New(env *command.Env) command.Feature {
	on := func(run command.Handler, intents ...view.Intent) command.Control {
		return command.On(subject.SharedBoard, run, intents...)
	}
	o := opener{fair.NewMeter(studiesAnHour, time.Hour)}
	return command.Feature{
		Commands: []command.Command{
			{Group: command.ClubGroup, Name: "study", Run: o.open, Complete: lookup.CompleteOwnGame, Options: lookup.SourceOptions},
			{Group: command.ClubGroup, Name: "place", Run: place, Options: []command.Option{
				{Name: "stones", Kind: chat.PassageOption}, {Name: "marks", Kind: chat.PassageOption},
			}},
		},
		Controls: []command.Control{
			on(tap, view.TapPoint, view.Intent(match.Move), view.MoveInColumn),
			on(playPoint, view.PlayPoint),
			on(look, view.Pan, view.PickColumn),
			on(more, view.More),
			on(step, view.StepToStart, view.StepBack, view.StepForward, view.StepToEnd),
			on(chooseLine, view.ChooseLine),
			on(promoteLine, view.PromoteLine),
			on(deleteMoves, view.AskDelete, view.DeleteMoves),
			on(setMarking, view.SetMarking),
			on(clearMarks, view.ClearMarks),
			on(askEngine, view.Hint).Needing(command.AITime),
			on(export, view.ExportTree),
			on(askToJoin, view.AskToJoin),
			on(showPeople, view.ShowPeople),
			on(changePeople, view.AllowUser, view.RemoveUser, view.AllowAll),
			on(askClose, view.AskClose),
			on(closeBoard, view.CloseBoard),
		},
		Jobs:       []jobs.Kind{{Task: pruneTask, Workers: 1, Work: pruner{env}.prune, Optional: true}},
		Activities: []command.Activity{{Kind: subject.SharedBoard, Card: card, Forget: forget, Repost: repost}},
		Focus:      focus,
	}
}
