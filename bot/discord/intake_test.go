package discord

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"gomokubot/bot/internal/fair"
	discordtest "gomokubot/internal/standin/discord"
)

// diary notes what becomes of tasks, each step of which takes a second.
type diary struct {
	mu    sync.Mutex
	notes map[string][]string
}

func (d *diary) task(server, member string, live bool) task {
	step := func(what string) func() {
		return func() {
			d.mu.Lock()
			d.notes[what] = append(d.notes[what], member)
			d.mu.Unlock()
			time.Sleep(time.Second)
		}
	}
	return task{owner: fair.Owner{Server: server, Member: member}, live: live, deferrable: true, run: step("run"), turnAway: step("busy"), deferIt: step("defer")}
}

func TestWhatWaitsIsDeferredAndServedInTurnAndTheRestTurnedAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := diary{notes: map[string][]string{}}
		in := newIntake(intakeBounds{handlers: 1, responders: 1, backlog: fair.Bounds{Member: 2, Server: 9, All: 4}, unanswered: 7})
		var dropped []string
		for _, name := range []string{"ann", "ann", "ann", "ann", "bob", "eve", "dan", "live", "hint", "late"} {
			task := d.task(map[string]string{"eve": "there"}[name], name, name == "live")
			task.deferrable = name != "hint"
			if !in.add(task) {
				dropped = append(dropped, name)
			}
		}
		time.Sleep(time.Minute)
		synctest.Wait()
		d.notes["dropped"] = dropped
		for what, want := range map[string][]string{
			"run": {"ann", "live", "ann", "eve", "bob", "ann"}, "defer": {"ann", "ann", "bob", "eve", "live"}, "busy": {"ann", "dan", "hint"}, "dropped": {"late"},
		} {
			if !slices.Equal(d.notes[what], want) {
				t.Errorf("%s: got %v, want %v", what, d.notes[what], want)
			}
		}
		if in.handlers+in.responders != 0 {
			t.Errorf("%d handlers and %d responders are left", in.handlers, in.responders)
		}
	})
}

func TestAShutdownTurnsAwayWhatHasNotBegun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := diary{notes: map[string][]string{}}
		in := newIntake(intakeBounds{handlers: 1, responders: 1, backlog: defaultBounds.backlog, unanswered: 1})
		in.add(d.task("", "ann", false))
		in.add(d.task("", "bob", false))
		if !in.close(t.Context()) || in.add(d.task("", "eve", false)) || !slices.Equal(d.notes["run"], []string{"ann"}) || !slices.Equal(d.notes["busy"], []string{"bob"}) {
			t.Errorf("got %v", d.notes)
		}
	})
}

func TestPastTheBoundsAMemberIsToldBusyAndTheCoreNeverHearsOfIt(t *testing.T) {
	r := serving(t)
	var held []turn
	for n := range defaultBounds.handlers {
		r.discord.NewUser(strconv.Itoa(n)).Run(r.channel, "/undo")
		held = append(held, <-r.core.turns)
	}
	for range defaultBounds.backlog.Member {
		if response := r.alice.Run(r.channel, "/undo").WaitResponse(); response != discordtest.DeferredMessage {
			t.Fatalf("a request that waits got %v", response)
		}
	}
	if m := r.alice.Run(r.channel, "/move point:h8").Wait(); !m.Ephemeral || !strings.Contains(m.Text(), "too busy") {
		t.Errorf("got %v", m)
	}
	if choices := r.alice.Complete(r.channel, "/move point:h"); len(choices) > 0 {
		t.Errorf("got %v", choices)
	}
	for _, turn := range held {
		turn.end()
	}
	for range defaultBounds.backlog.Member {
		turn := <-r.core.turns
		if turn.end(); turn.request.Command != "undo" {
			t.Errorf("the Core got %+v", turn.request)
		}
	}
}
