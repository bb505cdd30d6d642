package discord

import (
	"encoding/json"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	discordtest "gomokubot/internal/standin/discord"
)

const open, mute = discordtest.AllPermissions, discordtest.AllPermissions &^ discordtest.SendMessages

// greetings has the Core note each greeting, and answer it with an error.
func (r *rig) greetings(err error) chan chat.Request {
	greeted := make(chan chat.Request, 16)
	r.core.greet = func(request chat.Request) error {
		greeted <- request
		return err
	}
	return greeted
}

// wantNoMore stops the rig once it has had all that the gateway has sent.
func (r *rig) wantNoMore(greeted chan chat.Request) {
	r.t.Helper()
	_, reply := r.run("/undo")
	reply.end()
	r.shutDown()
	equal(r.t, "further greetings", len(greeted), 0)
}

func TestNewServerIsGreetedWhereTheBotMayPost(t *testing.T) {
	r := newRig(t)
	greeted := r.greetings(nil)
	r.online().discord.SetGuildLocale("ja")
	for _, test := range []struct{ system, want int }{{0, 2}, {3, 3}, {1, 2}} {
		channels := r.discord.AddBot(discordtest.Invite{Channels: []discordtest.Permissions{mute, open, open}, System: test.system})
		got := receive(t, greeted)
		equal(t, "greeting", []string{got.Platform, got.Channel, got.ServerLanguage, got.User}, []string{Name, channels[test.want-1].ID, "ja", ""})
	}
	r.discord.AddBot(discordtest.Invite{Channels: []discordtest.Permissions{mute, open &^ discordtest.ViewChannel}})
	r.wantNoMore(greeted)
}

func TestGreetingTriesAFewChannels(t *testing.T) {
	r := newRig(t)
	greeted := r.greetings(chat.ErrForbidden)
	channels := r.online().discord.AddBot(discordtest.Invite{Channels: []discordtest.Permissions{open, open, open, open}})
	for _, c := range channels[:3] {
		equal(t, "channel", receive(t, greeted).Channel, c.ID)
	}
	r.wantNoMore(greeted)
}

func TestServersFromBeforeTheFirstStartAreNotGreeted(t *testing.T) {
	r := newRig(t)
	greeted := r.greetings(nil)
	old := r.discord.AddBot(discordtest.Invite{Channels: []discordtest.Permissions{open}, Ago: time.Minute})[0]
	r.online()
	old.Outage()
	r.wantNoMore(greeted)

	addedMeanwhile := r.discord.AddBot(discordtest.Invite{Channels: []discordtest.Permissions{open}})[0]
	restarted := rigOn(t, r.discord)
	restarted.core.notes, greeted = r.core.notes, restarted.greetings(nil)
	restarted.online()
	equal(t, "channel", receive(t, greeted).Channel, addedMeanwhile.ID)
	restarted.discord.AddBot(discordtest.Invite{Channels: []discordtest.Permissions{open}, Ago: 25 * time.Hour})
	restarted.wantNoMore(greeted)
}

func TestPermissionsFollowDiscordsOrder(t *testing.T) {
	const (
		denyAll, allowAll = `{"id":"server","allow":"0","deny":"2048"}`, `{"id":"server","allow":"2048","deny":"0"}`
		denyA, allowB     = `{"id":"a","allow":"0","deny":"2048"}`, `{"id":"b","allow":"2048","deny":"0"}`
		denyBot, allowBot = `{"id":"bot","allow":"0","deny":"2048"}`, `{"id":"bot","allow":"2048","deny":"0"}`
		allowOthers       = `{"id":"c","allow":"2048","deny":"0"}`
	)
	for _, test := range []struct {
		roleA, overwrites string
		want              bool
	}{
		{"0", "", false},
		{"2048", "", true},
		{"0", allowAll, true},
		{"2048", denyAll + "," + allowOthers, false},
		{"0", allowB + "," + denyA + "," + denyAll, true},
		{"0", denyA + "," + allowAll, false},
		{"0", denyBot + "," + allowB, false},
		{"0", allowBot + "," + denyA, true},
		{"8", denyBot, true},
	} {
		var s server
		if err := json.Unmarshal([]byte(`{"id":"server","members":[{"user":{"id":"bot"},"roles":["a","b"]},{"user":{"id":"ann"},"roles":["c"]}],
			"roles":[{"id":"server","permissions":"1024"},{"id":"a","permissions":"`+test.roleA+`"},{"id":"c","permissions":"8"}],
			"channels":[{"id":"1","type":0,"permission_overwrites":[`+test.overwrites+`]}]}`), &s); err != nil {
			t.Fatal(err)
		}
		equal(t, test.roleA+" with "+test.overwrites, len(s.openChannels("bot")) == 1, test.want)
	}
}
