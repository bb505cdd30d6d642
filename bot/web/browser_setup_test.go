package web

import "github.com/chromedp/chromedp"

func setUpAChallenge(p *tab) {
	p.greets.Store(true)
	p.Do(chromedp.Reload())
	p.tapOn(".buttons .suggested", "Play")
	p.tapOn(".buttons button", "Set up")
	p.tapOn(".private .menu", "Opponent")
	p.Until(`[...menu.children].map((item) => item.textContent).join() === "Ann,Bob"`)
	p.tapOn("#menu:popover-open button", "Bob")
	p.Sees("You will challenge @Bob")
	p.tapOn(".private .suggested", "Challenge")
	p.Sees("@Ann challenges @Bob")
	p.Locate("[data-member=bob] .badge", "1")
}

func setUpOnTelegram(p *tab) {
	p.tapOn("#looks label", "Telegram")
	p.Until(`document.body.dataset.look === "telegram"`)
	p.send("ann", "/gomoku start")
	p.tapOn(".buttons button", "Set up")
	p.tapOn(".private button", "Rule")
	p.Locate(".private .text", "Renju: ") // the description, for which a button has no room
	p.tapOn(".private button", "Renju")
	p.Locate(".private button", "Rule: Renju")
	p.tapOn(".private .suggested", "Start")
	p.Locate(".padded .text", "Renju")

	p.send("ann", "h8")
	p.Sees("answered h8")
	p.tapOn(".buttons button", "More")
	p.tapOn(".private button", "Resign")
	p.tapOn(".private .destructive", "Resign")
	again, review := p.Locate(".buttons button", "Again"), p.Locate(".buttons button", "Review")
	if review.Y < again.Y+again.Height {
		p.Errorf("Again is at %v and Review at %v, and not in two rows", again, review)
	}
}
