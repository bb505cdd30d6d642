package discord

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"gomokubot/bot/discord/internal/gateway"
	"gomokubot/bot/discord/internal/rest"
	discordtest "gomokubot/internal/standin/discord"
)

func TestResumeReplaysWhatWasMissed(t *testing.T) {
	for name, drop := range map[string]func(*discordtest.Server){
		"op 7": (*discordtest.Server).RequestReconnect,
		"cut":  (*discordtest.Server).CutGateway,
		"4000": func(d *discordtest.Server) { d.CloseGateway(4000) },
		"1001": func(d *discordtest.Server) { d.CloseGateway(1001) },
	} {
		t.Run(name, func(t *testing.T) {
			r := serving(t)
			drop(r.discord)
			r.alice.Run(r.channel, "/undo")
			r.discord.WaitConnected()
			if n := r.discord.Gateway().Identifies; n != 1 {
				t.Fatalf("%d identifies", n)
			}
			receive(t, r.core.turns)
			r.waitLog("resumed=true")
			r.wantRequests(discordtest.GetGatewayBot, 1)
		})
	}
}

func TestDeadLinkIsNoticedAndResumed(t *testing.T) {
	r := newRig(t)
	r.settings.gateway.Silence = 400 * time.Millisecond
	r.discord.SetHeartbeat(300 * time.Millisecond)
	r.online()
	r.discord.SilenceGateway()
	r.waitLog("i/o timeout")
	r.waitLog("resumed=true")
}

func TestLostSessionIsReplaced(t *testing.T) {
	for name, drop := range map[string]func(*discordtest.Server){
		"op 9": (*discordtest.Server).InvalidateSession,
		"4003": func(d *discordtest.Server) { d.CloseGateway(4003) },
		"4007": func(d *discordtest.Server) { d.CloseGateway(4007) },
		"4009": func(d *discordtest.Server) { d.CloseGateway(4009) },
	} {
		t.Run(name, func(t *testing.T) {
			r := serving(t)
			drop(r.discord)
			r.discord.WaitConnected()
			r.answer()
			equal(t, "identifies", r.discord.Gateway().Identifies, 2)
			equal(t, "resumes in vain", r.discord.Gateway().RefusedResumes, 0)
		})
	}
}

func TestSessionOutlastsAShortOutage(t *testing.T) {
	for life, identifies := range map[time.Duration]int{time.Hour: 1, 0: 2} {
		t.Run(life.String(), func(t *testing.T) {
			r := newRig(t)
			r.settings.gateway.ResumeLife = life
			r.online()
			r.discord.Inject(discordtest.Fault{Route: discordtest.OpenSocket, Times: 3, Status: http.StatusBadGateway})
			r.discord.CutGateway()
			r.discord.WaitConnected()
			equal(t, "identifies", r.discord.Gateway().Identifies, identifies)
		})
	}
}

// limitGatewayBot has /gateway/bot answer 429 for most of a day.
func (r *rig) limitGatewayBot() {
	r.discord.Inject(discordtest.Fault{Route: discordtest.GetGatewayBot, Times: discordtest.Always, Status: 429, RetryAfter: 23 * time.Hour})
}

func TestReconnectingDoesNotWaitForGatewayBot(t *testing.T) {
	r := serving(t)
	r.limitGatewayBot()
	r.discord.CutGateway()
	r.discord.WaitConnected()
	r.discord.InvalidateSession()
	r.discord.WaitConnected()
	r.answer()
	r.wantRequests(discordtest.GetGatewayBot, 2)
}

func TestIdentifiesAreCountedWithoutGatewayBot(t *testing.T) {
	r := newRig(t)
	r.discord.SetIdentifyBudget(gateway.SpareIdentifies+2, time.Hour)
	r.online().limitGatewayBot()
	r.discord.InvalidateSession()
	r.discord.WaitConnected()
	r.discord.InvalidateSession()
	r.waitLog("too often today")
	equal(t, "identifies", r.discord.Gateway().Identifies, 2)
}

func TestStartWithoutGatewayBotCannotSpendTheIdentifies(t *testing.T) {
	first := newRig(t)
	first.limitGatewayBot()
	first.online().answer()

	restarted := rigOn(t, first.discord)
	restarted.core.notes = first.core.notes
	restarted.connect().serve()
	restarted.waitLog("logins are left today")
	restarted.shutDown()
	equal(t, "identifies", first.discord.Gateway().Identifies, 1)
}

func TestHangingOpenIsAbandoned(t *testing.T) {
	for name, greeting := range map[string]discordtest.Greeting{
		"silence": discordtest.Silence, "op 7 instead of Hello": discordtest.ReconnectFirst,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.settings.gateway.Login = 500 * time.Millisecond
			r.discord.Greet(greeting)
			r.online().waitLog("did not become ready")
		})
	}
}

func TestRejectedSessionCannotSpendTheIdentifies(t *testing.T) {
	r := newRig(t)
	r.discord.Greet(discordtest.NeverReady)
	r.online().waitLog(gateway.ErrSessionLost.Error())
	equal(t, "identifies", r.discord.Gateway().Identifies, 2)
	equal(t, "logins", strings.Count(r.logs.String(), `msg="connected to Discord"`), 1)
}

func TestIdentifyBudgetIsRespected(t *testing.T) {
	r := newRig(t)
	r.discord.SetIdentifyBudget(1, 50*time.Millisecond)
	r.connect().serve()
	r.discord.Wait("a second look at the budget", func() bool { return r.discord.Requests(discordtest.GetGatewayBot) > 1 })
	equal(t, "connections", r.discord.Gateway().Connections, 0)
	r.discord.SetIdentifyBudget(1000, time.Hour)
	r.discord.WaitConnected()
}

func TestFatalCloseEndsServe(t *testing.T) {
	for code := range gateway.FatalCloses {
		t.Run(strconv.Itoa(code), func(t *testing.T) {
			r := newRig(t)
			r.given.Shards, r.settings.gateway.IdentifyGap = 1, time.Hour
			r.connect()
			// Past discovery, so that the gateway is the one to refuse.
			held := r.discord.Inject(discordtest.Fault{Route: discordtest.GetGatewayBot, Hold: true})
			r.serve()
			held.Wait()
			r.discord.CloseGateway(code)
			held.Release()
			wantError(t, receive(t, r.served), gateway.FatalCloses[code])
			equal(t, "connections", r.discord.Gateway().Connections, 1)
		})
	}
}

func TestResetTokenEndsServe(t *testing.T) {
	r := serving(t)
	r.discord.CloseGateway(4004)
	wantError(t, receive(t, r.served), rest.ErrWrongToken)
	equal(t, "connections", r.discord.Gateway().Connections, 1)
}

func TestShutdownDoesNotWaitForOpen(t *testing.T) {
	r := newRig(t)
	r.settings.gateway.Login = time.Hour
	r.discord.Greet(discordtest.ReconnectFirst)
	r.connect().serve()
	r.discord.Wait("a connection", func() bool { return r.discord.Gateway().Connections > 0 })
	r.shutDown()
}

func TestBackoffFitsADayOfIdentifies(t *testing.T) {
	t.Parallel()
	pauses := rest.New(rest.Options{Timings: defaultTimings.rest}).NewBackoff()
	attempts := 0
	for elapsed := time.Duration(0); elapsed < 24*time.Hour; elapsed += pauses.NextBackOff() {
		attempts++
	}
	if attempts > 1000-gateway.SpareIdentifies {
		t.Errorf("%d attempts in a day", attempts)
	}
}
