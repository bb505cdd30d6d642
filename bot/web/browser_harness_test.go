package web

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"gomokubot/game"
	"gomokubot/render"
)

// startChromium returns the context of a headless browser with an empty profile.
func startChromium(t *testing.T) context.Context {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("chromium is not on PATH, so the page is not tested")
	} else if err != nil {
		t.Fatal(err)
	}
	// With no user-data-dir given, chromedp makes an empty one and removes it afterwards.
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(path), chromedp.Flag("no-sandbox", os.Getuid() == 0)}
	for _, flag := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update", "disable-sync",
		"force-prefers-reduced-motion", // animations are most of what a browser without a GPU does
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(release)
	browser, quit := chromedp.NewContext(allocator)
	t.Cleanup(quit)
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	return browser
}

// tab shows a demo of its own. Any uncaught error in the page fails the test.
type tab struct {
	*demo
	ctx context.Context
	// now stamps the input events, so that a test says how far apart they are, however busy the machine is.
	now *time.Time
}

func openTab(browser context.Context, t *testing.T, width, height int64) *tab {
	t.Helper()
	d := newDemo(t)
	ctx, leave := context.WithCancel(browser) // the same tab again is much quicker than a new one
	p := &tab{d, ctx, new(time.Now())}
	p.do(chromedp.EmulateViewport(width, height, chromedp.EmulateTouch))
	console := chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for m, err := range console {
			if err == nil && m.IsException() {
				t.Errorf("the page threw: %v", m)
			}
		}
	})
	t.Cleanup(func() {
		leave()
		listening.Wait()
	})
	p.do(chromedp.Navigate(d.url("/")))
	p.until(`document.querySelector("#welcome button")`)
	return p
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	p.must(chromedp.Do(p.ctx, steps...))
}

// poll returns the value of a JavaScript expression, once it is truthy.
func poll[T any](p *tab, expression string) T {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Poll[T](expression, chromedp.WithPollingInterval(25*time.Millisecond), chromedp.WithPollingTimeout(patience)))
	if err != nil {
		shown, _ := chromedp.Run(p.ctx, chromedp.Evaluate[string]("document.body.innerText"))
		p.Fatalf("%s: %v. The page shows:\n%s", expression, err, shown)
	}
	return value
}

func (p *tab) until(format string, args ...any) {
	p.Helper()
	// An expression throws while an element that it names has yet to come.
	poll[bool](p, "(() => { try { return Boolean("+fmt.Sprintf(format, args...)+"); } catch { return false; } })()")
}

func (p *tab) sees(words string) {
	p.Helper()
	p.until(`document.body.innerText.includes(%q)`, words)
}

// seesOneBoard waits for the old board to go, and checks that all of the new one is in sight.
func (p *tab) seesOneBoard(words string) {
	p.Helper()
	p.sees(words)
	p.until(`(([board, ...others], view) => board && others.length === 0 && board.top >= view.top - 1 && board.bottom <= view.bottom + 1 && board.right <= view.right)(
		[...document.querySelectorAll(".board:not([hidden])")].map((b) => b.getBoundingClientRect()),
		document.getElementById("scroller").getBoundingClientRect())`)
}

type box struct{ X, Y, Width, Height float64 }

// locate finds the last element that matches and holds the words.
func (p *tab) locate(selector, words string) box {
	p.Helper()
	found := poll[[4]float64](p, fmt.Sprintf(`((r) => r && [r.x, r.y, r.width, r.height])(
		[...document.querySelectorAll(%q)].findLast((e) => e.textContent.includes(%q))?.getBoundingClientRect())`, selector, words))
	return box{found[0], found[1], found[2], found[3]}
}

func (p *tab) click(selector, words string) {
	p.Helper()
	x, y := p.locate(selector, words).center()
	p.clickAfter(pause, x, y)
}

func (b box) center() (x, y float64) { return b.X + b.Width/2, b.Y + b.Height/2 }

// pause is the time between two things that a player means.
const pause = time.Second

// after returns the time of the next input event.
func (p *tab) after(gap time.Duration) input.TimeSinceEpoch {
	*p.now = p.now.Add(gap)
	return input.TimeSinceEpoch(float64(p.now.UnixMicro()) / 1e6)
}

func (p *tab) mouse(kind input.DispatchMouseEventType, gap time.Duration, x, y float64) {
	p.Helper()
	event := input.DispatchMouseEventParams{Type: kind, X: x, Y: y, Button: input.MouseButtonLeft, ClickCount: 1, Timestamp: p.after(gap)}
	_, err := chromedp.Call(p.ctx, input.DispatchMouseEvent, event)
	p.must(err)
}

func (p *tab) clickAfter(gap time.Duration, x, y float64) {
	p.Helper()
	p.mouse(chromedp.MousePressed, gap, x, y)
	p.mouse(chromedp.MouseReleased, 0, x, y)
}

func (p *tab) tapAfter(gap time.Duration, x, y float64) {
	p.Helper()
	for _, event := range []input.DispatchTouchEventParams{
		{Type: input.DispatchTouchEventTypeTouchStart, TouchPoints: []*input.TouchPoint{{X: x, Y: y}}, Timestamp: p.after(gap)},
		{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}, Timestamp: p.after(0)},
	} {
		_, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, event)
		p.must(err)
	}
}

// point returns where a point of a 15×15 board is, once the board takes the member's move.
func (p *tab) point(name string) (x, y float64) {
	p.Helper()
	point, err := game.ParsePoint(name, 15)
	p.must(err)
	b := p.locate(".board.playable", "")
	left, top, step := render.Grid(15)
	return b.X + b.Width*(left+step*float64(point.Col)), b.Y + b.Width*(top+step*float64(14-point.Row))
}

// hover moves the mouse to a point, and waits for the ghost stone there.
func (p *tab) hover(name string) (x, y float64) {
	p.Helper()
	x, y = p.point(name)
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, x, y))
	p.seesGhost(name)
	return x, y
}

func (p *tab) seesGhost(point string) {
	p.Helper()
	p.locate(".playable .ghost:not([hidden])", point)
}

func (p *tab) play(point string) {
	p.Helper()
	x, y := p.hover(point)
	p.clickAfter(pause, x, y)
}

// keys sends each key's text with its keydown, as a keyboard does. chromedp.KeyEvent
// sends it apart, where preventDefault does not stop it.
func (p *tab) keys(keys string) {
	p.Helper()
	p.keysAfter(pause, keys)
}

func (p *tab) keysAfter(gap time.Duration, keys string) {
	p.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		down.Text = events[1].Text
		down.Timestamp, up.Timestamp = p.after(gap), p.after(0)
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, *event)
			p.must(err)
		}
	}
}

// enter pastes a line into the field, and sends it.
func (p *tab) enter(line string) {
	p.Helper()
	p.until(`(line.value = %q, line.focus(), true)`, line)
	p.keys(kb.Enter)
}
