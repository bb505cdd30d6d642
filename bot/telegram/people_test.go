package telegram

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
)

// distantTelegram knows every member, and takes a quarter of a second to say so.
type distantTelegram struct{}

func (distantTelegram) RoundTrip(r *http.Request) (*http.Response, error) {
	id := r.FormValue("user_id")
	time.Sleep(250 * time.Millisecond)
	w := httptest.NewRecorder()
	fmt.Fprintf(w, `{"ok":true,"result":{"status":"member","user":{"id":%s,"first_name":"Ann"}}}`, id)
	return w.Result(), r.Context().Err()
}

func TestALongListOfStrangersGetsAllItsNames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		api, err := newAPI("1:secret", "http://127.0.0.1:1")
		if err != nil {
			t.Fatal(err)
		}
		api.client.Transport = distantTelegram{}
		var list chat.Message
		for id := range int64(10) {
			list.Text = append(list.Text, chat.Span{Format: chat.Mention, Value: formatID(id + 1)})
		}
		p := &Platform{people: newPeople(api, nil)}
		if got := p.compose(t.Context(), place{chat: -1}, list).plain(); got != strings.Repeat("Ann", 10) {
			t.Errorf("got %q", got)
		}
	})
}

func TestOnlyTheBotsOwnMemoIsBelieved(t *testing.T) {
	p := &Platform{self: &models.User{ID: 1, Username: "Bot"}, people: newPeople(nil, nil)}
	p.people.remember(&models.User{ID: 7, FirstName: "Newer"})
	for from, address := range map[int64]string{1: "#7=Older&8=Bob", 2: "#9=Forged"} {
		p.learnNames(&models.Message{From: &models.User{ID: from}, Entities: []models.MessageEntity{{URL: "https://t.me/Bot" + address}}})
	}
	if got := []string{p.people.name(7), p.people.name(8), p.people.name(9)}; !slices.Equal(got, []string{"Newer", "Bob", ""}) {
		t.Errorf("got %q", got)
	}
}
