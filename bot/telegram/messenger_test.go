package telegram

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
	"gomokubot/internal/clock"
	telegramtest "gomokubot/internal/standin/telegram"
)

// noNotes is a core that knows of no migration.
type noNotes struct{ chat.Core }

func (noNotes) Note(string, string) (string, error) { return "", nil }

// connected returns a platform that can post, and a user who has started it.
func connected(t *testing.T) (*Platform, *telegramtest.Server, *telegramtest.User) {
	t.Helper()
	s := telegramtest.New(t)
	p, err := Connect(t.Context(), Options{Token: ` "bot` + s.Token + `"`, APIURL: s.URL + "/", Clock: new(clock.Clock)})
	if err != nil {
		t.Fatal(err)
	}
	p.places = &places{core: noNotes{}}
	close(p.serving)
	ann := s.NewUser("Ann")
	ann.Say(ann.Private, "/start")
	return p, s, ann
}

func words(s string) chat.Message { return chat.Message{Text: chat.Text{{Value: s}}} }

func TestTextBeyondACaptionFollowsOnce(t *testing.T) {
	p, s, ann := connected(t)
	long := strings.Repeat("🏆 a <line> & more\n", 300)
	message := words(long)
	message.File = &chat.Attachment{Name: "game.sgf", Data: []byte("(;)")}
	id, err := p.Post(t.Context(), formatID(ann.ID), "", message)
	if err != nil {
		t.Fatal(err)
	}
	message.Buttons = []chat.Button{{Label: "More", Data: "more"}}
	for range 2 { // the second changes nothing, which is no failure
		if err := p.Edit(t.Context(), formatID(ann.ID), id, message); err != nil {
			t.Fatal(err)
		}
	}
	var got strings.Builder
	shown := ann.Private.Messages()
	for _, m := range shown {
		got.WriteString(m.Text)
	}
	if got.String() != long || len(shown) != 3 || shown[0].Keyboard == nil || s.Calls("editMessageMedia") != 0 {
		t.Errorf("got %v", shown)
	}
}

func TestTextCanBecomeAFileButNotTheOtherWay(t *testing.T) {
	p, _, ann := connected(t)
	channel := formatID(ann.ID)
	id, err := p.Post(t.Context(), channel, "", words("Wait"))
	err = errors.Join(err, p.Edit(t.Context(), channel, id, chat.Message{File: &chat.Attachment{Name: "game.psq", Data: []byte("x")}}))
	if err != nil || ann.Private.Wait().File == nil {
		t.Fatal(err)
	}
	if err := p.Edit(t.Context(), channel, id, chat.Message{Text: chat.Text{{Format: chat.Block, Value: "X O"}}}); !errors.Is(err, chat.ErrGone) {
		t.Errorf("got %v", err)
	}
}

func TestAFrozenMessageIsGoneAndAMutedChatForbidden(t *testing.T) {
	p, _, ann := connected(t)
	channel, file := formatID(ann.ID), chat.Message{File: &chat.Attachment{Name: "game.psq", Data: []byte("x")}}
	id, err := p.Post(t.Context(), channel, "", words("Wait"))
	if err != nil {
		t.Fatal(err)
	}
	ann.Private.Freeze(ann.Private.Wait())
	if err := p.Edit(t.Context(), channel, id, file); !errors.Is(err, chat.ErrGone) {
		t.Errorf("an edit gave %v", err)
	}
	ann.Private.Mute(true)
	if _, err := p.Post(t.Context(), channel, "", file); !errors.Is(err, chat.ErrForbidden) {
		t.Errorf("a post gave %v", err)
	}
}

