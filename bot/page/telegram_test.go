package page

import (
	"maps"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
)

// signed holds initData whose hashes OpenSSL made, at signedAt:
//
//	key=$(printf %s "$token" | openssl dgst -sha256 -mac HMAC -macopt key:WebAppData -r | cut -c-64)
//	printf %s "$sorted_lines" | openssl dgst -sha256 -mac HMAC -macopt "hexkey:$key"
var (
	signed   = decode[map[string]string](response{body: string(must(os.ReadFile("testdata/init-data.json")))})
	signedAt = time.Unix(1_900_000_000, 0)
)

func atSigning(s *site) { s.clock.Jump(time.Until(signedAt)) }

func TestTelegramsSignatureSeatsAPlayer(t *testing.T) {
	s := newSite(t, atSigning)
	id, other := s.duel("channel"), s.duel("elsewhere")
	for _, name := range []string{"ann in her private chat", "ann, for game 1"} {
		b := s.browser()
		framed := s.bearing(decode[admission](s.expect(b.enter(id, "telegram", signed[name]), http.StatusOK)).Bearer)
		if !b.follow(id).moves(0).MayMove || !framed.follow(id).moves(0).MayMove {
			t.Errorf("%s may not move", name)
		}
		framed.isShutOut(other)
	}
	s.refused(s.browser().enter(other, "telegram", signed["ann, for game 1"]))
}

func TestAlteredAndForeignSignaturesAreRefused(t *testing.T) {
	s := newSite(t, atSigning)
	id, good := s.duel("channel"), signed["ann, for game 1"]
	fields := must(url.ParseQuery(good))
	without := func(name string) string { return strings.Replace(good, name+"=", "other=", 1) }
	bobs := "user=" + url.QueryEscape(`{"id":102}`)
	bad := append(alterations(good),
		signed["ann, by another bot"], signed["ann, with no token"], signed["nobody"], without("hash"), without("signature"),
		strings.Replace(good, "101", "102", 1), bobs+"&"+good, good+"&"+bobs, good+"&added=1",
		// The lines are the same, but the game that they name is hidden in another field.
		strings.Replace(strings.Replace(good, "&start_param=1", "", 1), fields.Get("signature"), fields.Get("signature")+"%0Astart_param%3D1", 1))
	for _, initData := range bad {
		s.refused(s.browser().enter(id, "telegram", initData))
	}
	if passes := append(s.passesOf(ann), s.passesOf(bob)...); len(passes) > 0 {
		t.Errorf("%d passes were made", len(passes))
	}
}

func TestASignatureIsGoodForAnHour(t *testing.T) {
	s := newSite(t, atSigning)
	id := s.duel("channel")
	wants := map[time.Duration]int{
		-10 * time.Minute: http.StatusForbidden, -time.Minute: http.StatusOK, 59 * time.Minute: http.StatusOK, 61 * time.Minute: http.StatusForbidden,
	}
	for _, age := range slices.Sorted(maps.Keys(wants)) { // a clock that went back would upset the rate limits
		s.clock.Jump(signedAt.Add(age).Sub(s.clock.Now()))
		s.expect(s.browser().enter(id, "telegram", signed["ann, for game 1"]), wants[age])
	}
}

func TestWithoutATokenNoSignatureIsGood(t *testing.T) {
	s := newSite(t, atSigning, func(s *site) { s.token = "" })
	s.refused(s.browser().enter(s.duel("channel"), "telegram", signed["ann, with no token"]))
	if policy := s.browser().get("").header.Get("Content-Security-Policy"); !strings.Contains(policy, "frame-ancestors 'none'") {
		t.Errorf("got %s", policy)
	}
}

func TestOnlyThoseInTheChatMayWatchInTheMiniApp(t *testing.T) {
	s := newSite(t, atSigning)
	id := s.duel("channel")
	s.refused(s.browser().enter(id, "telegram", signed["eve elsewhere"]))
	watcher := s.bearing(decode[admission](s.browser().enter(id, "telegram", signed["eve in the chat"])).Bearer)
	watcher.follow(id).moves(0)
	s.refused(watcher.act(id, chat.PageMove, "h8"))
}

func TestNobodyInTheChatMayWatchAPrivateGame(t *testing.T) {
	s := newSite(t, atSigning)
	s.ask(request(ann, "channel"), "start private:true")
	s.refused(s.browser().enter(1, "telegram", signed["eve in the chat"]))
}
