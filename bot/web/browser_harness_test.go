package web

import (
	"context"
	"errors"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/css"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"gomokubot/game"
	"gomokubot/internal/browsertest"
	"gomokubot/render"
)

// tab shows a demo of its own.
type tab struct {
	*demo
	*browsertest.Tab
}

// startBrowser turns off chromedp's reports of requests and style sheets, which no test reads and which are costly at every load.
func startBrowser(t *testing.T) context.Context {
	t.Helper()
	browser := browsertest.Start(t)
	_, noRequests := chromedp.Call(browser, network.Disable, cdp.Empty{})
	_, noSheets := chromedp.Call(browser, css.Disable, cdp.Empty{})
	if err := errors.Join(noRequests, noSheets); err != nil {
		t.Fatal(err)
	}
	return browser
}

// openTab uses the browser's one tab again, which is much quicker than a new one.
func openTab(browser context.Context, t *testing.T, width, height int64) *tab {
	t.Helper()
	p := &tab{newDemo(t), browsertest.Use(browser, t, width, height)}
	p.Do(chromedp.Navigate(p.url("/")))
	p.Until(`document.querySelector("#welcome button")`)
	return p
}

// seesOneBoard waits for the old board to go, and checks that all of the new one is in sight.
func (p *tab) seesOneBoard(words string) {
	p.Helper()
	p.Sees(words)
	p.Until(`(([board, ...others], view) => board && others.length === 0 && board.top >= view.top - 1 && board.bottom <= view.bottom + 1 && board.right <= view.right)(
		[...document.querySelectorAll(".board:not([hidden])")].map((b) => b.getBoundingClientRect()),
		document.getElementById("scroller").getBoundingClientRect())`)
}

// point returns where a point of a 15×15 board is, once the board takes the member's move.
func (p *tab) point(name string) (x, y float64) {
	p.Helper()
	point, err := game.ParsePoint(name, 15)
	p.must(err)
	b := p.Locate(".board.playable", "")
	left, top, step := render.Grid(15)
	return b.X + b.Width*(left+step*float64(point.Col)), b.Y + b.Width*(top+step*float64(14-point.Row))
}

// hover moves the mouse to a point, and waits for the ghost stone there.
func (p *tab) hover(name string) (x, y float64) {
	p.Helper()
	x, y = p.point(name)
	p.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
	p.seesGhost(name)
	return x, y
}

func (p *tab) seesGhost(point string) {
	p.Helper()
	p.Locate(".playable .ghost:not([hidden])", point)
}

func (p *tab) play(point string) {
	p.Helper()
	x, y := p.hover(point)
	p.ClickAfter(browsertest.Pause, x, y)
}

// enter pastes a line into the field, and sends it.
func (p *tab) enter(line string) {
	p.Helper()
	p.Until(`(line.value = %q, line.focus(), true)`, line)
	p.Keys(kb.Enter)
}
