package discord

import (
	"net/http"
	"testing"

	discordtest "gomokubot/internal/standin/discord"
)

// pick posts a board through the channel, and picks from its menu.
func (r *rig) pick() (*discordtest.Interaction, turn) {
	r.t.Helper()
	r.post(board("old"))
	return r.alice.Pick(r.last(), "H8"), receive(r.t, r.core.turns)
}

func TestWhisperToAPickResetsTheMenu(t *testing.T) {
	for name, start := range map[string]func(*testing.T) *rig{"at once": serving, "deferred": deferring} {
		t.Run(name, func(t *testing.T) {
			r := start(t)
			i, reply := r.pick()
			if name == "deferred" {
				i.WaitResponse()
			}
			want := r.last()
			r.must(reply.Whisper(reply.ctx, words("no")))
			r.must(reply.Whisper(reply.ctx, words("never")))
			equal(t, "the pick stays", i.PickStays(), false)
			want.Edits++
			equal(t, "the board, with the same upload", r.last(), want)
			r.wantShown("old", "(no)", "(never)")
		})
	}
}

func TestResetLeavesANewerBoardAlone(t *testing.T) {
	r := serving(t)
	_, reply := r.pick()
	r.must(r.Edit(t.Context(), r.channel.ID, r.last().ID, board("new")))
	r.must(reply.Whisper(reply.ctx, words("out of date")))
	r.wantShown("new", "(out of date)")
	equal(t, "image", string(r.last().Image().Data), "PNG of new")
}

func TestMenuOnAWhisperIsReset(t *testing.T) {
	r := serving(t)
	asked, reply := r.run("/undo")
	r.must(reply.Whisper(reply.ctx, board("puzzle")))
	i := r.alice.Pick(asked.Wait(), "H8")
	reply = receive(t, r.core.turns)
	r.must(reply.Whisper(reply.ctx, words("taken")))
	equal(t, "the pick stays", i.PickStays(), false)
}

func TestUpdatedMenuNeedsNoReset(t *testing.T) {
	r := serving(t)
	_, reply := r.pick()
	r.must(reply.Update(reply.ctx, board("new")))
	r.must(reply.Whisper(reply.ctx, words("note")))
	r.wantRequests(discordtest.WebhookEdit, 0)
}

func TestWhisperArrivesThoughTheResetFails(t *testing.T) {
	for name, fault := range map[string]discordtest.Fault{
		"deleted": {Status: http.StatusNotFound, Code: 10008}, "500": {Status: http.StatusInternalServerError}, "no response": {Hold: true},
	} {
		t.Run(name, func(t *testing.T) {
			r := serving(t)
			fault.Route, fault.Times = discordtest.WebhookEdit, discordtest.Always
			r.discord.Inject(fault)
			_, reply := r.pick()
			r.must(reply.Whisper(reply.ctx, words("no")))
			r.wantShown("old", "(no)")
			r.wantRequests(discordtest.WebhookEdit, 1)
		})
	}
}
