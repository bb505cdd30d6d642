package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/typed"
)

func TestOnlyThePageItselfIsAnswered(t *testing.T) {
	d := newDemo(t)
	const help = `{"member":"ann","line":"/help"}`
	for name, c := range map[string]struct {
		got  answer
		want int
	}{
		"the page":           {d.call("GET", "/", ""), 200},
		"localhost":          {d.call("GET", "/", "", "Host", "localhost:9000"), 200},
		"IPv6":               {d.call("GET", "/", "", "Host", "[::1]:9000"), 200},
		"a link to the page": {d.call("GET", "/", "", "Sec-Fetch-Site", "cross-site"), 200},
		"its own origin":     {d.call("POST", "/api/complete", help, "Origin", d.url("")), 200},
		"another host":       {d.call("GET", "/", "", "Host", "localhost.example"), 403},
		"another origin":     {d.call("POST", "/api/send", help, "Origin", "http://site.example"), 403},
		"another port":       {d.call("POST", "/api/send", help, "Origin", "http://127.0.0.1:1"), 403},
		"no origin to tell":  {d.call("POST", "/api/send", help, "Origin", "null"), 403},
		"an embedded stream": {d.call("GET", "/api/events?member=ann", "", "Sec-Fetch-Site", "same-site"), 403},
		"a form":             {d.call("POST", "/api/send", help, "Content-Type", "text/plain"), 415},
		"a huge body":        {d.call("POST", "/api/send", strings.Repeat(" ", maxBody)+help), 413},
		"broken JSON":        {d.call("POST", "/api/send", "{"), 400},
		"an empty line":      {d.call("POST", "/api/send", `{"member":"ann","line":" "}`), 400},
		"an unknown look":    {d.call("POST", "/api/look", `{"member":"ann","look":"irc"}`), 400},
		"a stranger":         {d.call("POST", "/api/send", `{"member":"eve","line":"/help"}`), 400},
		"a stranger's view":  {d.call("GET", "/api/events?member=eve", ""), 400},
		"a missing file":     {d.call("GET", "/api/files/1/1/board.png", ""), 404},
	} {
		if c.got.status != c.want || c.got.header.Get("Content-Security-Policy") != contentPolicy {
			t.Errorf("%s: got %d with %v, want %d", name, c.got.status, c.got.header, c.want)
		}
	}
	if seen := d.watch("ann").messages; len(seen) > 0 {
		t.Errorf("a refused request was answered: %+v", seen)
	}
}

func TestThePageHasItsWordsInTheFirstLanguageThatTheBotSpeaks(t *testing.T) {
	d := newDemo(t)
	for _, tag := range text.Languages() {
		var s setup
		d.must(json.Unmarshal(d.call("GET", "/api/setup?language=tlh,"+tag+",en", "").body, &s))
		if s.Language != tag || len(s.Languages) != len(text.Languages()) {
			t.Errorf("%s: got %s of %v", tag, s.Language, s.Languages)
		}
		for key, words := range s.Words {
			if words == key {
				t.Errorf("the catalogue has no %s", key)
			}
		}
	}
}

func TestANewBoardTakesThePlaceOfTheOld(t *testing.T) {
	d := newDemo(t)
	ann, bob := d.watch("ann"), d.watch("bob")
	d.send("ann", "/gomoku start @Bob color:black")
	challenge := bob.await("Ann challenges")
	if challenge.Ping != "bob" || challenge.Said.Member != "ann" {
		t.Errorf("got %+v", challenge)
	}
	d.press("bob", challenge, "Accept")
	d.send("ann", "H 8")
	board := ann.await("black played h8")
	for len(ann.messages) > 1 {
		ann.next()
	}
	if board.Turn != "bob" || !board.Targets.Light || len(board.Targets.Spots) != 224 || board.File.Width == 0 {
		t.Errorf("got %+v", board)
	}
	if got := d.call("GET", board.File.URL, ""); got.header.Get("Content-Type") != "image/png" {
		t.Errorf("the picture came as %d %v", got.status, got.header)
	}
}

func TestANewDemoIsGreetedOnceInTheLanguageOfItsFirstPage(t *testing.T) {
	d := newDemo(t)
	d.greets.Store(true)
	d.watch("ann&language=ja")
	if seen := d.watch("bob&language=en").messages; len(seen) != 1 || seen[0].Language != "ja" {
		t.Errorf("got %+v", seen)
	}
	d.stop()
	d.start()
	if seen := d.watch("ann").messages; len(seen) > 0 {
		t.Errorf("after a restart: %+v", seen)
	}
}

