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
)

func menuOf(label string, choices int) chat.Menu {
	return chat.Menu{Data: "menu", Choices: slices.Repeat([]chat.Choice{{Label: label, Value: "v"}}, choices)}
}

func TestKeyboardsAreEvenAndFitAPhone(t *testing.T) {
	buttons := func(label string) []chat.Button { return slices.Repeat([]chat.Button{{Label: label, Data: "d"}}, 4) }
	rows := menuOf("h10", 20)
	rows.Back = "back"
	for _, c := range []struct {
		message chat.Message
		want    []int
	}{
		{chat.Message{Menus: []chat.Menu{menuOf("h10", 25), menuOf("H", 15)}, Buttons: buttons("Undo")}, []int{7, 6, 6, 6, 8, 7, 4}},
		{chat.Message{Menus: []chat.Menu{menuOf("h10", 25), rows, menuOf("H", 20)}}, []int{7, 7, 6, 1}},
		{chat.Message{Menus: []chat.Menu{menuOf("a", 1), menuOf("b", 2), menuOf("c", 3)}, Targets: &chat.Targets{}}, []int{1, 2, 3}},
		{chat.Message{Menus: []chat.Menu{menuOf("12. h10?", 10)}, Buttons: buttons("Retry from here")}, []int{5, 5, 2, 2}},
		{chat.Message{Buttons: buttons("ここからやり直す")}, []int{2, 2}},
	} {
		keyboard, err := newKeyboard(c.message, 0)
		if err != nil {
			t.Fatal(err)
		}
		var got []int
		for _, row := range keyboard.(models.InlineKeyboardMarkup).InlineKeyboard {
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
	if _, err := newKeyboard(chat.Message{Buttons: []chat.Button{{Data: strings.Repeat("x", 64)}}}, 0); !errors.Is(err, chat.ErrRejected) {
		t.Errorf("got %v", err)
	}
}
