package telegram

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/keyboard"
	"gomokubot/bot/internal/remote"
)

func withoutMemory() *Platform {
	return &Platform{api: &api{token: "1:a"}, people: newPeople(nil, nil), carried: remote.NewCache[carriedKey, string]()}
}

func TestAButtonCarriesAnyNamesOverARestart(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(1, 2)), []rune(`aZ9 |"<&\.@яж五목🙂ế`)
	users := []int64{7_000_000_001, 1<<52 - 1}
	for range 500 {
		before, after := withoutMemory(), withoutMemory()
		names := map[int64]string{}
		for _, user := range users {
			names[user] = "N"
			for range random.IntN(40) {
				names[user] += string(letters[random.IntN(len(letters))])
			}
			before.people.remember(&models.User{ID: user, FirstName: names[user]})
		}
		const control = "g:ask-resign:1234567:123"
		data := before.boardButton(keyboard.Key{Button: chat.Button{Data: control}}, "message", users, "").CallbackData
		if encoded, _ := json.Marshal(data); len(encoded) > chat.MaxControlData+2 || !utf8.ValidString(data) {
			t.Fatalf("%v became %s", names, encoded)
		}
		if read, ok := after.readInlineButton("message", data); !ok || read != (buttonData{control: control}) {
			t.Fatalf("%q was read as %+v", data, read)
		}
		for _, user := range users {
			letters := func(s string) []rune {
				return slices.DeleteFunc([]rune(s), func(r rune) bool { return strings.ContainsRune(` |"<&\…`+wordJoiner, r) })
			}
			if got := string(letters(after.inlineName("message", user))); got == "" || !strings.HasPrefix(string(letters(names[user])), got) {
				t.Fatalf("%q came back as %q", names[user], got)
			}
		}
	}
}

func TestAnAlteredOrForeignNameIsIgnored(t *testing.T) {
	before, after := withoutMemory(), withoutMemory()
	before.people.remember(&models.User{ID: 7, FirstName: "Ann"})
	data := before.boardButton(keyboard.Key{Button: chat.Button{Data: "g:undo:1:2"}}, "first", []int64{7}, "").CallbackData
	after.readInlineButton("first", strings.Replace(data, "Ann", "Fool", 1))
	after.readInlineButton("second", data)
	if first, second := after.inlineName("first", 7), after.inlineName("second", 7); first != "" || second != "" {
		t.Errorf("the names are %q and %q", first, second)
	}
}
