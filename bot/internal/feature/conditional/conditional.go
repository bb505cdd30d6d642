// Package conditional is the feature that moves for a player who is away: by the lines that they have stored, or to block a four.
package conditional

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// New returns the feature.
func New() command.Feature {
	return command.Feature{
		Commands: []command.Command{{
			Group: command.MainGroup, Name: "if", Run: run, Options: []command.Option{{Name: "moves", About: "lines", Kind: chat.PassageOption}},
		}},
		Controls: []command.Control{command.On(subject.Match, run, view.Plan), command.On(subject.Match, ask, view.AskLine)},
		Changed:  reply,
		Ended:    dropPlans,
	}
}

// run lists, adds or clears the caller's lines.
func run(ctx context.Context, c *command.Call) error {
	if c.WhispersLeak() { // before anything is read, since a refusal could quote it
		m, _ := command.Read(c, c.Match)
		c.Whisper(ctx, c.View.PlanInPrivate(m.ID))
		return nil
	}
	typed := cmp.Or(c.Options["moves"], c.Choice, c.Pressed.Arg)
	if utf8.RuneCountInString(typed) > longestText {
		return command.Refuse("if.too-long", text.Args{"Max": longestText})
	}
	named, typed := cutGame(fold(typed))
	games, err := command.Read(c, func(tx storage.Tx) ([]match.Match, error) { return meantGames(c, tx, named) })
	if err != nil {
		return err
	}
	if len(games) > 1 {
		c.Whisper(ctx, c.View.WhichPlan(games, c.Player(), typed))
		return nil
	}

	var m match.Match
	var plan storage.Plan
	load := func(tx storage.Tx) (err error) {
		if m, err = ownGame(c, tx, games[0].ID); err == nil {
			plan, err = planIn(c, tx, m)
		}
		return err
	}
	if typed == "" {
		err = c.Store.View(load)
	} else {
		err = c.Commit(func(tx storage.Tx, now time.Time) (err error) {
			if err := load(tx); err != nil {
				return err
			}
			if plan.Lines, err = edit(c, m, plan.Lines, typed, now); err != nil {
				return err
			}
			return tx.PutPlan(m, c.User, plan)
		})
	}
	if err != nil {
		return err
	}
	c.TurnPage(ctx, c.View.Plan(m, c.Player(), plan, view.PlanOptions{Profile: c.Profile, Numbered: c.Place().IsPrivate(), MayAsk: c.Can.AnswersOnly}))
	return nil
}

// planIn returns the caller's plan, if the match can have one now.
func planIn(c *command.Call, tx storage.Tx, m match.Match) (storage.Plan, error) {
	switch err := m.Allows(match.Action{Verb: match.Resign, By: c.Player()}); {
	case err != nil:
		return storage.Plan{}, err
	case !m.TakesReplies():
		return storage.Plan{}, command.Refuse("if.needs-slow-game", nil)
	case m.InOpening():
		return storage.Plan{}, command.Refuse("if.in-opening", nil)
	}
	plan, err := tx.Plan(m, c.User)
	if plan.Position != m.Position {
		plan.Lines, plan.Position = nil, m.Position
	}
	return plan, err
}

// edit returns the caller's lines after what they have typed.
func edit(c *command.Call, m match.Match, lines []line, typed string, now time.Time) ([]line, error) {
	found := clearing.FindStringSubmatch(typed)
	switch {
	case found != nil && found[1] == "":
		return nil, nil
	case c.Pressed.Position != 0 && c.Pressed.Position != m.Position:
		return nil, command.Refuse("if.moved-on", nil)
	case found != nil:
		number, _ := strconv.Atoi(found[1])
		if number < 1 || number > len(lines) {
			return nil, command.Refuse("if.no-such-line", text.Args{"Number": number})
		}
		return slices.Delete(lines, number-1, number), nil
	}
	ownTurn := m.ToMove() == c.Player()
	added, err := readLines(typed, m.Game, ownTurn)
	if err != nil {
		return nil, err
	}
	return add(m, ownTurn, lines, added, now)
}

// meantGames returns at least one game that the request could be about. A private chat reaches
// all of the caller's games, since players are sent there from places where whispers leak.
func meantGames(c *command.Call, tx storage.Tx, named match.ID) ([]match.Match, error) {
	control := c.Pressed
	if c.Command != "" {
		control, _ = view.DecodeControl(c.RepliedTo)
	}
	// A reply to the question of which game is meant names none, since its buttons are for several.
	if named == 0 && control.Subject.Kind == subject.Match && (c.Command == "" || !control.Private || control.Position == 0 && control.Intent == view.Plan) {
		named = control.Subject.Key()
	}
	if named != 0 {
		m, err := ownGame(c, tx, named)
		return []match.Match{m}, err
	}
	if !c.Place().IsPrivate() {
		m, err := c.Match(tx)
		return []match.Match{m}, err
	}
	games, err := tx.PlayingAnywhere(c.Platform, c.User)
	games = slices.DeleteFunc(games, func(m match.Match) bool { return m.Phase != match.Playing || !m.TakesReplies() })
	if err == nil && len(games) == 0 {
		err = command.Refuse("if.needs-slow-game", nil)
	}
	return games, err
}

// ownGame gives the same refusal for another's game as for one that does not exist, so that nobody can probe for games by number.
func ownGame(c *command.Call, tx storage.Tx, id match.ID) (match.Match, error) {
	m, err := tx.Match(id)
	isOwn := m.Place.Platform == c.Platform && m.Side(c.Player()) != game.None && (c.Place().IsPrivate() || c.Reaches(m))
	if errors.Is(err, storage.ErrNotFound) || err == nil && !isOwn {
		err = command.Refuse("if.not-yours", nil)
	}
	return m, err
}

// ask lets a player who may have no commands type a line.
func ask(ctx context.Context, c *command.Call) error {
	m, err := command.Read(c, func(tx storage.Tx) (match.Match, error) { return ownGame(c, tx, c.Pressed.Subject.Key()) })
	if err != nil {
		return err
	}
	return c.Ask(ctx, c.View.LineQuestion(m, longestText))
}
