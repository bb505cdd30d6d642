package tournament

import (
	"context"
	"errors"
	"strconv"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/rating"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/tourney"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// start pairs the first round, or cuts short the wait for a later one.
func start(ctx context.Context, c *command.Call) error {
	var t tournament
	err := c.Commit(func(tx storage.Tx, now time.Time) (err error) {
		switch t, err = findOwn(c, tx); {
		case err != nil:
			return err
		case len(t.State.Tables) > 0:
			return refuse("round-going", text.Args{"Round": t.State.round()})
		case t.State.isOver():
			return refuse("over", nil)
		}
		if err := t.begin(tx, now); err != nil {
			return inWords(err)
		}
		return t.save(tx, now, now.Add(service.HeadStart))
	})
	if err != nil {
		return err
	}
	// The boards follow the card, so they need not wait out the head start.
	return errors.Join(showCard(ctx, c, t), c.Store.Update(func(tx storage.Tx) error { return t.Schedule(tx, direct, c.Clock.Now()) }))
}

// begin pairs the next round. Before the first, it seeds the players by their ratings in the server.
func (t *tournament) begin(tx storage.Tx, now time.Time) error {
	if s := &t.State; s.Event.Stage == tourney.Entering {
		ratings := map[tourney.Seat]float64{}
		for _, seat := range s.Event.Seats() {
			standing, err := tx.Standing(t.Place, s.player(seat).User)
			if err != nil {
				return err
			}
			ratings[seat] = rating.Of(standing, now).Value
		}
		if err := s.Event.Start(func(seat tourney.Seat) float64 { return ratings[seat] }); err != nil {
			return err
		}
	}
	return t.nextRound()
}

// The values of set-result's option, for the player whom it names.
const win, draw, loss = "win", "draw", "loss"

func setResult(ctx context.Context, c *command.Call) error {
	var done chat.Message
	err := c.Commit(func(tx storage.Tx, now time.Time) error {
		t, err := findOwn(c, tx)
		if err != nil {
			return err
		}
		s := &t.State
		g, err := gameToCorrect(c, s)
		if err != nil {
			return err
		}
		if at := s.tableOf(g.ID); at != nil {
			if m, err := tx.Match(at.Match); err == nil && m.Side(c.Player()) != game.None && !m.WouldBeVoid() && !c.Admin {
				return refuse("own-game", nil) // it would end unrated, however it stands
			}
			err = errors.Join(overrule(c.Env, tx, *at, now), s.Event.Record(g.ID, g.Result))
		} else {
			err = inWords(s.Event.Correct(g.ID, g.Result))
		}
		if err != nil {
			return err
		}
		if s.isOver() {
			t.repost()
		}
		done = c.Public.Say("tournament.result-set", text.Args{"Player": view.Mention(c.User), "Round": g.ID.Round, "Game": speaker{c.Public, t}.gameLine(g)})
		return t.save(tx, now, now)
	})
	if err == nil {
		c.Post(ctx, done) // in public, since an organiser may play too
	}
	return err
}

// gameToCorrect returns the game that set-result's options name, with the result that they give it.
func gameToCorrect(c *command.Call, s *state) (tourney.Game, error) {
	user := c.Options["player"]
	seat, first, last := s.seatOf(user), 1, s.round()
	if round, err := strconv.Atoi(c.Options["round"]); err == nil {
		first, last = round, round
	}
	for round := last; round >= first && user != ""; round-- {
		g, found := s.Event.GameOf(seat, round)
		if !found {
			continue
		}
		// A correction can come just after the next round has opened, and ending a game cannot be undone.
		if g.Result == tourney.Pending && first < round {
			return g, refuse("which-round", text.Args{"Player": view.Mention(user), "Round": round})
		}
		opponent := g.Opener
		if opponent == seat {
			opponent = g.Other
		}
		g.Result = map[string]tourney.Result{win: g.WonBy(seat), draw: tourney.Draw, loss: g.WonBy(opponent)}[c.Options["result"]]
		return g, nil
	}
	return tourney.Game{}, refuse("no-game-of", text.Args{"Player": view.Mention(user)})
}

// overrule ends a table's game, if it has been opened.
func overrule(env *command.Env, tx storage.Tx, at table, now time.Time) error {
	m, err := tx.Match(at.Match)
	if err == nil && m.Phase != match.Over {
		_, err = env.Save(tx, m.Overrule(now), now)
	}
	if errors.Is(err, storage.ErrNotFound) {
		return nil
	}
	return err
}
