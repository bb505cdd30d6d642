package e2e

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	telegramtest "gomokubot/internal/standin/telegram"
)

// startWithPage runs the bot with a board page on loopback, and returns its address.
func (w *inlineWorld) startWithPage() string {
	w.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		w.Fatal(err)
	}
	address := listener.Addr().String()
	listener.Close()
	w.configure(testConfig + fmt.Sprintf("[web]\nurl = \"http://%s\"\nlisten = %q\n", address, address))
	w.start()
	return "http://" + address
}

// postToPage returns the status, and the secret if the answer has one.
func (w *inlineWorld) postToPage(address, bearer string, body map[string]any) (status int, secret string) {
	w.Helper()
	encoded, _ := json.Marshal(body)
	request, _ := http.NewRequestWithContext(w.Context(), http.MethodPost, address, bytes.NewReader(encoded))
	request.Header.Set("Content-Type", "application/json")
	if bearer != "" {
		request.Header.Set("Authorization", "Bearer "+bearer)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		w.Fatal(err)
	}
	defer response.Body.Close()
	var answer struct{ Bearer string }
	_ = json.NewDecoder(response.Body).Decode(&answer) // a refusal has none
	return response.StatusCode, answer.Bearer
}

// launchApp opens the first game's page as the Mini App, from a chat.
func (w *inlineWorld) launchApp(page string, user *telegramtest.User, from *telegramtest.Chat) (status int, secret string) {
	w.Helper()
	sum := func(key []byte, message string) []byte {
		mac := hmac.New(sha256.New, key)
		mac.Write([]byte(message))
		return mac.Sum(nil)
	}
	lines := fmt.Sprintf("auth_date=%d\nchat_instance=%s\nstart_param=1\nuser={\"id\":%d}", time.Now().Add(w.ahead).Unix(), from.Instance(), user.ID)
	fields := url.Values{"hash": {fmt.Sprintf("%x", sum(sum([]byte("WebAppData"), w.telegram.Token), lines))}}
	for line := range strings.SplitSeq(lines, "\n") {
		name, value, _ := strings.Cut(line, "=")
		fields.Set(name, value)
	}
	return w.postToPage(page+"/g/1/enter", "", map[string]any{"telegram": fields.Encode()})
}

func TestAnInlineBoardIsAPictureWhileTelegramCanFetchIt(t *testing.T) {
	w := newInlineWorld(t)
	w.startWithPage()
	w.telegram.RefuseURLs(true)
	game := w.begin("20", "k11")
	if w.showsStones(game.Now(), "k11", ""); game.Now().File != nil {
		t.Errorf("a picture came from nowhere: %v", game.Now())
	}

	w.telegram.RefuseURLs(false)
	w.pass(time.Minute)
	first := w.use(w.ann, game, "k12", "played k12")
	second := w.use(w.bob, game, "j10", "played j10")
	if first.File == nil || second.File == nil || bytes.Equal(first.File.Data, second.File.Data) || strings.Contains(second.HTML, "<pre>") {
		t.Fatalf("want two pictures and no text board, got %v and %v", first, second)
	}

	// A picture cannot be taken away again, and after a restart the bot does not know of it.
	w.telegram.RefuseURLs(true)
	w.restart()
	w.showsStones(w.use(w.ann, game, "l12", "played l12", "The picture is out of date", "Time runs out"), "j10 k11", "k12 l12")
	w.telegram.RefuseURLs(false)
	w.pass(time.Minute)
	if last := w.use(w.bob, game, "i9", "played i9"); last.Says("out of date") || bytes.Equal(last.File.Data, second.File.Data) {
		t.Errorf("the picture did not come back: %v", last)
	}
	w.onlyEdited()
}

func TestAnInlineGameFollowsTheMiniApp(t *testing.T) {
	w := newInlineWorld(t)
	w.telegram.EnableMainApp()
	page := w.startWithPage()
	game := w.begin("", "h8")
	if open, _ := game.Now().Button("Open"); open.URL != "https://t.me/GomokuTestBot?startapp=1" {
		t.Errorf("Open is %+v", open)
	}
	if status, _ := w.launchApp(page, w.eve, w.group); status != http.StatusForbidden {
		t.Errorf("from another chat, Eve got %d", status)
	}
	if status, _ := w.launchApp(page, w.eve, w.friends); status != http.StatusOK {
		t.Errorf("from the game's chat, Eve got %d", status)
	}

	_, seat := w.launchApp(page, w.ann, w.friends)
	act := func(action string, position int, words ...string) {
		t.Helper()
		w.breathe()
		w.postToPage(page+"/g/1/act", seat, map[string]any{"id": action, "action": action, "point": "h9", "position": position})
		w.passUntil(time.Second, func() bool { return game.Now().Says(words...) })
	}
	act("move", 3, "played h9")
	act("resign", 4, "Bob wins")
	act("rematch", 4, "Bob wins", "Ann wants a rematch")
	w.carries(w.use(w.bob, game, "Accept", "⚫ Ann · ⚪ Bob", "Game 2"), "photo")
	w.use(w.ann, game, "h8", "played h8")
	w.onlyEdited()
}

func TestOpenGoesByThePrivateChatWithoutAMainMiniApp(t *testing.T) {
	w := newInlineWorld(t)
	page := w.startWithPage()
	follow := func(user *telegramtest.User, board telegramtest.Message, words string) telegramtest.Message {
		t.Helper()
		w.breathe()
		return user.Private.WaitAfter(user.Follow(board, "Open"), words)
	}
	inline := w.begin("", "h8").Now()
	if open, _ := follow(w.ann, inline, "game 1").Button("Open"); open.WebApp == nil || open.WebApp.URL != page+"/g/1/" {
		t.Errorf("in the private chat, Open is %+v", open)
	}
	follow(w.eve, inline, "cannot show it")

	// Of a group that the bot is in, Telegram can say that Eve is a member.
	inGroup := w.duel(w.telegram.NewGroup(), "", "")
	if _, plays := follow(w.eve, inGroup, "Watch").Button("Play"); plays {
		t.Error("Eve got a seat")
	}

	w.telegram.RefuseWebApps()
	board := w.ask(w.bob, w.bob.Private, "/start", "Your move")
	w.bob.Press(board, "Open").Wait()
	w.bob.Private.WaitAfter(board, "in your browser")
}
