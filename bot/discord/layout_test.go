package discord

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"gomokubot/bot/internal/chat"
	discordtest "gomokubot/internal/standin/discord"
)

func TestPadGoesAsComponentsV2(t *testing.T) {
	r := newRig(t).connect()
	m := padded("")
	m.Text, m.Ping = pinging(r.alice).Text, r.alice.ID
	r.post(m)
	got := r.last()
	equal(t, "V2", got.V2, true)
	equal(t, "words", got.Content, r.alice.Mention())
	equal(t, "pinged", got.Pinged, []string{r.alice.ID})
	equal(t, "alt text", got.Image().Alt, m.File.Alt)
	equal(t, "rows of buttons, buttons and menus", []int{len(got.Rows), len(got.Buttons), len(got.Menus)}, []int{6, 30, 1})
	equal(t, "the middle key", got.Rows[2][2], discordtest.Button{Label: "h8", CustomID: "tap h8", Style: 2})

	r.post(board("no pad"))
	equal(t, "V2 without a pad", r.last().V2, false)
}

func TestKeysAreWidenedToTheirColumn(t *testing.T) {
	r := newRig(t).connect()
	for pad, want := range map[string]string{
		"h12 m12|⚫ ⚪|h10 ·":          "[0 0 2 3 0 6]",
		"h10 i10|h9 i9|h8 ·|🚫 i7":    "[0 0 0 0 0 3 1 0]",
		"~c13|~c8":                   "[0 2]",
		"· ·|· h8":                   "[3 3 3 0]",
		"a11–e15|a6–e10|a1–e5|a1–e5": "[0 2 4 4]",
	} {
		m := words("pad")
		for i, row := range strings.Split(pad, "|") {
			m.Pad = append(m.Pad, nil)
			for j, label := range strings.Fields(row) {
				m.Pad[i] = append(m.Pad[i], chat.Button{Label: label, Data: fmt.Sprint(i, j)})
			}
		}
		r.post(m)
		var labels []string
		var blanks []int
		for _, b := range r.last().Buttons {
			labels, blanks = append(labels, b.Label), append(blanks, b.Blanks)
		}
		equal(t, "labels", labels, strings.Fields(strings.ReplaceAll(pad, "|", " ")))
		equal(t, "blanks in "+pad, fmt.Sprint(blanks), want)
	}
}

// editors are the ways to edit the channel's last message.
var editors = map[string]func(r *rig, m chat.Message) error{
	"unasked": func(r *rig, m chat.Message) error { return r.Edit(r.t.Context(), r.channel.ID, r.last().ID, m) },
	"after a restart": func(r *rig, m chat.Message) error {
		return rigOn(r.t, r.discord).connect().Edit(r.t.Context(), r.channel.ID, r.last().ID, m)
	},
	"on a click after a restart": func(r *rig, m chat.Message) error {
		r.layouts.Purge()
		r.alice.Press(r.last(), "Undo")
		reply := receive(r.t, r.core.turns)
		defer reply.end()
		return reply.Update(reply.ctx, m)
	},
}

func TestEditsCrossTheLayouts(t *testing.T) {
	record := board("record")
	record.File = &chat.Attachment{Name: "game.sgf", Data: []byte("(;)")}
	for name, edit := range editors {
		for manner, start := range map[string]func(*testing.T) *rig{"at once": serving, "deferred": deferring} {
			t.Run(name+"/"+manner, func(t *testing.T) {
				r := start(t)
				r.post(board("challenge"))
				for _, m := range []chat.Message{padded("pad"), board("menus"), padded("again"), record, words("over")} {
					r.must(edit(r, m))
					got := r.last()
					r.wantShown(m.Text[0].Value)
					equal(t, "buttons", len(got.Buttons), 5*len(m.Pad)+len(m.Buttons))
					if m.File != nil {
						equal(t, "file", []string{got.Image().Name, got.Image().Alt}, []string{m.File.Name, m.File.Alt})
					}
				}
				equal(t, "at the end", r.last().String(), "over")
				if name != "after a restart" {
					equal(t, "refusals", r.discord.V2Refusals(), 0)
				}
			})
		}
	}
}

