package telegram

import (
	"math/rand/v2"
	"testing"
	"time"
)

func TestNoStretchOfTimeHoldsTooManyMessages(t *testing.T) {
	random, p, now := rand.New(rand.NewPCG(3, 4)), newPacer(nil), time.Unix(1e9, 0)
	sent := map[int64][]time.Time{}
	for range 50_000 {
		now = now.Add(time.Duration(random.IntN(10)) * time.Millisecond)
		if id := int64(random.IntN(60) - 30); id != 0 && p.take(slot{chat: id, kind: posting}, now) <= 0 {
			sent[id], sent[0] = append(sent[id], now), append(sent[0], now)
		}
	}
	for id, times := range sent {
		limit := rate{5, 5 * time.Second}
		if id == 0 {
			limit = rate{30, time.Second}
		} else if id < 0 {
			limit = rate{20, time.Minute}
		}
		if len(times) <= limit.calls {
			t.Errorf("chat %d got only %d messages", id, len(times))
		}
		for i := limit.calls; i < len(times); i++ {
			if times[i].Sub(times[i-limit.calls]) < limit.per {
				t.Fatalf("chat %d went over %v", id, limit)
			}
		}
	}
}

func TestDeletionsAndWhispersLeaveRoomForBoards(t *testing.T) {
	const group = -1
	p, now := newPacer(nil), time.Now()
	p.block(slot{chat: group, kind: deleting}, 10*time.Second)
	for range 400 {
		now = now.Add(100 * time.Millisecond)
		p.take(slot{chat: group, kind: deleting}, now)
		p.take(slot{chat: group, kind: posting, minor: true}, now)
	}
	for i := range 6 {
		if now = now.Add(time.Second); p.take(slot{chat: group, kind: posting}, now) > 0 {
			t.Fatalf("board %d must wait", i+1)
		}
	}
}
