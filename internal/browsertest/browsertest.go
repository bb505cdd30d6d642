// Package browsertest drives headless Chromium for the tests of the demo and the board page.
package browsertest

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
)

// patience bounds every wait. Only a failing test uses it up: a review under the race detector on a busy machine can take a minute.
const patience = 120 * time.Second

// Start returns the context of a headless browser with an empty profile.
func Start(t *testing.T) context.Context {
	t.Helper()
	// The shell is the same engine without the browser around it, and takes a third less CPU.
	path, err := exec.LookPath("chromium-headless-shell")
	if err != nil {
		path, err = exec.LookPath("chromium")
	}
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

// Tab is a page under test. Any uncaught error in it fails the test.
type Tab struct {
	Context context.Context
	t       *testing.T
	// now stamps the input events, so that a test says how far apart they are, however busy the machine is.
	now time.Time
}

// Use takes over a chromedp context's tab until the test ends, and gives it a touch screen.
func Use(tab context.Context, t *testing.T, width, height int64) *Tab {
	t.Helper()
	ctx, leave := context.WithCancel(tab)
	p := &Tab{ctx, t, time.Now()}
	p.Do(chromedp.EmulateViewport(width, height, chromedp.EmulateTouch))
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
	return p
}

func (p *Tab) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// Do runs steps that must succeed.
func (p *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	p.must(chromedp.Do(p.Context, steps...))
}

// Poll returns the value of a JavaScript expression, once it is truthy.
func Poll[T any](p *Tab, expression string) T {
	p.t.Helper()
	value, err := chromedp.Run(p.Context, chromedp.Poll[T](expression, chromedp.WithPollingInterval(25*time.Millisecond), chromedp.WithPollingTimeout(patience)))
	if err != nil {
		shown, _ := chromedp.Run(p.Context, chromedp.Evaluate[string]("document.body.innerText"))
		p.t.Fatalf("%s: %v. The page shows:\n%s", expression, err, shown)
	}
	return value
}

// Until waits for a JavaScript expression to be truthy.
func (p *Tab) Until(format string, args ...any) {
	p.t.Helper()
	// An expression throws while an element that it names has yet to come.
	Poll[bool](p, "(() => { try { return Boolean("+fmt.Sprintf(format, args...)+"); } catch { return false; } })()")
}

// Sees waits for words to show.
func (p *Tab) Sees(words string) {
	p.t.Helper()
	p.Until(`document.body.innerText.includes(%q)`, words)
}

// Box is where an element is in the window.
type Box struct{ X, Y, Width, Height float64 }

// Locate finds the last element that matches and holds the words.
func (p *Tab) Locate(selector, words string) Box {
	p.t.Helper()
	found := Poll[[4]float64](p, fmt.Sprintf(`((r) => r && [r.x, r.y, r.width, r.height])(
		[...document.querySelectorAll(%q)].findLast((e) => e.textContent.includes(%q))?.getBoundingClientRect())`, selector, words))
	return Box{found[0], found[1], found[2], found[3]}
}

// Click clicks what Locate finds.
func (p *Tab) Click(selector, words string) {
	p.t.Helper()
	x, y := p.Locate(selector, words).Center()
	p.ClickAfter(Pause, x, y)
}

// Center returns the middle.
func (b Box) Center() (x, y float64) { return b.X + b.Width/2, b.Y + b.Height/2 }

// Pause is the time between two things that a player means.
const Pause = time.Second

// After returns the time of the next input event.
func (p *Tab) After(gap time.Duration) input.TimeSinceEpoch {
	p.now = p.now.Add(gap)
	// Events dated before their page was loaded all get the time 0, and would pass for a double click.
	if now := time.Now(); gap >= Pause && now.After(p.now) {
		p.now = now
	}
	return input.TimeSinceEpoch(float64(p.now.UnixMicro()) / 1e6)
}

// Mouse sends an event of the left button.
func (p *Tab) Mouse(kind input.DispatchMouseEventType, gap time.Duration, x, y float64) {
	p.t.Helper()
	event := input.DispatchMouseEventParams{Type: kind, X: x, Y: y, Button: input.MouseButtonLeft, ClickCount: 1, Timestamp: p.After(gap)}
	_, err := chromedp.Call(p.Context, input.DispatchMouseEvent, event)
	p.must(err)
}

// ClickAfter clicks, a gap after the last input.
func (p *Tab) ClickAfter(gap time.Duration, x, y float64) {
	p.t.Helper()
	p.Mouse(chromedp.MousePressed, gap, x, y)
	p.Mouse(chromedp.MouseReleased, 0, x, y)
}

// TapAfter is ClickAfter with a finger.
func (p *Tab) TapAfter(gap time.Duration, x, y float64) {
	p.t.Helper()
	for _, event := range []input.DispatchTouchEventParams{
		{Type: input.DispatchTouchEventTypeTouchStart, TouchPoints: []*input.TouchPoint{{X: x, Y: y}}, Timestamp: p.After(gap)},
		{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}, Timestamp: p.After(0)},
	} {
		_, err := chromedp.Call(p.Context, input.DispatchTouchEvent, event)
		p.must(err)
	}
}

// Keys sends each key's text with its keydown, as a keyboard does. chromedp.KeyEvent
// sends it apart, where preventDefault does not stop it.
func (p *Tab) Keys(keys string) {
	p.t.Helper()
	p.KeysAfter(Pause, keys)
}

// KeysAfter is Keys with a gap before each.
func (p *Tab) KeysAfter(gap time.Duration, keys string) {
	p.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		down.Text = events[1].Text
		down.Timestamp, up.Timestamp = p.After(gap), p.After(0)
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			_, err := chromedp.Call(p.Context, input.DispatchKeyEvent, *event)
			p.must(err)
		}
	}
}