func TestAnotherLookResizesAStudysPadWithoutAWord(t *testing.T) {
	d := newDemo(t)
	d.send("ann", "/gomoku-club study")
	d.post("/api/look", lookBody{sender{Member: "ann"}, likeTelegram})
	if after := d.watch("ann").messages; len(after) != 1 || len(after[0].Pad) != 8 {
		t.Errorf("got %+v", after)
	}
}

func TestAnotherLookResizesAPuzzlesPadInPlace(t *testing.T) {
	d := newDemo(t)
	d.send("bob", "/gomoku puzzle easy")
	before := d.watch("bob").await("Force a win")
	d.post("/api/look", lookBody{sender{Member: "ann"}, likeTelegram})
	after := d.watch("bob").messages
	if len(before.Pad) != 5 || len(after) != 1 || after[0].ID != before.ID || len(after[0].Pad) != 8 {
		t.Errorf("%+v became %+v", before.controls, after)
	}
}

func TestAnEditPingsNobodyAndAPingStandsUntilItsMemberMoves(t *testing.T) {
	r := newRoom(likeDiscord)
	id := r.add(entry{Message: chat.Message{Turn: "bob", Ping: "bob"}})
	for _, c := range []struct{ turn, want string }{{"bob", "bob"}, {"ann", ""}, {"bob", ""}} {
		if err := r.replace(id, chat.Message{Turn: c.turn, Ping: c.turn}); err != nil || r.find(id).Ping != c.want {
			t.Errorf("on %s's turn: got %q, %v; want %q", c.turn, r.find(id).Ping, err, c.want)
		}
	}
}

func TestAWhisperAndItsCommandAreForTheirOwnerAlone(t *testing.T) {
	d := newDemo(t)
	d.send("ann", "/gomoku help")
	help := d.watch("ann").await("five in a row")
	if seen := d.watch("bob").messages; !help.Private || len(seen) > 0 {
		t.Errorf("Ann sees %+v, and Bob %+v", help, seen)
	}
	if got := d.call("POST", "/api/press", `{"member":"bob","message":"`+help.ID+`"}`); got.status != http.StatusBadRequest {
		t.Errorf("Bob's press got %d", got.status)
	}
}

func TestALineIsACommandAPointOrTalk(t *testing.T) {
	d := newDemo(t)
	for line, want := range map[string]string{
		"help":                       "five in a row",
		"/nonsense":                  "I do not know that command. /gomoku help",
		"/start renjo":               "I do not understand renjo",
		"/gomoku-admin settings":     "Manage Server",
		"8,h":                        "You have no game",
		"start at 8?":                "",
		"good game":                  "",
		"move h8":                    "You have no game",
		"move H 8":                   "You have no game",
		"/move 5m":                   "You have no game",
		"8 8":                        "You have no game",
		"Move please":                "",
		"move on":                    "",
		"review h8 was a blunder":    "",
		"5m":                         "",
		"3 d":                        "",
		"10:30":                      "",
		"1-0":                        "",
		"100":                        "",
		"I <3":                       "",
		"white":                      "",
		"f6 f7":                      "",
		"/review https://a.example/": "a.example",
	} {
		d.send("bob", line)
		seen := d.watch("bob").messages
		if m := seen[len(seen)-1]; m.Said.Text != line || !strings.Contains(m.words(), want) || m.Private != (want != "") {
			t.Errorf("%q: got %+v", line, m)
		}
	}
}

func TestTheStepsOfAnOpeningNeedNoCommand(t *testing.T) {
	d := newDemo(t)
	d.send("bob", "/start @ann soosyrv8 black")
	challenge := d.watch("ann").messages
	d.press("ann", challenge[len(challenge)-1], "Accept")
	for _, step := range [][2]string{{"bob", "h8 h9 j10"}, {"ann", "swap"}, {"bob", "g9"}, {"bob", "2"}, {"ann", "g8 i8"}} {
		d.send(step[0], step[1])
	}
	if seen := d.watch("bob").messages; !strings.Contains(seen[len(seen)-1].words(), "Fifths on offer: g8 i8") {
		t.Errorf("got %s", seen[len(seen)-1].words())
	}
}

