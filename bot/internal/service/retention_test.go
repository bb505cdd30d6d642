package service

import (
	"errors"
	"testing"
	"time"

	"gomokubot/bot/internal/subject"
	"gomokubot/game/match"
	"gomokubot/storage"
)

func TestOnlyGamesThatEndedBeforeTheCutoffExpire(t *testing.T) {
	inBubble(t, func(r rig) {
		const day, ended = 24 * time.Hour, "bob:accept ann:h8 bob:resign"
		const live, long, inTournament, afterTournament, recent = 2, 3, 4, 5, 2*sweepBatch + 9
		cutoff, tournament := time.Now().Add(-day), subject.Subject{Kind: subject.Tournament, ID: 1000}
		err := r.Store.Update(func(tx storage.Tx) error {
			err := tx.PutActivity(storage.Activity{Key: tournament.Key(), State: []byte("{}")})
			for id := match.ID(1); id <= recent; id++ {
				m := played(t, id, bob, ended, cutoff.Add(-day))
				switch id {
				case live:
					m = played(t, id, bob, "bob:accept ann:h8", m.Created)
				case long:
					m.Updated = cutoff.Add(time.Second)
				case inTournament:
					m.Event.ID = tournament.ID
				case afterTournament:
					m.Event.ID = tournament.ID + 1
				case recent:
					m = played(t, id, bob, ended, time.Now())
				}
				err = errors.Join(err, tx.PutMatch(m))
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		if deleted, err := r.sweep(r.Context(), cutoff); deleted != recent-4 || err != nil {
			t.Errorf("deleted %d, %v", deleted, err)
		}
		for id := match.ID(1); id <= recent; id++ {
			if _, err := r.load(id); (err == nil) != (id == live || id == long || id == inTournament || id == recent) {
				t.Errorf("game %d: got %v", id, err)
			}
		}
	})
}
