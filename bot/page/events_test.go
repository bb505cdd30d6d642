package page

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/game/match"
)

func TestThePageAndTheChatPlayAWholeGame(t *testing.T) {
	s := newSite(t)
	id := s.duel("channel")
	player, watcher := s.seated(ann, id), s.bearing(s.secret(eve, id, "Watch"))
	stream := player.follow(id)
	var watching sync.WaitGroup
	for i, point := range strings.Fields("h8 a1 i8 a3 j8 a5 k8 a7 l8") {
		late := watcher.follow(id) // each joins a feed that is at work
		watching.Go(func() {
			seen := 0
			late.until(func(p chat.Page) bool {
				if len(p.Moves) < max(seen, i) {
					t.Errorf("watcher %d went back to move %d", i, len(p.Moves))
				}
				seen = len(p.Moves)
				return p.Phase == match.Over
			})
		})
		if i%2 == 1 {
			s.ask(request(bob, "channel"), "move point:"+point)
			continue
		}
		action := chat.PageAction{ID: point, Action: chat.PageMove, Point: point, Position: stream.moves(i).Position}
		first, again := decode[chat.PageAnswer](player.post(id, "act", action)), decode[chat.PageAnswer](player.post(id, "act", action))
		if first.Refused || !again.Refused {
			t.Errorf("%s got %+v, and then %+v", point, first, again)
		}
	}
	if page := stream.moves(9); len(page.Winning) != 5 {
		t.Errorf("got %+v", page)
	}
	watching.Wait()
}

func TestStreamsAreBoundedAndGiveTheirPlacesBack(t *testing.T) {
	s := newSite(t)
	id := s.duel("channel")
	seat, key := cookieIn(s.browser().enter(id, "link", s.secret(ann, id, "Play"))).Value, s.secret(eve, id, "Watch")
	oneAddress := s.bearing(key)
	for _, bound := range []struct {
		most    int
		browser func() *browser
	}{
		{16, func() *browser { return s.bearing(seat) }},
		{64, func() *browser { return oneAddress }},
		{200, func() *browser { return s.bearing(key) }},
	} {
		var open []events
		for range bound.most {
			open = append(open, bound.browser().follow(id))
		}
		s.expect(bound.browser().get("g/1/events"), http.StatusTooManyRequests)
		open = append(open, s.seated(bob, id).follow(id))
		for _, stream := range open {
			stream.Close()
		}
		s.eventually("the streams to end", func() bool { return s.server.Streams() == 0 })
	}
	s.server.streams.mu.Lock()
	defer s.server.streams.mu.Unlock()
	if n := len(s.server.streams.feeds); n > 0 {
		t.Errorf("%d feeds are left", n)
	}
}

func TestAQuietStreamBeatsAndEndsAfterAnHour(t *testing.T) {
	inFakeTime(t, func(s *site) {
		id := s.duel("channel")
		stream := s.seated(ann, id).follow(id)
		for stream.lines.Text() != ":" { // it has then outlasted the time for reading a request
			if !stream.lines.Scan() {
				s.Fatal("the stream ended")
			}
		}
		s.ask(request(ann, "channel"), "move point:h8")
		stream.moves(1)
		s.clock.Jump(time.Hour)
		s.ask(request(bob, "channel"), "move point:h9")
		if last := stream.end(); last == "gone" {
			s.Error("the page was told not to come back")
		}
	})
}

// The test is not parallel, since it weighs the whole process. That includes the browsers' ends of the connections.
func TestAThousandStreamsHoldLittleMemory(t *testing.T) {
	const pages, most = 1000, 25 << 20 // half of what they may cost, since a collector lets the heap double
	s := startSite(t)
	var requests []string
	for i := range pages / 20 {
		players := []string{fmt.Sprint("black", i), fmt.Sprint("white", i)}
		challenge := s.ask(request(players[0], "channel"), "start opponent:"+players[1])
		id := match.ID(s.button(s.ask(request(players[1], "channel"), s.button(challenge, "Accept").Data), "Open").Page.Game)
		for _, user := range players {
			secret := cookieIn(s.browser().enter(id, "link", s.secret(user, id, "Play"))).Value
			for range 10 {
				requests = append(requests, fmt.Sprintf("GET /g/%d/events HTTP/1.1\r\nHost: x\r\nCookie: seat=%s\r\nX-Forwarded-For: 192.0.2.%d\r\n\r\n", id, secret, i))
			}
		}
	}
	inUse := func() int64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.GC() // empties the pools
		runtime.ReadMemStats(&m)
		return int64(m.HeapAlloc + m.StackInuse)
	}
	before := inUse()
	for _, r := range requests {
		conn := must(net.Dial("tcp", s.address))
		defer conn.Close()
		fmt.Fprint(conn, r)
		if status := must(bufio.NewReader(conn).ReadString('\n')); !strings.Contains(status, "200") {
			t.Fatal(status)
		}
	}
	grown := inUse() - before
	t.Logf("%d streams hold %.1f MB", s.server.Streams(), float64(grown)/1e6)
	if s.server.Streams() != pages || grown > most {
		t.Fail()
	}
}
