package vote

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/storage"
)

const (
	// mostInServer bounds the live games that newgame.CheckFairPlay must read.
	mostInServer = 20
	defaultClock = "1m"
)

var clocks = map[string]time.Duration{
	"30s": 30 * time.Second, "1m": time.Minute, "5m": 5 * time.Minute, "1h": time.Hour, "1d": 24 * time.Hour,
}

var sides = map[string]game.Color{"": game.Black, "black": game.Black, "white": game.White}

func termOptions(levels command.Levels) []command.Option {
	difficulty := levels.Option("difficulty", newgame.FixedLevels(levels))
	color := command.Choice("color", "color", view.Colors...)
	clock := command.Choice("clock", "clock", slices.SortedFunc(maps.Keys(clocks), func(a, b string) int { return cmp.Compare(clocks[a], clocks[b]) })...)
	difficulty.About, color.About, clock.About = "vote-difficulty", "vote-color", "vote-clock"
	return []command.Option{difficulty, newgame.RuleOption, newgame.SizeOption, color, clock}
}

// start begins a game. Without options it brings back the board of one that is going: for the
// caller alone while the clock runs, since a new message would move the pad while others tap it.
func start(ctx context.Context, c *command.Call) error {
	if p, err := command.Find(c, liveHere); err == nil && len(c.Options) == 0 {
		if p.State.Voting {
			return showOwnPad(ctx, c, p, view.Look{})
		}
		return show(ctx, c, p, "")
	}
	return begin(ctx, c, func(_ storage.Tx, settings storage.Settings) (terms, game.Game, error) {
		board, err := newgame.EmptyBoard(newgame.ChosenTerms(c, settings))
		return terms{
			Side: sides[c.Options["color"]], Clock: cmp.Or(c.Options["clock"], defaultClock),
			Level: cmp.Or(c.Options["difficulty"], newgame.DefaultFixedLevel(c.Levels, settings)),
		}, board, err
	})
}

// playAgain begins a game like the one whose last board was pressed.
func playAgain(ctx context.Context, c *command.Call) error {
	return begin(ctx, c, func(tx storage.Tx, _ storage.Settings) (terms, game.Game, error) {
		p, err := pressed(c, tx)
		if err != nil {
			return terms{}, game.Game{}, err
		}
		return p.State.terms, p.State.Game.Undo(p.State.Game.Len()), nil
	})
}

// begin starts and shows a game. If its terms have no side, chance picks one.
func begin(ctx context.Context, c *command.Call, choose func(storage.Tx, storage.Settings) (terms, game.Game, error)) error {
	if err := cmp.Or(checkPlace(c), c.CheckHourly(c.NewGames), c.Work.CheckAllowance(c.Owner()), c.Work.CheckAllowance(owner(c.Place()))); err != nil {
		return err
	}
	var p poll
	err := c.Commit(func(tx storage.Tx, now time.Time) error {
		settings, err := newgame.AllowedSettings(c, tx)
		if err := cmp.Or(err, checkRoom(c, tx)); err != nil {
			return err
		}
		s := state{Starter: c.User}
		if s.terms, s.Game, err = choose(tx, settings); err != nil {
			return err
		}
		if p, err = games.Begin(tx, c.Place(), now, s); err != nil {
			return err
		}
		random := rand.New(rand.NewPCG(cmp.Or(c.Seed, rand.Uint64()), p.Subject.ID))
		p.State.Seed, p.State.Side = random.Uint64(), cmp.Or(s.Side, game.Black+game.Color(random.IntN(2)))
		display := storage.Display{PadSize: c.Can.PadSize, TextOnly: !c.Can.Attach, Language: c.Public.Language()}
		err = errors.Join(games.PutEntry(tx, p, c.User, ballot{}), tx.PutDisplay(p.Subject.Key(), display), beginTurn(tx, &p, now, now.Add(service.HeadStart)))
		if err == nil && p.State.aiToMove() {
			err = p.Schedule(tx, thinkTask, now.Add(urgentPace))
		}
		return err
	})
	if err != nil {
		return err
	}
	c.NewGames.Spend(c.Owner().Member, 1, p.Created)
	return show(ctx, c, p, "")
}

// checkPlace refuses one that has no crowd, or in which the bot could not show what the clock brings about.
func checkPlace(c *command.Call) error {
	switch {
	case !c.Can.SeatPeople || c.Can.AnswersOnly || c.Can.NoMenus:
		return command.Refuse("vote.needs-server", nil)
	case !c.Can.PostUnasked:
		return command.Refuse("vote.needs-posting", nil)
	default:
		return nil
	}
}

func checkRoom(c *command.Call, tx storage.Tx) error {
	all, err := liveInServer(tx, c.Place())
	switch {
	case slices.ContainsFunc(all, func(p poll) bool { return p.Place == c.Place() }):
		return command.Refuse("vote.running", nil)
	case len(all) >= mostInServer:
		return command.Refuse("vote.server-full", text.Args{"Max": mostInServer})
	default:
		return err
	}
}

// show answers with the board: in place of a message that was pressed, or else as a new one.
func show(ctx context.Context, c *command.Call, p poll, pressed string) error {
	return c.Delivery.Show(ctx, p.Subject, delivery.Occasion{Reply: c.Reply, User: c.User, Can: c.Can, Pressed: pressed, Language: c.ServerLanguage})
}
