package work

import (
	"context"
	"errors"
	"runtime"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"gomokubot/ai"
	"gomokubot/bot/internal/fair"
	"gomokubot/game"
	"gomokubot/internal/gametest"
	"gomokubot/render"
)

var ann = fair.Owner{Server: "here", Member: "ann"}

// search stands for the engine: it uses all the time that it is given, and returns how much that was.
func search(ctx context.Context, _ game.Game, level ai.Level, _ uint64) (time.Duration, error) {
	began := time.Now()
	select {
	case <-time.After(level.Time):
	case <-ctx.Done():
	}
	return time.Since(began), nil
}

func move(t *testing.T, w *Workers, owner fair.Owner) time.Duration {
	used, err := decide(t.Context(), w, Position{Owner: owner, Level: ai.Level{Time: 2 * time.Second}}, search)
	if err != nil {
		t.Error(err)
	}
	return used
}

func ask(t *testing.T, w *Workers, owner fair.Owner, length time.Duration) error {
	return w.runAsked(t.Context(), owner, false, func(context.Context) error {
		time.Sleep(length)
		return nil
	})
}

func isSpent(err error) bool { return errors.As(err, new(SpentError)) }

func TestABusyServerNeitherDelaysNorWeakensAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, began, quiet := New(Options{}), time.Now(), fair.Owner{Server: "quiet", Member: "bob"}
		var busy sync.WaitGroup
		for n := range 200 {
			busy.Go(func() { move(t, w, fair.Owner{Server: "busy", Member: strconv.Itoa(n)}) })
			synctest.Wait()
		}
		used := move(t, w, quiet)
		waited := time.Since(began) - used
		busy.Wait()
		if all := time.Since(began); waited > 2100*time.Millisecond || used != 2*time.Second || all > 25*time.Second {
			t.Errorf("the quiet server waited %v for a search of %v, and 400 s of searches took %v", waited, used, all)
		}
	})
}

func TestTimeIsChargedToTheMemberAndTheServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, newcomer := New(Options{MemberTime: 10 * time.Second, ServerTime: 30 * time.Second}), fair.Owner{Server: "here", Member: "new"}
		for n := range 3 {
			member := strconv.Itoa(n)
			if err := errors.Join(w.CheckAllowance(newcomer), ask(t, w, fair.Owner{Server: "here", Member: member}, 11*time.Second)); err != nil {
				t.Fatalf("after %d members: %v", n, err)
			}
			if !isSpent(ask(t, w, fair.Owner{Server: "elsewhere", Member: member}, 0)) {
				t.Errorf("member %s has time left", member)
			}
		}
		if !isSpent(ask(t, w, newcomer, 0)) || w.members.Wait(newcomer.Member, time.Now()) > 0 {
			t.Error("the server has time left, or its refusal cost the member")
		}
		if used := move(t, w, newcomer); used != 2*time.Second {
			t.Errorf("a game that has begun got %v", used)
		}
	})
}

func TestAMembersGamesGoOnAndCannotSpendTheServersTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := New(Options{MemberTime: 10 * time.Second, ServerTime: time.Minute})
		for range 100 {
			move(t, w, ann)
		}
		if own, other := w.CheckAllowance(ann), w.CheckAllowance(fair.Owner{Server: "here", Member: "bob"}); !isSpent(own) || other != nil {
			t.Errorf("ann: %v; bob: %v", own, other)
		}
	})
}

func TestWorkReservesItsTimeAndSettlesForWhatItUsed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := New(Options{MemberTime: reviewEstimate / 2})
		for range 100 { // on the simulated clock they take no time
			reservation, err := w.ReserveReview(ann)
			if _, second := w.ReserveReview(ann); err != nil || !isSpent(second) {
				t.Fatalf("got %v and %v", err, second)
			}
			if _, err := w.Review(t.Context(), reservation, gametest.Play(t, game.Freestyle, ""), 0, nil); err != nil {
				t.Fatal(err)
			}
		}
	})
}

func TestWhatIsPastTheBoundIsRefusedAtOnceAndWhatWaitsTooLongToo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, began := New(Options{}), time.Now()
		var running sync.WaitGroup
		defer running.Wait()
		running.Go(func() { _ = ask(t, w, ann, time.Minute) })
		synctest.Wait()
		running.Go(func() {
			if err := ask(t, w, ann, 0); !errors.Is(err, ErrBusy) || time.Since(began) != longestAsked {
				t.Errorf("the second got %v after %v", err, time.Since(began))
			}
		})
		synctest.Wait()
		if err := ask(t, w, ann, 0); !errors.Is(err, ErrBusy) || time.Since(began) != 0 {
			t.Errorf("the third got %v after %v", err, time.Since(began))
		}
	})
}

func TestAnInterruptedSearchIsMadeAgainAndNotTrusted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := New(Options{})
		time.AfterFunc(100*time.Millisecond, func() { move(t, w, fair.Owner{Server: "there", Member: "bob"}) })
		began := time.Now()
		used, err := consult(t.Context(), w, ann, game.Game{}, func(ctx context.Context, g game.Game) (time.Duration, error) {
			return search(ctx, g, ai.Level{Time: time.Second}, 0)
		})
		if err != nil || used != time.Second || time.Since(began) != 3100*time.Millisecond {
			t.Errorf("got a search of %v after %v, and %v", used, time.Since(began), err)
		}
	})
}

func TestABoardNeverWaitsForAReading(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := New(Options{})
		var reading sync.WaitGroup
		for range 2 * runtime.GOMAXPROCS(0) {
			reading.Go(func() {
				_ = w.Read(t.Context(), ann, func() error {
					time.Sleep(time.Second)
					return nil
				})
			})
		}
		synctest.Wait()
		began := time.Now()
		painter := w.Painter(t.Context(), fair.Owner{Server: "there", Member: "bob"}, fair.Live)
		if _, err := painter.PNG(gametest.Play(t, game.Freestyle, "h8"), render.Options{}); err != nil || time.Since(began) > 0 {
			t.Errorf("the board took %v: %v", time.Since(began), err)
		}
		reading.Wait()
	})
}

func TestABudgetBoundsTheSearchAndLeavesOutTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, began, budget := New(Options{}), time.Now(), &Budget{Limit: 300 * time.Millisecond}
		go move(t, w, fair.Owner{Server: "there", Member: "bob"})
		synctest.Wait()
		used, err := decide(t.Context(), w, Position{Owner: ann, Level: ai.Level{Time: time.Minute}, Budget: budget}, search)
		if waited := time.Since(began) - used; err != nil || waited < time.Second || used != budget.Limit || budget.Spent() != used {
			t.Errorf("after waiting %v, a search of %v counted as %v: %v", waited, used, budget.Spent(), err)
		}
	})
}
