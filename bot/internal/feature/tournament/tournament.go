// Package tournament is the feature that runs a channel's tournament: its entries, its games and its card.
// Who meets whom, and who is ahead, is for package tourney to say.
package tournament

import (
	"errors"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/tourney"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// The intents of a tournament's controls, besides view.EventPage.
const (
	joinIntent      view.Intent = "join"
	leaveIntent     view.Intent = "leave"
	startIntent     view.Intent = "start"
	cancelIntent    view.Intent = "call-off"
	askCancelIntent view.Intent = "ask-call-off"
	gameIntent      view.Intent = "my-game"
	exportIntent    view.Intent = "export"
)

// New returns the feature.
func New(env *command.Env) command.Feature {
	row := func(word string, run command.Handler, options ...command.Option) command.Command {
		return command.Command{Group: command.TournamentGroup, Name: "tournament-" + word, Run: run, Options: options}
	}
	managing := func(c command.Command) command.Command {
		c.HeedsAdmin = true
		return c
	}
	format := command.Choice("format", "tournament", tourney.Swiss, tourney.RoundRobin, tourney.Knockout)
	result := command.Choice("result", "tournament", win, draw, loss)
	format.About, result.About, result.Required = "tournament.format", "tournament.result", true
	return command.Feature{
		Commands: []command.Command{
			managing(row("create", create, format,
				command.Option{Name: "name", About: "tournament.name", Kind: chat.PassageOption},
				command.Option{Name: "rounds", About: "tournament.rounds", Kind: chat.IntegerOption, Min: 1, Max: tourney.MaxRounds},
				newgame.RuleOption, newgame.SizeOption, newgame.OpeningOption, newgame.ClockOption,
				command.Option{Name: "starts", About: "tournament.starts", Kind: chat.PassageOption},
			)),
			managing(row("start", start)),
			row("standings", showPage),
			row("leave", leave),
			managing(row("set-result", setResult,
				command.Option{Name: "player", Kind: chat.UserOption, Required: true}, result,
				command.Option{Name: "round", About: "tournament.round", Kind: chat.IntegerOption, Min: 1, Max: tourney.MaxRounds},
			)),
			managing(row("cancel", chooseCancel)),
			row("export", export),
		},
		Controls: []command.Control{
			command.On(subject.Tournament, join, joinIntent),
			command.On(subject.Tournament, leave, leaveIntent),
			command.On(subject.Tournament, start, startIntent),
			command.On(subject.Tournament, askCancel, askCancelIntent),
			command.On(subject.Tournament, cancel, cancelIntent),
			command.On(subject.Tournament, showGame, gameIntent),
			command.On(subject.Tournament, export, exportIntent),
			command.On(subject.Tournament, showPage, view.EventPage),
		},
		Jobs:       []jobs.Kind{{Task: direct, PerPlatform: true, Workers: 8, Optional: true, Work: director{env}.work}},
		Activities: []command.Activity{{Kind: subject.Tournament, Card: card, Forget: forget, Credit: credit, Repost: repostAll}},
		Began:      refuseWhileAwaited,
		Ended:      ended,
	}
}

// checkPlace refuses a place where the bot cannot open games by itself, and call people to them.
func checkPlace(c *command.Call) error {
	switch {
	case !c.Can.SeatPeople || !c.Can.Ping || c.Can.AnswersOnly:
		return refuse("place", nil)
	case !c.Can.PostUnasked:
		return refuse("no-posting", nil)
	default:
		return nil
	}
}

// find returns the tournament that a control names, or else the latest of the channel, or of the one that holds this thread.
func find(c *command.Call, tx storage.Tx) (t tournament, err error) {
	place := c.Place()
	if c.Pressed.Subject.Kind == subject.Tournament {
		if t, err = load(tx, c.Pressed.Subject.ID); err == nil && !t.Place.SharesServer(place) {
			err = match.Stale
		}
	} else if t, err = latest(tx, place); errors.Is(err, storage.ErrNotFound) && c.Parent != "" {
		place.Channel = c.Parent
		t, err = latest(tx, place)
	}
	switch {
	case !errors.Is(err, storage.ErrNotFound):
		return t, err
	case c.Pressed.Subject.Kind == subject.Tournament:
		return t, refuse("gone", text.Args{"Days": int(keptFor / day)})
	case checkPlace(c) != nil:
		return t, checkPlace(c)
	default:
		return t, refuse("none", nil)
	}
}

func (s *state) mayManage(c *command.Call) bool { return c.Admin || c.User == s.Organiser }

// findOwn is find for what only the organiser or an admin may do.
func findOwn(c *command.Call, tx storage.Tx) (tournament, error) {
	t, err := find(c, tx)
	switch {
	case err != nil:
		return t, err
	case !t.State.mayManage(c):
		return t, refuse("not-organiser", nil)
	case t.State.Stopped != "":
		return t, refuse("over", nil)
	default:
		return t, nil
	}
}

func refuse(cause string, args text.Args) error {
	return command.Refuse("refusal.tournament."+cause, args)
}

var causes = map[tourney.Refusal]string{
	tourney.ErrFixedRounds: "fixed-rounds",
	tourney.ErrOver:        "over",
	tourney.ErrTooFew:      "too-few",
	tourney.ErrFull:        "full",
	tourney.ErrEntryClosed: "closed",
	tourney.ErrNoSeat:      "not-in",
	tourney.ErrWithdrawn:   "already-left",
	tourney.ErrPlaying:     "already-in",
	tourney.ErrEliminated:  "knocked-out",
	tourney.ErrBuiltOn:     "built-on",
}

// inWords gives the rules' refusals their words, and passes other errors on.
func inWords(err error) error {
	refusal, _ := errors.AsType[tourney.Refusal](err)
	if cause, ok := causes[refusal]; ok {
		return refuse(cause, nil)
	}
	return err
}
