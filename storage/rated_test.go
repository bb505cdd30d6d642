package storage

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"gomokubot/game"
	"gomokubot/game/match"
	pgtest "gomokubot/internal/standin/postgres"
)

// putCareer stores games that ann wins against bob, and returns her standing. Game n, if it is rated, leaves her with the rating n.
func putCareer(tb testing.TB, store *Store, games int, isRated func(n int) bool) Standing {
	tb.Helper()
	s := Standing{Place: channel, User: "ann"}
	var won match.Match
	update(tb, store, func(tx Tx) error {
		begun := newMatch(tb, tx, channel, "ann", match.Player{User: "bob"}, "h8 i9 g7 i8 i7 j7 h9 h7 g6 g8 f9 j10 k11 e10 f6 f5")
		won = after(after(begun, "bob", match.Accept), "bob", match.Resign)
		return nil
	})
	const batch = 1000
	for done := 0; done < games; done += batch {
		update(tb, store, func(tx Tx) (err error) {
			for n := done + 1; n <= min(done+batch, games); n++ {
				m := won
				m.ID, m.Updated = must(tx.NewID()), noon.Add(time.Duration(n)*time.Second)
				if isRated(n) {
					own := map[game.Color]*match.RatingChange{game.Black: &m.BlackRating, game.White: &m.WhiteRating}[m.Outcome.Winner]
					*own, s.Rated = match.RatingChange{Before: n - 1, After: n}, m.Updated
					s.Members.Wins++
				}
				err = errors.Join(err, tx.PutMatch(m))
			}
			return err
		})
	}
	return s
}

func TestRatedGamesAreSoughtWithinALimitFromTheLastOne(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		s := putCareer(t, store, 30, func(n int) bool { return n == 2 || n == 9 || n == 10 })
		for _, c := range []struct {
			limit, mostRead int
			want            []int
		}{{9, 9, []int{10, 9, 2}}, {9, 8, []int{10, 9}}, {1, 30, []int{10}}} {
			var got []int
			for _, g := range view(t, store, func(tx Tx) ([]RatedGame, error) { return tx.RatedGames(s, c.limit, c.mostRead) }) {
				if got = append(got, g.Rating.After); g.Opponent != "bob" || g.Score != 1 {
					t.Errorf("got %+v", g)
				}
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("%+v gives %v", c, got)
			}
		}
	})
}

func TestRatedGamesExplainEveryRatingThatTheReleaseStored(t *testing.T) {
	packed := must(os.ReadFile("../cmd/bot/internal/e2e/testdata/b739d07/gomoku.db.gz"))
	path := filepath.Join(t.TempDir(), "games.db")
	if err := os.WriteFile(path, must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(packed))))), 0o600); err != nil {
		t.Fatal(err)
	}
	rated := view(t, openAt(t, path), func(tx Tx) (rated int, _ error) {
		_, standings, err := scanBack[Standing](tx, standingBucket, fields("discord"), 0, math.MaxInt)
		for _, s := range slices.DeleteFunc(standings, func(s Standing) bool { return s.Rated.IsZero() }) {
			games, points := must(tx.RatedGames(s, 100, 100)), float64(s.Members.Wins)+float64(s.Members.Draws)/2
			for _, g := range games {
				points -= g.Score
			}
			if rated++; len(games) == 0 || points != 0 || games[0].Rating.After != int(math.Round(s.Rating)) {
				t.Errorf("%+v comes from %+v", s, games)
			}
		}
		return rated, err
	})
	if rated == 0 {
		t.Error("the release rated nobody")
	}
}

// BenchmarkRatedGames reads as much of one player's games as stats ever does.
func BenchmarkRatedGames(b *testing.B) {
	for name, open := range map[string]func(testing.TB) *Store{
		"bbolt": fresh, "postgres": func(tb testing.TB) *Store { return openAt(tb, pgtest.New(tb)) },
	} {
		for _, games := range []int{2000, 20000} {
			b.Run(fmt.Sprint(name, "/", games), func(b *testing.B) {
				store := open(b)
				s := putCareer(b, store, games, func(int) bool { return true })
				for b.Loop() {
					view(b, store, func(tx Tx) ([]RatedGame, error) { return tx.RatedGames(s, 2000, 2000) })
				}
			})
		}
	}
}
