package discord

import (
	"net/http"
	"testing"

	"gomokubot/bot/discord/internal/rest"
	"gomokubot/bot/internal/chat"
	discordtest "gomokubot/internal/standin/discord"
)

// answerEarlier gives an interaction the response of an earlier run, and leaves the next one in doubt.
func (r *rig) answerEarlier(i *discordtest.Interaction, turn turn, kind responseType, data any) *reply {
	r.t.Helper()
	i.Excuse()
	repeat := turn.Reply.(*reply)
	r.must(r.rest.Do(turn.ctx, repeat.interaction.callback(kind, data), nil))
	r.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Status: http.StatusBadGateway})
	return repeat
}

var (
	earlierPlaceholder = map[string]any{"flags": ephemeralFlag}
	earlierWhisper     = map[string]any{"content": "earlier", "flags": ephemeralFlag}
	earlierPost        = map[string]any{"content": "earlier"}
)

func TestAnEarlierRunsPlaceholderIsNotTakenForThePost(t *testing.T) {
	r := serving(t)
	i, turn := r.run("/undo")
	r.answerEarlier(i, turn, deferredMessageResponse, earlierPlaceholder)
	if id, err := turn.Post(turn.ctx, board("owed")); err == nil || chat.IsFinal(err) {
		t.Errorf("got %q and %v, want an error after which the board is sent again", id, err)
	}
}

func TestAPostShowsWhateverAnEarlierRunAnswered(t *testing.T) {
	for name, test := range map[string]struct {
		kind responseType
		data any
		want []string
	}{
		"a post":     {messageResponse, earlierPost, []string{"old", "now"}},
		"a whisper":  {messageResponse, earlierWhisper, []string{"old", "(earlier)", "now"}},
		"a deferral": {deferredUpdateResponse, nil, []string{"old", "now"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := serving(t)
			i, turn := r.press()
			r.answerEarlier(i, turn, test.kind, test.data)
			id, err := turn.Post(turn.ctx, board("now"))
			r.must(err)
			r.wantShown(test.want...)
			equal(t, "id", id, r.last().ID)
		})
	}
}

func TestTheClickedBoardIsEditedWhateverAnEarlierRunAnswered(t *testing.T) {
	for name, test := range map[string]struct {
		kind responseType
		data any
		want []string
	}{
		"a post":     {messageResponse, earlierPost, []string{"earlier"}},
		"a whisper":  {messageResponse, earlierWhisper, []string{"(earlier)"}},
		"a deferral": {deferredUpdateResponse, nil, nil},
	} {
		for _, deferred := range []bool{false, true} {
			t.Run(name, func(t *testing.T) {
				r := serving(t)
				i, turn := r.press()
				repeat := r.answerEarlier(i, turn, test.kind, test.data)
				if deferred {
					r.must(repeat.deferResponse(turn.ctx))
				}
				r.must(turn.Update(turn.ctx, board("now")))
				r.wantShown(append([]string{"now"}, test.want...)...)
				r.must(r.Edit(t.Context(), r.channel.ID, repeat.interaction.Message.ID, board("later")))
				r.wantShown(append([]string{"later"}, test.want...)...)
			})
		}
	}
}

func TestAnEarlierRunsPostIsNeitherOverwrittenNorDeleted(t *testing.T) {
	for name, test := range map[string]struct {
		deferred, whispers bool
		want               []string
	}{
		"a whisper":               {false, true, []string{"earlier", "(no)"}},
		"a deferral":              {true, false, []string{"earlier"}},
		"a deferral, and whisper": {true, true, []string{"earlier", "(no)"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := serving(t)
			i, turn := r.run("/undo")
			repeat := r.answerEarlier(i, turn, messageResponse, earlierPost)
			if test.deferred {
				r.must(repeat.deferResponse(turn.ctx))
			}
			if test.whispers {
				r.must(turn.Whisper(turn.ctx, words("no")))
			}
			r.must(repeat.finish(turn.ctx))
			r.wantShown(test.want...)
		})
	}
}

func TestAnEarlierRunsWhisperIsNotDeletedAsAPlaceholder(t *testing.T) {
	r := serving(t)
	i, turn := r.run("/undo")
	repeat := r.answerEarlier(i, turn, messageResponse, earlierWhisper)
	r.must(repeat.deferResponse(turn.ctx))
	r.must(repeat.finish(turn.ctx))
	r.wantShown("(earlier)")
}

func TestADeferralThatCouldNotBeReadIsReadAgain(t *testing.T) {
	for name, want := range map[string][]string{"with a post": {"now"}, "in silence": nil} {
		t.Run(name, func(t *testing.T) {
			r := serving(t)
			_, turn := r.run("/undo")
			r.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Status: http.StatusBadGateway, AfterEffect: true})
			r.discord.Inject(discordtest.Fault{Route: discordtest.WebhookGet, Status: http.StatusBadGateway, Times: rest.MaxAttempts})
			own := turn.Reply.(*reply)
			if err := own.deferResponse(turn.ctx); err == nil || own.isDead() {
				t.Fatalf("got %v, and dead is %v", err, own.isDead())
			}
			for _, words := range want {
				_, err := turn.Post(turn.ctx, board(words))
				r.must(err)
			}
			r.must(own.finish(turn.ctx))
			r.wantShown(want...)
		})
	}
}

func TestAPostInDoubtCountsEvenIfItCannotBeEdited(t *testing.T) {
	r := serving(t)
	r.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Status: http.StatusBadGateway, AfterEffect: true})
	r.discord.Inject(discordtest.Fault{Route: discordtest.WebhookEdit, Status: http.StatusBadGateway, Times: discordtest.Always})
	_, turn := r.run("/undo")
	id, err := turn.Post(turn.ctx, board("once"))
	r.must(err)
	r.wantShown("once")
	equal(t, "id", id, r.last().ID)
}

func TestAHiddenPostInDoubtIsNotDoubled(t *testing.T) {
	r := ownApp(t)
	r.channel.DenyExternalApps(r.alice)
	r.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Status: http.StatusBadGateway, AfterEffect: true})
	_, turn := r.run("/undo")
	id, err := turn.Post(turn.ctx, board("once"))
	r.must(err)
	r.wantShown("(once)")
	equal(t, "hidden", chat.HiddenPost(turn.Reply), id)
}

func TestAClickInDoubtIsAnsweredAlthoughItsBoardHasGone(t *testing.T) {
	r := serving(t)
	_, turn := r.press()
	own := turn.Reply.(*reply)
	r.must(r.Delete(t.Context(), r.channel.ID, own.interaction.Message.ID))
	r.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Status: http.StatusBadGateway, AfterEffect: true})
	r.must(own.deferResponse(turn.ctx))
	r.must(turn.Whisper(turn.ctx, words("no")))
	r.wantShown("(no)")
}

func TestAWhisperFillsAnEarlierRunsPlaceholderOrFails(t *testing.T) {
	r := serving(t)
	i, turn := r.run("/undo")
	r.answerEarlier(i, turn, deferredMessageResponse, earlierPlaceholder)
	r.discord.Inject(discordtest.Fault{Route: discordtest.WebhookEdit, Status: http.StatusBadGateway, Times: rest.MaxAttempts})
	if err := turn.Whisper(turn.ctx, words("lost")); err == nil {
		t.Error("a whisper that did not show was reported as sent")
	}
	r.must(turn.Whisper(turn.ctx, words("again")))
	r.wantShown("(again)")
}
