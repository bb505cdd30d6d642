package discord

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"gomokubot/bot/discord/internal/rest"
	"gomokubot/bot/internal/chat"
	discordtest "gomokubot/internal/standin/discord"
)

func TestMessageIsSentWhole(t *testing.T) {
	r := newRig(t).connect()
	bob := r.discord.NewUser("bob")
	m := board("first")
	m.Text = chat.Text{{Format: chat.Mention, Value: r.alice.ID}, {Format: chat.Mention, Value: bob.ID}, {Value: "@everyone"}}
	m.Buttons = append(m.Buttons, chat.Button{Label: "Yes", Data: "y", Style: chat.Suggested}, chat.Button{Label: "No", Data: "n", Style: chat.Destructive})
	r.post(m)
	equal(t, "pinged without Ping", r.last().Pinged, nil)

	m.Ping = bob.ID
	r.post(m)
	got := r.last()
	equal(t, "pinged", got.Pinged, []string{bob.ID})
	equal(t, "files", got.Files, []discordtest.File{{ID: got.Image().ID, Name: "board.png", Alt: "Alt of first", ContentType: "image/png", Data: m.File.Data}})
	equal(t, "menus", got.Menus, []discordtest.Menu{{Placeholder: "Play", CustomID: "play", Choices: []discordtest.Choice{{Label: "H8", Value: "h8"}}}})
	equal(t, "buttons", got.Buttons, []discordtest.Button{
		{Label: "Undo", CustomID: "undo", Style: 2}, {Label: "Yes", CustomID: "y", Style: 1}, {Label: "No", CustomID: "n", Style: 4},
	})
}

func TestEditReplacesEverything(t *testing.T) {
	r := newRig(t).connect()
	id := r.post(board("first"))
	r.must(r.Edit(t.Context(), r.channel.ID, id, board("second")))
	equal(t, "files", len(r.last().Files), 1)
	equal(t, "alt text", r.last().Image().Alt, "Alt of second")

	r.must(r.Edit(t.Context(), r.channel.ID, id, words("third")))
	equal(t, "message", r.last().String(), "third")
}

func TestWhatIsGoneCanBeDeletedButNotEdited(t *testing.T) {
	r := newRig(t).connect()
	id := r.post(words("brief"))
	for range 2 {
		r.must(r.Delete(t.Context(), r.channel.ID, id))
	}
	r.wantShown()
	wantError(t, r.Edit(t.Context(), r.channel.ID, id, words("back")), chat.ErrGone)
	r.channel.Delete()
	r.must(r.Delete(t.Context(), r.channel.ID, id))
}

func TestPostIsNeverDoubled(t *testing.T) {
	r := newRig(t).connect()
	r.discord.Inject(discordtest.Fault{Route: discordtest.ChannelPost, Status: http.StatusBadGateway, AfterEffect: true, Times: 2})
	r.post(board("no key"))
	for range 2 {
		id, err := r.Post(t.Context(), r.channel.ID, "key", board("key"))
		r.must(err)
		equal(t, "id", id, r.last().ID)
	}
	r.wantShown("no key", "key")
}

// answer posts a message through an interaction.
func (r *rig) answer() string {
	r.t.Helper()
	_, reply := r.run("/undo")
	id, err := reply.Post(reply.ctx, board("answer"))
	r.must(err)
	return id
}

func TestWebhookServesWithoutChannelAccess(t *testing.T) {
	r := serving(t)
	i, reply := r.press()
	r.must(reply.Update(reply.ctx, board("clicked")))
	followUp, err := reply.Post(reply.ctx, board("follow-up"))
	r.must(err)
	ids := []string{i.Wait().ID, followUp, r.answer()}
	r.channel.SetPermissions(0)
	for _, id := range ids {
		r.must(r.Edit(t.Context(), r.channel.ID, id, words("edited")))
	}
	r.wantShown("edited", "edited", "edited")
	for _, id := range ids {
		r.must(r.Delete(t.Context(), r.channel.ID, id))
	}
	r.wantShown()
}

