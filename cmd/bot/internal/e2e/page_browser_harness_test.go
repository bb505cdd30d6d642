package e2e

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"gomokubot/internal/browsertest"
	discordtest "gomokubot/internal/standin/discord"
)

// flakyProxy is the host's reverse proxy, which has the page under a path, and the network before it.
type flakyProxy struct {
	*httptest.Server
	bot atomic.Pointer[url.URL]
	// isCut drops every request. losesAnswers lets actions through, and drops what they are answered.
	isCut, losesAnswers atomic.Bool
	lost                atomic.Int32
}

func newFlakyProxy(t *testing.T) *flakyProxy {
	p := new(flakyProxy)
	forward := &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(p.bot.Load()) }, ErrorLog: log.New(io.Discard, "", 0)}
	p.Server = httptest.NewServer(http.StripPrefix("/gomoku", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case p.isCut.Load():
			panic(http.ErrAbortHandler)
		case p.losesAnswers.Load() && strings.HasSuffix(r.URL.Path, "/act"):
			forward.ServeHTTP(httptest.NewRecorder(), r)
			p.lost.Add(1)
			panic(http.ErrAbortHandler)
		}
		forward.ServeHTTP(w, r)
	})))
	t.Cleanup(func() {
		p.cut()
		p.Close()
	})
	return p
}

func (p *flakyProxy) cut() {
	p.isCut.Store(true)
	p.CloseClientConnections()
}

// pageWorld is the program behind a proxy, and a browser.
type pageWorld struct {
	*world
	proxy   *flakyProxy
	browser context.Context
	starts  int
}

func behindProxy(browser context.Context, w *world) *pageWorld {
	proxy := newFlakyProxy(w.T)
	w.configure(fmt.Sprintf("web = { url = '%s/gomoku', listen = ':0' }\n", proxy.URL) + testConfig)
	return &pageWorld{world: w, proxy: proxy, browser: browser}
}

func (w *pageWorld) start() {
	w.Helper()
	w.world.start()
	w.findBot()
}

func (w *pageWorld) findBot() {
	w.Helper()
	w.starts++
	address, _ := url.Parse(w.pageAt(w.starts))
	w.proxy.bot.Store(address)
}

// seatLink presses Open.
func (w *pageWorld) seatLink(user *discordtest.User, board discordtest.Message) string {
	w.Helper()
	return w.private(user.Press(board, "Open")).Buttons[0].URL
}

// screen is a kind of device.
type screen struct {
	width, height int64
	byTouch       bool
}

var onPhone, onDesktop = screen{390, 664, true}, screen{1280, 720, false}

// boardTab is the page in a browser profile of its own.
type boardTab struct {
	*browsertest.Tab
	screen
}

func (w *pageWorld) newTab(s screen) boardTab {
	w.Helper()
	ctx, closeTab := chromedp.NewContext(w.browser, chromedp.WithNewBrowserContext())
	w.Cleanup(closeTab)
	if err := chromedp.Do(ctx); err != nil {
		w.Fatal(err)
	}
	return boardTab{browsertest.Use(ctx, w.T, s.width, s.height), s}
}

// visit opens an address as a new document, even if only its fragment is new.
func (p boardTab) visit(address string) boardTab {
	p.Do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
	p.Until(`document.body.dataset.state !== "loading"`)
	return p
}

// touch taps or clicks a point, which it finds by the labels at the board's edge, as a player does.
func (p boardTab) touch(point string) {
	x, y := p.placeOf(point)
	if p.byTouch {
		p.TapAfter(browsertest.Pause, x, y)
	} else {
		p.ClickAfter(browsertest.Pause, x, y)
	}
}

func (p boardTab) placeOf(point string) (x, y float64) {
	place := browsertest.Poll[[2]float64](p.Tab, fmt.Sprintf(`(([column, row]) => column && row && [column.x + column.width / 2, row.y + row.height / 2])(
		[%q, %q].map((name) => [...document.querySelectorAll("text.label")].find((label) => label.textContent === name)?.getBoundingClientRect()))`, point[:1], point[1:]))
	return place[0], place[1]
}

func (p boardTab) play(point string) {
	p.Locate(".board.playable", "")
	if p.byTouch {
		p.touch(point)
		p.Locate(".ghost.held:not([hidden])", point)
	}
	p.touch(point)
}

// shows waits for exactly these stones, in this order. One that the bot has yet to take ends in a question mark.
func (p boardTab) shows(stones string) {
	p.Until(`[...document.querySelectorAll(".stone")].map((s) => s.dataset.point + (s.matches(".unsure") ? "?" : "")).join(" ") === %q`, stones)
}

func (p boardTab) press(label string) { p.Click(`#actions:not([aria-busy=true]) button`, label) }

func (p boardTab) isOffline(want bool) { p.Until(`Boolean(offline.textContent) === %t`, want) }

// fits checks that the board is whole and as large as the screen allows, and that no control or word is cut off at the side.
func (p boardTab) fits() {
	p.Until(`board.clientWidth >= 0.9 * Math.min(innerWidth, innerHeight) && board.clientWidth === board.clientHeight`)
	p.Until(`[...document.querySelectorAll("#board, .icon, .seat, #lines, #actions button")].every((node) => {
		const { left, top, right, bottom } = node.getBoundingClientRect();
		return left >= 0 && top >= 0 && right <= innerWidth + 0.5 && bottom <= innerHeight + 0.5 && node.scrollWidth <= node.clientWidth + 1;
	})`)
}