func TestAStrangerWhoIsPingedGetsTheirName(t *testing.T) {
	p, s, _ := connected(t)
	group, bob := s.NewSupergroup(), formatID(s.NewUser("Bob").ID)
	_, err := p.Post(t.Context(), formatID(group.ID()), "", chat.Message{Text: chat.Text{{Format: chat.Mention, Value: bob}}, Ping: bob})
	if got := group.Messages(); err != nil || len(got) != 1 || got[0].Text != "Bob" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAMessageFromAnotherChatIsLeftAlone(t *testing.T) {
	p, _, ann := connected(t)
	channel := formatID(ann.ID)
	id, err := p.Post(t.Context(), channel, "", words("Mine"))
	elsewhere := strings.Replace(id, channel, "-5", 1)
	err = errors.Join(err, p.Delete(t.Context(), channel, elsewhere))
	if err != nil || !errors.Is(p.Edit(t.Context(), channel, elsewhere, words("No")), chat.ErrGone) || len(ann.Private.Messages()) != 1 {
		t.Errorf("got %v and %v", err, ann.Private.Messages())
	}
}

func TestFailuresBecomeTheCoresAndHideTheToken(t *testing.T) {
	p, s, ann := connected(t)
	for _, c := range []struct {
		fault telegramtest.Fault
		want  error
	}{
		{telegramtest.Fault{Status: 403, Description: "Forbidden: bot was blocked by the user"}, chat.ErrForbidden},
		{telegramtest.Fault{Status: 400, Description: "Bad Request: message thread not found"}, chat.ErrForbidden},
		{telegramtest.Fault{Status: 400, Description: "Bad Request: TOPIC_CLOSED"}, chat.ErrForbidden},
		{telegramtest.Fault{Status: 400, Description: "Bad Request: not enough rights to send text messages to the chat"}, chat.ErrForbidden},
		{telegramtest.Fault{Status: 400, Description: "Bad Request: not enough rights to send photos to the chat"}, chat.ErrNoFiles},
		{telegramtest.Fault{Status: 400, Description: "Bad Request: reply markup is too long"}, chat.ErrRejected},
		{telegramtest.Fault{Status: 400, Description: "Bad Request: CHAT_SEND_PLAIN_FORBIDDEN"}, chat.ErrForbidden},
		{telegramtest.Fault{Status: 400, Description: "Bad Request: CHANNEL_PRIVATE"}, chat.ErrForbidden},
		{telegramtest.Fault{Status: 400, Description: "Bad Request: can't access the chat"}, chat.ErrForbidden},
		{telegramtest.Fault{Status: 400, Description: "Bad Request: message not found"}, chat.ErrGone},
		{telegramtest.Fault{Status: 400, Description: "Logged out"}, nil},
		{telegramtest.Fault{Status: 502, Description: "no way to " + strings.Replace(s.Token, ":", "%3A", 1)}, nil},
		{telegramtest.Fault{Cut: true}, nil},
		{telegramtest.Fault{RetryAfter: 90}, chat.RateLimitError{Wait: 90 * time.Second}},
	} {
		p.clock.Jump(time.Minute)
		s.Inject(c.fault)
		_, err := p.Post(t.Context(), formatID(ann.ID), "", words("Hello"))
		got := errors.Unwrap(err)
		if limit, ok := errors.AsType[chat.RateLimitError](err); ok {
			got = chat.RateLimitError{Wait: limit.Wait.Round(time.Minute / 2)}
		}
		if err == nil || !errors.Is(got, c.want) || strings.Contains(fmt.Sprintf("%v %#v", err, err), p.api.secret) {
			t.Errorf("%+v gave %v", c.fault, err)
		}
	}
}

func TestADownloadIsBoundedAndFollowsNoRedirect(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case strings.HasSuffix(r.URL.Path, "/getFile"):
			fmt.Fprintf(w, `{"ok":true,"result":{"file_path":%q}}`, r.FormValue("file_id"))
		case strings.HasSuffix(r.URL.Path, "/moved"):
			http.Redirect(w, r, "/elsewhere", http.StatusFound)
		default:
			fmt.Fprint(w, "12345")
		}
	}))
	defer server.Close()
	api, err := newAPI("1:secret", server.URL)
	if err != nil {
		t.Fatal(err)
	}
	read := func(path string, limit int) ([]byte, error) {
		return api.file(&models.Document{FileID: path}).Read(t.Context(), limit)
	}
	if data, err := read("documents/a b", 5); err != nil || string(data) != "12345" {
		t.Errorf("got %q, %v", data, err)
	}
	if _, err := read("documents/a", 4); !errors.Is(err, chat.ErrTooBig) {
		t.Errorf("got %v", err)
	}
	for _, path := range []string{"moved", "../a", ""} {
		if _, err := read(path, 5); err == nil {
			t.Errorf("%q was read", path)
		}
	}
}
