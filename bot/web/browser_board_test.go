package web

import (
	"time"

	"github.com/chromedp/chromedp"

	"gomokubot/internal/browsertest"
)

// openTheBoardPage has both members in one browser, whose one cookie can hold only one of their seats.
func openTheBoardPage(p *tab) {
	p.startGame()
	for i, point := range []string{"h8", "i9"} {
		name := members[i].Name
		p.Do(chromedp.Navigate(p.url("/")))
		p.Click(".member", name)
		p.Locate(".member:has(:checked)", name)
		p.seesOneBoard("Your move, @" + name)
		p.Click(".buttons button", "Open")
		p.Until(`window.open = (url) => (window.opened = url)`)
		p.Click(".private button[role=link]", "Play")
		p.Do(chromedp.Navigate(browsertest.Poll[string](p.Tab, "window.opened")))
		p.Locate(".seat.to-act", name+"You")
		p.Keys(point + "\r")
		p.Sees("played " + point)
	}
	p.clock.Jump(3 * time.Second) // the chat shows the page's moves at that pace
	p.Do(chromedp.Navigate(p.url("/")))
	p.Sees("played i9")
}
