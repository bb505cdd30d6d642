package discord

import (
	"fmt"
	"strings"
	"testing"

	"gomokubot/bot/discord/internal/rest"
	"gomokubot/bot/internal/chat"
	discordtest "gomokubot/internal/standin/discord"
)

type commandList []chat.Command

func (l commandList) Commands(_, _ string) []chat.Command { return l }

func (r *rig) check(commands []chat.Command) Report {
	r.t.Helper()
	report, err := Check(r.t.Context(), r.options(), commandList(commands))
	r.must(err)
	return report
}

func wantFinding(t *testing.T, got error, words string) {
	t.Helper()
	if !strings.Contains(fmt.Sprint(got), words) {
		t.Errorf("got %v, want %q", got, words)
	}
}

func TestCheckComparesTheCommands(t *testing.T) {
	r := newRig(t)
	if first := r.check(testCommands); !first.Unregistered || first.Commands != nil {
		t.Errorf("before the first start, got %+v", first)
	}
	r.wantRequests(discordtest.PutCommands, 0)
	r.online()
	equal(t, "report", r.check(testCommands), Report{Invite: r.invite()})
	wantFinding(t, r.check(testCommands[1:4]).Commands, "in /admin, /gomoku:")
}

func TestCheckComparesTheWayOfDelivery(t *testing.T) {
	r := newRig(t)
	address := r.listening()
	r.waitLog("will get no commands")
	wantFinding(t, r.check(nil).Delivery, "enter its public address")
	r.discord.DeliverTo(address)
	r.must(r.check(nil).Delivery)
	r.given.Listen = ""
	wantFinding(t, r.check(nil).Delivery, "set discord.listen")
}

func TestCheckDoesNotRetry(t *testing.T) {
	r := newRig(t)
	options := r.options()
	options.Token = "wrong"
	_, err := Check(t.Context(), options, commandList{})
	wantError(t, err, rest.ErrWrongToken)
	r.discord.Inject(discordtest.Fault{Route: discordtest.GetApplication, Times: discordtest.Always, Status: 502})
	_, err = Check(t.Context(), r.options(), commandList{})
	wantFinding(t, err, "HTTP 502")
}
