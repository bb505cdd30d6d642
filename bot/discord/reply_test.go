package discord

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	discordtest "gomokubot/internal/standin/discord"
)

func TestFirstResponseIsTheAnswer(t *testing.T) {
	r := serving(t)
	i, reply := r.run("/undo")
	r.must(reply.Whisper(reply.ctx, words("no")))
	equal(t, "response to Whisper", i.Response(), discordtest.NewMessage)

	i, reply = r.run("/undo")
	id, err := reply.Post(reply.ctx, pinging(r.alice))
	r.must(err)
	equal(t, "id", id, i.Wait().ID)
	equal(t, "pinged", i.Wait().Pinged, []string{r.alice.ID})

	i, reply = r.press()
	r.must(reply.Update(reply.ctx, board("new")))
	equal(t, "response to Update", i.Response(), discordtest.UpdatedMessage)
	equal(t, "files", len(r.last().Files), 1)
	equal(t, "image", string(r.last().Image().Data), "PNG of new")

	r.wantShown("(no)", r.alice.Mention(), "new")
	r.wantRequests(discordtest.Callback, 3)
	r.wantRequests(discordtest.WebhookGet, 0)
}

// Every order of calls, with or without a deferral, must show the same thing.
func TestCallsInAnyOrder(t *testing.T) {
	for name, start := range map[string]func(*testing.T) *rig{"at once": serving, "deferred": deferring} {
		t.Run(name, func(t *testing.T) {
			r := start(t)
			for _, calls := range []string{"w", "p", "wp", "pw", "pp", "ww", "u", "uu", "uwp", "upw", "wup", "wpu", "puw", "pwu"} {
				r.channel = r.discord.NewTextChannel()
				var (
					i     *discordtest.Interaction
					reply turn
					want  []string
				)
				if strings.Contains(calls, "u") {
					i, reply = r.press()
					want = []string{fmt.Sprint("new", false, []string(nil))}
				} else {
					i, reply = r.run("/undo")
				}
				if name == "deferred" {
					i.WaitResponse()
				}
				for _, call := range calls {
					want = append(want, r.perform(reply, call)...)
				}
				reply.end()
				r.discord.Wait("the placeholder to go", func() bool {
					return len(r.channel.Whispers(r.alice)) == strings.Count(calls, "w")
				})
				var got []string
				for _, m := range slices.Concat(r.channel.Messages(), r.channel.Whispers(r.alice)) {
					got = append(got, fmt.Sprint(m.Text(), m.Ephemeral, m.Pinged))
				}
				equal(t, calls, slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))
			}
		})
	}
}

// perform makes the call with an initial, and describes the message that it should add.
func (r *rig) perform(reply turn, call rune) []string {
	r.t.Helper()
	switch call {
	case 'w':
		r.must(reply.Whisper(reply.ctx, words("psst")))
		return []string{fmt.Sprint("psst", true, []string(nil))}
	case 'p':
		id, err := reply.Post(reply.ctx, pinging(r.alice))
		r.must(err)
		equal(r.t, "id", id, r.last().ID)
		return []string{fmt.Sprint(r.alice.Mention(), false, []string{r.alice.ID})}
	}
	r.must(reply.Update(reply.ctx, board("new")))
	return nil
}

func TestUpdateReachesAWhisperAfterAPost(t *testing.T) {
	r := serving(t)
	i, reply := r.run("/undo")
	r.must(reply.Whisper(reply.ctx, board("sure?")))
	wantError(t, reply.Update(reply.ctx, words("a command has no control")), chat.ErrGone)

	r.alice.Press(i.Wait(), "Undo")
	reply = receive(t, r.core.turns)
	_, err := reply.Post(reply.ctx, words("undone"))
	r.must(err)
	r.must(reply.Update(reply.ctx, words("done")))
	r.wantShown("(done)", "undone")
}

func TestDeferralKeepsTheInteractionAlive(t *testing.T) {
	r := deferring(t)
	i, reply := r.run("/undo")
	equal(t, "response to a command", i.WaitResponse(), discordtest.DeferredMessage)
	click, _ := r.press()
	equal(t, "response to a click", click.WaitResponse(), discordtest.DeferredUpdate)

	r.discord.Advance(time.Minute)
	_, err := reply.Post(reply.ctx, words("late"))
	r.must(err)
	equal(t, "first answer", i.Wait().Text(), "late")
}

func TestNoPlaceholderIsLeft(t *testing.T) {
	for name, test := range map[string]struct {
		fault discordtest.Fault
		posts bool
	}{
		"the Core says nothing":  {},
		"the follow-up fails":    {discordtest.Fault{Route: discordtest.FollowUp, Status: 500}, true},
		"the filling fails":      {discordtest.Fault{Route: discordtest.WebhookEdit, Status: 500, Times: discordtest.Always}, true},
		"the deferral is unsure": {fault: discordtest.Fault{Route: discordtest.Callback, Status: 500, AfterEffect: true}},
	} {
		t.Run(name, func(t *testing.T) {
			r := deferring(t)
			r.discord.Inject(test.fault)
			i, reply := r.run("/undo")
			i.WaitResponse()
			if test.posts {
				if _, err := reply.Post(reply.ctx, words("lost")); err == nil {
					t.Error("Post succeeded")
				}
			}
			reply.end()
			r.shutDown()
			r.wantShown()
		})
	}
}

