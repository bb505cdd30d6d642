package discord

import (
	"testing"

	discordtest "gomokubot/internal/standin/discord"
)

// wantOnline waits for what the Core is told next.
func (r *rig) wantOnline(want ...bool) {
	r.t.Helper()
	for _, online := range want {
		equal(r.t, "online", receive(r.t, r.core.told), online)
	}
}

func TestCoreKnowsWhenItIsOnline(t *testing.T) {
	for name, drop := range map[string]func(*discordtest.Server){
		"op 7": (*discordtest.Server).RequestReconnect,
		"cut":  (*discordtest.Server).CutGateway,
		"4009": func(d *discordtest.Server) { d.CloseGateway(4009) },
	} {
		t.Run(name, func(t *testing.T) {
			r := serving(t)
			r.wantOnline(true)
			held := r.discord.Inject(discordtest.Fault{Route: discordtest.OpenSocket, Hold: true})
			drop(r.discord)
			held.Wait()
			r.wantOnline(false)
			equal(t, "changes during the outage", len(r.core.told), 0)
			held.Release()
			r.wantOnline(true)
		})
	}
}

func TestReplayedInteractionFindsTheCoreOnline(t *testing.T) {
	r := serving(t)
	held := r.discord.Inject(discordtest.Fault{Route: discordtest.OpenSocket, Hold: true})
	r.discord.CutGateway()
	r.wantOnline(true, false)
	r.alice.Run(r.channel, "/undo")
	held.Release()
	equal(t, "online at the request", receive(t, r.core.turns).online, true)
}

func TestCoreIsOfflineWhileRequestsDrain(t *testing.T) {
	r := serving(t)
	_, slow := r.run("/undo")
	r.stop()
	r.wantOnline(true, false)
	r.must(slow.Whisper(slow.ctx, words("in flight")))
	slow.end()
	r.shutDown()
	equal(t, "later changes", len(r.core.told), 0)
}

func TestConnectionThatIsNeverReadyIsNotOnline(t *testing.T) {
	r := newRig(t)
	r.discord.Greet(discordtest.NeverReady)
	r.online().shutDown()
	equal(t, "changes", len(r.core.told), 2)
}

func TestLateEventDoesNotLeaveTheCoreOnline(t *testing.T) {
	t.Parallel()
	var told []bool
	p := newPresence(1, 0, func(online bool) { told = append(told, online) })
	p.expect(0)
	p.lose(0)
	p.confirm(0)
	equal(t, "told", told, []bool{true, false})
}
