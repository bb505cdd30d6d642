package web

import (
	"fmt"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"gomokubot/internal/browsertest"
)

const countedOnce = "A double click counts once."

// countActs has the page count, in acts, the presses and lines that it sends from now on.
func (p *tab) countActs() {
	p.Helper()
	p.Until(`(window.acts = 0, window.realFetch ??= fetch,
		window.fetch = (url, options) => (acts += /press|send/.test(url), realFetch(url, options)))`)
}

// actsOnce repeats a gesture after the bot has answered it, and checks that only the first was sent.
// The page shows its note only if the second did land on a control.
func (p *tab) actsOnce(what string, first, answered, second func()) {
	p.Helper()
	p.countActs()
	first()
	answered()
	p.Until(`(document.getElementById("note")?.replaceChildren(), true)`)
	second()
	p.Until(`acts > 1 || document.body.innerText.includes(%q)`, countedOnce)
	if acts := browsertest.Poll[int](p.Tab, "acts"); acts != 1 {
		p.Fatalf("%s acted %d times", what, acts)
	}
}

// seesOnly waits until the words are shown and the board before them has gone.
func (p *tab) seesOnly(words string) {
	p.Helper()
	p.Until(`log.children.length === 1 && log.innerText.includes(%q)`, words)
}

func doubleClicks(p *tab, click func(gap time.Duration, x, y float64), gap time.Duration, stray float64) {
	doubleAt := func(what string, x, y float64, answered func()) {
		p.Helper()
		p.actsOnce(what, func() { click(browsertest.Pause, x, y) }, answered, func() { click(gap, x+stray, y) })
	}
	double := func(label string, answered func()) {
		p.Helper()
		x, y := p.Locate(".buttons button", label).Center()
		doubleAt(label, x, y, answered)
	}

	p.useMenus()
	p.startGame()
	p.send("ann", "h8")
	p.send("bob", "/gomoku offer-draw")
	p.seesOnly("offers a draw")
	double("Decline", func() { p.seesOnly("Offer draw") })

	// The left of Resign is where its question has Keep playing, or Resign again.
	resign := p.Locate(".buttons button", "Resign")
	doubleAt("Resign", resign.X+12, resign.Y+resign.Height/2, func() { p.Sees("Resign your game") })
	p.Click(".buttons button", "Resign")
	p.Sees("Rematch")

	p.send("ann", "/gomoku start")
	for i, point := range []string{"a1", "o15"} {
		p.send("ann", point)
		p.Sees(fmt.Sprint("Move ", 2*i+2))
	}
	p.Until(`log.children.length === 3`)
	double("Undo", func() { p.Sees("Move 2") })

	x, y := p.point("c12")
	doubleAt("a point", x, y, func() { p.Sees("answered c12") })

	// The list stays open, and the second half of a pick does not reach what was under it.
	x, y = p.Locate(".menu", "near the last").Center()
	click(browsertest.Pause, x, y)
	p.Until(`menu.matches(":popover-open")`)
	click(gap, x, y)
	x, y = p.Locate("#menu:popover-open button:nth-child(13)", "").Center()
	doubleAt("a pick", x, y, func() { p.Sees("Move 6") })

	p.send("ann", "/gomoku puzzle easy")
	p.Sees("Force a win")
	before := browsertest.Poll[string](p.Tab, `log.lastChild.querySelector(".board img").src`)
	double("Next puzzle", func() { p.Until(`log.lastChild.querySelector(".board img").src !== %q`, before) })
}

func bounceAKey(p *tab) {
	p.useMenus()
	p.startGame()
	p.seesOnly("Your move")
	p.Until(`([...log.querySelectorAll("button")].at(-2).focus(), document.activeElement.textContent === "Resign")`)
	p.actsOnce("Enter",
		func() { p.Keys(kb.Enter) },
		func() { p.Until(`document.activeElement.matches(".destructive")`) },
		func() { p.KeysAfter(150*time.Millisecond, kb.Enter) })
	p.Keys(kb.Enter)
	p.Sees("You resigned")
}

