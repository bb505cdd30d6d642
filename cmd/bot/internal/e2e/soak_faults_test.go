package e2e

import (
	"math/rand/v2"
	"net/http"
	"time"

	discordtest "gomokubot/internal/standin/discord"
	telegramtest "gomokubot/internal/standin/telegram"
)

type mishap struct {
	until time.Time
	end   func()
}

// misbehave does what Discord may do wrong in one tick.
func (s *soak) misbehave() {
	if s.chance(6) {
		fault := s.discord.Inject(s.fault())
		s.begin(fault, 3500*time.Millisecond, func() {
			fault.Release()
			s.done["requests spoilt"] += fault.Hits()
			if hidesPost(fault) {
				s.doubtUntil = time.Now().Add(time.Second)
			}
		})
	}
	if s.chance(20) && len(s.recent) > 0 {
		s.done["repeats"]++
		pick(s.random, s.recent...).Repeat()
	}
	if _, busy := s.mishaps[s.discord]; !busy && s.chance(0.25) {
		s.done["reorderings"]++
		s.begin(s.discord, soakRetry+soakRetry/2, s.discord.Reorder())
	}
	shaky := pick(s.random, s.shaky...)
	if _, busy := s.mishaps[shaky]; !busy && s.chance(0.3) {
		shaky.SetPermissions(discordtest.AllPermissions &^ pick(s.random, discordtest.ViewChannel, discordtest.SendMessages, discordtest.AttachFiles))
		s.begin(shaky, 5*time.Second, func() { shaky.SetPermissions(discordtest.AllPermissions) })
	}
	if s.chance(0.15) && s.discord.Gateway().Connected {
		s.done["gateway drops"]++
		pick(s.random, s.discord.CutGateway, s.discord.RequestReconnect, pick(s.random, s.rooms...).channel.CutShard)()
	}
}

func (s *soak) fault() discordtest.Fault {
	if s.random.IntN(10) == 0 {
		return discordtest.Fault{Route: pick(s.random, discordtest.WebhookDelete, discordtest.ChannelDelete), Status: http.StatusForbidden, Code: 50013}
	}
	fault := pick(s.random,
		discordtest.Fault{Status: http.StatusTooManyRequests, RetryAfter: s.upTo(2500 * time.Millisecond)},
		discordtest.Fault{Status: http.StatusTooManyRequests, RetryAfter: s.upTo(300 * time.Millisecond), Global: true},
		discordtest.Fault{Status: http.StatusInternalServerError},
		discordtest.Fault{Status: http.StatusBadGateway, HTML: true, AfterEffect: true},
		discordtest.Fault{Cut: true, AfterEffect: s.random.IntN(2) == 0},
		discordtest.Fault{Hold: true, AfterEffect: s.random.IntN(2) == 0},
	)
	fault.Times = 1 + s.random.IntN(3)
	fault.Route = pick(s.random,
		discordtest.Callback, discordtest.Callback, discordtest.Callback, discordtest.Callback, discordtest.FollowUp,
		discordtest.WebhookGet, discordtest.WebhookEdit, discordtest.WebhookEdit, discordtest.WebhookDelete,
		discordtest.ChannelPost, discordtest.ChannelEdit, discordtest.ChannelDelete,
	)
	return fault
}

// misbehaveOnTelegram is misbehave's twin. Telegram repeats updates by itself, after each kill.
func (s *soak) misbehaveOnTelegram() {
	if !s.chance(1.5) {
		return
	}
	fault := pick(s.random,
		telegramtest.Fault{RetryAfter: 1 + s.random.IntN(2)},
		telegramtest.Fault{Status: http.StatusBadGateway, Description: "Bad Gateway"},
		telegramtest.Fault{Cut: true},
		telegramtest.Fault{Hold: true},
	)
	fault.Method = pick(s.random, "sendPhoto", "sendMessage", "editMessageMedia", "editMessageMedia", "deleteMessage", "answerCallbackQuery", "getUpdates")
	injection := s.tg.telegram.Inject(fault)
	s.begin(injection, 2*time.Second, func() {
		injection.Release()
		s.done["calls to Telegram spoilt"] += injection.Hits()
	})
}

// postsInDoubt reports whether a fault has just parted a post from its answer.
func (s *soak) postsInDoubt() bool {
	for subject := range s.mishaps {
		if fault, ok := subject.(*discordtest.Injection); ok && hidesPost(fault) {
			return true
		}
	}
	return time.Now().Before(s.doubtUntil)
}

func hidesPost(fault *discordtest.Injection) bool {
	return fault.Route == discordtest.ChannelPost && (fault.AfterEffect || fault.Hold) && fault.Hits() > 0
}

func (s *soak) begin(subject any, longest time.Duration, end func()) {
	s.mishaps[subject] = mishap{time.Now().Add(s.upTo(longest)), end}
}

func (s *soak) endMishaps(by time.Time) {
	for subject, m := range s.mishaps {
		if m.until.Before(by) {
			s.endMishap(subject)
		}
	}
}

func (s *soak) endAllMishaps() { s.endMishaps(time.Now().Add(time.Hour)) }

func (s *soak) endMishap(subject any) {
	if m, ok := s.mishaps[subject]; ok {
		m.end()
		delete(s.mishaps, subject)
	}
}

// chance reports whether something that happens so many times a second falls in this tick.
func (s *soak) chance(perSecond float64) bool {
	return s.random.Float64() < perSecond*soakTick.Seconds()
}

func (s *soak) upTo(longest time.Duration) time.Duration {
	return time.Millisecond + time.Duration(s.random.Int64N(int64(longest)))
}

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }
