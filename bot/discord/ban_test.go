package discord

import (
	"errors"
	"strings"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	discordtest "gomokubot/internal/standin/discord"
)

func wantWait(t *testing.T, err error, least time.Duration) {
	t.Helper()
	if limit, ok := errors.AsType[chat.RateLimitError](err); !ok || limit.Wait < least {
		t.Errorf("got %v, want a wait of at least %v", err, least)
	}
}

func TestBanPausesEveryCall(t *testing.T) {
	for name, start := range map[string]func(*rig){
		"JSON": func(r *rig) {
			r.settings.rest.FirstBanWait = time.Hour
			r.online().discord.BanAddress(true)
		},
		"a page that names a time": func(r *rig) {
			r.online().discord.Inject(discordtest.Fault{Route: discordtest.ChannelPost, Status: 429, HTML: true, RetryAfter: time.Hour})
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			start(r)
			before := r.discord.AllRequests()
			for range 3 {
				_, err := r.Post(t.Context(), r.discord.NewTextChannel().ID, "", words("x"))
				wantWait(t, err, time.Minute)
				_, reply := r.run("/undo")
				wantWait(t, reply.Whisper(reply.ctx, words("x")), time.Minute)
			}
			equal(t, "requests", r.discord.AllRequests()-before, 1)
			equal(t, "lines about the ban", strings.Count(r.logs.String(), "has banned"), 1)
		})
	}
}

func TestClocksStopUntilTheBanIsFoundToBeOver(t *testing.T) {
	for name, start := range map[string]func(*rig){
		"gateway": func(r *rig) { r.online() }, "endpoint": func(r *rig) { r.discord.DeliverTo(r.listening()) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.settings.rest.FirstBanWait = time.Millisecond
			start(r)
			r.wantOnline(true)
			r.discord.BanAddress(true)
			_, err := r.Post(t.Context(), r.channel.ID, "", words("x"))
			wantWait(t, err, 0)
			r.wantOnline(false)
			r.discord.BanAddress(false)
			r.wantOnline(true)
			r.answer()
			equal(t, "lines about the ban", strings.Count(r.logs.String(), "has banned"), 1)
		})
	}
}

func TestStartOutlastsABan(t *testing.T) {
	r := newRig(t)
	r.settings.rest.FirstBanWait = time.Millisecond
	r.discord.Inject(discordtest.Fault{Route: discordtest.GetApplication, Status: 429, Times: 4})
	r.online()
	equal(t, "warnings", strings.Count(r.logs.String(), "level=WARN"), 1)
}
