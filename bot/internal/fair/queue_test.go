package fair

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

var (
	heavy     = Owner{"here", "heavy"}
	neighbour = Owner{"here", "neighbour"}
	stranger  = Owner{"there", "stranger"}
)

// perform does steps of simulated work, each again if it is interrupted, and returns how long all took.
func perform(ctx context.Context, q *Queue, task Task, steps int, step time.Duration) time.Duration {
	began, turn := time.Now(), q.Join(task)
	defer turn.Leave()
	for steps > 0 {
		working, err := turn.Wait(ctx)
		if err != nil {
			break
		}
		select {
		case <-time.After(step):
			steps--
		case <-working.Done():
		}
	}
	return time.Since(began)
}

// flood keeps so many of a task under way until stop is called.
func flood(t *testing.T, q *Queue, count int, task func(n int) Task, step time.Duration) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	for n := range count {
		running.Go(func() {
			for ctx.Err() == nil {
				perform(ctx, q, task(n), 1, step)
			}
		})
	}
	return func() { cancel(); running.Wait() }
}

func TestTheMostUrgentClassGoesFirstAndThenWhoeverHasHadLeast(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := NewQueue(1)
		var order []string
		var running sync.WaitGroup
		for _, c := range []struct {
			name string
			Task
		}{
			{"first", Task{Owner: heavy, Class: Asked}},
			{"idle", Task{Owner: Owner{"idle", "idle"}, Class: Idle}},
			{"again", Task{Owner: heavy, Class: Asked}},
			{"neighbour", Task{Owner: neighbour, Class: Asked}},
			{"stranger", Task{Owner: stranger, Class: Asked}},
			{"live", Task{Owner: heavy, Class: Live}},
		} {
			running.Go(func() {
				turn := q.Join(c.Task)
				defer turn.Leave()
				_, _ = turn.Wait(t.Context())
				order = append(order, c.name)
				time.Sleep(100 * time.Millisecond)
			})
			synctest.Wait()
		}
		running.Wait()
		if want := []string{"first", "live", "stranger", "neighbour", "again", "idle"}; !slices.Equal(order, want) {
			t.Errorf("got %v, want %v", order, want)
		}
	})
}

func TestOneMemberDelaysOthersLittleWhateverTheyQueue(t *testing.T) {
	for name, class := range map[string]Class{"moves": Live, "hints": Asked, "exhibitions": Idle} {
		synctest.Test(t, func(t *testing.T) {
			q := NewQueue(1)
			// The flood's searches, like the engine's moves, are not made again after an interruption.
			ctx, stop := context.WithCancel(t.Context())
			var running sync.WaitGroup
			for range 50 {
				running.Go(func() {
					for ctx.Err() == nil {
						turn := q.Join(Task{Owner: heavy, Class: class, Interruptible: true, Grace: 100 * time.Millisecond})
						working, _ := turn.Wait(ctx)
						select {
						case <-time.After(2 * time.Second):
						case <-working.Done():
						}
						turn.Leave()
					}
				})
			}
			time.Sleep(10 * time.Second)
			for _, owner := range []Owner{neighbour, stranger} {
				move := perform(t.Context(), q, Task{Owner: owner, Class: Live}, 1, 300*time.Millisecond)
				review := perform(t.Context(), q, Task{Owner: owner, Class: Asked, Interruptible: true}, 20, 20*time.Millisecond)
				if move > 900*time.Millisecond || review > 1200*time.Millisecond {
					t.Errorf("beside %s, %s's move of 0.3 s took %v, and review of 0.4 s took %v", name, owner.Member, move, review)
				}
			}
			stop()
			running.Wait()
		})
	}
}

func TestAnOrdinaryLiveSearchIsNeverInterrupted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := NewQueue(1)
		var others sync.WaitGroup
		others.Go(func() {
			time.Sleep(time.Millisecond)
			perform(t.Context(), q, Task{Owner: stranger, Class: Live}, 1, time.Second)
		})
		if took := perform(t.Context(), q, Task{Owner: neighbour, Class: Live, Interruptible: true}, 1, 2*time.Second); took != 2*time.Second {
			t.Errorf("it took %v", took)
		}
		others.Wait()
	})
}

func TestWorkEndsEvenIfLiveWorkNeverDoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := NewQueue(1)
		defer flood(t, q, 20, func(n int) Task { return Task{Owner: Owner{strconv.Itoa(n), strconv.Itoa(n)}, Class: Live} }, 100*time.Millisecond)()
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		for _, class := range []Class{Asked, Idle} {
			if perform(ctx, q, Task{Owner: neighbour, Class: class, Interruptible: true}, 1, 3*time.Second); ctx.Err() != nil {
				t.Errorf("class %d starved", class)
			}
		}
	})
}

func TestACallerWhoGivesUpLeavesTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := NewQueue(1)
		first, second := q.Join(Task{Owner: heavy}), q.Join(Task{Owner: stranger})
		_, _ = first.Wait(t.Context())
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := second.Wait(ctx)
		if used := second.Leave(); !errors.Is(err, context.DeadlineExceeded) || used != 0 || q.Waiting() != 0 {
			t.Errorf("got %v after using %v, with %d waiting", err, used, q.Waiting())
		}
		if used := first.Leave(); used != time.Second {
			t.Errorf("the first used %v", used)
		}
		time.Sleep(time.Hour)
		if perform(t.Context(), q, Task{Owner: neighbour}, 1, 0); len(q.members.entries) != 1 {
			t.Errorf("%d members are remembered", len(q.members.entries))
		}
	})
}

func TestAShareIsSplitByServerThenMemberThenWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := NewQueue(1)
		holder := q.Join(Task{Owner: Owner{"third", "holder"}})
		_, _ = holder.Wait(t.Context())
		defer flood(t, q, 10, func(int) Task { return Task{Owner: heavy} }, time.Second)()
		defer flood(t, q, 3, func(int) Task { return Task{Owner: Owner{"fourth", "idle"}, Class: Idle} }, time.Second)()
		synctest.Wait()
		for owner, want := range map[Owner]int{heavy: 11, neighbour: 2, stranger: 2} {
			if got := q.Join(Task{Owner: owner}).Share(); got != want {
				t.Errorf("%s gets one part in %d, want %d", owner.Member, got, want)
			}
		}
		holder.Leave()
	})
}

func TestRandomWorkAllEndsWithinTheSlots(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const slots = 3
		q, random := NewQueue(slots), rand.New(rand.NewPCG(1, 2))
		var inUse atomic.Int32
		var running sync.WaitGroup
		for range 500 {
			task := Task{
				Owner: Owner{strconv.Itoa(random.IntN(3)), strconv.Itoa(random.IntN(8))},
				Class: Class(random.IntN(3)), Slots: random.IntN(5), Interruptible: random.IntN(2) == 0,
			}
			length := time.Duration(random.IntN(900)) * time.Millisecond
			running.Go(func() {
				turn := q.Join(task)
				defer turn.Leave()
				for done := false; !done; {
					working, _ := turn.Wait(t.Context())
					if n := inUse.Add(int32(turn.Slots)); n > slots {
						t.Errorf("%d slots are in use", n)
					}
					select {
					case <-time.After(length):
						done = true
					case <-working.Done():
						if !task.Interruptible {
							t.Errorf("%+v was interrupted", task)
						}
					}
					inUse.Add(-int32(turn.Slots))
				}
			})
			time.Sleep(time.Duration(random.IntN(400)) * time.Millisecond)
		}
		running.Wait() // synctest fails the test if any is left waiting for good
	})
}
