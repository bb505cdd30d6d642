package page

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// alterations changes each character in turn, and then the length.
func alterations(secret string) (all []string) {
	for i := range secret {
		other := "A"
		if secret[i] == 'A' {
			other = "B"
		}
		all = append(all, secret[:i]+other+secret[i+1:])
	}
	return append(all, "", secret[1:], secret[:len(secret)-1], secret+"A")
}

func cookieIn(r response) *http.Cookie { return must(http.ParseSetCookie(r.header.Get("Set-Cookie"))) }

func TestALinkOpensOnceAndItsCookieOutlastsARestart(t *testing.T) {
	s := newSite(t)
	id, first, second := s.duel("channel"), s.browser(), s.browser()
	link := s.secret(ann, id, "Play")

	preview := s.expect(second.get("g/1/?link="+link), http.StatusOK)
	if preview.body != second.get("g/999/").body {
		t.Error("the shell tells one game from another")
	}
	s.expect(second.get("g/1/enter?link="+link), http.StatusMethodNotAllowed)
	s.bearing(link).isShutOut(id)

	entered := s.expect(first.enter(id, "link", link), http.StatusOK)
	cookie := cookieIn(entered)
	if !cookie.HttpOnly || cookie.SameSite != http.SameSiteStrictMode || cookie.Path != "/gomoku/g/1/" || strings.Contains(entered.body, cookie.Value) {
		t.Errorf("got %+v", entered)
	}
	s.refused(second.enter(id, "link", link))
	s.refused(second.enter(id, "link", cookie.Value))
	second.isShutOut(id)
	s.expect(first.enter(id, "link", link), http.StatusOK)

	unused, stream := s.secret(ann, id, "Play"), first.follow(id)
	s.stop()
	stream.end()
	file := must(os.ReadFile(filepath.Join(s.folder, "test.db")))
	if bytes.Contains(file, []byte(cookie.Value)) || bytes.Contains(file, []byte(unused)) {
		t.Error("the database holds a secret")
	}
	s.start()
	s.refused(second.enter(id, "link", link))
	s.expect(second.enter(id, "link", unused), http.StatusOK)
	s.expect(first.act(id, chat.PageMove, "h8"), http.StatusOK)
	second.follow(id).moves(1)
}

func TestOfManyWhoOpenALinkAtOnceOneGetsIn(t *testing.T) {
	s := newSite(t)
	id := s.duel("channel")
	link := s.secret(ann, id, "Play")
	var admitted atomic.Int32
	var all sync.WaitGroup
	for range 20 {
		all.Go(func() {
			if r := s.browser().enter(id, "link", link); r.status == http.StatusOK {
				admitted.Add(1)
			} else {
				s.refused(r)
			}
		})
	}
	if all.Wait(); admitted.Load() != 1 {
		t.Errorf("%d got in", admitted.Load())
	}
}

func TestAlteredSecretsAreRefusedAndUseNothingUp(t *testing.T) {
	s := newSite(t)
	id := s.duel("channel")
	link := s.secret(ann, id, "Play")
	for _, altered := range alterations(link) {
		s.refused(s.browser().enter(id, "link", altered))
	}
	cookie := cookieIn(s.expect(s.browser().enter(id, "link", link), http.StatusOK))
	for _, secret := range []string{cookie.Value, s.secret(eve, id, "Watch")} {
		for _, altered := range alterations(secret) {
			s.bearing(altered).isShutOut(id)
		}
		s.bearing(secret).follow(id).moves(0)
	}
	s.browser().isShutOut(id)
	for _, number := range []string{"0", "2", "-1", "one", "18446744073709551615"} {
		s.refused(s.bearing(cookie.Value).get("g/" + number + "/events"))
	}
}

