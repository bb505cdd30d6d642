package e2e

import "github.com/chromedp/chromedp"

// playFifths has Bob declare on a phone, and offer there once Ann has swapped. She keeps one on a desktop.
func playFifths(w *pageWorld) {
	board := w.duel(w.channel, "opening:soosyrv8", "")
	ann, bob := w.newTab(onDesktop).visit(w.seatLink(w.ann, board)), w.newTab(onPhone).visit(w.seatLink(w.bob, board))
	w.public(w.ann.Run(w.channel, "/move point:h8 h9 i8"))
	bob.play("i9")
	bob.Sees("declare how many")
	for _, size := range [][2]int64{{320, 568}, {568, 320}, {1280, 720}, {390, 664}} {
		bob.Do(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateTouch))
		bob.fits()
	}
	bob.press("2")
	ann.press("Swap")
	bob.play("g8")
	bob.Sees("fifth 2 of 2")
	bob.touch("j8")
	bob.Sees("j8 is symmetrical to g8")
	bob.play("g7")
	ann.Until(`[...document.querySelectorAll(".offer")].map((offer) => offer.dataset.point).join() === "g8,g7"`)
	ann.shows("h8 h9 i8 i9")
	ann.play("g7")
	bob.shows("h8 h9 i8 i9 g7")
	bob.Until(`!document.querySelector(".offer")`)
}
