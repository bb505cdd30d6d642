package players

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"gomokubot/ai"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/service"
	"gomokubot/game"
	"gomokubot/game/match"
	pgtest "gomokubot/internal/standin/postgres"
	"gomokubot/storage"
)

var adaptiveAndEasy = Standings(command.Levels{ByName: map[string]ai.Level{"adaptive": {Adaptive: true}, "easy": {}}})

// finish has the winner fill a row, while the loser scatters stones, and saves the end.
func finish(tx storage.Tx, m match.Match, winner game.Color, now time.Time) (_ match.Match, err error) {
	s := &service.Service{Ended: []func(storage.Tx, match.Match) (match.Match, error){adaptiveAndEasy.Ended}}
	m, err = s.Save(tx, m, now)
	for err == nil && m.Phase != match.Over {
		point, stride := game.Point{Row: 2 * int(m.Game.Turn())}, 2
		if m.Game.Turn() == winner {
			stride = 1
		}
		for m.Game.At(point) != game.None {
			point.Col += stride
		}
		m, err = m.Apply(match.Action{Verb: match.Move, By: m.ToMove(), Point: point}, now)
	}
	if err != nil {
		return m, err
	}
	return s.Save(tx, m, now)
}

func playTheAI(tx storage.Tx, place match.Place, level string, side, winner game.Color, now time.Time) (match.Match, error) {
	id, _ := tx.NewID()
	empty, _ := game.New(game.Freestyle, game.DefaultSize)
	m, err := match.New(match.Proposal{ID: id, Place: place, Host: ann, Guest: match.Player{Level: level}, Color: side, Game: empty}, now)
	if err != nil {
		return m, err
	}
	return finish(tx, m, winner, now)
}

// recount compares Ann's records with a count of her finished games.
func recount(tx storage.Tx, place match.Place, games int) error {
	history, err := tx.History(place, ann.User, 0, math.MaxInt)
	want := map[string]storage.Tally{}
	for _, m := range history {
		level := m.Black.Level + m.White.Level
		switch tally := want[level]; {
		case m.Assisted:
		case m.Player(m.Outcome.Winner) == ann:
			want[level] = storage.Tally{Wins: tally.Wins + 1, Losses: tally.Losses}
		default:
			want[level] = storage.Tally{Wins: tally.Wins, Losses: tally.Losses + 1}
		}
	}
	s, unread := tx.Standing(place, ann.User)
	if len(history) != games || !maps.Equal(s.AI, want) || s.Adaptive.Games != want["adaptive"].Wins+want["adaptive"].Losses {
		return fmt.Errorf("%d of %d games come to %v, but the record is %+v", len(history), games, want, s)
	}
	return errors.Join(err, unread)
}

func TestRecordsAgreeWithTheHistoryWhicheverLossesAreUndone(t *testing.T) {
	for name, at := range map[string]func(testing.TB) string{
		"bbolt": func(tb testing.TB) string { return filepath.Join(tb.TempDir(), "games.db") }, "postgres": pgtest.New,
	} {
		t.Run(name, func(t *testing.T) {
			store, err := storage.Open(at(t))
			if err != nil {
				t.Fatal(err)
			}
			defer store.Close()
			place, random := match.Place{Platform: "test", Server: "s", Channel: "c"}, rand.New(rand.NewPCG(1, 14))
			var played []match.Match
			undone := 0
			for step := range 80 {
				now, winner := time.Date(2026, 1, 1, step, 0, 0, 0, time.UTC), pick(random, game.Black, game.White)
				err := store.Update(func(tx storage.Tx) (err error) {
					i := random.IntN(len(played) + 1)
					if i == len(played) || !played[i].MayUndoLoss() {
						m, err := playTheAI(tx, place, pick(random, "easy", "adaptive"), pick(random, game.Black, game.White), winner, now)
						played = append(played, m)
						return err
					}
					undone++
					m, refused := played[i].UndoLoss(match.Action{By: ann}, now)
					if err := errors.Join(refused, adaptiveAndEasy.Reopened(tx, played[i]), tx.PutMatch(m), recount(tx, place, len(played)-1)); err != nil {
						return err
					}
					played[i], err = finish(tx, m, winner, now)
					return err
				})
				if err = errors.Join(err, store.View(func(tx storage.Tx) error { return recount(tx, place, len(played)) })); err != nil {
					t.Fatalf("step %d: %v", step, err)
				}
			}
			if r, err := store.Check(); err != nil || r.Damage != nil || r.Live != 0 || r.Finished != len(played) || undone < 15 {
				t.Errorf("after %d undos: %+v, %v", undone, r, err)
			}
		})
	}
}

func TestUndoGivesTheAdaptiveLevelBackWhatItGaveUp(t *testing.T) {
	store, err := storage.Open(filepath.Join(t.TempDir(), "games.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	place := match.Place{Platform: "test", Server: "s", Channel: "c"}
	for name, c := range map[string]struct {
		before  storage.Adaptive
		format1 bool
	}{
		"a first game":              {},
		"a later one":               {before: storage.Adaptive{Shift: 0.2, Games: 9, Lost: []uint64{7}}},
		"near its weakest":          {before: storage.Adaptive{Shift: -0.29, Games: 3}},
		"at its weakest":            {before: storage.Adaptive{Shift: -0.3, Games: 4}},
		"a loss stored in format 1": {storage.Adaptive{Shift: 0.2, Games: 9}, true},
	} {
		err := store.Update(func(tx storage.Tx) error {
			err := tx.PutStanding(storage.Standing{Place: place, User: ann.User, Adaptive: c.before})
			lost, unplayed := playTheAI(tx, place, "adaptive", game.Black, game.White, time.Unix(1e9, 0))
			if c.format1 {
				lost.Eased = nil
			}
			err = errors.Join(err, unplayed, adaptiveAndEasy.Reopened(tx, lost))
			s, unread := tx.Standing(place, ann.User)
			if got := s.Adaptive; math.Abs(got.Shift-c.before.Shift) > 1e-12 || got.Games != c.before.Games || !slices.Equal(got.Lost, c.before.Lost) {
				t.Errorf("%s: got %+v, want %+v", name, got, c.before)
			}
			return errors.Join(err, unread)
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
