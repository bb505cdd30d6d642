package page

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/render"
)

func TestEveryAnswerHasTheSecurityHeaders(t *testing.T) {
	s := newSite(t)
	b := s.seated(ann, s.duel("channel"))
	for _, path := range []string{"", "g/1/", "g/1/events", "g/2/events", "words", "static/main.js", "static/none", "p/none.png", "api/setup"} {
		header := b.get(path).header
		policy := header.Get("Content-Security-Policy")
		if !strings.HasPrefix(policy, "default-src 'none'; script-src 'self';") || strings.Contains(policy, "unsafe") ||
			!strings.Contains(policy, "frame-ancestors https://web.telegram.org;") || header.Get("Access-Control-Allow-Origin") != "" ||
			header.Get("Referrer-Policy") != "no-referrer" || header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s has %v", path, header)
		}
	}
}

func TestOverHTTPSTheCookieIsSecure(t *testing.T) {
	s := newSite(t, func(s *site) { s.url = "https://gomoku.example/gomoku" })
	id := s.duel("channel")
	if cookie := cookieIn(s.browser().enter(id, "link", s.secret(ann, id, "Play"))); !cookie.Secure || cookie.Name != "__Secure-seat" {
		t.Errorf("got %v", cookie)
	}
}

func TestAnotherSiteCannotPost(t *testing.T) {
	s := newSite(t)
	id := s.duel("channel")
	b, link := s.seated(ann, id), s.secret(bob, id, "Play")
	for _, header := range [][2]string{{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", "https://other.example"}, {"Origin", "null"}} {
		b.header.Set(header[0], header[1])
		s.expect(b.act(id, chat.PageMove, "h8"), http.StatusForbidden)
		s.expect(b.enter(id, "link", link), http.StatusForbidden)
		s.expect(b.get("g/1/"), http.StatusOK)
		b.header.Del(header[0])
	}
	b.header.Set("Origin", "http://"+s.address)
	b.act(id, chat.PageMove, "a1")
	s.expect(b.enter(id, "link", link), http.StatusOK)
	if moves := s.match(id).Game.Moves(); fmt.Sprint(moves) != "[a1]" {
		t.Errorf("got %v", moves)
	}
}

func TestFilesAreFoundFromEitherShellWithOrWithoutThePath(t *testing.T) {
	s := newSite(t)
	load := func(address string) (at *url.URL, body []byte) {
		r, err := http.Get(address)
		if err != nil {
			t.Fatal(err)
		}
		defer r.Body.Close()
		if r.StatusCode != http.StatusOK || !r.Uncompressed {
			t.Errorf("%s: %s, compressed: %v", address, r.Status, r.Uncompressed)
		}
		return r.Request.URL, must(io.ReadAll(r.Body))
	}
	for _, page := range []string{"/gomoku", "/gomoku/g/1", "/", "/g/1/"} {
		base, html := load("http://" + s.address + page)
		names := regexp.MustCompile(`(?:src|href)="([^"#]+)"`).FindAllSubmatch(html, -1)
		if len(names) == 0 {
			t.Errorf("%s is %s", page, html)
		}
		for _, name := range names {
			if at, _ := load(must(base.Parse(string(name[1]))).String()); strings.HasPrefix(at.Path, "/gomoku") != strings.HasPrefix(page, "/gomoku") {
				t.Errorf("%s leads to %s", page, at)
			}
		}
	}
	b := s.browser()
	b.header.Set("If-None-Match", b.get("words?lang=ko").header.Get("ETag"))
	s.expect(b.get("words?lang=xx,ko-KR"), http.StatusNotModified)
	s.expect(b.get("words?lang=ja"), http.StatusOK)
}

func TestBodiesAndHeadersAreBounded(t *testing.T) {
	s := newSite(t)
	id := s.duel("channel")
	b := s.seated(ann, id)
	s.expect(b.act(id, chat.PageMove, strings.Repeat("h", 8<<10)), http.StatusRequestEntityTooLarge)
	for _, body := range []string{"", "{", "[]", `{"position":-1}`, "{}{}"} {
		s.expect(b.fetch(http.MethodPost, "g/1/act", body), http.StatusBadRequest)
	}
	b.header.Set("Padding", strings.Repeat("x", 21<<10))
	s.expect(b.get(""), http.StatusRequestHeaderFieldsTooLarge)
}

// exhaust repeats a request until it is refused, which must be after its allowance and what has come back meanwhile.
func (s *site) exhaust(aMinute int, send func() response) {
	s.Helper()
	began := time.Now()
	for n := 0; ; n++ {
		r := send()
		if r.status == http.StatusTooManyRequests && n >= aMinute && r.header.Get("Retry-After") != "" {
			return
		}
		if r.status != http.StatusOK || float64(n) > float64(aMinute)*(1+time.Since(began).Minutes()) {
			s.Fatalf("request %d got %+v", n, r)
		}
	}
}

func TestRatesGoByAddressAndByMember(t *testing.T) {
	s := newSite(t)
	id, b, forged := s.duel("channel"), s.browser(), 0
	s.exhaust(600, func() response {
		forged++
		b.header.Set("X-Forwarded-For", fmt.Sprintf("198.51.100.%d, 2001:db8::%x", forged%256, forged))
		return b.get("words")
	})
	secret := cookieIn(s.browser().enter(id, "link", s.secret(ann, id, "Play"))).Value
	s.exhaust(240, func() response { return s.bearing(secret).post(id, "watch", struct{}{}) })
	s.expect(s.seated(bob, id).post(id, "watch", struct{}{}), http.StatusOK)
	s.clock.Jump(time.Minute)
	s.expect(b.get("words"), http.StatusOK)
	s.expect(s.bearing(secret).post(id, "watch", struct{}{}), http.StatusOK)
}

func TestOnlyAProxyIsBelievedAboutAnAddress(t *testing.T) {
	for _, c := range []struct{ peer, forwarded, want string }{
		{"127.0.0.1:1", "", "127.0.0.1"},
		{"127.0.0.1:1", "192.0.2.1, 192.0.2.2", "192.0.2.2"},
		{"172.17.0.1:1", "192.0.2.1:4711", "192.0.2.1"},
		{"[::1]:1", "::ffff:192.0.2.1", "192.0.2.1"},
		{"127.0.0.1:1", "192.0.2.1, unknown", "127.0.0.1"},
		{"203.0.113.9:1", "192.0.2.1", "203.0.113.9"},
		{"[2001:db8:0:1::5]:1", "192.0.2.1", "2001:db8:0:1::/64"},
	} {
		if got := addressOf(&http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": {c.forwarded}}}); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

// farConn comes from an address that is no proxy's.
type farConn struct {
	net.Conn
	port   int
	closed bool
}

func (c *farConn) RemoteAddr() net.Addr {
	return &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1), Port: c.port}
}
func (c *farConn) Close() error { c.closed = true; return nil }

func TestAnAddressHasSoManyConnections(t *testing.T) {
	c := newConnections()
	open := func(port int) *farConn {
		conn := &farConn{port: port}
		c.note(conn, http.StateNew)
		return conn
	}
	var last *farConn
	for port := range 128 {
		last = open(port)
	}
	extra := open(128)
	c.note(extra, http.StateClosed)
	if last.closed || !extra.closed || !open(129).closed {
		t.Error("the bound is not 128")
	}
	if c.note(last, http.StateHijacked); open(130).closed {
		t.Error("a stream kept its place")
	}
}

func TestASilentConnectionIsClosed(t *testing.T) {
	inFakeTime(t, func(s *site) {
		var conns []net.Conn
		for _, start := range []string{"", "GET / HTTP/1.1\r\nHo", "POST /g/1/enter HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{"} {
			conn := must(s.dial(s.Context(), "tcp", s.address))
			defer conn.Close()
			fmt.Fprint(conn, start)
			conns = append(conns, conn)
		}
		for i, conn := range conns {
			_ = conn.SetDeadline(time.Now().Add(patience))
			if _, err := io.ReadAll(conn); err != nil {
				s.Errorf("connection %d: %v", i, err)
			}
		}
	})
}

func TestAPictureHasASignedAddressOnlyWhereOneIsNeeded(t *testing.T) {
	s := newSite(t)
	inline := func(user string) chat.Request {
		r := request(user, "inline")
		r.Can.AttachByURL = true
		return r
	}
	s.ask(inline(bob), s.button(s.ask(inline(ann), "start color:black opponent:"+bob), "Accept").Data)
	file := s.ask(inline(ann), "move point:h8").File
	want := must(render.PNG(s.match(1).Game, render.Options{}))
	s.ask(inline(bob), "move point:h9")
	name, _ := strings.CutPrefix(file.URL, s.url+"/p/")
	b := s.browser()
	if got := b.get("p/" + name); file.Data != nil || got.header.Get("Content-Type") != "image/png" || !bytes.Equal([]byte(got.body), want) {
		t.Errorf("%s is not the picture of its move", file.URL)
	}
	for _, altered := range alterations(name) {
		if r := b.get("p/" + altered); r.status != http.StatusForbidden && r.status != http.StatusNotFound {
			t.Errorf("%s got %d", altered, r.status)
		}
	}
	s.clock.Jump(48 * time.Hour)
	s.refused(b.get("p/" + name))

	if file := s.ask(request(ann, "channel"), "start").File; file.URL != "" || file.Data == nil {
		t.Errorf("an ordinary board has the address %q", file.URL)
	}
	if board := s.ask(inline(eve), "start private:true"); board.File != nil || board.Targets == nil {
		t.Errorf("a private board is %+v", board)
	}
}
