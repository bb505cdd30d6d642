package bot

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"gomokubot/game/match"
)

// A challenge pings its target, so withdrawing and repeating one is a way to pester.
const (
	challengeBurst    = 3
	challengeInterval = 10 * time.Minute
)

// challengeLimit counts the challenges that have not been accepted, from one
// person to another, in all channels. A restart forgets them.
type challengeLimit struct {
	mu     sync.Mutex
	pairs  map[challengePair]*rate.Limiter
	pruned time.Time
}

type challengePair struct{ platform, host, guest string }

func pairOf(m match.Match) challengePair {
	return challengePair{m.Place.Platform, m.Player(m.Host).User, m.Guest().User}
}

func (l *challengeLimit) allows(m match.Match) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	limiter, ok := l.pairs[pairOf(m)]
	return !ok || limiter.TokensAt(m.Created) >= 1
}

// note counts a new challenge, and forgives all of them once one is accepted.
func (l *challengeLimit) note(m match.Match) {
	if m.IsOpen() || m.Phase != match.Challenged && m.Latest.Verb != match.Accept {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	pair, now := pairOf(m), m.Updated
	if m.Phase != match.Challenged {
		delete(l.pairs, pair)
		return
	}
	if l.pairs == nil {
		l.pairs = map[challengePair]*rate.Limiter{}
	}
	if now.Sub(l.pruned) > challengeInterval {
		l.pruned = now
		maps.DeleteFunc(l.pairs, func(_ challengePair, limiter *rate.Limiter) bool { return limiter.TokensAt(now) >= challengeBurst })
	}
	if l.pairs[pair] == nil {
		l.pairs[pair] = rate.NewLimiter(rate.Every(challengeInterval), challengeBurst)
	}
	l.pairs[pair].AllowN(now, 1)
}
