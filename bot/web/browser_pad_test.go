package web

import (
	"math"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// tapOn taps the last element that matches and holds the words.
func (p *tab) tapOn(selector, words string) {
	p.Helper()
	x, y := p.locate(selector, words).center()
	p.tapAfter(pause, x, y)
}

// seesPad waits for a square of keys, from its top left to its bottom right, in sight with its picture and its buttons.
func (p *tab) seesPad(side int, first, last string) {
	p.Helper()
	p.until(`((keys, lines) => keys.length === %[1]d * %[1]d && lines("top") === %[1]d && keys[0].textContent === %q && keys.at(-1).textContent === %q)(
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
	point := poll[string](p, `document.querySelector("#menu:popover-open button")?.textContent`)
	p.tapOn("#menu button:first-child", "")
	p.seesOnly("answered " + point)
}

func playOnTelegramsPad(p *tab) {
	p.send("ann", "/gomoku start")
	p.seesPad(5, "f10", "j6")
	p.tapOn("#looks label", "Telegram")
	p.seesPad(8, "d11", "k4")
	p.until(`log.children.length === 1 && !log.querySelector(".menu")`)

	p.tapOn(".buttons .row:first-child button:only-child", "")
	p.until(`!log.querySelector(".pad button")`)
	p.tapOn(".buttons button", "Back")
	p.seesPad(8, "d11", "k4")

	p.stop()
	p.start()
	p.do(chromedp.Reload())
	p.seesPad(8, "d11", "k4")
	p.until(`looks.querySelector(":checked").value === "telegram"`)

	p.tapOn(".buttons .row:first-child button:only-child", "")
	point := poll[string](p, `!log.querySelector(".pad button") && log.querySelector(".buttons button").textContent`)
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
	p.until(`log.querySelectorAll(".pad button").length === 64`)
	p.tapOn(".buttons button", "Map")
	p.tapOn(".pad button", "a1–h8")
	p.until(`log.querySelectorAll(".pad button").length === 64`)
	p.seesInSight(".padded .controls")
	p.tapOn(".pad .row:last-child button", "a1")
	p.seesOnly("answered a1")
}

func doubleTapThePad(p *tab) {
	double := func(label string, answered func()) {
		p.Helper()
		x, y := p.locate(".pad button", label).center()
		p.actsOnce(label, func() { p.tapAfter(pause, x, y) }, answered, func() { p.tapAfter(120*time.Millisecond, x+6, y) })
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
		p.until(`document.activeElement.matches(".pad button") && (document.activeElement.ariaLabel ?? document.activeElement.textContent) === %q`, name)
	}
	p.send("ann", "/gomoku start renju moves:f8 a1 g8 a3 h9 a5 h10 g9")
	p.seesOneBoard("Move 8")
	p.keys(kb.Escape + kb.Tab)
	focused("g9, white stone")
	p.until(`document.activeElement.ariaCurrent && document.activeElement.closest("[role=toolbar]").ariaLabel.includes("arrow keys")`)
	p.keys(kb.ArrowDown)
	focused("g8, black stone")
	p.keys(kb.ArrowRight)
	focused("h8, forbidden")

	p.keys(kb.Tab)
	p.until(`document.activeElement.matches(".menu")`)
	p.until(`(log.querySelector(".pad [tabindex='0']").focus(), true)`)
	focused("h8, forbidden")
	p.keys(kb.ArrowDown)
	focused("h7")
	p.keys(kb.Enter)
	p.sees("answered h7")
	p.until(`announcer.textContent.includes("answered h7") && document.activeElement.matches(".pad button")`)
}

func keepThePadStill(p *tab) {
	p.send("bob", "good luck")
	p.send("ann", "/gomoku start")
	p.locate(".pad button", "h8")
	p.until(`(log.querySelector(".controls").scrollIntoView({ block: "center" }), true)`)
	before, words := p.locate(".pad", ""), p.locate(".padded .words", "")
	p.tapOn(".pad button", "h8")
	p.sees("answered h8")
	if p.locate(".padded .words", "").Height == words.Height {
		p.Fatal("the words kept their height, so nothing is tested")
	}
	if after := p.locate(".pad", ""); math.Abs(after.Y-before.Y) > 2 {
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
		p.until(`log.querySelectorAll(".pad .row").length === %d`, look.side)
		p.until(`[...log.querySelectorAll(".pad .row")].every((row) => row.firstChild.offsetTop === row.lastChild.offsetTop)`)
		p.until(`[...document.querySelectorAll("header, #scroller, .pad span")].every((e) => e.scrollWidth <= e.clientWidth)`)
	}
}