func TestSilentClickIsAcknowledged(t *testing.T) {
	r := serving(t)
	i, reply := r.press()
	reply.end()
	equal(t, "response", i.WaitResponse(), discordtest.DeferredUpdate)
}

func TestPostSurvivesALostResponse(t *testing.T) {
	for name, fault := range map[string]discordtest.Fault{
		"502 before effect": {Status: http.StatusBadGateway, HTML: true, Times: 2},
		"500 after effect":  {Status: http.StatusInternalServerError, AfterEffect: true},
		"500 every time":    {Status: http.StatusInternalServerError, AfterEffect: true, Times: discordtest.Always},
		"cut after effect":  {Cut: true, AfterEffect: true},
		"no body":           {Status: http.StatusNoContent, AfterEffect: true},
		"429":               {Status: http.StatusTooManyRequests, RetryAfter: time.Millisecond},
	} {
		t.Run(name, func(t *testing.T) {
			r := serving(t)
			fault.Route = discordtest.Callback
			r.discord.Inject(fault)
			_, reply := r.run("/undo")
			id, err := reply.Post(reply.ctx, board("once"))
			r.must(err)
			r.must(reply.Whisper(reply.ctx, words("and on")))
			r.wantShown("once", "(and on)")
			equal(t, "id", id, r.last().ID)
			equal(t, "image", string(r.last().Image().Data), "PNG of once")
		})
	}
}

func TestFollowUpIsNotRepeated(t *testing.T) {
	r := serving(t)
	r.discord.Inject(discordtest.Fault{Route: discordtest.FollowUp, Status: http.StatusBadGateway, AfterEffect: true})
	_, reply := r.run("/undo")
	r.must(reply.Whisper(reply.ctx, words("first")))
	if _, err := reply.Post(reply.ctx, words("second")); err == nil || errors.Is(err, chat.ErrGone) {
		t.Errorf("got %v, want a passing error", err)
	}
	r.wantShown("(first)", "second")
}

func TestRefusedImageLeavesTheInteractionOpen(t *testing.T) {
	r := serving(t)
	r.channel.SetPermissions(0)
	_, reply := r.run("/undo")
	_, err := reply.Post(reply.ctx, board("picture"))
	wantError(t, err, chat.ErrNoFiles)
	_, err = reply.Post(reply.ctx, words("text"))
	r.must(err)
	r.wantShown("text")
}

func TestLimitedUploadsAreTriedAgainLater(t *testing.T) {
	for pause, want := range map[time.Duration]error{time.Hour: chat.ErrNoFiles, 0: nil} {
		t.Run(pause.String(), func(t *testing.T) {
			r := newRig(t)
			r.settings.uploadPause = pause
			r.online().channel.LimitUploads(true)
			_, reply := r.run("/undo")
			_, err := reply.Post(reply.ctx, board("picture"))
			wantError(t, err, chat.ErrNoFiles)
			_, err = reply.Post(reply.ctx, words("text"))
			r.must(err)

			r.channel.LimitUploads(false)
			_, reply = r.run("/undo")
			wantError(t, reply.Whisper(reply.ctx, board("picture")), want)
			r.channel = r.discord.NewOtherGuildChannel()
			r.answer()
		})
	}
}

func TestDeadInteractionIsGoneAndLeftAlone(t *testing.T) {
	r := serving(t)
	_, late := r.run("/undo")
	_, expired := r.run("/undo")
	_, taken := r.run("/undo")
	r.must(expired.Whisper(expired.ctx, words("in time")))
	r.discord.Advance(16 * time.Minute)
	r.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Status: http.StatusBadRequest, Code: 40060})
	for _, reply := range []turn{taken, late, expired} {
		_, err := reply.Post(reply.ctx, words("too late"))
		wantError(t, err, chat.ErrGone)
		wantError(t, reply.Whisper(reply.ctx, words("too late")), chat.ErrGone)
	}
	r.wantRequests(discordtest.Callback, 3)
	r.wantRequests(discordtest.FollowUp, 1)
	r.waitLog("second bot")
}

func TestErrorsHoldNoToken(t *testing.T) {
	r := serving(t)
	for _, fault := range []discordtest.Fault{
		{Cut: true},
		{Status: http.StatusBadGateway, HTML: true},
		{Status: http.StatusFound, Header: http.Header{"Location": {"/elsewhere"}}},
		{Status: http.StatusAccepted},
		{Status: http.StatusTooManyRequests, HTML: true}, // It is a ban, after which nothing is sent.
	} {
		fault.Route, fault.Times = discordtest.Callback, discordtest.Always
		injection := r.discord.Inject(fault)
		_, reply := r.run("/undo")
		err := reply.Whisper(reply.ctx, words("lost"))
		if err == nil {
			t.Errorf("%+v: no error", fault)
		}
		for ; err != nil; err = errors.Unwrap(err) {
			r.wantNoToken(err.Error())
		}
		injection.Release()
	}
}
