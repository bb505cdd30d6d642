package tournament

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"gomokubot/bot/internal/activity"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

const (
	// shortestWait is how long a game waits for a busy player. With a slower clock it waits for a move's time.
	shortestWait = 10 * time.Minute
	// retryNotice is the pause after a failure to tell the players, which may pass.
	retryNotice = 5 * time.Second
)

// wait is the state of a game that cannot open because a player has another game in the channel.
type wait struct {
	// Deadline is set once the players have been told. Until then, Retry is when to try that again.
	Deadline time.Time `json:"deadline,omitzero"`
	Retry    time.Time `json:"retry,omitzero"`
}

func (s *state) waitTime() time.Duration { return max(s.moveTime(), shortestWait) }

func isBusy(tx storage.Tx, place match.Place, player match.Player) (bool, error) {
	_, err := tx.Current(place, player.User)
	if errors.Is(err, storage.ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// busyAt says which of a table's players have another game in the channel, the opener first.
func (t *tournament) busyAt(tx storage.Tx, at table) (busy [2]bool, err error) {
	for i, player := range t.State.playersAt(at) {
		if busy[i], err = isBusy(tx, t.Place, player); err != nil {
			break
		}
	}
	return busy, err
}

// beginWaiting tells both players what their game waits for, and for how long.
func (d director) beginWaiting(ctx context.Context, v view.View, t tournament, at table) error {
	messenger, err := d.Delivery.Messenger(t.Place.Platform)
	if err != nil {
		return err
	}
	players, waitTime := t.State.playersAt(at), t.State.waitTime()
	notice := v.Say("tournament.waiting", text.Args{
		"Name": v.EventName(t.State.Name), "Round": at.Game.Round, "Host": v.Player(players[0]), "Guest": v.Player(players[1]),
		"Deadline": view.Moment(d.Clock.Now().Add(waitTime)),
	})
	notice.Language, notice.Ping, notice.PingToo = v.Language(), players[0].User, players[1].User
	key := fmt.Sprintf("w%x-%x-%x-%x-%x", t.Subject.ID, at.Game.Round, at.Game.Board, at.Game.Replay, at.Unseen)
	_, failure := messenger.Post(ctx, t.Place.Channel, key, notice)
	return d.atTable(t, at, func(tx storage.Tx, t *tournament, at *table, now time.Time) error {
		switch {
		case failure == nil:
			at.Wait = wait{Deadline: now.Add(waitTime)}
		case chat.IsFinal(failure):
			at.Wait.Retry, at.Unseen = now.Add(max(waitTime, match.UnseenLimit)), at.Unseen+1
		default:
			at.Wait.Retry = now.Add(retryNotice)
		}
		return t.Save(tx)
	})
}

// endWaiting has whoever is still busy forfeit, if the time is up.
func endWaiting(tx storage.Tx, t *tournament, at *table, now time.Time) error {
	busy, err := t.busyAt(tx, *at)
	if err != nil || now.Before(at.Wait.Deadline) || busy == [2]bool{} {
		return err
	}
	return errors.Join(t.State.Event.Record(at.Game, forfeits[busy]), t.save(tx, now, now))
}

// credit gives the time of an outage back to those who are waited for, and to organisers who have yet to start.
func credit(tx storage.Tx, platform string, from, to time.Time) error {
	owed, err := tx.Jobs(direct, platform, math.MaxInt)
	for _, job := range owed {
		if job.Due.After(to.Add(startWithin)) { // it is over, or begins much later
			break
		}
		t, unread := load(tx, subject.FromKey(job.Match).ID)
		if unread != nil { // its own job will report the error
			continue
		}
		deadlines := []*time.Time{&t.State.Lapses}
		for i := range t.State.Tables {
			deadlines = append(deadlines, &t.State.Tables[i].Wait.Deadline)
		}
		deadlines = slices.DeleteFunc(deadlines, (*time.Time).IsZero)
		for _, deadline := range deadlines {
			*deadline = deadline.Add(to.Sub(from))
		}
		if len(deadlines) > 0 {
			err = errors.Join(err, t.Save(tx))
		}
	}
	return err
}

// refuseWhileAwaited keeps a player whose game waits for their opponent from becoming the busy one.
func refuseWhileAwaited(tx storage.Tx, m match.Match) error {
	if m.InEvent() || m.Place.IsPrivate() {
		return nil
	}
	t, err := latest(tx, m.Place)
	if activity.IsLost(err) {
		return nil
	}
	for _, at := range t.State.Tables {
		for _, player := range t.State.playersAt(at) {
			if !at.Wait.Deadline.IsZero() && m.Side(player) != game.None {
				return refuse("awaited", text.Args{"Player": view.Mention(player.User)})
			}
		}
	}
	return err
}
