package web

import (
	"strings"

	"github.com/chromedp/chromedp"

	"gomokubot/bot/internal/text"
	"gomokubot/internal/browsertest"
)

// wonGame is played in a corner, where a review takes the engine less time.
const wonGame = "a1 a2 b1 b2 c1 c2 d1 d2 e1"

// holdPictures keeps back every update from the first that has a picture, until the page calls release().
// So a review is finished just when the test wants, however quick the search is.
func (p *tab) holdPictures() {
	p.Helper()
	p.Until(`((decode, released) => HTMLImageElement.prototype.decode = function () { return released.then(() => decode.call(this)); })(
		HTMLImageElement.prototype.decode, new Promise((resolve) => window.release = resolve))`)
}

func growAboveANote(p *tab) {
	p.holdPictures()
	p.attach(wonGame + " 1-0\nh8 j7 g7 i9 0-1\n")
	p.Click("#send", "")
	p.Sees("holds several games")
	p.Until(`attachment.hidden`)
	p.Until(`new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(release() ?? true))))`)
	p.Sees("The move that lost")
	p.seesInSight(".pictured")
	p.seesInSight(".private")
}

func growAboveAnAnswer(p *tab) {
	p.holdPictures()
	p.send("ann", "/gomoku review moves:"+wonGame)
	p.send("ann", "/gomoku stats")
	p.send("bob", "well played")
	p.Sees("well played")
	p.Until(`release() ?? true`)
	p.Sees("The move that lost")
	p.seesInSight(".message:last-child")
}

func rematchFromAPosition(p *tab) {
	p.send("ann", "/gomoku start renju moves:g8 a1 i8")
	p.send("ann", "/gomoku resign")
	p.Click(".buttons .destructive", "Resign")
	p.Click(".buttons button", "Again")
	p.Sees("A rematch starts on an empty board")
	p.Sees("Move 1: black played h8")
	p.seesInSight(".playable")
	p.seesInSight(".message:last-child .private")
}

func showATallCard(p *tab) {
	p.chooseLanguage("ru")
	p.enter("/gomoku review moves:" + wonGame)
	p.Until(`log.querySelector(".pictured")?.offsetHeight > scroller.clientHeight`)
	p.seesInSight(".pictured .words")

	// Where the card fits, a long typed line above it takes none of its room.
	p.Do(chromedp.EmulateViewport(390, 844, chromedp.EmulateTouch))
	p.enter("/gomoku review moves:" + strings.ReplaceAll(wonGame, " ", "\n"))
	p.Until(`log.querySelectorAll(".pictured").length === 2`)
	p.seesInSight(".message:last-child .pictured")
}

func stopDuringACountdown(p *tab) {
	p.send("ann", "/gomoku start @Bob")
	countdown := `log.querySelector("time")?.textContent`
	p.Locate("time", "")
	p.Until(`(window.day = 86_400_000, window.ahead = 0, ((now) => Date.now = () => now() + ahead)(Date.now))`)
	running := browsertest.Poll[string](p.Tab, `(ahead += day, `+countdown+`)`)
	p.Until(`%s !== %q`, countdown, running)

	p.stop()
	p.Sees("The bot is not running")
	stopped := browsertest.Poll[string](p.Tab, `(ahead += day, `+countdown+`)`)
	p.Until(`(setTimeout(() => window.ticked = true, 1100), true)`) // timers fire in order, so the countdown's comes first
	p.Until(`window.ticked`)
	if later := browsertest.Poll[string](p.Tab, countdown); later != stopped {
		p.Errorf("%q became %q", stopped, later)
	}
}

func readThePlaceholder(p *tab) {
	p.send("ann", "/gomoku start")
	p.send("ann", "/gomoku help")
	p.send("ann", "/gomoku help")
	for _, tag := range text.Languages() {
		p.chooseLanguage(tag)
		p.Locate("#to-board:not([hidden])", "")
		p.Until(`((pen, style) => (pen.font = style.fontSize + " " + style.fontFamily, pen.measureText(line.placeholder).width <= line.clientWidth))(
			document.createElement("canvas").getContext("2d"), getComputedStyle(line, "::placeholder"))`)
	}
}
