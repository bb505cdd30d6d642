package web

import "github.com/chromedp/chromedp"

func setUpAChallenge(p *tab) {
	p.greets.Store(true)
	p.do(chromedp.Reload())
	p.tapOn(".buttons .suggested", "Play")
	p.tapOn(".buttons button", "Set up")
	p.tapOn(".private .menu", "Opponent")
	p.until(`[...menu.children].map((item) => item.textContent).join() === "Ann,Bob"`)
	p.tapOn("#menu:popover-open button", "Bob")
	p.sees("You will challenge @Bob")
	p.tapOn(".private .suggested", "Challenge")
	p.sees("@Ann challenges @Bob")
	p.locate("[data-member=bob] .badge", "1")
}

func setUpOnTelegram(p *tab) {
	p.tapOn("#looks label", "Telegram")
	p.until(`document.body.dataset.look === "telegram"`)
	p.send("ann", "/gomoku start")
	p.tapOn(".buttons button", "Set up")
	p.tapOn(".private button", "Rule")
	p.locate(".private .text", "Renju: ") // the description, for which a button has no room
	p.tapOn(".private button", "Renju")
	p.locate(".private button", "Rule: Renju")
	p.tapOn(".private .suggested", "Start")
	p.locate(".padded .text", "Renju")

	p.send("ann", "h8")
	p.sees("answered h8")
	p.tapOn(".buttons button", "More")
	p.tapOn(".private button", "Resign")
	p.tapOn(".private .destructive", "Resign")
	again, review := p.locate(".buttons button", "Again"), p.locate(".buttons button", "Review")
	if review.Y < again.Y+again.Height {
		p.Errorf("Again is at %v and Review at %v, and not in two rows", again, review)
	}
}
