// Package play is the feature that starts games and plays them.
package play

import (
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
)

// New returns the feature.
func New(levels command.Levels) command.Feature {
	s := starter{fair.NewMeter(challengeBurst, challengeBurst*challengeInterval)}
	feature := command.Feature{
		Commands: []command.Command{
			{Group: command.MainGroup, Name: "start", Run: s.start, Options: []command.Option{
				{Name: "opponent", Kind: chat.UserOption}, newgame.DifficultyOption(levels), newgame.RuleOption, newgame.SizeOption,
				command.Choice("color", "color", "black", "white", "random"), newgame.OpeningOption, newgame.ClockOption, command.MovesOption,
			}},
			{Group: command.MainGroup, Name: "find", Needs: command.People, Run: find, Options: []command.Option{
				newgame.RuleOption, newgame.SizeOption, newgame.OpeningOption, newgame.ClockOption,
			}},
			{Name: "move", Live: true, Run: move, Complete: completePoint, Options: []command.Option{{Name: "point", Required: true, Completes: true}}},
			{Name: "undo", Live: true, Run: acts(match.Undo)},
			{Group: command.MainGroup, Name: "board", Live: true, Run: board, Options: []command.Option{command.PlayerOption}},
			{Group: command.MainGroup, Name: "offer-draw", Live: true, Run: acts(match.Draw)},
			{Group: command.MainGroup, Name: "resign", Live: true, Run: askResign},
		},
		Controls: []command.Control{
			command.On(subject.Match, tap, view.Intent(match.Move), view.MoveInColumn),
			command.On(subject.Match, playPoint, view.PlayPoint),
			command.On(subject.Match, pickColumn, view.PickColumn),
			command.On(subject.Match, acceptChallenge, view.Intent(match.Accept)),
			command.On(subject.Match, askResign, view.AskResign),
			command.On(subject.Match, s.rematch, view.Rematch),
			command.On(subject.Match, dismiss, view.KeepPlaying),
			command.On(subject.None, dismiss, view.Cancel),
		},
		Committed: s.count,
	}
	for _, verb := range append(match.Choices(),
		match.Decline, match.Withdraw, match.Resign, match.Undo, match.AcceptUndo, match.DeclineUndo,
		match.Draw, match.AcceptDraw, match.DeclineDraw, match.Stop,
	) {
		feature.Controls = append(feature.Controls, command.On(subject.Match, acts(verb), view.Intent(verb)))
	}
	return feature
}
