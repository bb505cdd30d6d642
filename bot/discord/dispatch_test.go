package discord

import (
	"fmt"
	"slices"
	"testing"

	"gomokubot/bot/internal/chat"
	discordtest "gomokubot/internal/standin/discord"
)

func TestCommandBecomesARequest(t *testing.T) {
	r := serving(t)
	bob := r.discord.NewUser("bob")
	i, got := r.run("/gomoku start opponent:" + bob.ID + " size:19 stones:5 rule:renju")
	equal(t, "request", got.request, chat.Request{
		ID: i.ID, Platform: Name, Server: r.discord.GuildID, Channel: r.channel.ID, User: r.alice.ID, Command: "start", Can: chat.Capabilities{SeatPeople: true, Attach: true, OpenThreads: true, PostUnasked: true, Whisper: true, Ping: true, PickPeople: true, PadSize: 5}, Language: "en-US", ServerLanguage: "en-US",
		Options:  map[string]string{"opponent": bob.ID, "size": "19", "stones": "5", "rule": "renju"},
		Accounts: map[string]chat.Account{},
		Names:    map[string]string{r.alice.ID: "alice", bob.ID: "bob"},
	})

	for u, want := range map[*discordtest.User]chat.Account{r.discord.Bot: chat.Self, r.discord.NewBot("other"): chat.OtherBot} {
		_, got := r.run("/gomoku start opponent:" + u.ID)
		equal(t, u.Name, got.request.Accounts[u.ID], want)
	}

	r.channel.SetPermissions(discordtest.AllPermissions &^ discordtest.AttachFiles)
	r.channel = r.channel.NewThread()
	_, got = r.run("/gomoku help")
	equal(t, "channel", got.request.Channel, r.channel.ID)
	equal(t, "may attach", got.request.Can.Attach, false)

	r.channel = r.discord.NewDM()
	i, got = r.run(`/move point:"h" 8`)
	equal(t, "request in a DM", got.request, chat.Request{
		ID: i.ID, Platform: Name, Channel: r.channel.ID, User: r.alice.ID, Language: "en-US", Command: "move", Can: chat.Capabilities{Attach: true, PostUnasked: true, Whisper: true, Ping: true, PadSize: 5},
		Options: map[string]string{"point": `"h" 8`}, Accounts: map[string]chat.Account{},
		Names: map[string]string{r.alice.ID: "alice"},
	})
}

func TestRequestSaysWhereItWasMade(t *testing.T) {
	r := serving(t)
	text := r.channel
	for in, want := range map[*discordtest.Channel]string{text: "", text.NewThread(): text.ID, r.alice.DM(): ""} {
		r.channel = in
		_, got := r.run("/undo")
		equal(t, "parent", got.request.Parent, want)
	}
	r.channel = r.discord.NewOtherGuildChannel()
	if _, got := r.run("/undo"); got.request.Server == "" || got.request.Server == r.discord.GuildID {
		t.Errorf("the second server is %q", got.request.Server)
	}
}

func TestAdminIsWhoManagesTheServer(t *testing.T) {
	r := serving(t)
	voice := r.discord.NewVoiceChannel()
	for _, admin := range []bool{false, true} {
		r.alice.SetAdmin(admin)
		_, got := r.run("/admin allow channel:" + voice.ID)
		equal(t, "admin", got.request.Admin, admin)
		equal(t, "options", got.request.Options, map[string]string{"channel": voice.ID})
	}
	r.channel = r.alice.DM()
	_, got := r.run("/undo")
	equal(t, "admin in a DM", got.request.Admin, false)

	r.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Status: 204, Times: discordtest.Always})
	r.discord.Dispatch("INTERACTION_CREATE", `{"id":"1","token":"t","type":2,"member":{"permissions":"8"},"data":{"name":"undo"}}`)
	equal(t, "administrator", receive(t, r.core.turns).request.Admin, true)
}