func TestDeadTokenFallsBackToTheChannel(t *testing.T) {
	r := serving(t)
	id := r.answer()
	r.discord.Advance(16 * time.Minute)
	for range 2 {
		r.must(r.Edit(t.Context(), r.channel.ID, id, words("later")))
	}
	r.wantShown("later")
	r.wantRequests(discordtest.WebhookEdit, 1)
}

func TestOldTokenIsNotTried(t *testing.T) {
	r := newRig(t)
	r.settings.tokenLife = 0
	id := r.online().answer()
	r.must(r.Delete(t.Context(), r.channel.ID, id))
	r.wantShown()
	r.wantRequests(discordtest.WebhookDelete, 0)
}

func TestEditsDoNotWaitForEachOther(t *testing.T) {
	r := serving(t)
	first, second := r.answer(), r.answer()
	held := r.discord.Inject(discordtest.Fault{Route: discordtest.WebhookEdit, Hold: true})
	done := make(chan error)
	go func() { done <- r.Edit(t.Context(), r.channel.ID, first, words("slow")) }()
	held.Wait()
	r.must(r.Edit(t.Context(), r.channel.ID, second, words("fast")))
	r.wantShown("answer", "fast")
	held.Release()
	r.must(receive(t, done))
}

func TestThreads(t *testing.T) {
	r := newRig(t).connect()
	r.channel = r.channel.NewThread()
	id := r.post(words("first"))
	r.channel.Archive()
	wantError(t, r.Edit(t.Context(), r.channel.ID, id, words("edit")), chat.ErrGone)
	r.post(words("reopened"))
	r.channel.Lock()
	_, err := r.Post(t.Context(), r.channel.ID, "", words("locked"))
	wantError(t, err, chat.ErrForbidden)
}

func TestRefusalsAreMappedAndNotRetried(t *testing.T) {
	r := newRig(t).connect()
	for n, test := range []struct {
		status, code int
		message      chat.Message
		want         error
	}{
		{404, 10008, words("x"), chat.ErrGone},
		{400, 50083, words("x"), chat.ErrGone},
		{429, 30046, words("x"), chat.ErrGone},
		{404, 10003, words("x"), chat.ErrForbidden},
		{404, 10004, words("x"), chat.ErrForbidden},
		{403, 50001, board("x"), chat.ErrForbidden},
		{403, 50013, words("x"), chat.ErrForbidden},
		{403, 160005, words("x"), chat.ErrForbidden},
		{403, 50007, words("x"), chat.ErrForbidden},
		{403, 50278, words("x"), chat.ErrForbidden},
		{403, 50013, board("x"), chat.ErrNoFiles},
		{413, 40005, board("x"), chat.ErrNoFiles},
		{400, 50045, board("x"), chat.ErrNoFiles},
		{403, 400001, board("x"), chat.ErrNoFiles},
		{400, 400001, board("x"), chat.ErrNoFiles},
		{400, 20009, board("x"), chat.ErrNoFiles},
		{400, 50046, board("x"), chat.ErrNoFiles},
		{403, 50013, padded("x"), chat.ErrNoFiles},
		{400, 400001, padded("x"), chat.ErrNoFiles},
		{400, 200000, padded("x"), chat.ErrRejected},
		{400, 50083, padded("x"), chat.ErrGone},
		{400, 50006, words("x"), chat.ErrRejected},
		{400, 200000, words("x"), chat.ErrRejected},
	} {
		r.discord.Inject(discordtest.Fault{Route: discordtest.ChannelEdit, Status: test.status, Code: test.code})
		wantError(t, r.Edit(t.Context(), r.channel.ID, "1", test.message), test.want)
		r.wantRequests(discordtest.ChannelEdit, n+1)
	}
}

// The Core gives a board up after one of chat's errors, and tells the players to see an admin.
func TestDiscordsOwnTroublesAreNotFinal(t *testing.T) {
	r := newRig(t).connect()
	for _, code := range []int{40004, 40006, 40043, 40333} {
		for _, status := range []int{http.StatusBadRequest, http.StatusForbidden} {
			r.discord.Inject(discordtest.Fault{Route: discordtest.ChannelPost, Status: status, Code: code})
			_, err := r.Post(t.Context(), r.channel.ID, "", words("x"))
			if err == nil || errors.Is(err, chat.ErrForbidden) || errors.Is(err, chat.ErrRejected) {
				t.Errorf("got %v, want a passing error", err)
			}
		}
	}
}

