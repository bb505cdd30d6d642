package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
	pgtest "gomokubot/internal/standin/postgres"
)

// Nothing is ever sent to publicPage: a visitor goes where the host's proxy would.
const publicPage = "https://gomoku.example.org"

const pageSettings = "web = { url = '" + publicPage + "', listen = ':0' }\n"

var pageListening = regexp.MustCompile(`serving the board page.*?(127\.0\.0\.1:\d+)`)

// pageAt waits for the nth process to serve the page, and returns where.
func (w *world) pageAt(n int) string {
	w.Helper()
	w.awaitLog("serving the board page", n)
	return "http://" + pageListening.FindAllStringSubmatch(w.log.text(), -1)[n-1][1]
}

// visitor does by HTTP what the page's script does, for game 1.
type visitor struct {
	*world
	client *http.Client
	header http.Header
}

func (w *world) visitor() *visitor {
	return &visitor{w, &http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: time.Minute}, http.Header{}}
}

// secretIn returns a link's, which must never reach the log.
func (w *world) secretIn(link string) string {
	w.Helper()
	page, secret, _ := strings.Cut(link, "=")
	if page != publicPage+"/g/1/#t" && page != publicPage+"/g/1/#w" {
		w.Fatalf("the link is %q", link)
	}
	w.neverLogged(secret)
	return secret
}

func (w *world) neverLogged(secret string) {
	w.Cleanup(func() {
		if strings.Contains(w.log.text(), secret) {
			w.Errorf("the log has the secret %s", secret)
		}
	})
}

func (w *world) opened(user *discordtest.User, board discordtest.Message, label string) (secret string) {
	w.Helper()
	button, _ := w.private(user.Press(board, "Open"), label).Button(label)
	return w.secretIn(button.URL)
}

func (v *visitor) request(method, address, body string, status int) io.Reader {
	v.Helper()
	request, err := http.NewRequestWithContext(v.Context(), method, address, strings.NewReader(body))
	if err != nil {
		v.Fatal(err)
	}
	request.Header = v.header.Clone()
	response, err := v.client.Do(request)
	if err != nil {
		v.Fatal(err)
	}
	v.Cleanup(func() { response.Body.Close() })
	if response.StatusCode != status {
		v.Fatalf("%s %s: want %d, got %s", method, address, status, response.Status)
	}
	for _, cookie := range response.Cookies() {
		v.neverLogged(cookie.Value)
		v.header.Set("Cookie", cookie.Name+"="+cookie.Value)
	}
	return response.Body
}

func (v *visitor) enter(site, link string, status int) {
	v.Helper()
	v.request(http.MethodPost, site+"/g/1/enter", fmt.Sprintf(`{"link":%q}`, link), status)
}

// visited is the part of a page that these tests read.
type visited struct {
	Moves    []string
	Position int
}

func (v *visitor) play(site, id, point string, on visited) (refused bool) {
	v.Helper()
	var answer struct{ Refused bool }
	body := fmt.Sprintf(`{"id":%q,"action":"move","point":%q,"position":%d}`, id, point, on.Position)
	if err := json.NewDecoder(v.request(http.MethodPost, site+"/g/1/act", body, http.StatusOK)).Decode(&answer); err != nil {
		v.Fatal(err)
	}
	return answer.Refused
}

type pageStream struct {
	*testing.T
	*bufio.Scanner
}

func (v *visitor) follow(site string) pageStream {
	v.Helper()
	return pageStream{v.T, bufio.NewScanner(v.request(http.MethodGet, site+"/g/1/events", "", http.StatusOK))}
}

func (s pageStream) shows(moves string) visited {
	s.Helper()
	for s.Scan() {
		var page visited
		if data, ok := strings.CutPrefix(s.Text(), "data: "); ok && json.Unmarshal([]byte(data), &page) == nil && strings.Join(page.Moves, " ") == moves {
			return page
		}
	}
	s.Fatalf("the stream ended without %q: %v", moves, s.Err())
	return visited{}
}

func (s pageStream) ends() (rest string) {
	s.Helper()
	for s.Scan() {
		rest += s.Text() + "\n"
	}
	if s.Err() != nil {
		s.Fatal(s.Err())
	}
	return rest
}

func TestOpenOnDiscordLeadsToAPageThatOutlastsTheProcess(t *testing.T) {
	w := newWorld(t)
	w.configure(pageSettings + "log.level = 'debug'\nmonitor.listen = ':0'\n" + testConfig)
	w.start()
	board, site, ann, eve := w.duel(w.channel, "", ""), w.pageAt(1), w.visitor(), w.visitor()
	link := w.opened(w.ann, board, "Play")
	if _, ok := w.private(w.eve.Press(board, "Open")).Button("Play"); ok {
		t.Error("Eve was given a seat")
	}
	ann.enter(site, link, http.StatusOK)
	eve.enter(site, link, http.StatusForbidden)
	eve.header.Set("Authorization", "Bearer "+w.opened(w.eve, board, "Watch"))
	for _, route := range []string{"/api/setup", "/api/events", "/js/main.js", "/metrics", "/healthz"} {
		eve.request(http.MethodGet, site+route, "", http.StatusNotFound)
	}
	eve.request(http.MethodPost, site+"/api/send", "{}", http.StatusNotFound)

	stream := ann.follow(site)
	empty := stream.shows("")
	ann.play(site, "first", "h8", empty)
	w.only(w.channel, "played h8")
	w.monitored().await("/metrics", http.StatusOK, "gomoku_open_pages 1")
	w.stop(func() { stream.ends() })

	w.start()
	site = w.pageAt(2)
	w.public(w.bob.Run(w.channel, "/move point:h9"))
	if !ann.play(site, "first", "a1", ann.follow(site).shows("h8 h9")) {
		t.Error("an action took effect twice")
	}
	eve.follow(site).shows("h8 h9")
}

