package discord

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"gomokubot/bot/discord/internal/rest"
	"gomokubot/bot/internal/chat"
	discordtest "gomokubot/internal/standin/discord"
)

func TestConnectTakesATokenAsPasted(t *testing.T) {
	r := newRig(t)
	for _, form := range []string{"T", " T\r\n", `"T"`, "'Bot T'", `Bot "T"`, "bot  T "} {
		options := r.options()
		options.Token = strings.Replace(form, "T", r.discord.Token, 1)
		options.APIURL += "/"
		if _, err := Connect(t.Context(), options); err != nil {
			t.Errorf("%q: %v", form, err)
		}
	}
}

func TestConnectSaysWhereToGetAToken(t *testing.T) {
	r := newRig(t)
	for token, want := range map[string]error{
		"": errNoToken, ` "" `: errNoToken, "Bot ": errNoToken, "wrong": rest.ErrWrongToken, "two\nlines": rest.ErrWrongToken,
	} {
		options := r.options()
		options.Token = token
		_, err := Connect(t.Context(), options)
		wantError(t, err, want)
	}
	equal(t, "log", r.logs.String(), "")
	r.wantRequests(discordtest.GetApplication, 1)
}

func TestConnectRefusesAWrongURL(t *testing.T) {
	r := newRig(t)
	r.discord.Inject(discordtest.Fault{Route: discordtest.GetApplication, Status: http.StatusNotFound, HTML: true})
	r.discord.Inject(discordtest.Fault{Route: discordtest.GetApplication, Status: http.StatusOK})
	for _, url := range []string{"127.0.0.1:1", r.discord.URL, r.discord.URL} {
		options := r.options()
		options.APIURL = url
		if _, err := Connect(t.Context(), options); err == nil || !strings.Contains(err.Error(), "API URL") {
			t.Errorf("%s: got %v", url, err)
		}
	}
}

func TestStartOutlastsAnOutage(t *testing.T) {
	r := newRig(t)
	for _, route := range []discordtest.Route{discordtest.GetApplication, discordtest.PutCommands, discordtest.GetGatewayBot} {
		r.discord.Inject(discordtest.Fault{Route: route, Times: 4, Status: http.StatusBadGateway, HTML: true})
		r.discord.Inject(discordtest.Fault{Route: route, Times: 4, Cut: true})
	}
	r.online().waitLog("Discord is unreachable")
}

func TestConnectStopsWithItsContext(t *testing.T) {
	r := newRig(t)
	r.discord.Inject(discordtest.Fault{Route: discordtest.GetApplication, Times: discordtest.Always, Cut: true})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	failed := make(chan error)
	go func() {
		_, err := connect(ctx, r.options(), r.settings)
		failed <- err
	}()
	r.waitLog("Discord is unreachable")
	cancel()
	wantError(t, receive(t, failed), context.Canceled)
}

func TestServeRegistersAndInvites(t *testing.T) {
	r := serving(t)
	equal(t, "commands", r.discord.Commands(), []string{"/gomoku start", "/gomoku help", "/move", "/undo", "/admin allow"})
	equal(t, "admins' commands", r.discord.AdminCommands(), []string{"/admin allow"})
	equal(t, "intents", r.discord.Gateway().Intents, 1)
	r.waitLog("https://discord.com/oauth2/authorize?client_id=" + r.discord.AppID + "&scope=bot+applications.commands&permissions=309237763072")
}

func TestCommandsAreLinkedBeforeServe(t *testing.T) {
	r := newRig(t)
	help := chat.Message{Text: chat.Text{{Format: chat.CommandName, Value: "help"}}}
	r.connect().post(help)
	equal(t, "at the first start", r.last().Content, "/help")
	r.online().shutDown()
	r.connect().post(help)
	if got := r.last().Content; !strings.HasPrefix(got, "</gomoku help:1") {
		t.Errorf("after a restart: got %q", got)
	}
}

func TestShutdownFinishesWhatIsInFlight(t *testing.T) {
	r := serving(t)
	_, slow := r.run("/undo")
	r.stop()
	r.discord.Wait("the gateway to close", func() bool { return !r.discord.Gateway().Connected })
	r.alice.Run(r.channel, "/undo")

	_, err := slow.Post(slow.ctx, words("in flight"))
	r.must(err)
	equal(t, "results of Serve", len(r.served), 0)
	slow.end()
	r.shutDown()
	equal(t, "late requests", len(r.core.turns), 0)

	r.post(words("afterwards"))
	r.wantShown("in flight", "afterwards")
}

func TestShutdownGivesUpOnAStuckCore(t *testing.T) {
	r := newRig(t)
	r.settings.request, r.settings.tidy = 1, 1
	_, stuck := r.online().run("/undo")
	r.shutDown()
	receive(t, stuck.ctx.Done())
}
