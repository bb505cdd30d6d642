package web

import (
	"math"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"gomokubot/internal/browsertest"
)

// tapOn taps the last element that matches and holds the words.
func (p *tab) tapOn(selector, words string) {
	p.Helper()
	x, y := p.Locate(selector, words).Center()
	p.TapAfter(browsertest.Pause, x, y)
}

// seesPad waits for a square of keys, from its top left to its bottom right, in sight with its picture and its buttons.
func (p *tab) seesPad(side int, first, last string) {
	p.Helper()
	p.Until(`((keys, lines) => keys.length === %[1]d * %[1]d && lines("top") === %[1]d && keys[0].textContent === %q && keys.at(-1).textContent === %q)(
		window.keys = [...log.querySelectorAll(".pad button")], (edge) => new Set(keys.map((key) => key.getBoundingClientRect()[edge])).size)`,
		side, first, last)
	p.seesInSight(".padded .board")
	p.seesInSight(".padded .controls")
}

func playOnDiscordsPad(p *tab) {
	p.send("ann", "/gomoku start")
	p.seesPad(5, "f10", "j6")
	p.tapOn(".pad button", "h8")
	p.seesOnly("answered h8")

	p.tapOn(".menu", "")
	point := browsertest.Poll[string](p.Tab, `document.querySelector("#menu:popover-open button")?.textContent`)
	p.tapOn("#menu button:first-child", "")
	p.seesOnly("answered " + point)
}

func playOnTelegramsPad(p *tab) {
	p.send("ann", "/gomoku start")
	p.seesPad(5, "f10", "j6")
	p.tapOn("#looks label", "Telegram")
	p.seesPad(8, "d11", "k4")
	p.Until(`log.children.length === 1 && !log.querySelector(".menu")`)

	p.tapOn(".buttons .row:first-child button:only-child", "")
	p.Until(`!log.querySelector(".pad button")`)
	p.tapOn(".buttons button", "Back")
	p.seesPad(8, "d11", "k4")

	p.stop()
	p.start()
	p.Do(chromedp.Reload())
	p.seesPad(8, "d11", "k4")
	p.Until(`looks.querySelector(":checked").value === "telegram"`)

	p.tapOn(".buttons .row:first-child button:only-child", "")
	point := browsertest.Poll[string](p.Tab, `!log.querySelector(".pad button") && log.querySelector(".buttons button").textContent`)
	p.tapOn(".buttons .row:first-child button:first-child", "")
	p.seesOnly("answered " + point)
}

func reachACorner(p *tab) {
	p.send("ann", "/gomoku start")
	p.tapOn(".buttons button", "Map")
	p.tapOn(".pad button", "k11–o15")
	p.seesPad(5, "k15", "o11")
	p.tapOn(".pad button", "o15")
	p.seesOnly("answered o15")

	p.tapOn("#looks label", "Telegram")
	p.Until(`log.querySelectorAll(".pad button").length === 64`)
	p.tapOn(".buttons button", "Map")
	p.tapOn(".pad button", "a1–h8")
	p.Until(`log.querySelectorAll(".pad button").length === 64`)
	p.seesInSight(".padded .controls")
	p.tapOn(".pad .row:last-child button", "a1")
	p.seesOnly("answered a1")
}

func doubleTapThePad(p *tab) {
	double := func(label string, answered func()) {
		p.Helper()
		x, y := p.Locate(".pad button", label).Center()
		p.actsOnce(label, func() { p.TapAfter(browsertest.Pause, x, y) }, answered, func() { p.TapAfter(120*time.Millisecond, x+6, y) })
	}
	p.send("ann", "/gomoku start")
	double("h8", func() { p.seesOnly("answered h8") })

	// The second half would play whichever point has taken the region's place.
	p.tapOn(".buttons button", "Map")
	double("a1–e5", func() { p.seesPad(5, "a5", "e1") })
}

func usePadByKeyboard(p *tab) {
	focused := func(name string) {
		p.Helper()
		p.Until(`document.activeElement.matches(".pad button") && (document.activeElement.ariaLabel ?? document.activeElement.textContent) === %q`, name)
	}
	p.send("ann", "/gomoku start renju moves:f8 a1 g8 a3 h9 a5 h10 g9")
	p.seesOneBoard("Move 8")
	p.Keys(kb.Escape + kb.Tab)
	focused("g9, white stone")
	p.Until(`document.activeElement.ariaCurrent && document.activeElement.closest("[role=toolbar]").ariaLabel.includes("arrow keys")`)
	p.Keys(kb.ArrowDown)
	focused("g8, black stone")
	p.Keys(kb.ArrowRight)
	focused("h8, forbidden")

	p.Keys(kb.Tab)
	p.Until(`document.activeElement.matches(".menu")`)
	p.Until(`(log.querySelector(".pad [tabindex='0']").focus(), true)`)
	focused("h8, forbidden")
	p.Keys(kb.ArrowDown)
	focused("h7")
	p.Keys(kb.Enter)
	p.Sees("answered h7")
	p.Until(`announcer.textContent.includes("answered h7") && document.activeElement.matches(".pad button")`)
}

func keepThePadStill(p *tab) {
	p.send("bob", "good luck")
	p.send("ann", "/gomoku start")
	p.Locate(".pad button", "h8")
	p.Until(`(log.querySelector(".controls").scrollIntoView({ block: "center" }), true)`)
	before, words := p.Locate(".pad", ""), p.Locate(".padded .words", "")
	p.tapOn(".pad button", "h8")
	p.Sees("answered h8")
	if p.Locate(".padded .words", "").Height == words.Height {
		p.Fatal("the words kept their height, so nothing is tested")
	}
	if after := p.Locate(".pad", ""); math.Abs(after.Y-before.Y) > 2 {
		p.Errorf("the pad went from %v to %v", before, after)
	}
}

func fitASmallPhone(p *tab) {
	p.send("ann", "/gomoku start")
	for _, look := range []struct {
		name string
		side int
	}{{"Discord", 5}, {"Telegram", 8}} {
		p.tapOn("#looks label", look.name)
		p.Until(`log.querySelectorAll(".pad .row").length === %d`, look.side)
		p.Until(`[...log.querySelectorAll(".pad .row")].every((row) => row.firstChild.offsetTop === row.lastChild.offsetTop)`)
		p.Until(`[...document.querySelectorAll("header, #scroller, .pad span")].every((e) => e.scrollWidth <= e.clientWidth)`)
	}
}