func TestSecretsExpire(t *testing.T) {
	s := newSite(t)
	id := s.duel("channel")
	early, late, watcher := s.secret(ann, id, "Play"), s.secret(ann, id, "Play"), s.bearing(s.secret(eve, id, "Watch"))
	s.clock.Jump(14 * time.Minute)
	player := s.bearing(cookieIn(s.expect(s.browser().enter(id, "link", early), http.StatusOK)).Value)
	s.clock.Jump(time.Minute)
	s.refused(s.browser().enter(id, "link", late))
	s.expect(player.act(id, chat.PageMove, "h8"), http.StatusOK)
	s.expect(player.act(id, "resign", ""), http.StatusOK)

	s.clock.Jump(29 * 24 * time.Hour)
	stream := player.follow(id)
	stream.moves(1)
	shared := decode[struct{ URL string }](watcher.post(id, "watch", struct{}{})).URL
	_, passedOn, _ := strings.Cut(shared, "#w=")
	s.bearing(passedOn).follow(id).moves(1)
	s.clock.Jump(24 * time.Hour)
	for _, b := range []*browser{player, watcher, s.bearing(passedOn)} {
		b.isShutOut(id)
	}
	s.expect(s.seated(bob, id).act(id, "rematch", ""), http.StatusOK)
	for name, page := stream.next(); name != ""; name, page = stream.next() {
		if strings.Contains(fmt.Sprint(page.Buttons), "Accept") {
			t.Fatal("a stream outlived its pass")
		}
	}
}

func TestACookieIsForOneSeatInOneGame(t *testing.T) {
	s := newSite(t)
	id, other := s.duel("channel"), s.duel("elsewhere")
	link := s.secret(bob, id, "Play")
	s.refused(s.browser().enter(other, "link", link))
	bobs := s.browser()
	cookie := cookieIn(s.expect(bobs.enter(id, "link", link), http.StatusOK))

	before := s.match(id).Revision
	for _, body := range []map[string]any{{}, {"user": ann, "seat": 0, "game": other, "viewer": map[string]any{"user": ann}}} {
		body["id"], body["action"], body["point"], body["position"] = fmt.Sprint(len(body)), chat.PageMove, "h8", s.match(id).Position
		if answer := decode[chat.PageAnswer](bobs.post(id, "act", body)); !answer.Refused || s.match(id).Revision != before {
			t.Errorf("white moved for black: %+v", answer)
		}
	}
	if page := bobs.follow(id).moves(0); page.MayMove || page.Seats[0].Own || !page.Seats[1].Own {
		t.Errorf("got %+v", page)
	}
	thief := s.browser()
	thief.header.Set("Cookie", cookie.Name+"="+cookie.Value)
	thief.isShutOut(other)
	s.bearing(cookie.Value).isShutOut(other)
	s.bearing(s.secret(eve, id, "Watch")).isShutOut(other)
}

func TestTwoPlayersCanShareABrowser(t *testing.T) {
	s := newSite(t)
	id := s.duel("channel")
	shared := s.seated(ann, id)
	second := shared.enter(id, "link", s.secret(bob, id, "Play"))
	shared.act(id, chat.PageMove, "h8")
	shared.header.Set("Authorization", "Bearer "+decode[admission](second).Bearer)
	shared.act(id, chat.PageMove, "h9")
	shared.header.Del("Authorization")
	if page := shared.follow(id).moves(2); !page.Seats[0].Own {
		t.Errorf("got %+v", page)
	}
}

func TestAWatcherChangesNothing(t *testing.T) {
	s := newSite(t)
	id := s.duel("channel")
	player := s.seated(ann, id)
	_, key, _ := strings.Cut(decode[struct{ URL string }](player.post(id, "watch", struct{}{})).URL, s.url+"/g/1/#w=")
	watcher := s.bearing(key)
	stream, russian := watcher.follow(id), watcher.follow(id, "lang=ru-RU")
	s.refused(watcher.act(id, chat.PageMove, "h8"))
	s.refused(watcher.act(id, "resign", ""))
	s.refused(watcher.post(id, "next", struct{}{}))
	s.refused(watcher.enter(id, "link", key))
	player.act(id, chat.PageMove, "h9")
	if page := stream.moves(1); page.Moves[0].String() != "h9" || page.MayMove || page.Buttons != nil || russian.moves(1).Language != "ru" {
		t.Errorf("got %+v", page)
	}
}

func TestAPrivateGameHasNoWatchers(t *testing.T) {
	s := newSite(t)
	s.ask(request(ann, "channel"), "start private:true")
	player := s.seated(ann, 1)
	s.refused(player.post(1, "watch", struct{}{}))
	if page := player.follow(1).moves(0); !page.Private {
		t.Errorf("got %+v", page)
	}
}

