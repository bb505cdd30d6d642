package discord

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"gomokubot/bot/internal/chat"
	discordtest "gomokubot/internal/standin/discord"
)

func TestDirectOpensAChatOnceAndPostsOnce(t *testing.T) {
	r := newRig(t).connect()
	r.channel = r.alice.DM()
	r.discord.Inject(discordtest.Fault{Route: discordtest.ChannelPost, Cut: true, AfterEffect: true})
	for _, key := range []string{"a", "a", "b"} {
		r.must(r.Direct(t.Context(), r.alice.ID, key, board(key)))
	}
	r.wantShown("a", "b")
	r.wantRequests(discordtest.OpenDM, 1)

	r.channel.Delete()
	r.must(r.Direct(t.Context(), r.alice.ID, "c", words("anew")))
	r.channel = r.alice.DM()
	r.wantShown("anew")
}

func TestRefusedDirectIsForbidden(t *testing.T) {
	r := newRig(t).connect()
	direct := func(user string) error { return r.Direct(t.Context(), user, "", board("psst")) }
	r.alice.DM().SetPermissions(discordtest.AllPermissions &^ discordtest.SendMessages)
	for _, user := range []string{r.alice.ID, r.discord.NewBot("other").ID, "1"} {
		wantError(t, direct(user), chat.ErrForbidden)
	}
	bob := r.discord.NewUser("bob")
	for _, fault := range []discordtest.Fault{
		{Route: discordtest.OpenDM, Status: http.StatusNotFound, Code: 10013},
		{Route: discordtest.ChannelPost, Status: http.StatusForbidden, Code: 50278},
		{Route: discordtest.ChannelPost, Status: http.StatusBadRequest, Code: 50007},
	} {
		r.discord.Inject(fault)
		wantError(t, direct(bob.ID), chat.ErrForbidden)
	}
}

func TestOpeningChatsTooFastIsARateLimit(t *testing.T) {
	for _, status := range []int{http.StatusBadRequest, http.StatusForbidden} {
		t.Run(http.StatusText(status), func(t *testing.T) {
			r := newRig(t).connect()
			r.discord.Inject(discordtest.Fault{Route: discordtest.OpenDM, Status: status, Code: 40003})
			for range 2 {
				err := r.Direct(t.Context(), r.alice.ID, "", words("psst"))
				if limit, ok := errors.AsType[chat.RateLimitError](err); !ok || limit.Wait <= 0 {
					t.Errorf("got %v", err)
				}
			}
			r.wantRequests(discordtest.OpenDM, 1)
			r.post(words("channels still work"))
		})
	}
}

func TestOpenThread(t *testing.T) {
	r := newRig(t).connect()
	id, err := r.OpenThread(t.Context(), r.channel.ID, strings.Repeat("é", 101))
	r.must(err)
	thread := r.channel.Threads()[0]
	equal(t, "id", id, thread.ID)
	equal(t, "name", thread.Name, strings.Repeat("é", 99)+"…")
	equal(t, "minutes until it is archived", thread.ArchiveMinutes, 10080)

	r.channel.SetPermissions(discordtest.AllPermissions &^ discordtest.CreateThreads)
	for in, want := range map[*discordtest.Channel]error{
		r.channel: chat.ErrForbidden, r.alice.DM(): chat.ErrForbidden,
		thread: chat.ErrRejected, r.discord.NewVoiceChannel(): chat.ErrRejected,
	} {
		_, err := r.OpenThread(t.Context(), in.ID, "game")
		wantError(t, err, want)
	}
}

func TestThreadsAreOfferedOnlyWhereOneCanBeOpened(t *testing.T) {
	r := serving(t)
	without := func(missing discordtest.Permissions) *discordtest.Channel {
		c := r.discord.NewTextChannel()
		c.SetPermissions(discordtest.AllPermissions &^ missing)
		return c
	}
	for name, test := range map[string]struct {
		in   *discordtest.Channel
		want bool
	}{
		"text":            {r.channel, true},
		"announcements":   {r.discord.NewAnnouncementChannel(), true},
		"voice":           {r.discord.NewVoiceChannel(), false},
		"stage":           {r.discord.NewStageChannel(), false},
		"thread":          {r.discord.NewTextChannel().NewThread(), false},
		"DM":              {r.alice.DM(), false},
		"may not create":  {without(discordtest.CreateThreads), false},
		"may not post":    {without(discordtest.SendInThreads), false},
		"may not see any": {without(discordtest.ViewChannel), false},
	} {
		r.channel = test.in
		_, got := r.run("/undo")
		equal(t, name, got.request.Can.OpenThreads, test.want)
		if test.want {
			_, err := r.OpenThread(t.Context(), test.in.ID, "game")
			wantError(t, err, nil)
		}
	}
}

func TestAStageCanBeNamedAsAChannel(t *testing.T) {
	r := serving(t)
	stage := r.discord.NewStageChannel()
	_, got := r.run("/admin allow channel:" + stage.ID)
	equal(t, "channel", got.request.Options["channel"], stage.ID)
}

func TestThreadIsNeverDoubled(t *testing.T) {
	for name, fault := range map[string]discordtest.Fault{"502": {Status: http.StatusBadGateway}, "cut": {Cut: true}} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t).connect()
			fault.Route, fault.AfterEffect = discordtest.CreateThread, true
			r.discord.Inject(fault)
			_, err := r.OpenThread(t.Context(), r.channel.ID, "game")
			equal(t, "failed", err != nil, true)
			equal(t, "threads", len(r.channel.Threads()), 1)
		})
	}
}

func TestPostingUnaskedNeedsThePermissionOfThePlace(t *testing.T) {
	r := serving(t)
	for missing, want := range map[discordtest.Permissions][2]bool{
		0: {true, true}, discordtest.SendMessages: {false, true}, discordtest.SendInThreads: {true, false}, discordtest.ViewChannel: {false, false},
	} {
		parent := r.discord.NewTextChannel()
		for i, in := range []*discordtest.Channel{parent, parent.NewThread()} {
			in.SetPermissions(discordtest.AllPermissions &^ missing)
			r.channel = in
			_, got := r.run("/undo")
			equal(t, "stated", got.request.Can.PostUnasked, want[i])
			_, err := r.Post(t.Context(), in.ID, "", words("unasked"))
			equal(t, "posted", err == nil, want[i])
		}
	}
}
