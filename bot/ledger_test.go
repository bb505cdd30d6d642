package bot_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
)

var ledgerGames = flag.Int("ledger-games", 8, "how many random timed games to check against the ledger")

// ledger keeps the players' time as an arbiter would: it takes off each second as it passes, and knows no deadlines.
type ledger struct {
	left map[string]time.Duration
	// ticking is whose clock runs, if anyone's.
	ticking string
	// paid has the numbers of stones and offers that have been reached before.
	paid map[int]bool
}

func (l *ledger) pass(d time.Duration) {
	if l.ticking != "" {
		l.left[l.ticking] = max(l.left[l.ticking]-d, 0)
	}
}

// note enters an action that has changed the position.
func (l *ledger) note(by string, verb match.Verb, before, after match.Match) {
	count := after.Game.Len() + len(after.Fifths)
	fresh := verb == match.Move && !l.paid[count] || slices.Contains(match.Choices(), verb)
	l.paid[count] = true
	goesOn := by == before.ToMove().User && by == after.ToMove().User
	if fresh && !goesOn && after.Phase == match.Playing {
		l.left[by] += 2 * time.Second
	}
	if fresh || !goesOn {
		l.ticking = ""
	}
}

// randomAction returns one that is often allowed.
func randomAction(random *rand.Rand, m match.Match) (by string, verb match.Verb, control view.Control) {
	by, verb = m.ToMove().User, match.Move
	control = view.Control{Subject: subject.OfMatch(m.ID), Position: m.Position}
	turn := m.Turn()
	switch choices, roll := slices.Concat(turn.Choices, turn.Instead), random.IntN(10); {
	case m.Offer.Verb == match.Undo && roll < 8:
		by, verb = m.Player(m.Offer.By.Opponent()).User, match.AcceptUndo
	case roll < 4 && m.Step != "" && m.Game.Len() > m.Floor:
		verb = match.Undo
	case roll < 2:
		by, verb = m.Users()[random.IntN(2)], match.Undo
	case roll == 2:
		by, verb = m.Users()[random.IntN(2)], match.Draw
		if m.Offer.Verb == match.Draw {
			verb = match.DeclineDraw
		}
	case turn.Task == match.Declaring && roll > 4:
		return by, match.Declare, control.To(view.Intent(match.Declare), strconv.Itoa(1+random.IntN(3)))
	case len(choices) > 0 && (roll < 6 || turn.Choices != nil):
		verb = choices[random.IntN(len(choices))]
	case roll == 9 && m.MayPass():
		return by, verb, control.To(view.Pass, "")
	default:
		points := turn.Points(m.Game)
		if points == nil {
			points = m.Game.Legal()
		}
		return by, verb, control.To(view.PlayPoint, points[random.IntN(len(points))].String())
	}
	return by, verb, control.To(view.Intent(verb), "")
}

func TestClocksAgreeWithALedger(t *testing.T) {
	done := map[string]int{}
	for seed := range *ledgerGames {
		opening := match.Openings()[seed%len(match.Openings())]
		featuretest.Run(t, func(w *featuretest.World) {
			w.Ann.Can.Attach, w.Bob.Can.Attach = false, false
			w.Duel("rule:renju clock:3+2 opening:"+string(opening), "")
			checkAgainstLedger(w, rand.New(rand.NewPCG(1, uint64(seed))), done)
		})
	}
	t.Log(done)
	for _, kind := range []string{"move", "accept-undo", "undo", "swap", "restart", "outage", "failure", "delay", "loss on time"} {
		if done[kind] == 0 {
			t.Errorf("the games had no %s", kind)
		}
	}
}

func checkAgainstLedger(w *featuretest.World, random *rand.Rand, done map[string]int) {
	book := ledger{left: map[string]time.Duration{"ann": 3 * time.Minute, "bob": 3 * time.Minute}, ticking: "ann", paid: map[int]bool{}}
	members := map[string]featuretest.Member{"ann": w.Ann, "bob": w.Bob}
	upTo := func(most time.Duration) time.Duration { return time.Duration(random.Int64N(int64(most))) }
	wait := func(d time.Duration) {
		const settling = 100 * time.Millisecond // lets workers save what they have done
		w.Pass(d)
		time.Sleep(settling)
		synctest.Wait()
		book.pass(d + settling)
	}
	var log []string
	book.pass(w.Clock.Now().Sub(storedMatch(w, 1).Updated))
	for m := storedMatch(w, 1); m.Phase == match.Playing; {
		kind := []string{"think", "think", "restart", "outage", "failure", "delay", "act", "act", "act", "act"}[random.IntN(10)]
		switch kind {
		case "think":
			wait(upTo(80 * time.Second))
		case "restart":
			w.Restart(3*time.Second + upTo(2*time.Hour))
			w.SetOnline(true)
		case "outage":
			w.SetOnline(false)
			w.Pass(3*time.Second + upTo(2*time.Hour))
			w.SetOnline(true)
		default:
			var delay time.Duration
			if kind == "failure" {
				w.FailWith(errPlatformDown)
			} else if kind == "delay" && book.left[m.ToMove().User] > 10*time.Second {
				delay = upTo(2 * time.Second)
			}
			by, verb, control := randomAction(random, m)
			began := w.Clock.Now()
			w.SlowDown(delay)
			members[by].Use(featuretest.Shown{}, control.Encode(), "")
			w.SlowDown(0)
			after := storedMatch(w, 1)
			if after.Position != m.Position {
				book.note(by, verb, m, after)
				done[string(verb)]++
			} else if after.Phase == match.Over {
				book.ticking = ""
			}
			shown := began.Add(delay)
			if kind == "failure" {
				book.pass(w.Clock.Now().Sub(began))
				wait(upTo(20 * time.Second))
				w.FailWith(nil)
				shown = w.Clock.Now()
				members[by].Say("board")
			}
			book.pass(delay)
			book.ticking, log = after.ToMove().User, append(log, by+" "+string(verb))
			book.pass(w.Clock.Now().Sub(shown))
		}
		wait(0)
		done[kind]++
		if book.left["ann"] == 0 || book.left["bob"] == 0 {
			wait(5 * time.Second) // a deadline that came up during an outage is looked at again that much later
		}
		m, log = storedMatch(w, 1), append(log, kind)
		for _, side := range []game.Color{game.Black, game.White} {
			user := m.Player(side).User
			if got, want := m.TimeLeft(side, w.Clock.Now()), book.left[user]; got != want {
				w.Fatalf("%s has %v, and in the ledger %v, after %s: %q", user, got, want, m.Opening, log)
			}
			if book.left[user] == 0 {
				if done["loss on time"]++; m.Latest.Verb != match.Expire || m.Outcome.Winner == side {
					w.Fatalf("%s has no time, and the outcome is %v, after %s: %q", user, m.Outcome, m.Opening, log)
				}
			}
		}
	}
}
