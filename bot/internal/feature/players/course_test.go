package players_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/render"
	"gomokubot/storage"
)

// The ratings that the graph should show are read off the final boards, and the score is kept by the test.
func TestTheScoreAndTheGraphFollowTheGamesThatWerePlayed(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		random, eve := rand.New(rand.NewPCG(17, 5)), w.Member("eve")
		annsRating := regexp.MustCompile(`ann \d+ → (\d+)`)
		ratings, bobs := []int{1500}, storage.Tally{}
		for range 24 {
			w.Pass(time.Minute)
			other, rated, ending := []featuretest.Member{w.Bob, w.Bob, eve}[random.IntN(3)], random.IntN(4) > 0, random.IntN(3)
			black, white := w.Ann, other
			if random.IntN(2) == 0 {
				black, white = white, black
			}
			white.Press(black.Say(fmt.Sprintf("start opponent:%s color:black rated:%v", white.User, rated)).Public(), "Accept")
			black.Say("move point:h8")
			white.Say("move point:a1")
			switch loser := []featuretest.Member{w.Ann, other, w.Ann}[ending]; ending {
			case 2:
				other.Press(w.Ann.Say("offer-draw").Public(), "Accept")
			default:
				loser.Press(loser.Say("resign").Private(), "Resign")
			}
			if !rated {
				continue
			}
			var after int
			for _, shown := range w.History() {
				if found := annsRating.FindStringSubmatch(shown.String()); found != nil {
					after, _ = strconv.Atoi(found[1])
				}
			}
			if ratings = append(ratings, after); other.User == "bob" {
				*[]*int{&bobs.Wins, &bobs.Losses, &bobs.Draws}[ending]++
			}
		}
		if bobs.Wins == bobs.Losses || bobs.Draws == 0 {
			t.Fatalf("%+v would hide a mistake", bobs)
		}
		want, _ := render.RatingsPNG(render.Ratings{Values: ratings}, "")
		stats := w.Bob.Say("stats player:ann").Private(
			fmt.Sprintf("You against ann: %d won, %d drawn, %d lost.\n", bobs.Wins, bobs.Draws, bobs.Losses), fmt.Sprint("1500 → ", ratings[len(ratings)-1]))
		if !bytes.Equal(stats.File.Data, want) || !regexp.MustCompile(fmt.Sprintf(`after game %d\.`, len(ratings)-1)).MatchString(stats.File.Alt) {
			t.Errorf("the graph is not of %v: %s", ratings, stats.File.Alt)
		}
		w.Bob.Say("stats player:eve").Private("no rated game against eve here.")

		w.Bob.Press(w.Bob.Say("delete-my-data").Private(), "Delete my data")
		if gone := w.Ann.Say("stats player:bob").Private("No rated games"); gone.File != nil || gone.Says("You against") {
			t.Errorf("got %v", gone)
		}
		w.Bob.Say("stats player:ann").Private("no rated game against ann here.")
		if own := w.Ann.Say("stats").Private(); !bytes.Equal(own.File.Data, want) || own.Says("You ") {
			t.Errorf("Ann's own graph has changed: %v", own)
		}
	})
}

func TestTheGraphIsTextWherePicturesAreNotWanted(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("", annWins)
		w.Bob.Say("preferences theme:text")
		w.Ann.Can.Attach = false
		refused := w.Member("eve")
		for _, asker := range []featuretest.Member{w.Ann, w.Bob, refused} {
			if asker.User == refused.User {
				w.FailWith(chat.ErrNoFiles)
			}
			if stats := asker.Say("stats player:bob").Private("1500 → 1338, lowest 1338, highest 1500", "█▁"); stats.File != nil {
				t.Errorf("%s got a picture", asker.User)
			}
		}
	})
}

// putWins stores rated games that one member wins against another, a second apart. Each is worth a point.
func putWins(w *featuretest.World, winner, loser string, games int) {
	w.Helper()
	empty, _ := game.New(game.Freestyle, game.DefaultSize)
	err := w.Store.Update(func(tx storage.Tx) (err error) {
		won, _ := tx.Standing(w.Ann.Place(), winner)
		lost, _ := tx.Standing(w.Ann.Place(), loser)
		for range games {
			id, _ := tx.NewID()
			now := w.Clock.Now().Add(time.Duration(id) * time.Second)
			err = errors.Join(err, tx.PutMatch(match.Match{
				ID: id, Place: w.Ann.Place(), Black: match.Player{User: winner}, White: match.Player{User: loser}, Host: game.Black, Game: empty,
				Phase: match.Over, Outcome: match.Outcome{Winner: game.Black, Reason: match.Resigned}, Updated: now,
				BlackRating: match.RatingChange{Before: 1500 + won.Members.Wins, After: 1501 + won.Members.Wins},
				WhiteRating: match.RatingChange{Before: 1500, After: 1500},
			}))
			won.Members.Wins++
			lost.Members.Losses++
			won.Rated, lost.Rated = now, now
		}
		return errors.Join(err, tx.PutStanding(won), tx.PutStanding(lost))
	})
	if err != nil {
		w.Fatal(err)
	}
}

func TestALongCareerIsReadInPartAndSaysSo(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		putWins(w, "ann", "bob", 3)
		putWins(w, "ann", "eve", 2010)
		if stats := w.Bob.Say("stats player:ann").Private("0 won, 0 drawn, 3 lost", "rated games 1914 to 2013: 3413 → 3513"); stats.Says("not counted") {
			t.Errorf("Bob's own games tell the whole score, but got %v", stats)
		}
		w.Member("eve").Say("stats player:ann").Private("0 won, 0 drawn, 2000 lost. The oldest games are not counted.")
	})
}
