package discord

import (
	"net/http"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	discordtest "gomokubot/internal/standin/discord"
)

// whisper answers a command with a private pad, and returns that as Discord shows it.
func (r *rig) whisper() discordtest.Message {
	r.t.Helper()
	i, reply := r.run("/undo")
	r.must(reply.Whisper(reply.ctx, padded("first")))
	equal(r.t, "the whisper's id", reply.Reply.(chat.WhisperNamer).LastWhisper(), i.Wait().ID)
	return i.Wait()
}

func TestWhisperIsEditedAndDeletedLater(t *testing.T) {
	unconfirmed := func(t *testing.T) *rig {
		r := serving(t)
		r.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Cut: true, AfterEffect: true})
		return r
	}
	for name, start := range map[string]func(*testing.T) *rig{"at once": serving, "deferred": deferring, "unconfirmed": unconfirmed} {
		t.Run(name, func(t *testing.T) {
			r := start(t)
			id := r.whisper().ID
			for _, m := range []chat.Message{padded("pad"), board("menus")} {
				r.must(r.EditWhisper(t.Context(), id, m))
				r.wantShown("(" + m.Text[0].Value + ")")
			}
			for range 2 {
				r.must(r.DeleteWhisper(t.Context(), id))
			}
			r.wantShown()
			wantError(t, r.EditWhisper(t.Context(), id, words("back")), chat.ErrGone)
		})
	}
}

func TestClickBringsAWhisperBackInReach(t *testing.T) {
	r := serving(t)
	shown := r.whisper()
	wantError(t, rigOn(t, r.discord).connect().EditWhisper(t.Context(), shown.ID, words("restarted")), chat.ErrGone)
	r.discord.Advance(16 * time.Minute)
	for range 2 {
		wantError(t, r.EditWhisper(t.Context(), shown.ID, words("late")), chat.ErrGone)
	}
	r.wantRequests(discordtest.WebhookEdit, 1)
	r.wantRequests(discordtest.ChannelEdit, 0)

	r.alice.Press(shown, "h8")
	reply := receive(t, r.core.turns)
	r.must(reply.Update(reply.ctx, padded("thinking")))
	r.must(r.EditWhisper(t.Context(), shown.ID, padded("answered")))
	r.wantShown("(answered)")
}

func TestWhisperEditorLeavesPublicMessagesAlone(t *testing.T) {
	r := serving(t)
	i, reply := r.press()
	r.must(reply.Update(reply.ctx, board("clicked")))
	for _, id := range []string{i.Wait().ID, r.answer()} {
		wantError(t, r.EditWhisper(t.Context(), id, words("secret")), chat.ErrGone)
		r.must(r.DeleteWhisper(t.Context(), id))
	}
	r.wantShown("clicked", "answer")
}

func TestWhisperWhoseUploadIsRefusedGoesOnAsText(t *testing.T) {
	r := serving(t)
	id := r.whisper().ID
	r.discord.SetV2Fault(discordtest.RefuseV2Uploads)
	wantError(t, r.EditWhisper(t.Context(), id, padded("pad")), chat.ErrNoPad)
	wantError(t, r.EditWhisper(t.Context(), id, board("menus")), chat.ErrNoFiles)
	r.must(r.EditWhisper(t.Context(), id, words("text")))
	r.wantShown("(text)")
}

func TestWhisperErrorsHoldNoToken(t *testing.T) {
	r := serving(t)
	id := r.whisper().ID
	for _, route := range []discordtest.Route{discordtest.WebhookEdit, discordtest.WebhookDelete} {
		r.discord.Inject(discordtest.Fault{Route: route, Times: discordtest.Always, Status: http.StatusBadGateway, HTML: true})
	}
	for _, err := range []error{r.EditWhisper(t.Context(), id, padded("x")), r.DeleteWhisper(t.Context(), id)} {
		if err == nil || chat.IsFinal(err) {
			t.Fatalf("got %v, want a passing error", err)
		}
		r.wantNoToken(err.Error())
	}
}
