package discord

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"gomokubot/internal/discordtest"
)

func TestResumeReplaysWhatWasMissed(t *testing.T) {
	for name, drop := range map[string]func(*discordtest.Server){
		"op 7": (*discordtest.Server).RequestReconnect,
		"cut":  (*discordtest.Server).CutGateway,
	} {
		t.Run(name, func(t *testing.T) {
			r := serving(t)
			drop(r.discord)
			r.run("/undo")
			r.waitLog("resumed=true")
			equal(t, "identifies", r.discord.Gateway().Identifies, 1)
		})
	}
}

func TestDeadLinkIsNoticedAndResumed(t *testing.T) {
	r := newRig(t)
	r.settings.silence = 400 * time.Millisecond
	r.discord.SetHeartbeat(300 * time.Millisecond)
	r.online()
	r.discord.SilenceGateway()
	r.waitLog("i/o timeout")
	r.waitLog("resumed=true")
}

func TestLostSessionIsReplaced(t *testing.T) {
	for name, drop := range map[string]func(*discordtest.Server){
		"op 9": (*discordtest.Server).InvalidateSession,
		"4000": func(d *discordtest.Server) { d.CloseGateway(4000) },
		"4009": func(d *discordtest.Server) { d.CloseGateway(4009) },
	} {
		t.Run(name, func(t *testing.T) {
			r := serving(t)
			drop(r.discord)
			r.discord.WaitConnected()
			r.answer()
			equal(t, "identifies", r.discord.Gateway().Identifies, 2)
		})
	}
}

func TestHangingOpenIsAbandoned(t *testing.T) {
	for name, greeting := range map[string]discordtest.Greeting{
		"silence": discordtest.Silence, "op 7 instead of Hello": discordtest.ReconnectFirst,
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.settings.login = 500 * time.Millisecond
			r.discord.Greet(greeting)
			r.online().waitLog("did not become ready")
		})
	}
}

func TestRejectedSessionCannotSpendTheIdentifies(t *testing.T) {
	r := newRig(t)
	r.discord.Greet(discordtest.NeverReady)
	r.online().waitLog(errSessionLost.Error())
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
	for code := range fatalCloses {
		t.Run(strconv.Itoa(code), func(t *testing.T) {
			r := newRig(t)
			r.given.Shards, r.settings.identifyGap = 1, time.Hour
			r.connect()
			// Past discovery, so that the gateway is the one to refuse.
			held := r.discord.Inject(discordtest.Fault{Route: discordtest.GetGatewayBot, Hold: true})
			r.serve()
			held.Wait()
			r.discord.CloseGateway(code)
			held.Release()
			wantError(t, receive(t, r.served), fatalCloses[code])
			equal(t, "connections", r.discord.Gateway().Connections, 1)
		})
	}
}

func TestResetTokenEndsServe(t *testing.T) {
	r := serving(t)
	r.discord.CloseGateway(4004)
	wantError(t, receive(t, r.served), errWrongToken)
}

func TestShutdownDoesNotWaitForOpen(t *testing.T) {
	r := newRig(t)
	r.settings.login = time.Hour
	r.discord.Greet(discordtest.ReconnectFirst)
	r.connect().serve()
	r.discord.Wait("a connection", func() bool { return r.discord.Gateway().Connections > 0 })
	r.shutDown()
}

func TestBackoffFitsADayOfIdentifies(t *testing.T) {
	t.Parallel()
	pauses := (&Platform{timings: defaultTimings}).newBackoff()
	attempts := 0
	for elapsed := time.Duration(0); elapsed < 24*time.Hour; elapsed += pauses.next() {
		attempts++
	}
	if attempts > 1000-spareIdentifies {
		t.Errorf("%d attempts in a day", attempts)
	}
}
