package page

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"gomokubot/bot/internal/chat"
)

// Telegram's signature is good for launchLife. clockSkew is how far ahead of this one its clock may be.
const launchLife, clockSkew = time.Hour, 5 * time.Minute

// MiniApp is the Telegram bot whose token verifies who has opened the page from Telegram.
type MiniApp struct {
	// Platform is Telegram's name in the store.
	Platform, Token string
}

// launch is what Telegram has signed.
type launch struct {
	user string
	// game and instance are set if a link in a chat opened the app: its start_param, and that chat's chat_instance.
	game, instance string
}

func (s *Server) enterMiniApp(w http.ResponseWriter, r *http.Request, initData string) error {
	id, app := gameOf(r), s.options.Telegram
	signed, ok := app.verify(initData, s.options.Clock.Now())
	if !ok || signed.game != "" && signed.game != strconv.FormatUint(uint64(id), 10) {
		return chat.ErrNoPage
	}
	viewer := chat.Viewer{Game: id, Platform: app.Platform, User: signed.user}
	if err := s.take(s.limits.byMember, memberOf(viewer)); err != nil {
		return err
	}
	seat, err := s.passes.Issue(viewer)
	if err == nil {
		return s.giveSeat(w, r, seat, true) // a framed page may have no cookies
	}
	if !errors.Is(err, chat.ErrNoPage) {
		return err
	}
	key, err := s.passes.IssueToBystander(r.Context(), viewer, signed.instance)
	if err != nil {
		return err
	}
	return writeJSON(w, admission{id, key.Secret})
}

// verify reads a Mini App's initData, if Telegram has lately signed it for this bot.
func (app MiniApp) verify(initData string, now time.Time) (launch, bool) {
	fields, err := url.ParseQuery(initData)
	if err != nil || app.Token == "" {
		return launch{}, false
	}
	var lines []string
	for name, values := range fields {
		// Each of these would let the same signed lines be read as other fields.
		if len(values) != 1 || strings.ContainsAny(name, "=\n") || strings.Contains(values[0], "\n") {
			return launch{}, false
		}
		if name != "hash" {
			lines = append(lines, name+"="+values[0])
		}
	}
	slices.Sort(lines)
	want := hex.EncodeToString(sign(sign([]byte("WebAppData"), app.Token), strings.Join(lines, "\n")))
	if !hmac.Equal([]byte(fields.Get("hash")), []byte(want)) {
		return launch{}, false
	}

	seconds, _ := strconv.ParseInt(fields.Get("auth_date"), 10, 64) // one that is missing is too old
	age := now.Sub(time.Unix(seconds, 0))
	var user struct{ ID int64 }
	if age > launchLife || age < -clockSkew || json.Unmarshal([]byte(fields.Get("user")), &user) != nil || user.ID <= 0 {
		return launch{}, false
	}
	return launch{strconv.FormatInt(user.ID, 10), fields.Get("start_param"), fields.Get("chat_instance")}, true
}

func sign(key []byte, message string) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(message))
	return mac.Sum(nil)
}