func TestARematchGivesEachPlayerANewPass(t *testing.T) {
	s := newSite(t)
	id := s.duel("channel")
	anns := s.seated(ann, id)
	bobs := s.bearing(cookieIn(s.browser().enter(id, "link", s.secret(bob, id, "Play"))).Value)
	s.refused(anns.post(id, "next", struct{}{}))
	anns.act(id, chat.PageMove, "h8")
	anns.act(id, "resign", "")
	for _, b := range []*browser{anns, bobs} {
		isOffered := func(b chat.PageButton) bool { return b.Suggested }
		page := b.follow(id).moves(1)
		b.act(id, page.Buttons[slices.IndexFunc(page.Buttons, isOffered)].Action, "")
	}
	next := anns.follow(id).until(func(p chat.Page) bool { return p.Next != 0 }).Next
	anns.isShutOut(next)
	if got := decode[admission](anns.post(id, "next", struct{}{})); got != (admission{Game: next}) {
		t.Errorf("got %+v", got)
	}
	s.bearing(decode[admission](bobs.post(id, "next", struct{}{})).Bearer).act(next, chat.PageMove, "a1")
	anns.follow(next).moves(1)
}

func TestARematchsPassExpiresWithTheOneThatItCameFrom(t *testing.T) {
	s := newSite(t)
	id := s.duel("channel")
	anns := s.bearing(cookieIn(s.browser().enter(id, "link", s.secret(ann, id, "Play"))).Value)
	anns.act(id, chat.PageMove, "h8")
	anns.act(id, "resign", "")
	s.clock.Jump(30*24*time.Hour - time.Minute)
	s.expect(anns.act(id, "rematch", ""), http.StatusOK)
	next := decode[admission](s.expect(anns.post(id, "next", struct{}{}), http.StatusOK))
	s.bearing(next.Bearer).follow(next.Game).moves(0)
	s.clock.Jump(time.Minute)
	s.bearing(next.Bearer).isShutOut(next.Game)
}

func (s *site) passesOf(user string) (passes []storage.Pass) {
	if err := s.store.View(func(tx storage.Tx) (err error) { passes, err = tx.Passes(platform, user, time.Time{}); return err }); err != nil {
		s.Fatal(err)
	}
	return passes
}

func TestDeletingDataEndsLinksCookiesAndStreams(t *testing.T) {
	s := newSite(t)
	finished, live := s.duel("elsewhere"), s.duel("channel")
	browsers := map[match.ID]*browser{finished: s.seated(ann, finished), live: s.seated(ann, live)}
	browsers[finished].act(finished, chat.PageMove, "h8")
	browsers[finished].act(finished, "resign", "")
	streams := []events{browsers[finished].follow(finished), browsers[live].follow(live)}
	link, bobs := s.secret(ann, live, "Play"), s.seated(bob, live).follow(live)

	s.ask(request(ann, "channel"), s.ask(request(ann, "channel"), "delete-my-data").Buttons[0].Data)
	for _, stream := range streams {
		if last := stream.end(); last != "gone" {
			t.Errorf("a stream ended with %q", last)
		}
	}
	bobs.until(func(p chat.Page) bool { return p.Phase == match.Over })
	s.refused(s.browser().enter(live, "link", link))
	for id, b := range browsers {
		b.isShutOut(id)
	}
	if left := s.passesOf(ann); len(left) > 0 {
		t.Errorf("%d passes are left", len(left))
	}
}

func TestAMembersPassesAreBoundedAndPruned(t *testing.T) {
	s := newSite(t)
	id := s.duel("channel")
	player, oldest := s.seated(ann, id), s.secret(ann, id, "Play")
	for range 10 {
		s.secret(ann, id, "Play")
	}
	s.refused(s.browser().enter(id, "link", oldest))
	player.follow(id).moves(0)
	for i := range 11 {
		id = s.duel(fmt.Sprint(i))
		for range 10 {
			s.secret(ann, id, "Play")
		}
	}
	player.follow(1).moves(0) // links gave way first
	if n := len(s.passesOf(ann)); n != 100 {
		t.Errorf("Ann has %d passes", n)
	}
	s.stop()
	s.clock.Jump(time.Hour)
	s.start()
	s.eventually("the links to be pruned", func() bool { return len(s.passesOf(ann)) == 1 })
}
