package e2e

import (
	"slices"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

const (
	// soakLeap ends a vote, or the pause between two rounds.
	soakLeap = 35 * time.Second
	// shortestOutage is one that the bot gives back on either store.
	shortestOutage = 10 * time.Second
	// withinADay is safely less than the time for which Telegram keeps a message, and the bot an event's id.
	withinADay = 23 * time.Hour
	// A member thinks for soakPause, and tries again after soakRetry.
	soakPause, soakRetry = 50 * time.Millisecond, 700 * time.Millisecond
)

// soakTime is how far the bot's clock has been moved, and why.
type soakTime struct {
	began time.Time
	// down is the part of the world's lead that passed in outages.
	down time.Duration
	// leapt is when the last leap was, and leaptAt the count of moves then.
	leapt   time.Time
	leaptAt int
	// waiting are the requests that have had no response yet.
	waiting []sentRequest
}

type sentRequest struct {
	*discordtest.Interaction
	at time.Time
}

// now is the time by the bot's clock.
func (s *soak) now() time.Time { return time.Now().Add(s.ahead) }

// uptime is the most that any clock may have run since the start.
func (s *soak) uptime() time.Duration { return time.Since(s.began) + s.ahead - s.down }

// jump moves the bot's clock and both platforms'.
func (s *soak) jump(d time.Duration) { s.tg.pass(d) }

// hurry moves the clock of a running bot. A leap expires the requests in
// hand, so it waits for them or for many moves, and a slow machine gets on too.
func (s *soak) hurry() {
	s.waiting = slices.DeleteFunc(s.waiting, func(r sentRequest) bool {
		return r.Response() != discordtest.NoResponse || time.Since(r.at) > 3*time.Second
	})
	since := time.Since(s.leapt)
	due := len(s.waiting) == 0 && since > 200*time.Millisecond || s.moves > s.leaptAt+25 || since > 3*time.Second
	if due && s.discord.Gateway().Connected {
		s.jump(soakLeap)
		s.leapt, s.leaptAt, s.waiting = time.Now(), s.moves, nil
	}
}

// stayDown lets time pass while the bot is dead. Discord holds no request or event for as long.
func (s *soak) stayDown(outage time.Duration) {
	s.endAllMishaps()
	s.readInbox() // What was shown before must not seem to have come after.
	s.done["outages"]++
	s.recent = nil
	s.down += outage
	s.jump(outage)
}

// sent notes a request, which bad luck may strike.
func (s *soak) sent(i *discordtest.Interaction) *discordtest.Interaction {
	i.Excuse()
	s.recent = append(s.recent[max(len(s.recent)-200, 0):], i)
	s.waiting = append(s.waiting, sentRequest{i, time.Now()})
	return i
}

// patience paces a member, who asks again if nothing comes of a request.
type patience struct {
	due   time.Time
	tries int
}

// renew follows news.
func (p *patience) renew() { *p = patience{due: time.Now().Add(soakPause)} }

// try reports whether it is time to ask. Few ask a bot that is away.
func (p *patience) try(s *soak) bool {
	if time.Now().Before(p.due) || !s.discord.Gateway().Connected && s.random.IntN(200) > 0 {
		return false
	}
	p.due, p.tries = time.Now().Add(soakRetry), p.tries+1
	return true
}

// errand is the tries of one request.
type errand []*discordtest.Interaction

// answer returns the newest answer that matches.
func (e errand) answer(matches func(discordtest.Message) bool) (discordtest.Message, bool) {
	for _, i := range slices.Backward(e) {
		answers := i.Answers()
		if n := slices.IndexFunc(answers, matches); n >= 0 {
			return answers[n], true
		}
	}
	return discordtest.Message{}, false
}
