package study_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	ft "gomokubot/bot/internal/feature/featuretest"
	"gomokubot/game/match"
	"gomokubot/storage"
)

func TestDeletingDataLeavesNoName(t *testing.T) {
	run(t, func(w *ft.World) {
		forget := func(m ft.Member) {
			m.Press(m.Say("delete-my-data").Private(), "Delete my data")
			w.Pass(time.Minute)
			if a, err := stored(w); err != nil || strings.Contains(string(a.State), m.User) {
				t.Fatalf("without %s: %s, %v", m.User, a.State, err)
			}
		}
		board := w.Ann.Say("study moves:h8").Public()
		w.Bob.Press(w.Bob.Press(board, "More").Private(), "Ask to join")
		people := w.Ann.Press(press(w.Ann, board, "More"), "People").Private()
		forget(w.Bob)
		w.Ann.Press(people, "Allow 1").Private("no longer on the list")
		forget(w.Ann)
		want(w, w.Latest(), "Deleted player", "closed")
		w.Bob.Say("study").Public("bob")
	})
}

// deleted is a channel whose moderator has deleted every message.
type deleted struct{ *ft.Chat }

func (deleted) Edit(context.Context, string, string, chat.Message) error { return chat.ErrGone }

func TestDeletingDataDoesNotBringAClosedStudyBack(t *testing.T) {
	run(t, func(w *ft.World) {
		press(w.Ann, w.Ann.Say("study moves:h8").Public(), "More", "Close study", "Close study")
		w.Bot.Attach(ft.Platform, deleted{w.Chat})
		before := len(w.History())
		w.Ann.Press(w.Ann.Say("delete-my-data").Private(), "Delete my data")
		w.Pass(time.Minute)
		for _, s := range w.History()[before:] {
			if !s.Private {
				t.Errorf("the channel is shown %v", s)
			}
		}
	})
}

func TestAChangeThatWasNotShownIsAfterARestart(t *testing.T) {
	run(t, func(w *ft.World) {
		board := w.Ann.Say("study").Public()
		w.FailWith(errors.New("the platform is down"))
		w.Ann.Press(board, "h8")
		w.Restart(0)
		w.FailWith(nil)
		before := len(w.History())
		w.SetOnline(true)
		w.Pass(time.Minute)
		if len(w.History()) == before || w.Latest().ID != board.ID {
			t.Fatalf("the board was not edited: %v", w.Latest())
		}
		want(w, press(w.Ann, w.Latest(), "h9"), "Move 2")
	})
}

func TestItIsPostedAnewWhereItsMessageIsLost(t *testing.T) {
	run(t, func(w *ft.World) {
		lost := w.Ann.Say("study moves:h8").Public()
		if err := w.Bot.Repost(ft.Platform, w.Ann.Server); err != nil {
			t.Fatal(err)
		}
		w.Pass(0)
		if w.Latest().ID == lost.ID {
			t.Fatal("there is no new message")
		}
		want(w, press(w.Ann, w.Latest(), "h9"), "Move 2")
	})
}

func TestTheStoredFormIsRead(t *testing.T) {
	const sample = `{"tree":{"rule":"renju","size":15,"nodes":[{"n":0,"move":"--"},{"n":1,"move":"h8","marks":["a1"]},{"n":2,"move":"h9"},
		{"n":2,"move":"i9"}],"end":3,"shown":1},"position":7,"marking":true,"advice":{"point":"g7","reason":"starts-forced-win","win_in":3},
		"teacher":"ann","allowed":["bob"],"asking":["cy"],"used":"2000-01-01T00:00:00Z"}`
	run(t, func(w *ft.World) {
		a := storage.Activity{
			Key: match.ID(4<<56 | 9), Kind: "shared-board", Place: w.Ann.Place(), Revision: 1, State: json.RawMessage(sample),
		}
		if err := w.Store.Update(func(tx storage.Tx) error { return errors.Join(tx.PutActivity(a), tx.MakeLatest(a)) }); err != nil {
			t.Fatal(err)
		}
		board := w.Bob.Say("study").Public("ann", "Renju", "Variation 2 of 2", "Marked: a1", "g7 starts", "3 moves", "Marking", "cy asks")
		want(w, press(w.Bob, board, forward), "played i9")
	})
}
