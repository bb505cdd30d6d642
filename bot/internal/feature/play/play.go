// Package play is the feature that starts games and plays them.
package play

import (
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/lookup"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
)

// New returns the part of the feature in which a game is played.
func New() command.Feature {
	feature := command.Feature{
		Commands: []command.Command{
			{Name: "move", Live: true, Run: lookup.InMeantGame(view.PlayPoint, move), Complete: completePoint, Options: []command.Option{
				{Name: "point", Required: true, Completes: true},
			}},
			{Name: "undo", Live: true, Run: lookup.InMeantGame(view.Intent(match.Undo), undo)},
			{Group: command.MainGroup, Name: "board", Live: true, Run: lookup.InMeantGame(view.ShowBoard, board), Options: []command.Option{command.PlayerOption}},
			{Group: command.MainGroup, Name: "pass", Live: true, Run: lookup.InMeantGame(view.Pass, pass)},
			{Group: command.MainGroup, Name: "offer-draw", Live: true, Run: lookup.InMeantGame(view.Intent(match.Draw), acts(match.Draw))},
			{Group: command.MainGroup, Name: "resign", Live: true, Run: lookup.InMeantGame(view.AskResign, askResign)},
		},
		Controls: []command.Control{
			command.On(subject.Match, tap, view.Intent(match.Move), view.MoveInColumn, view.TapPoint),
			command.On(subject.Match, playPoint, view.PlayPoint, view.ConfirmPoint),
			command.On(subject.Match, askPoint, view.AskPoint),
			command.On(subject.Match, playTyped, view.TypedPoint),
			command.On(subject.Match, movePreview, view.PreviewPoint),
			command.On(subject.Match, look, view.PickColumn, view.Pan),
			command.On(subject.Match, showBoard, view.ShowBoard),
			command.On(subject.Match, pass, view.Pass),
			command.On(subject.Match, more, view.More),
			command.On(subject.Match, acceptChallenge, view.Intent(match.Accept)),
			command.On(subject.Match, undo, view.Intent(match.Undo)),
			command.On(subject.Match, askResign, view.AskResign),
			command.On(subject.Match, dismiss, view.KeepPlaying),
			command.On(subject.None, dismiss, view.Cancel),
		},
	}
	for _, verb := range append(match.Choices(),
		match.Decline, match.Withdraw, match.Resign, match.AcceptUndo, match.DeclineUndo,
		match.Draw, match.AcceptDraw, match.DeclineDraw, match.Stop,
	) {
		feature.Controls = append(feature.Controls, command.On(subject.Match, acts(verb), view.Intent(verb)))
	}
	return feature
}
