package telegram

import "time"

// countSend holds the bot to a message a second in a chat, with bursts of ten, to 20 a
// minute in a group, and to 30 a second in all.
func (s *Server) countSend(r *room) *refusal {
	now := s.now()
	if full(r.sends, 10, 5*time.Second, now) || full(s.sends, 30, time.Second, now) || r.kind != "private" && full(r.sends, 20, time.Minute, now) {
		return s.flood()
	}
	r.sends, s.sends = append(r.sends, now), append(s.sends, now)
	return nil
}

// countEdit assumes a limit like that on new messages, since Telegram names none.
func (s *Server) countEdit(r *room) *refusal {
	if r.kind != "private" && full(r.edits, 20, time.Minute, s.now()) {
		return s.flood()
	}
	r.edits = append(r.edits, s.now())
	return nil
}

func full(times []time.Time, limit int, per time.Duration, now time.Time) bool {
	return len(times) >= limit && now.Sub(times[len(times)-limit]) < per
}

// ExcuseFloods goes on refusing them, but no longer fails the test. A bot that is killed forgets what it has just sent.
func (s *Server) ExcuseFloods() { s.update(func() { s.excusesFloods = true }) }

func (s *Server) flood() *refusal {
	refused := tooManyRequests(5)
	refused.violation = !s.excusesFloods
	return refused
}
