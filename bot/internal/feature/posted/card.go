package posted

import (
	"errors"
	"time"

	"gomokubot/bot/internal/activity"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// pace leaves a Telegram group 16 of its 20 edits a minute.
const pace = 15 * time.Second

func (f feature) card(tx storage.Tx, about subject.Subject) (delivery.Card, error) {
	p, err := posts.Get(tx, about.ID)
	card := p.Card()
	card.Compose = func(v view.View, options view.BoardOptions) (chat.Message, error) {
		return v.PostedPuzzle(shown(p), options)
	}
	card.Manner = func(delivery.Situation) delivery.Manner { return delivery.Manner{AnnounceInPlace: true, Pace: pace} }
	card.Posting = func() error { return f.postOnce(about.ID) }
	if p.State.Stage == waiting { // otherwise an earlier try is in doubt, whatever comes of this one
		card.Failed = func(tx storage.Tx) error { return allowAgain(tx, about.ID) }
	}
	card.Attempted = func(tx storage.Tx, now time.Time) error { return noteAttempt(tx, about.ID, now) }
	card.Abandoned = func(tx storage.Tx, now time.Time) error { return abandon(tx, about.ID, now) }
	return card, err
}

// postOnce refuses a second message for a post: one that a moderator has deleted, or
// that a crash has left in doubt for longer than the platform can recognise a repeat.
func (f feature) postOnce(id uint64) error {
	var allowed bool
	now := f.Clock.Now()
	err := f.Store.Update(func(tx storage.Tx) error {
		p, err := posts.Get(tx, id)
		if err != nil {
			return err
		}
		allowed = p.State.Stage == waiting || p.State.Again
		switch {
		case p.State.Stage == waiting:
			p.State.Stage, p.State.Sent = sending, now
		case p.State.Stage != sending:
		case now.Sub(p.State.Sent).Abs() < f.keyLife(p.Place.Platform): // another process's clock may be ahead
			allowed = true
		default:
			err = takeOver(tx, &p, now)
		}
		return errors.Join(err, p.Save(tx))
	})
	if err == nil && !allowed {
		err = chat.ErrGone
	}
	return err
}

func (f feature) keyLife(platform string) time.Duration {
	messenger, _ := f.Delivery.Messenger(platform) // a platform that is not attached recognises no repeat
	if keeper, ok := messenger.(chat.KeyKeeper); ok {
		return keeper.KeyLife()
	}
	return 0
}

// allowAgain lets a post whose only try has failed be sent at any later time.
func allowAgain(tx storage.Tx, id uint64) error {
	p, err := posts.Get(tx, id)
	if err != nil || p.State.Stage != sending {
		return err
	}
	p.State.Stage = waiting
	return p.Save(tx)
}

// noteAttempt opens a post whose message is up.
func noteAttempt(tx storage.Tx, id uint64, now time.Time) error {
	p, err := posts.Get(tx, id)
	if err != nil || p.State.Stage != sending && !p.State.Again {
		return err
	}
	display, err := tx.Display(p.Subject.Key())
	switch isUp := display.Board.Message != ""; {
	case err != nil:
	case p.State.Again:
		p.State.Again = !isUp
	case isUp:
		p.State.Seen = now
		err = takeOver(tx, &p, now)
	}
	return errors.Join(err, p.Save(tx))
}

// abandon stops editing a post, or drops one that never went up. A channel that takes no scheduled post loses its schedule.
func abandon(tx storage.Tx, id uint64, now time.Time) error {
	p, err := posts.Get(tx, id)
	if err != nil {
		return err
	}
	if p.State.Stage != waiting && p.State.Stage != sending {
		p.State.Unreachable, p.State.Again = true, false
		return p.Save(tx)
	}
	display, unread := tx.Display(p.Subject.Key())
	s, err := allSeries.Get(tx, p.State.Series)
	if err := errors.Join(err, unread); err != nil {
		return err
	}
	if s.State.Pending = 0; display.Blocked && p.State.Scheduled {
		s.State.Schedule.Every, s.State.Stopped, s.State.Excused = "", true, true
	}
	return errors.Join(keep(tx, &s, now), p.Delete(tx))
}

// adopt takes a press on a post's own button as proof that its message is there, if that was in doubt.
func adopt(c *command.Call, tx storage.Tx, p *post, now time.Time) error {
	if inDoubt := p.State.Seen.IsZero() || p.State.Unreachable; !inDoubt || c.Message == "" || c.Place() != p.Place {
		return nil
	}
	display, err := tx.Display(p.Subject.Key())
	if err == nil && (p.State.Stage == waiting || p.State.Stage == sending) {
		err = takeOver(tx, p, now)
	}
	if p.State.Seen.IsZero() {
		p.State.Seen = now
	}
	display.Board, display.Blocked, p.State.Unreachable = storage.Post{Channel: c.Channel, Message: c.Message}, false, false
	return errors.Join(err, tx.PutDisplay(p.Subject.Key(), display), refresh(tx, p, now))
}

// repost gives each of a server's open puzzles a new message.
func repost(tx storage.Tx, server match.Place, now time.Time) error {
	all, err := allSeries.InServer(tx, server)
	for _, s := range all {
		p, unread := posts.Get(tx, s.State.Latest)
		if activity.IsLost(unread) || p.State.Stage == closed {
			continue
		}
		p.State.Again, p.State.Unreachable = true, false
		err = errors.Join(err, unread, p.Repost(tx, now))
	}
	return err
}
