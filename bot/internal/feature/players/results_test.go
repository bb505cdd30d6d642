package players

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/service"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/internal/gametest"
	"gomokubot/storage"
)

var ann = match.Player{User: "ann"}

var (
	commonVerbs = []match.Verb{
		match.Accept, match.Undo, match.AcceptUndo, match.DeclineUndo, match.Draw, match.DeclineDraw, match.TakeBlack, match.TakeWhite, match.AddTwo,
	}
	endingVerbs = []match.Verb{match.AcceptDraw, match.Resign, match.Decline, match.Withdraw, match.Abort, match.Stop, match.Expire}
	everyone    = []match.Player{ann, {User: "bob"}, {User: "eve"}, {Level: "easy"}}
)

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

func randomAction(random *rand.Rand, m match.Match) match.Action {
	a := match.Action{Verb: match.Move, By: pick(random, everyone...), Admin: random.IntN(4) == 0}
	// Each color keeps mostly to a row, so that fives come about.
	a.Point = game.Point{Col: random.IntN(10), Row: pick(random, 3+int(m.Game.Turn()), 3+int(m.Game.Turn()), 4, random.IntN(9))}
	switch n := random.IntN(100); {
	case n < 35:
		a.Verb = pick(random, commonVerbs...)
	case n < 38:
		a.Verb = pick(random, endingVerbs...)
	case n < 45:
		a.Position = m.Position - uint32(random.IntN(2))
	}
	return a
}

// impossible returns what is wrong with a change, if anything.
func impossible(before, after match.Match) error {
	shrank := after.Game.Len() < before.Game.Len()
	settled := before.Phase == match.Playing && before.Step == ""
	for fault, found := range map[string]bool{
		"a finished match changed":          before.Phase == match.Over,
		"an onlooker acted":                 after.Latest.By == game.None && !slices.Contains([]match.Verb{match.Abort, match.Expire, match.ExpireOffer, match.Remind}, after.Latest.Verb),
		"the revision did not rise":         after.Revision != before.Revision+1,
		"the position did not rise":         !slices.Equal(after.Game.Moves(), before.Game.Moves()) && after.Position <= before.Position,
		"an undo had no consent":            shrank && settled && !after.HasAI() && before.Offer != match.Deed{Verb: match.Undo, By: after.Latest.By.Opponent()},
		"an undo crossed the opening":       shrank && after.Opening == match.Swap2 && before.Step != match.PlaceThree && after.Game.Len() < max(3, before.Floor),
		"the colors changed in play":        settled && (after.Black != before.Black || after.White != before.White),
		"a seat is empty or shared":         after.Started() && (after.Black == after.White || after.Black == match.Player{} || after.White == match.Player{}),
		"the phase and outcome disagree":    (after.Phase == match.Over) != (after.Outcome.Reason != ""),
		"the board and outcome disagree":    after.Game.Winner() != game.None && after.Outcome != match.Outcome{Winner: after.Game.Winner(), Reason: match.Five},
		"a live match has no deadline":      (after.Phase == match.Over) != after.Due().IsZero(),
		"an offer stands outside play":      after.Offer.Verb != "" && (after.Phase != match.Playing || after.Step != "" || after.OfferDeadline.IsZero()),
		"the wrong side lost on time":       after.Outcome.Reason == match.TimedOut && (after.Outcome.Winner == before.Actor() || after.Game.Len() < 2),
		"an undo against the AI is counted": shrank && settled && after.HasAI() && !after.Assisted,
		"the first stone is off the center": after.Opening == match.Center && after.Game.Len() > 0 && after.Game.Moves()[0] != after.Game.Center(),
		"the rating does not fit the end":   (after.BlackRating != match.RatingChange{}) != (after.Counts() && !after.HasAI()),
	} {
		if found {
			return errors.New(fault)
		}
	}
	return nil
}

// playAtRandom throws actions and time at a match, until long after it has ended.
func playAtRandom(tx storage.Tx, random *rand.Rand, place match.Place) (m match.Match, err error) {
	s := &service.Service{Ended: []func(storage.Tx, match.Match) (match.Match, error){Standings(command.Levels{}).Ended}}
	now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	p := match.Proposal{
		Place: place, Host: ann, Guest: pick(random, everyone[1], everyone[1], everyone[3], match.Player{}), Color: pick(random, game.Black, game.White),
		Opening: pick(random, match.Free, match.Center, match.Swap2), Clock: pick(random, time.Minute, 72*time.Hour),
	}
	p.ID, _ = tx.NewID()
	p.Game, _ = game.New(pick(random, game.Rules()...), game.MinSize)
	if m, err = match.New(p, now); err == nil {
		m, err = s.Save(tx, m, now)
	}
	for afterTheEnd := 0; afterTheEnd < 20 && err == nil; {
		if m.Phase == match.Over {
			afterTheEnd++
			if _, err = s.Save(tx, m, now); err != nil { // as a transaction that is run again would
				break
			}
		}
		now = now.Add(time.Duration(float64(p.Clock) * pick(random, 0.001, 0.001, 0.01, 0.2*random.Float64())))
		next, refused := m.Apply(randomAction(random, m), now)
		changed := refused == nil
		if !changed && !reflect.DeepEqual(next, m) {
			return m, fmt.Errorf("%w, but the match changed", refused)
		}
		if !changed && random.IntN(3) == 0 {
			next, changed = m.Tick(now)
		}
		if changed {
			_, saveErr := s.Save(tx, next, now)
			stored, loadErr := tx.Match(m.ID)
			m, err = stored, errors.Join(saveErr, loadErr, impossible(m, stored))
		}
	}
	return m, err
}

func TestRandomActionsReachNoImpossibleStateAndRateOnce(t *testing.T) {
	gametest.SkipIfShort(t)
	store, err := storage.Open(filepath.Join(t.TempDir(), "games.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	place := match.Place{Platform: "test", Server: "s", Channel: "c"}
	endings, results := map[match.Reason]int{}, map[bool]int{}
	err = store.Update(func(tx storage.Tx) error {
		for seed := range uint64(300) {
			m, err := playAtRandom(tx, rand.New(rand.NewPCG(seed, 4)), place)
			if err != nil {
				return fmt.Errorf("seed %d: %w: %+v", seed, err, m)
			}
			if endings[m.Outcome.Reason]++; m.Counts() {
				results[m.HasAI()]++
			}
			s, err := tx.Standing(place, ann.User)
			if sum := func(t storage.Tally) int { return t.Wins + t.Draws + t.Losses }; sum(s.Members) != results[false] || sum(s.AI["easy"]) != results[true] {
				return fmt.Errorf("seed %d: %v results are recorded as %+v, %w", seed, results, s, err)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, reason := range []match.Reason{
		match.Five, match.Resigned, match.Agreed, match.TimedOut, match.Void, match.Aborted, match.Expired, match.Declined, match.Withdrawn,
	} {
		if endings[reason] == 0 {
			t.Errorf("no match ended as %s: %v", reason, endings)
		}
	}
}
