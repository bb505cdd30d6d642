package posted

import (
	"errors"
	"time"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/solving"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/storage"
)

// focusTime is how long an attempt takes typed points after it was last touched. A stray one would end a streak.
const focusTime = time.Hour

// attemptHere gives the focus to the attempt that the caller has touched last here, unless a game or their own puzzle has come since.
func attemptHere(c *command.Call, tx storage.Tx) (command.Focus, bool) {
	if solving.HasGameHere(c, tx) {
		return command.Focus{}, false
	}
	var about subject.Subject
	var latest attempt
	ids, err := opened(c, tx)
	for _, id := range ids {
		p, unread := posts.Get(tx, id)
		if err = errors.Join(err, unread); unread != nil {
			continue
		}
		a, unread := posts.Entry(tx, p, c.User)
		if err = errors.Join(err, unread); a.Place == c.Place() && a.Touched.After(latest.Touched) {
			about, latest = p.Subject, a
		}
	}
	if err != nil || about.ID == 0 {
		return command.Focus{}, false
	}
	own, err := tx.Training(c.Platform, c.User)
	ended, _ := tx.Previous(c.Place(), c.User) // there may be none
	if own.Attempt.Place == c.Place() || ended.Updated.After(latest.Touched) {
		return command.Focus{}, false
	}
	focus := command.Focus{Control: view.Control{Intent: view.PlayPoint, Subject: about, Position: latest.Position}, Game: latest.Game}
	return focus, err == nil && c.Clock.Now().Sub(latest.Touched) < focusTime && !latest.Game.Over()
}

// opened returns the ids of the posts at which the caller has an attempt.
func opened(c *command.Call, tx storage.Tx) (ids []uint64, _ error) {
	joined, err := tx.ActivitiesOf(c.Platform, c.User)
	for _, a := range joined {
		if about := subject.FromKey(a.Key); about.Kind == subject.PostedPuzzle {
			ids = append(ids, about.ID)
		}
	}
	return ids, err
}