func TestRefusedPadIsPaidForOnce(t *testing.T) {
	for name, fault := range map[string]discordtest.V2Fault{"message": discordtest.RefuseV2, "upload": discordtest.RefuseV2Uploads} {
		for manner, start := range map[string]func(*testing.T) *rig{"at once": serving, "deferred": deferring} {
			t.Run(name+"/"+manner, func(t *testing.T) {
				r := start(t)
				r.discord.SetV2Fault(fault)
				i, reply := r.run("/undo")
				_, err := reply.Post(reply.ctx, padded("pad"))
				wantError(t, err, chat.ErrNoPad)
				id, err := reply.Post(reply.ctx, board("menus"))
				r.must(err)
				equal(t, "the answer", i.Wait().Image().Alt, "Alt of menus")

				wantError(t, r.Edit(t.Context(), r.channel.ID, id, padded("pad")), chat.ErrNoPad)
				wantError(t, reply.Whisper(reply.ctx, padded("pad")), chat.ErrNoPad)
				_, next := r.run("/undo")
				equal(t, "the next request's pad", next.request.Can.PadSize, 0)
				equal(t, "refusals", r.discord.V2Refusals(), 1)

				r.channel = r.discord.NewTextChannel()
				_, next = r.run("/undo")
				equal(t, "another channel's pad", next.request.Can.PadSize, 5)
			})
		}
	}
}

func TestPadIsTriedAgainLater(t *testing.T) {
	r := newRig(t)
	r.settings.padPause = 0
	r.connect().discord.Inject(discordtest.Fault{Route: discordtest.ChannelPost, Status: http.StatusBadRequest, Code: 50035})
	_, err := r.Post(t.Context(), r.channel.ID, "", padded("refused"))
	wantError(t, err, chat.ErrNoPad)
	r.post(padded("taken"))
	r.wantShown("taken")
}

func TestInvalidClassicPostIsRejected(t *testing.T) {
	r := newRig(t).connect()
	r.discord.Inject(discordtest.Fault{Route: discordtest.ChannelPost, Status: http.StatusBadRequest, Code: 50035})
	_, err := r.Post(t.Context(), r.channel.ID, "", board("x"))
	wantError(t, err, chat.ErrRejected)
	r.wantRequests(discordtest.ChannelPost, 1)
}

func TestRefusedConversionCostsOnlyThatMessageItsPad(t *testing.T) {
	r := newRig(t).connect()
	r.discord.SetV2Fault(discordtest.RefuseV2Conversions)
	id := r.post(board("old"))
	for range 3 {
		wantError(t, r.Edit(t.Context(), r.channel.ID, id, padded("pad")), chat.ErrNoPad)
		r.must(r.Edit(t.Context(), r.channel.ID, id, board("menus")))
	}
	r.post(padded("new"))
	r.wantShown("menus", "new")
	equal(t, "refusals", r.discord.V2Refusals(), 1)

	wantError(t, r.Edit(t.Context(), r.channel.ID, r.post(board("another")), padded("pad")), chat.ErrNoPad)
	equal(t, "warnings", strings.Count(r.logs.String(), "refused to add a pad"), 1)
}

func TestV2MessageThatTakesNoEditIsGone(t *testing.T) {
	for name, edit := range editors {
		t.Run(name, func(t *testing.T) {
			r := serving(t)
			r.post(padded("old"))
			r.discord.SetV2Fault(discordtest.RefuseV2Uploads)
			wantError(t, edit(r, padded("pad")), chat.ErrNoPad)
			wantError(t, edit(r, board("menus")), chat.ErrGone)
		})
	}
}

func TestButtonsKeepTheirRows(t *testing.T) {
	r := newRig(t).connect()
	m := words("card")
	m.Buttons = []chat.Button{{Label: "a", Data: "a"}, {Label: "b", Data: "b", NewRow: true}, {Label: "c", Data: "c"}}
	r.post(m)
	rows := r.last().Rows
	equal(t, "rows", []int{len(rows), len(rows[0]), len(rows[1])}, []int{2, 1, 2})
}

func TestPeopleArePickedFromAUserSelect(t *testing.T) {
	r := serving(t)
	m := words("who?")
	m.Menus = []chat.Menu{{Label: "Opponent", Data: "opponent", People: true}}
	r.post(m)
	for picked, want := range map[*discordtest.User]chat.Account{
		r.discord.NewUser("bob"): chat.Person, r.discord.Bot: chat.Self, r.discord.NewBot("other"): chat.OtherBot,
	} {
		r.alice.PickUser(r.last(), picked)
		got := receive(t, r.core.turns).request
		equal(t, "pick", []string{got.Control, got.Choice, got.Names[picked.ID]}, []string{"opponent", picked.ID, picked.Name})
		equal(t, "account", got.Accounts[picked.ID], want)
	}
}
