package telegram

import (
	"cmp"
	"net/http"
	"slices"
	"time"
)

// queue is the updates that the bot has not confirmed.
type queue struct {
	pending    []update
	nextUpdate int64
	// poller counts the polls, of which only the newest may stay open.
	poller  int
	webhook bool
	// lastOffset and lastPoll are the previous poll's. That time is the real one, which Advance leaves alone.
	lastOffset int64
	lastPoll   time.Time
}

// throttle returns a poll's limit and timeout. Telegram curbs one that soon repeats an offset.
func (q *queue) throttle(c call) (limit int, timeout time.Duration) {
	limit = int(min(cmp.Or(c.number("limit"), 100), 100))
	timeout = time.Duration(min(c.number("timeout"), 50)) * time.Second
	repeated, since := c.number("offset") == q.lastOffset, time.Since(q.lastPoll)
	q.lastOffset, q.lastPoll = c.number("offset"), time.Now()
	if repeated && since < 3*time.Second {
		timeout = max(timeout, 3*time.Second)
	}
	if repeated && since < 500*time.Millisecond {
		limit = 1
	}
	return limit, timeout
}

type update struct {
	id   int64
	kind string
	body object
	// expires is when Telegram gives up on it.
	expires time.Time
}

func (s *Server) enqueue(kind string, body object) {
	life := 24 * time.Hour
	if kind == "callback_query" {
		life = 150 * time.Second
	}
	if err := s.spec.checkValue("Update", object{"update_id": s.nextUpdate, kind: body}); err != nil {
		s.tb.Errorf("telegramtest: the stand-in's own update is wrong: %v", err)
	}
	s.pending = append(s.pending, update{s.nextUpdate, kind, body, s.now().Add(life)})
	s.nextUpdate++
}

// Unconfirmed counts the updates that the bot would get again after a restart.
func (s *Server) Unconfirmed() int { return read(s, func() int { return len(s.pending) }) }

// WaitConfirmed waits until the bot has confirmed every update.
func (s *Server) WaitConfirmed() {
	s.tb.Helper()
	s.Wait("the updates to be confirmed", func() bool { return s.Unconfirmed() == 0 })
}

// RenumberUpdates goes on from a lower id, as Telegram may after a week without updates.
func (s *Server) RenumberUpdates() { s.update(func() { s.nextUpdate = 1 }) }

// SetWebhook leaves one in place, as another program might have.
func (s *Server) SetWebhook() { s.update(func() { s.webhook = true }) }

func (s *Server) deleteWebhook(c call) (any, *refusal) {
	s.webhook = false
	if c.fields["drop_pending_updates"] == "true" {
		return nil, violation("dropping the pending updates loses moves")
	}
	return true, nil
}

func (s *Server) getUpdates(r *http.Request, c call) (any, *refusal) {
	var allowed []string
	if refused := c.decode("allowed_updates", &allowed); refused != nil {
		return nil, refused
	}
	if len(allowed) == 0 || slices.Contains(allowed, "edited_message") {
		return nil, violation("allowed_updates must be given, without edited_message")
	}
	var me, limit int
	var hold time.Duration
	s.update(func() {
		limit, hold = s.throttle(c)
		s.calls[c.method]++
		s.poller++
		me = s.poller
		s.pending = slices.DeleteFunc(s.pending, func(u update) bool { return u.id < c.number("offset") })
	})
	for timeout := time.After(hold); ; {
		s.mu.Lock()
		s.pending = slices.DeleteFunc(s.pending, func(u update) bool { return !slices.Contains(allowed, u.kind) || s.now().After(u.expires) })
		changed, conflict, updates := s.changed, s.webhook || s.poller != me, []object{}
		for _, u := range s.pending[:min(len(s.pending), limit)] {
			updates = append(updates, object{"update_id": u.id, u.kind: u.body})
		}
		s.mu.Unlock()
		switch {
		case conflict:
			return nil, &refusal{code: http.StatusConflict, description: "Conflict: terminated by other getUpdates request, or a webhook is active"}
		case len(updates) > 0:
			return updates, nil
		}
		select {
		case <-changed:
			if refused := s.strike(r, c); refused != nil {
				return nil, refused
			}
			continue
		case <-timeout:
		case <-r.Context().Done():
		case <-s.closing:
		}
		return updates, nil
	}
}
