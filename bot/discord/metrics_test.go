package discord

import (
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

func TestMetricsCountCallsAndInteractions(t *testing.T) {
	r := newRig(t)
	classes, kinds, latencies := make(chan string, 64), make(chan string, 1), make(chan time.Duration, 1)
	r.given.Metrics = Metrics{
		Call:          func(class string) { classes <- class },
		Interaction:   func(kind string) { kinds <- kind },
		FirstResponse: func(latency time.Duration) { latencies <- latency },
	}
	r.online()
	for len(classes) > 0 {
		equal(t, "class", <-classes, "2xx")
	}
	r.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Status: 429, RetryAfter: time.Millisecond})
	r.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Status: 502})
	r.answer()
	equal(t, "classes", []string{<-classes, <-classes, <-classes}, []string{"429", "5xx", "2xx"})
	equal(t, "kind", receive(t, kinds), "command")
	receive(t, latencies)
}
