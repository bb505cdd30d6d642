package posted

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/activity"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/daytime"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/text"
	"gomokubot/game/match"
	"gomokubot/storage"
)

const (
	// mostChannels is how many of a server's may have a schedule or an open puzzle.
	mostChannels = 10
	// postsAnHour is how many puzzles an admin may post by hand.
	postsAnHour = 12
)

// order is what an admin has asked for.
type order struct {
	place      match.Place
	every      period
	difficulty coach.Difficulty
	// at is nil unless a time was given.
	at *daytime.Time
	// confirmed is set if the admin surely means to post now.
	confirmed bool
}

func (o order) schedules() bool { return o.every != "" || o.at != nil }

func readOrder(c *command.Call) (o order, err error) {
	o = order{place: c.Place(), every: period(c.Options["every"]), difficulty: coach.Difficulty(c.Options["difficulty"])}
	o.place.Channel = cmp.Or(c.Options["channel"], c.Channel)
	typedTime, hasMoves := c.Options["time"], c.Options["moves"] != ""
	if strings.EqualFold(typedTime, "now") && o.every == "" {
		typedTime, o.confirmed = "", true
	}
	o.confirmed = o.confirmed || hasMoves || o.difficulty != ""
	switch {
	case c.Place().IsPrivate() || c.Can.AnswersOnly || !c.Can.Whisper && c.PrivateChannel == "":
		return o, command.Refuse("refusal.posted-nowhere", nil)
	case !c.Admin:
		return o, match.NotAdmin
	case o.place == c.Place() && !c.Can.PostUnasked && o.every != off:
		return o, errForbidden
	case hasMoves && (o.every != "" || typedTime != "" || o.difficulty != ""):
		return o, command.Refuse("refusal.posted-moves-alone", nil)
	case !hasMoves && cmp.Or(c.Options["rule"], c.Options["size"]) != "":
		return o, command.Refuse("refusal.posted-terms-need-moves", nil)
	case o.every == off && (typedTime != "" || o.difficulty != ""):
		return o, command.Refuse("refusal.posted-off-alone", nil)
	case typedTime == "":
		return o, nil
	}
	at, err := daytime.Read(typedTime)
	if o.at = &at; err == nil && at.Weekday != nil && o.every == daily {
		err = command.Refuse("refusal.posted-weekday", nil)
	}
	return o, err
}

var errForbidden = command.Refuse("refusal.posted-forbidden", nil)

func (f feature) manage(ctx context.Context, c *command.Call) error {
	o, err := readOrder(c)
	if err != nil {
		return err
	}
	if o.every == off {
		return stop(ctx, c, o)
	}
	return f.carryOut(ctx, c, o)
}

func (f feature) carryOut(ctx context.Context, c *command.Call, o order) error {
	before, err := command.Read(c, func(tx storage.Tx) (series, error) { return seriesWithRoom(tx, o.place) })
	if err != nil {
		return err
	}
	if before.State.Open && !o.schedules() && !o.confirmed {
		askToReplace(ctx, c, o, before)
		return nil
	}
	var chosen problem
	var remarks chat.Text
	// A schedule that has never had a time starts at once, unless a puzzle is open.
	postsNow := !o.schedules() || o.at == nil && before.State.Schedule.Zone == "" && !before.State.Open
	if postsNow {
		if chosen, remarks, err = f.choose(ctx, c, o, before); err != nil {
			return err
		}
	}
	s, p, err := commit(c, o, chosen)
	if err != nil {
		return err
	}
	var outcome chat.Text
	if postsNow {
		f.postedNow.Spend(c.Owner().Member, 1, c.Clock.Now())
		if outcome, err = postNow(ctx, c, p); err != nil {
			return err
		}
	}
	if before.State.Stopped {
		remarks = text.Join("\n", remarks, c.View.Text("posted.admin.stopped", nil))
	}
	report(ctx, c, o, outcome, remarks, describe(c.View, s.State))
	return nil
}

// seriesWithRoom returns a channel's series, which has no Subject if it is new. It refuses one too many.
func seriesWithRoom(tx storage.Tx, place match.Place) (series, error) {
	all, err := allSeries.InServer(tx, place)
	own := series{Place: place}
	if i := slices.IndexFunc(all, func(s series) bool { return s.Place == place }); i >= 0 {
		own = all[i]
	}
	busy := slices.DeleteFunc(all, func(s series) bool {
		return s.Place == place || !s.State.Schedule.isOn() && !s.State.Open && s.State.Pending == 0
	})
	if len(busy) >= mostChannels {
		err = command.Refuse("refusal.posted-too-many", text.Args{"Max": mostChannels})
	}
	return own, err
}

// commit stores an order, and a post if a puzzle was chosen.
func commit(c *command.Call, o order, chosen problem) (s series, p post, _ error) {
	err := c.Commit(func(tx storage.Tx, now time.Time) (err error) {
		if s, err = seriesWithRoom(tx, o.place); err == nil && s.Subject.ID == 0 {
			s, err = allSeries.Begin(tx, o.place, now, seriesState{})
		}
		if err != nil {
			return err
		}
		s.State.Language, s.State.InPrivate = c.Public.Language(), c.WhispersLeak()
		if chosen.scheduled = o.schedules(); o.schedules() {
			s.State.Schedule, s.State.Difficulty = s.State.Schedule.with(o.every, o.at, now), cmp.Or(o.difficulty, s.State.Difficulty)
			s.State.Next, s.State.Stopped = s.State.Schedule.after(now), false
		}
		if chosen.solution != nil {
			if s.State.Pending != 0 {
				return command.Refuse("refusal.posted-pending", nil)
			}
			p, err = prepare(tx, &s, chosen, now, service.HeadStart)
		}
		return errors.Join(err, keep(tx, &s, now))
	})
	return s, p, err
}

// postNow posts as a worker would, since the channel may be another, and says what came of it.
func postNow(ctx context.Context, c *command.Call, p post) (chat.Text, error) {
	err := c.Delivery.Show(ctx, p.Subject, delivery.Occasion{})
	if err == nil {
		p, err = command.Read(c, func(tx storage.Tx) (post, error) { return posts.Get(tx, p.Subject.ID) })
	}
	switch {
	case errors.Is(err, storage.ErrNotFound): // the channel refused the post, and abandon has deleted it
		return nil, errForbidden
	case err != nil:
		return nil, err
	case p.State.Seen.IsZero():
		return c.View.Text("posted.admin.on-its-way", nil), nil
	default:
		return c.View.Text("posted.admin.posted", text.Args{"Number": p.State.Puzzle.Number}), nil
	}
}

// stop ends a channel's schedule, or if it has none, closes its puzzle.
func stop(ctx context.Context, c *command.Call, o order) error {
	var outcome chat.Text
	err := c.Commit(func(tx storage.Tx, now time.Time) error {
		s, err := allSeries.Latest(tx, o.place)
		if outcome = nil; errors.Is(err, storage.ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		if s.State.Open && s.State.Schedule.isOn() {
			outcome = c.View.Text("posted.admin.still-open", nil)
		} else if s.State.Open {
			outcome, err = c.View.Text("posted.admin.closed", nil), closeLatest(tx, &s, now)
		}
		s.State.Schedule.Every, s.State.Stopped = "", false
		return errors.Join(err, dropUnsent(tx, &s), keep(tx, &s, now))
	})
	if err == nil {
		report(ctx, c, o, describe(c.View, seriesState{}), outcome)
	}
	return err
}

// dropUnsent deletes a post that is still owed, unless it is being sent. The caller must save the series with keep.
func dropUnsent(tx storage.Tx, s *series) error {
	switch p, err := posts.Get(tx, s.State.Pending); {
	case activity.IsLost(err):
		s.State.Pending = 0
		return nil
	case err != nil || p.State.Stage != waiting:
		return err
	default:
		s.State.Pending = 0
		return p.Delete(tx)
	}
}
