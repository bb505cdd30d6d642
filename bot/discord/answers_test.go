package discord

import (
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/game/match"
	"gomokubot/internal/clock"
	discordtest "gomokubot/internal/standin/discord"
)

// ownApp returns a rig whose alice has the app, in a guild that lacks the bot.
func ownApp(t *testing.T) *rig {
	t.Helper()
	r := newRig(t)
	r.discord.AllowInstalls(true, true)
	r.alice.Install()
	r.channel, r.given.Clock = r.discord.NewForeignChannel(), new(clock.Clock)
	return r.online()
}

// answerWith has a command answered with a board.
func (r *rig) answerWith(text string) string {
	r.t.Helper()
	_, turn := r.run("/undo")
	defer turn.end()
	id, err := turn.Post(turn.ctx, board(text))
	r.must(err)
	return id
}

func TestATokenIsUsedForFiveFollowUpsAndNeverPastItsLife(t *testing.T) {
	r := ownApp(t)
	id := r.answerWith("first")
	r.discord.Inject(discordtest.Fault{Route: discordtest.FollowUp, Status: 400, Code: 50035})
	_, err := r.FollowUp(t.Context(), id, words("refused, so not counted"))
	wantError(t, err, chat.ErrRejected)
	for range mostFollowUps {
		id, err = r.FollowUp(t.Context(), id, board("next"))
		r.must(err)
	}
	_, err = r.FollowUp(t.Context(), id, board("too many"))
	wantError(t, err, chat.ErrGone)
	r.must(r.EditAnswer(t.Context(), id, board("edited")))

	i, turn := r.run("/undo")
	defer turn.end()
	r.must(turn.Whisper(turn.ctx, words("in time")))
	i.Wait()
	r.discord.Advance(15 * time.Minute)
	r.given.Clock.Jump(15 * time.Minute)
	wantError(t, turn.Whisper(turn.ctx, words("late")), chat.ErrGone)
	wantError(t, r.EditAnswer(t.Context(), id, board("late")), chat.ErrGone)
	r.must(r.DeleteAnswer(t.Context(), id))
	r.wantShown("first", "next", "next", "next", "next", "edited", "(in time)")
}

func TestAFollowUpThatOnlyOneWouldSeeIsTakenBack(t *testing.T) {
	r := ownApp(t)
	id, bob := r.answerWith("board"), r.discord.NewUser("bob")
	r.channel.DenyExternalApps(bob)
	bob.Press(r.last(), "Undo")
	turn := receive(t, r.core.turns)
	equal(t, "capabilities", turn.request.Can, chat.Capabilities{
		SeatPeople: true, Attach: true, AnswersOnly: true, NoCommands: true, Whisper: true, Ping: true, PickPeople: true, PadSize: padSize,
	})
	r.must(turn.Update(turn.ctx, board("moved")))
	turn.end()
	for range 2 {
		_, err := r.FollowUp(t.Context(), id, pinging(r.alice))
		wantError(t, err, chat.ErrGone)
	}
	r.wantShown("moved")
	r.wantRequests(discordtest.FollowUp, 1)
}

func TestADeferredAnswerIsKnownToBeHiddenToo(t *testing.T) {
	r := newRig(t)
	r.discord.AllowInstalls(false, true)
	r.alice.Install()
	r.settings.deferAfter = 0
	r.online()
	for _, denied := range []bool{false, true} {
		if r.channel = r.discord.NewForeignChannel(); denied {
			r.channel.DenyExternalApps(r.alice)
		}
		i, turn := r.run("/undo")
		i.WaitResponse()
		wantError(t, turn.Reply.(chat.Asker).Ask(turn.ctx, chat.Question{}), chat.ErrGone)
		id, err := turn.Post(turn.ctx, board("board"))
		r.must(err)
		equal(t, "hidden", chat.HiddenPost(turn.Reply) == id, denied)
		turn.end()
	}
}

func TestNamesComeFromInteractionsOrAreFetchedOnce(t *testing.T) {
	r := ownApp(t)
	bob := r.discord.NewUser("bob")
	r.alice.SetNames("Alice", "Queen")
	bob.SetNames("Bobby", "")
	_, turn := r.run("/undo")
	turn.end()
	for range 2 {
		for id, want := range map[string]string{r.alice.ID: "Queen", bob.ID: "Bobby", "1": ""} {
			equal(t, "name", r.Name(t.Context(), turn.request.Place(), id), want)
		}
	}
	r.wantRequests(discordtest.GetUser, 2)
	equal(t, "name elsewhere", r.Name(t.Context(), match.Place{Server: "2"}, r.alice.ID), "Alice")
}

func TestTokensThatHaveRunOutAreNotKept(t *testing.T) {
	r := ownApp(t)
	r.answerWith("old")
	r.given.Clock.Jump(10 * time.Minute)
	recent := r.answerWith("recent")
	r.given.Clock.Jump(10 * time.Minute)
	latest := r.answerWith("latest")
	equal(t, "kept", r.webhooks.Keys(), []string{recent, latest})
}