func TestRefusedTokenIsNotTriedForEachGame(t *testing.T) {
	r := newRig(t).connect()
	r.discord.CloseGateway(4004)
	for range 5 {
		if _, err := r.Post(t.Context(), r.discord.NewTextChannel().ID, "", words("x")); err == nil {
			t.Error("Post succeeded")
		}
	}
	r.wantRequests(discordtest.ChannelPost, 1)
}

func TestRetriesAreBounded(t *testing.T) {
	for _, status := range []int{http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusTooManyRequests} {
		t.Run(strconv.Itoa(status), func(t *testing.T) {
			r := newRig(t).connect()
			r.discord.Inject(discordtest.Fault{Route: discordtest.ChannelPost, Times: discordtest.Always, Status: status, RetryAfter: time.Millisecond})
			if _, err := r.Post(t.Context(), r.channel.ID, "", words("x")); err == nil {
				t.Error("Post succeeded")
			}
			r.wantRequests(discordtest.ChannelPost, rest.MaxAttempts)
		})
	}
}

func TestLongRateLimitComesBack(t *testing.T) {
	exhausted := http.Header{"X-Ratelimit-Remaining": {"0"}, "X-Ratelimit-Reset-After": {"600.5"}}
	for name, test := range map[string]struct {
		fault  discordtest.Fault
		global bool
	}{
		"route":     {discordtest.Fault{Status: 429, RetryAfter: 10 * time.Minute}, false},
		"announced": {discordtest.Fault{Header: exhausted}, false},
		"global":    {discordtest.Fault{Status: 429, RetryAfter: 10 * time.Minute, Global: true}, true},
	} {
		t.Run(name, func(t *testing.T) {
			r := serving(t)
			limited := func(c *discordtest.Channel) bool {
				_, err := r.Post(t.Context(), c.ID, "", words("x"))
				limit, ok := errors.AsType[chat.RateLimitError](err)
				return ok && limit.Wait > 9*time.Minute
			}
			test.fault.Route = discordtest.ChannelPost
			r.discord.Inject(test.fault)
			equal(t, "first limited", limited(r.channel), test.fault.Status != 0)
			equal(t, "second limited", limited(r.channel), true)
			r.wantRequests(discordtest.ChannelPost, 1)
			equal(t, "another channel limited", limited(r.discord.NewTextChannel()), test.global)
			r.answer()
		})
	}
}

func TestShortRateLimitIsWaitedFor(t *testing.T) {
	r := newRig(t).connect()
	const wait = 50 * time.Millisecond
	r.discord.Inject(discordtest.Fault{Route: discordtest.ChannelPost, Status: 429, RetryAfter: wait})
	start := time.Now()
	r.post(words("patient"))
	if took := time.Since(start); took < wait {
		t.Errorf("retried after %v", took)
	}
}

func TestWaitsEndWithTheContext(t *testing.T) {
	for name, fault := range map[string]discordtest.Fault{
		"429": {Status: 429, RetryAfter: time.Minute}, "500": {Status: 500}, "no response": {Hold: true},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.settings.rest.ShortWait, r.settings.rest.RetryPause, r.settings.rest.Attempt = time.Hour, time.Hour, time.Hour
			r.connect()
			fault.Route = discordtest.ChannelDelete
			struck := r.discord.Inject(fault)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			done := make(chan error)
			go func() { done <- r.Delete(ctx, r.channel.ID, "1") }()
			struck.Wait()
			cancel()
			wantError(t, receive(t, done), context.Canceled)
		})
	}
}

func TestCallsStayUnderTheGlobalLimit(t *testing.T) {
	r := newRig(t).connect()
	start := time.Now()
	var posts errgroup.Group
	for range 51 {
		posts.Go(func() error {
			_, err := r.Post(t.Context(), r.channel.ID, "", words("x"))
			return err
		})
	}
	r.must(posts.Wait())
	if took := time.Since(start); took < time.Second {
		t.Errorf("51 requests took %v", took)
	}
}
