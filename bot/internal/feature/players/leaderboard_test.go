package players_test

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/storage"
)

var leaderLine = regexp.MustCompile(`(?m)^(?:(👉 )?(\d+)\. p(\d+) |…)`)

// places returns a leaderboard's lines in short. Player pN belongs in place N.
func places(w *featuretest.World, board featuretest.Shown) string {
	w.Helper()
	var lines []string
	for _, found := range leaderLine.FindAllStringSubmatch(board.String(), -1) {
		if lines = append(lines, strings.TrimSpace(strings.Split(found[0], ".")[0])); found[2] != found[3] {
			w.Errorf("got %q", found[0])
		}
	}
	for _, b := range board.Buttons {
		lines = append(lines, "["+b.Label+"]")
	}
	return strings.Join(lines, " ")
}

func TestEachReaderTurnsTheirOwnPagesOfTheLeaderboard(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		err := w.Store.Update(func(tx storage.Tx) (err error) {
			for place := 1; place <= 32; place++ {
				s := storage.Standing{Place: w.Ann.Place(), User: fmt.Sprint("p", place), Rated: w.Clock.Now(), Rating: float64(2000 - place), Deviation: 50}
				err = errors.Join(err, tx.PutStanding(s))
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
		expect := func(board featuretest.Shown, want string) featuretest.Shown {
			t.Helper()
			if got := places(w, board); got != want {
				t.Errorf("want %s, got %s", want, got)
			}
			return board
		}
		const top, middle = "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15", "16 17 18 19 20 21 22 23 24 25 26 27 28 29"
		p2, p30 := w.Member("p2"), w.Member("p30")
		post := expect(p30.Say("leaderboard").Public("page 1 of 3"), top+" … 👉 30 [Next] [My place]")

		w.Restart(time.Second)
		w.SetOnline(true)
		expect(p30.Press(post, "My place").Private("page 2 of 3"), middle+" 👉 30 [Previous] [Next]")
		own := expect(p2.Press(post, "Next").Private(), "👉 2 … "+middle+" 30 [Previous] [Next] [My place]")
		last := expect(p2.Press(own, "Next").Private("page 3 of 3"), "👉 2 … 31 32 [Previous] [My place]")
		if own.ID == post.ID || last.ID != own.ID {
			t.Errorf("the post is %s, and the copy is %s and then %s", post.ID, own.ID, last.ID)
		}
		expect(w.Ann.Press(post, "My place").Private("ann needs a rated game"), top+" [Next]")
		expect(w.Ann.Use(last, "p:leaders:0:0:99999999999", "").Private(), "31 32 [Previous]")
		w.Ann.Use(last, "p:leaders:0:0:x", "").Private("out of date")
	})
}
