package play

import (
	"cmp"
	"context"
	"time"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/newgame"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// exhibitionsAnHour bounds the storage that one member can take up, since exhibitions are kept for days.
const exhibitionsAnHour = 20

// AI returns the part of the feature in which the engine moves: against a person, and against itself.
func AI(env *command.Env) command.Feature {
	e := exhibitions{fair.NewMeter(exhibitionsAnHour, time.Hour)}
	levels := newgame.FixedLevels(env.Levels)
	return command.Feature{
		Commands: []command.Command{
			{Group: command.MainGroup, Name: "exhibition", Needs: command.AITime, Run: e.start, Options: []command.Option{
				env.Levels.Option("black", levels), env.Levels.Option("white", levels), newgame.RuleOption, newgame.SizeOption,
			}},
		},
		// Most of these workers wait for their turn or for a level's delay, and use no CPU.
		Jobs: []jobs.Kind{
			{Task: storage.Think, PerPlatform: true, Workers: 256, Work: env.Think},
			{Task: storage.Exhibit, PerPlatform: true, Workers: 64, Work: env.Think, Optional: true},
		},
		Committed: e.count,
	}
}

// exhibitions counts those that each member has started.
type exhibitions struct{ started *fair.Meter }

func (e exhibitions) count(_ context.Context, c *command.Call, m match.Match) match.Match {
	if m.Kind() == match.Exhibition && m.Phase == match.Playing {
		e.started.Spend(c.Owner().Member, 1, m.Updated)
	}
	return m
}

func (e exhibitions) start(ctx context.Context, c *command.Call) error {
	if err := c.CheckHourly(e.started); err != nil {
		return err
	}
	return c.Change(ctx, func(tx storage.Tx, now time.Time) (match.Match, error) {
		p, err := newgame.Terms(c, tx)
		if err != nil {
			return match.Match{}, err
		}
		if _, err := tx.Exhibition(c.Place()); err == nil {
			return match.Match{}, command.Refuse("refusal.exhibition-running", nil)
		}
		settings, err := tx.Settings(c.Place())
		if err != nil {
			return match.Match{}, err
		}
		standard := newgame.DefaultFixedLevel(c.Levels, settings)
		level := func(side string) match.Player { return match.Player{Level: cmp.Or(c.Options[side], standard)} }
		p.Host, p.Guest, p.Owner, p.Color, p.Opening = level("black"), level("white"), c.User, game.Black, match.Free
		return newgame.Propose(c, tx, p, now)
	})
}
