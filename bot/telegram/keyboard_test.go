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

func menuOf(label string, choices int) chat.Menu {
	return chat.Menu{Data: "menu", Choices: slices.Repeat([]chat.Choice{{Label: label, Value: "v"}}, choices)}
}

func padOf(data string) [][]chat.Button {
	return slices.Repeat([][]chat.Button{slices.Repeat([]chat.Button{{Label: "🚫", Data: data}}, padSize)}, padSize)
}

func TestKeyboardsAreEvenAndFitAPhone(t *testing.T) {
	buttons := func(label string) []chat.Button { return slices.Repeat([]chat.Button{{Label: label, Data: "d"}}, 4) }
	rows := menuOf("h10", 20)
	rows.Back = "back"
	closed := menuOf("h10", 25)
	closed.Label, closed.Open = "Rule: renju", "open"
	for _, c := range []struct {
		message chat.Message
		want    []int
	}{
		{chat.Message{Menus: []chat.Menu{menuOf("h10", 25), menuOf("H", 15)}, Buttons: buttons("Undo")}, []int{7, 6, 6, 6, 8, 7, 4}},
		{chat.Message{Menus: []chat.Menu{menuOf("h10", 25), rows, menuOf("H", 20)}}, []int{7, 7, 6, 1}},
		{chat.Message{Menus: []chat.Menu{menuOf("a", 1), menuOf("b", 2), menuOf("c", 3)}, Targets: &chat.Targets{}}, []int{1, 2, 3}},
		{chat.Message{Menus: []chat.Menu{menuOf("12. h10?", 10)}, Buttons: buttons("Retry from here")}, []int{5, 5, 2, 2}},
		{chat.Message{Buttons: buttons("ここからやり直す")}, []int{2, 2}},
		{chat.Message{Pad: padOf("d"), Menus: []chat.Menu{closed}, Buttons: buttons("Undo")}, []int{8, 8, 8, 8, 8, 8, 8, 8, 1, 4}},
		{chat.Message{Pad: padOf("d"), Menus: []chat.Menu{rows}, Buttons: buttons("Undo")}, []int{7, 7, 6, 5}},
		{chat.Message{Menus: []chat.Menu{closed, closed, closed, closed}}, []int{2, 2}},
		{chat.Message{Buttons: append(buttons("a"), chat.Button{Label: "b", NewRow: true}, chat.Button{Label: "c"})}, []int{4, 2}},
	} {
		var got []int
		for _, row := range (keyMaker{}).rows(c.message) {
			got = append(got, len(row))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("got rows of %v, want %v", got, c.want)
		}
	}
}

func TestTheLongestControlHasRoomForAChoiceAndAnOwner(t *testing.T) {
	control := view.Control{Intent: view.KeepPlaying, Subject: subject.FromKey(math.MaxUint64), Position: math.MaxUint32, Private: true}
	want := buttonData{control.Encode(), "t20", 1<<52 - 1}
	if got, ok := decodeButton(want.encode()); !ok || got != want || len(want.encode()) > chat.MaxControlData {
		t.Errorf("%q became %v", want.encode(), got)
	}
	if _, err := (&Platform{self: new(models.User)}).newKeyboard(chat.Message{Buttons: []chat.Button{{Data: strings.Repeat("x", 64)}}}, 0); !errors.Is(err, chat.ErrRejected) {
		t.Errorf("got %v", err)
	}
}

// The stand-in fails the test if a keyboard is beyond a limit.
func TestTheLargestPadFitsAndARefusedOneCanBeLeftOut(t *testing.T) {
	p, s, ann := connected(t)
	data := view.Control{Intent: view.ConfirmPoint, Subject: subject.FromKey(math.MaxUint64), Position: math.MaxUint32, Arg: "t20"}.Encode()
	label := strings.Repeat("я", 40)
	board := words("Your move")
	board.Pad, board.Menus = padOf(data), []chat.Menu{{Label: label, Open: data}}
	board.Buttons = slices.Repeat([]chat.Button{{Label: label, Data: data, Style: chat.Suggested}}, 5)
	if _, err := p.send(t.Context(), draft{Message: board, to: place{chat: ann.ID}, owner: 1<<52 - 1}); err != nil {
		t.Fatal(err)
	}
	id, err := p.Post(t.Context(), formatID(ann.ID), "", board)
	s.Inject(telegramtest.Fault{Status: 400, Description: "Bad Request: reply markup is too long", Times: 2})
	_, posted := p.Post(t.Context(), formatID(ann.ID), "", board)
	if edited := p.Edit(t.Context(), formatID(ann.ID), id, board); err != nil || !errors.Is(posted, chat.ErrNoPad) || !errors.Is(edited, chat.ErrNoPad) {
		t.Errorf("got %v, %v and %v", err, posted, edited)
	}
}