func playQuickly(p *tab) {
	p.send("ann", "/gomoku start")
	x, y := p.point("h8")
	p.ClickAfter(browsertest.Pause, x, y)
	p.seesOnly("Move 2")
	x, y = p.point("a1")
	p.ClickAfter(120*time.Millisecond, x, y)
	p.seesOnly("Move 4")

	// Two clicks on one button, a little slower than a double click, both count.
	x, y = p.Locate(".buttons button", "Undo").Center()
	p.ClickAfter(120*time.Millisecond, x, y)
	p.seesOnly("Move 2")
	p.countActs()
	p.ClickAfter(400*time.Millisecond, x, y)
	p.Until(`acts === 1 && !log.innerText.includes("Move 2")`)

	// While one press is unanswered, the same again is explained and another is sent.
	p.Until(`(acts = 0, window.fetch = () => new Promise(() => acts++))`)
	p.Click(".buttons button", "Hint")
	p.Click(".buttons button", "Hint")
	p.Sees("The bot is still working on that.")
	p.play("h8")
	p.Until(`acts === 2`)
}

func clickWhereNoMoveIsTaken(p *tab) {
	p.send("ann", "/gomoku start slow color:white")
	p.Click(".thinking .board", "")
	p.Sees("Wait a moment: the AI is thinking.")
	p.send("ann", "/gomoku resign") // or the bot would wait for the AI before it stops
	p.Click(".buttons .destructive", "Resign")

	p.send("ann", "/gomoku preferences theme:text")
	p.send("ann", "/gomoku puzzle easy")
	p.Click("pre.lines", "")
	p.Locate("#note", "Type a point")
}

func pressAsAMessageComes(p *tab) {
	p.useMenus()
	p.startGame()
	p.seesOnly("Your move")
	// However slow the test is, the page must not run out of patience with the press. It must have had the message, though.
	p.Until(`((later, parse) => {
		window.setTimeout = (run, ms) => ms === 1000 || later(run, ms);
		JSON.parse = (text) => (window.received = text, parse(text));
		return true;
	})(setTimeout, JSON.parse)`)
	x, y := p.Locate(".buttons button", "Resign").Center()
	p.Mouse(chromedp.MousePressed, browsertest.Pause, x, y)
	p.send("bob", "good luck")
	p.Until(`window.received?.includes("good luck")`)
	p.Mouse(chromedp.MouseReleased, 0, x, y)
	p.Sees("Resign your game")
	p.Sees("good luck")
}

func stopAnExhibition(p *tab) {
	p.send("ann", "/gomoku exhibition easy easy")
	x, y := p.Locate(".buttons button", "Stop").Center()
	p.Mouse(chromedp.MousePressed, browsertest.Pause, x, y)
	before := browsertest.Poll[string](p.Tab, "log.innerText")
	p.clock.Jump(3 * time.Second) // to the next move
	p.Until(`log.innerText !== %q`, before)
	p.Mouse(chromedp.MouseReleased, browsertest.Pause, x, y)
	p.Sees("stopped")
}

func clickRefusedPoints(p *tab) {
	p.send("ann", "/gomoku start renju moves:f8 a1 g8 a3 h9 a5 h10 a7")
	for point, reason := range map[string]string{"h8": "Renju forbids black h8: it makes a double three", "g8": "g8 is taken"} {
		x, y := p.point(point)
		p.ClickAfter(browsertest.Pause, x, y)
		p.Sees(reason)
	}
}

func tapSteadily(p *tab) {
	p.send("ann", "/gomoku review moves:"+wonGame)
	p.Click(".buttons button", "Previous")
	step := `log.querySelector(".private .board img")?.src`
	x, y := p.Locate(".private .buttons button", "Previous").Center()
	p.countActs()
	p.After(browsertest.Pause)
	for i := range 5 {
		before := browsertest.Poll[string](p.Tab, step)
		p.TapAfter(300*time.Millisecond, x, y)
		if i == 1 { // which nothing tells from the second half of a double tap
			p.Sees(countedOnce)
			continue
		}
		p.Until(`%s !== %q && !log.querySelector("[aria-busy]")`, step, before)
	}
	p.Until(`acts === 4`)
}

func tapSteadilyOnResign(p *tab) {
	p.useMenus()
	p.startGame()
	p.seesOnly("Your move")
	resign := p.Locate(".buttons button", "Resign")
	x, y := resign.X+12, resign.Y+resign.Height/2
	p.actsOnce("Resign", func() { p.TapAfter(browsertest.Pause, x, y) }, func() { p.Sees("Resign your game") }, func() {
		for range 4 {
			p.TapAfter(300*time.Millisecond, x, y)
		}
	})
}
