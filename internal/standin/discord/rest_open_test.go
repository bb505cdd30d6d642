package discord

import (
	"net/http"
	"strings"
	"testing"
)

func TestEachUserHasOneDM(t *testing.T) {
	c := newClient(t)
	open := func(id string) outcome {
		return c.send(http.MethodPost, "/users/@me/channels", `{"recipient_id":"`+id+`"}`)
	}
	first := open(c.alice.ID).ID
	c.equal("the user's own", c.alice.DM().ID, first)
	c.equal("again", open(c.alice.ID).ID, first)
	c.equal("shared with another user", c.NewUser("bob").DM().ID == first, false)
	c.want(open("1"), 50033, false)
	c.want(open(c.Bot.ID), 50007, false)
	c.want(open(""), 50035, true)
}

func TestThreadsAreMadeOnlyWhereAllowed(t *testing.T) {
	const valid = `{"name":"a game","type":11,"auto_archive_duration":60}`
	c := newClient(t)
	create := func(in *Channel, payload string) outcome {
		return c.send(http.MethodPost, "/channels/"+in.ID+"/threads", payload)
	}
	made := create(c.channel, valid)
	thread := c.channel.Threads()[0]
	c.equal("response", made, outcome{ID: thread.ID, status: http.StatusCreated})
	c.equal("name", thread.Name, "a game")

	c.want(create(thread, valid), 50024, false)
	c.want(create(c.NewVoiceChannel(), valid), 50024, false)
	c.want(create(c.alice.DM(), valid), 50003, false)
	for _, payload := range []string{
		`{"name":"private"}`,
		`{"name":"","type":11}`,
		`{"name":"` + strings.Repeat("a", 101) + `","type":11}`,
		`{"name":"a","type":11,"auto_archive_duration":5}`,
	} {
		c.want(create(c.channel, payload), 50035, true)
	}
	c.channel.SetPermissions(AllPermissions &^ CreateThreads)
	c.want(create(c.channel, valid), 50013, false)
	c.equal("threads", len(c.channel.Threads()), 1)
}

func TestChannelOptionTakesOnlyWhatTheClientOffers(t *testing.T) {
	c := newClient(t)
	with := func(option string) string {
		return `[{"name":"a","description":"d","options":[{"name":"in","description":"d",` + option + `}]}]`
	}
	c.want(c.register(with(`"type":3,"channel_types":[0]`)), 50035, true)
	c.want(c.register(with(`"type":7,"channel_types":[0]`)), 0, false)
	for in, want := range map[*Channel]bool{
		c.channel: true, c.channel.NewThread(): false, c.NewOtherGuildChannel(): false, c.alice.DM(): false,
	} {
		_, err := c.parseCommand(&Interaction{user: c.alice, channel: c.channel}, "/a in:<#"+in.ID+">")
		c.equal("offered", err == nil, want)
	}
}

func TestTextKeepsTimesChannelsAndLinks(t *testing.T) {
	t.Parallel()
	const content = "<t:1700000000:f> (<t:1700000000:R>) <#12> https://discord.com/channels/@me/1/2"
	if got := (Message{Content: content}).Text(); got != content {
		t.Errorf("got %q", got)
	}
}