func TestAdminCommandsAreNotOfferedInDMs(t *testing.T) {
	t.Parallel()
	for _, c := range newCommands(testCommands) {
		equal(t, c.Name+" is in DMs", slices.Contains(c.Contexts, contextBotDM), c.Name != "admin")
	}
}

func TestControlBecomesARequest(t *testing.T) {
	r := serving(t)
	i, got := r.press()
	want := chat.Request{
		ID: i.ID, Platform: Name, Server: r.discord.GuildID, Channel: r.channel.ID, User: r.alice.ID,
		Control: "undo", Message: r.last().ID, Can: chat.Capabilities{SeatPeople: true, Attach: true, OpenThreads: true, PostUnasked: true, Whisper: true, Ping: true, PickPeople: true, PadSize: 5}, Language: "en-US", ServerLanguage: "en-US",
		Names: map[string]string{r.alice.ID: "alice"},
	}
	equal(t, "button", got.request, want)

	want.ID, want.Control, want.Choice = r.alice.Pick(r.last(), "H8").ID, "play", "h8"
	equal(t, "menu", receive(t, r.core.turns).request, want)
}

func TestAutocomplete(t *testing.T) {
	r := newRig(t)
	r.core.complete = func(request chat.Request, option string) []chat.Choice {
		switch typed := request.Options[option]; typed {
		case "":
			return nil
		case "panic":
			panic("in Complete")
		case "many":
			return slices.Repeat([]chat.Choice{{Label: "a", Value: "a"}}, 40)
		default:
			return []chat.Choice{{Label: request.Command + " " + option, Value: typed + "1"}}
		}
	}
	r.online()
	for line, want := range map[string][]discordtest.Choice{
		"/move point:h":                   {{Label: "move point", Value: "h1"}},
		"/gomoku start rule:renju size:1": {{Label: "start size", Value: "11"}},
		"/gomoku start size:":             nil,
		"/move point:panic":               nil,
		"/move point:many":                slices.Repeat([]discordtest.Choice{{Label: "a", Value: "a"}}, 25),
	} {
		equal(t, line, r.alice.Complete(r.channel, line), want)
	}
}

func TestRepeatedEventIsDropped(t *testing.T) {
	r := serving(t)
	i, first := r.run("/undo")
	first.end()
	i.Repeat()
	_, second := r.run("/gomoku help")
	second.end()
	r.shutDown()
	equal(t, "second request", second.request.Command, "help")
	equal(t, "further requests", len(r.core.turns), 0)
}

func TestPanicIsLoggedAndAnswered(t *testing.T) {
	for name, start := range map[string]func(*testing.T) *rig{"at once": serving, "deferred": deferring} {
		t.Run(name, func(t *testing.T) {
			r := start(t)
			_, doomed := r.run("/undo")
			doomed.finish <- "boom"
			r.waitLog("panic=boom")
			r.shutDown()
			r.wantShown("(" + "Something went wrong on my side. Please try again." + ")")
		})
	}
}

func TestStrangeEventsAreSurvived(t *testing.T) {
	r := serving(t)
	r.discord.Dispatch("INTERACTION_CREATE", `{"id":7}`)
	r.discord.Dispatch("INTERACTION_CREATE", `{"id":"1","token":"t","type":99}`)
	r.discord.Dispatch("SOMETHING_NEW", `{}`)
	r.waitLog("malformed")

	// discordgo cannot decode a component of this type.
	r.discord.Dispatch("INTERACTION_CREATE", fmt.Sprintf(`{"id":"2","token":"t","type":3,"channel":{"id":%q},"user":{"id":"3"},
		"message":{"id":"4","components":[{"type":17}]},"data":{"component_type":2,"custom_id":"undo"}}`, r.channel.ID))
	r.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Status: 204})
	equal(t, "request", receive(t, r.core.turns).request, chat.Request{
		ID: "2", Platform: Name, Channel: r.channel.ID, User: "3", Control: "undo", Message: "4", Can: chat.Capabilities{Attach: true, PostUnasked: true, Whisper: true, Ping: true, PadSize: 5},
	})
}