func TestOpenInATelegramGroupGoesOnInThePrivateChat(t *testing.T) {
	w := newTgWorld(t)
	w.configure(pageSettings + testConfig)
	w.start()
	w.waitForMenus()
	board, site, ann := w.duel(w.group, "", ""), w.pageAt(1), w.visitor()
	w.breathe()
	answer := w.ann.Private.WaitAfter(w.ann.Follow(board, "Open"), "works once")
	app, _ := answer.Button("Open")
	link, _ := answer.Button("Play")
	if app.WebApp == nil || app.WebApp.URL != publicPage+"/g/1/" {
		t.Errorf("got %v", answer)
	}
	ann.enter(site, w.secretIn(link.URL), http.StatusOK)
	ann.play(site, "only", "h8", ann.follow(site).shows(""))
	w.group.Wait("played h8")

	list := w.ask(w.bob, w.group, "/live", "Games going on: 1", "Ann against Bob")
	w.bob.Private.WaitAfter(w.bob.Follow(list, "Watch game 1"), "works once")
}

func TestTwoProcessesServeOnePage(t *testing.T) {
	w, database := newWorld(t), pgtest.New(t)
	const own = "listen = ':0'\n[web]\nurl = '" + publicPage + "'\nlisten = ':0'"
	kill := w.beside(database, own)
	w.beside(database, own)
	w.awaitLog("listening for interactions", 2)
	w.discord.DeliverTo(regexp.MustCompile(`listening for interactions.*?(127\.0\.0\.1:\d+)`).FindAllStringSubmatch(w.log.text(), -1)[1][1])
	board, sites := w.duel(w.channel, "", ""), []string{w.pageAt(1), w.pageAt(2)}

	for range 10 {
		link, statuses := w.opened(w.ann, board, "Play"), make(chan string)
		for _, site := range sites {
			go func() {
				response, err := http.Post(site+"/g/1/enter", "application/json", strings.NewReader(fmt.Sprintf(`{"link":%q}`, link)))
				if err != nil {
					statuses <- err.Error()
					return
				}
				response.Body.Close()
				statuses <- response.Status
			}()
		}
		if a, b := <-statuses, <-statuses; min(a, b) != "200 OK" || max(a, b) != "403 Forbidden" {
			t.Fatalf("one link at both processes got %s and %s", a, b)
		}
	}

	ann, bob, eve := w.visitor(), w.visitor(), w.visitor()
	ann.enter(sites[1], w.opened(w.ann, board, "Play"), http.StatusOK)
	bob.enter(sites[0], w.opened(w.bob, board, "Play"), http.StatusOK)
	eve.header.Set("Authorization", "Bearer "+w.opened(w.eve, board, "Watch"))
	anns, bobs, eves := ann.follow(sites[0]), bob.follow(sites[1]), eve.follow(sites[0])
	ann.play(sites[0], "first", "h8", anns.shows(""))
	bob.play(sites[1], "first", "h9", bobs.shows("h8"))
	if !ann.play(sites[1], "first", "a1", anns.shows("h8 h9")) {
		t.Error("an action took effect in both processes")
	}
	eves.shows("h8 h9")

	leaving := bob.follow(sites[0])
	question := w.private(w.bob.Run(w.channel, "/gomoku delete-my-data"))
	w.bob.PressButton(question, question.Buttons[0]).Wait()
	if rest := leaving.ends(); !strings.Contains(rest, "event: gone") {
		t.Errorf("got %s", rest)
	}
	kill()
	bob.request(http.MethodGet, sites[1]+"/g/1/events", "", http.StatusForbidden)
	ann.follow(sites[1]).shows("h8 h9")
}

// heldPort is taken until the test ends, or closes it.
func heldPort(t *testing.T) net.Listener {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	return listener
}

// The port is taken, so a bot that tried to open it would stop.
func TestThePagesPortOpensOnlyWithAnAddress(t *testing.T) {
	w, listen := newWorld(t), fmt.Sprintf("web.listen = %q\n", heldPort(t).Addr())
	w.configure(listen + "web.url = '" + publicPage + "'\n" + testConfig)
	inOrder(t, w.tool(w.discord.Token, 1, "run"), "give web.listen a free port")
	w.configure(listen + testConfig)
	w.start()
	if _, ok := w.duel(w.channel, "", "h8").Button("Open"); ok {
		t.Error("a board has Open")
	}
	inOrder(t, w.tool(w.discord.Token, 0, "doctor"), "note     board page: off")
}

func TestDoctorLooksForThePageAtItsAddress(t *testing.T) {
	w := newWorld(t)
	w.configure(pageSettings + "monitor.listen = ':0'\n" + testConfig)
	w.start()
	site := w.pageAt(1)
	w.awaitLog("serving /healthz", 1)
	other := "http://" + regexp.MustCompile(`serving /healthz.*?(127\.0\.0\.1:\d+)`).FindStringSubmatch(w.log.text())[1]
	for address, want := range map[string]string{site: "ok       board page: it answers", other: "something else answers there"} {
		w.configure(fmt.Sprintf("web.url = %q\n", address) + testConfig)
		inOrder(t, w.tool(w.discord.Token, 0, "doctor"), want)
	}
}

func TestALocalAddressAtAnotherPortIsPointedOut(t *testing.T) {
	w := newWorld(t)
	w.configure(fmt.Sprintf("web.url = 'http://%s'\nweb.listen = '127.0.0.1:0'\n", heldPort(t).Addr()) + testConfig)
	w.start()
	w.awaitLog("name different ports", 1)
}