func TestABarePointGoesToThePuzzleInFront(t *testing.T) {
	d := newDemo(t)
	ann := d.watch("ann")
	d.send("ann", "/gomoku start")
	d.send("ann", "/gomoku preferences confirm:on") // which spares the test a search
	d.send("ann", "/gomoku puzzle easy")
	puzzle := ann.await("Force a win")
	d.send("ann", "a1")
	if got := ann.await("Play a1?"); got.ID != puzzle.ID {
		t.Errorf("the answer is %s, and the puzzle %s", got.ID, puzzle.ID)
	}
}

func TestAnOpenPuzzleLeavesAPointToTheGameThatAskedLater(t *testing.T) {
	d := newDemo(t)
	ann := d.watch("ann")
	d.send("ann", "/gomoku puzzle easy")
	d.startGame()
	d.send("ann", "h8")
	for len(ann.messages) != 2 || ann.messages[1].Turn != "bob" {
		ann.next()
	}
	d.send("ann", "a1")
	ann.await("It is not your turn")
}

func TestARecordGoesOutAndComesBack(t *testing.T) {
	d := newDemo(t)
	ann := d.watch("ann")
	d.send("ann", "/gomoku start moves:h8 i9 g7 g8")
	d.send("ann", "/gomoku export sgf")
	exported := ann.await("as SGF").File
	attach := func(line string, data []byte) {
		d.post("/api/send", sendBody{sender{Member: "ann"}, line, &upload{exported.Name, data}})
	}
	attach("/gomoku replay", d.call("GET", exported.URL, "").body)
	if replay := ann.await("4 moves"); replay.File.Width == 0 || exported.Width != 0 {
		t.Errorf("got %+v from %+v", replay.File, exported)
	}
	attach("/gomoku replay", bytes.Repeat([]byte("h"), 400_000))
	ann.await("too large")
	attach("/gomoku stats", nil)
	if seen := d.watch("ann").messages; strings.Contains(seen[len(seen)-1].words(), "The record of") {
		t.Error("a file was dropped without a word")
	}
}

func TestCompletionKnowsTheMemberAndTheirGame(t *testing.T) {
	d := newDemo(t)
	d.send("ann", "/gomoku start size:9")
	for _, c := range []struct {
		member, line string
		want         []string
		ready        bool
	}{
		{"ann", "/se", []string{"/gomoku-admin settings"}, false},
		{"bob", "/se", nil, false},
		{"ann", "/gomoku start rule:r", []string{"rule:renju"}, false},
		{"ann", "/move 9", []string{"a9", "b9", "c9", "d9", "e9", "f9", "g9", "h9", "i9"}, true},
	} {
		var got completion
		d.must(json.Unmarshal(d.post("/api/complete", sendBody{sender: sender{Member: c.member}, Line: c.line}), &got))
		if got.Ready != c.ready || !slices.EqualFunc(got.Suggestions, c.want, func(s typed.Suggestion, label string) bool { return s.Label == label }) {
			t.Errorf("%s, %q: got %+v", c.member, c.line, got)
		}
	}
}

func TestARestartBringsTheBoardBackUnderANewID(t *testing.T) {
	d := newDemo(t)
	d.send("ann", "/gomoku start moves:h8 i9")
	before := d.watch("ann").await("Move 2")
	d.stop()
	d.start()
	ann := d.watch("ann")
	if after := ann.await("Move 2"); after.ID == before.ID || len(ann.messages) != 1 {
		t.Errorf("%s came back as %+v", before.ID, ann.messages)
	}
	d.send("ann", "a1")
	ann.await("Move 4")
}

func TestTheOldestMessagesMakeWay(t *testing.T) {
	for want, m := range map[int]chat.Message{maxEntries: {}, 4: {File: &chat.Attachment{Data: make([]byte, maxFileBytes/4)}}} {
		r := newRoom(likeDiscord)
		oldest := r.add(entry{Message: m})
		for range want {
			r.add(entry{Message: m})
		}
		if kept, _, _ := r.seenBy("ann"); len(kept) != want || !errors.Is(r.replace(oldest, m), chat.ErrGone) {
			t.Errorf("%d are kept, want the newest %d", len(kept), want)
		}
	}
}
