package telegram

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	telegramtest "gomokubot/internal/standin/telegram"
)

func TestTheLongestControlHasRoomForAChoiceAndAnOwner(t *testing.T) {
	control := view.Control{Intent: view.KeepPlaying, Subject: subject.FromKey(math.MaxUint64), Position: math.MaxUint32, Private: true}
	want := buttonData{control.Encode(), "t20", 1<<52 - 1}
	if got, ok := decodeButton(want.encode()); !ok || got != want || len(want.encode()) > chat.MaxControlData {
		t.Errorf("%q became %v", want.encode(), got)
	}
	if _, err := (&Platform{self: new(models.User)}).newKeyboard(chat.Message{Buttons: []chat.Button{{Data: strings.Repeat("x", 64)}}}, place{}, 0); !errors.Is(err, chat.ErrRejected) {
		t.Errorf("got %v", err)
	}
}

// The stand-in fails the test if a keyboard is beyond a limit.
func TestTheLargestPadFitsAndARefusedOneCanBeLeftOut(t *testing.T) {
	p, s, ann := connected(t)
	data := view.Control{Intent: view.ConfirmPoint, Subject: subject.FromKey(math.MaxUint64), Position: math.MaxUint32, Arg: "t20"}.Encode()
	label := strings.Repeat("я", 40)
	board := words("Your move")
	board.Pad = slices.Repeat([][]chat.Button{slices.Repeat([]chat.Button{{Label: "🚫", Data: data}}, padSize)}, padSize)
	board.Menus = []chat.Menu{{Label: label, Open: data}}
	board.Buttons = slices.Repeat([]chat.Button{{Label: label, Data: data, Style: chat.Suggested}}, 5)
	if _, err := p.send(t.Context(), draft{Message: board, to: place{chat: ann.ID}, owner: 1<<52 - 1}); err != nil {
		t.Fatal(err)
	}
	id, err := p.Post(t.Context(), formatID(ann.ID), "", board)
	if err != nil {
		t.Fatal(err)
	}
	post := func() error { _, err := p.Post(t.Context(), formatID(ann.ID), "", board); return err }
	edit := func() error { return p.Edit(t.Context(), formatID(ann.ID), id, board) }
	refusals := s.Inject(telegramtest.Fault{Status: 400, Description: keyboardTooBig, Times: telegramtest.Always})
	for round, calls := range [][]func() error{{post, post, edit}, {edit, edit, post}} {
		p.clock.Jump(padPause)
		for i, call := range calls { // only the first reaches Telegram
			if err := call(); !errors.Is(err, chat.ErrNoPad) || refusals.Hits() != round+1 {
				t.Errorf("call %d of round %d gave %v, after %d refusals", i, round, err, refusals.Hits())
			}
		}
	}
}
