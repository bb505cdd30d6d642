package web

import (
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestInABrowser(t *testing.T) {
	browser := startBrowser(t)
	for _, c := range []struct {
		name          string
		width, height int64
		run           func(*tab)
	}{
		{"two members play a whole game by clicks on a phone", 360, 640, playAWholeGame},
		{"a game outlasts a reload and a restart", 1280, 720, reloadAndRestart},
		{"everything works by keyboard", 1280, 720, playByKeyboard},
		{"whispers, talk and files", 1280, 720, whisperTalkAndAttach},
		{"a double click counts once", 390, 780, func(p *tab) { doubleClicks(p, p.ClickAfter, 200*time.Millisecond, 2) }},
		{"a double tap counts once", 390, 780, func(p *tab) { doubleClicks(p, p.TapAfter, 120*time.Millisecond, 9) }},
		{"Discord's pad plays in one tap, and its menu in two", 390, 844, playOnDiscordsPad},
		{"Telegram's pad is larger, and its menu is a button", 390, 844, playOnTelegramsPad},
		{"the map reaches a corner in each look", 390, 780, reachACorner},
		{"a double tap on a pad counts once", 390, 844, doubleTapThePad},
		{"a pad works by keyboard, and names its stones", 1280, 720, usePadByKeyboard},
		{"a pad stays under the finger when the words change", 390, 640, keepThePadStill},
		{"a challenge pings, and a tapped move only edits", 390, 844, pingAndEdit},
		{"a private game is its player's alone", 390, 844, playPrivately},
		{"the greeting leads to a game, and its card to a challenge", 390, 844, setUpAChallenge},
		{"Telegram's set-up card opens one menu at a time", 390, 844, setUpOnTelegram},
		{"nothing is cut off on a small phone", 320, 640, fitASmallPhone},
		{"a bounced key counts once", 390, 780, bounceAKey},
		{"steady taps step through a review", 390, 844, tapSteadily},
		{"steady taps do not reach a control that took the place", 390, 780, tapSteadilyOnResign},
		{"a review that grows shows whole, with its note", 390, 844, growAboveANote},
		{"a review that grows leaves a later answer in sight", 390, 844, growAboveAnAnswer},
		{"a rematch shows with its note", 390, 844, rematchFromAPosition},
		{"a tall card shows its first line", 390, 500, showATallCard},
		{"a countdown stops with the bot", 390, 780, stopDuringACountdown},
		{"the placeholder is whole beside the way to the board", 390, 780, readThePlaceholder},
		{"a quick player is heard", 390, 780, playQuickly},
		{"a click that plays nothing is explained", 390, 780, clickWhereNoMoveIsTaken},
		{"a new message does not move a button that is held", 390, 780, pressAsAMessageComes},
		{"Stop works while an exhibition moves", 390, 780, stopAnExhibition},
		{"a refused point is explained", 390, 780, clickRefusedPoints},
		{"a replaced puzzle takes no points", 390, 780, replaceAPuzzle},
		{"talk is not for the bot", 390, 780, talkDuringAGame},
		{"each member is asked in their own language", 390, 780, playInTwoLanguages},
		{"a column is picked in the admin's language", 390, 780, pickAColumnInTheAdminsLanguage},
		{"the way to the board covers nothing", 390, 780, returnToTheBoard},
		{"links to games lead somewhere", 390, 780, followLinks},
		{"Open leads each member to their own seat on the board page", 390, 780, openTheBoardPage},
		{"a point is played with a file attached", 390, 780, playWithAFileAttached},
	} {
		t.Run(c.name, func(t *testing.T) { c.run(openTab(browser, t, c.width, c.height)) })
	}
}

func playAWholeGame(p *tab) {
	p.enter("/gomoku start @bob black")
	p.Click("[data-member=bob] .badge", "1")
	p.Until(`document.querySelector(".pinged")`)
	p.Click(".buttons button", "Accept")
	for i, point := range []string{"h8", "a1", "i8", "a15", "j8", "o1", "k8", "o15", "l8"} {
		name := members[i%2].Name
		p.seesOneBoard("Your move, @" + name)
		p.Click(".member", name)
		p.Locate(".member:has(:checked)", name)
		p.play(point)
	}
	p.seesOneBoard("@Ann wins")
}

func reloadAndRestart(p *tab) {
	p.Click("#welcome button", "against the AI")
	p.play("h8")
	p.seesOneBoard("Move 2")
	p.Do(chromedp.Reload())
	p.seesOneBoard("Move 2")
	p.stop()
	p.Sees("The bot is not running")
	p.start()
	p.Until(`!notice.textContent && !document.querySelector(".said:not([hidden])")`)
	p.seesOneBoard("Move 2")
	p.play("a1")
	p.seesOneBoard("Move 4")
}

func playByKeyboard(p *tab) {
	p.useMenus()
	p.Keys("/star")
	p.Until(`suggestions.textContent.startsWith("/gomoku start") && suggestions.children.length === 1`)
	p.Keys(kb.Enter)
	p.Locate("#suggestions li", "rule:")
	// Tab does nothing while the list is for an earlier key, so each key waits for its own list.
	for _, key := range "ren" {
		p.Until(`suggestions.firstChild.dataset.old = "yes"`)
		p.Keys(string(key))
		p.Until(`!suggestions.firstChild.dataset.old`)
	}
	p.Until(`suggestions.children.length === 1 && /renju/i.test(suggestions.textContent)`)
	p.Keys(kb.Tab)
	p.Until(`line.value === "/gomoku start rule:renju " && suggestions.children.length > 1`)
	p.Keys(kb.Enter)
	p.seesOneBoard("Renju")

	p.Keys(kb.Escape)
	p.seesGhost("h8")
	p.Keys(kb.ArrowLeft + kb.ArrowUp + kb.ArrowUp)
	p.seesGhost("g10")
	p.Keys(kb.Enter)
	p.Sees("answered g10")

	p.Keys(kb.Tab + kb.Tab + kb.Enter + kb.ArrowRight + kb.Enter)
	p.Sees("Column b")
	p.Keys("a1" + kb.Enter)
	p.seesOneBoard("answered a1")
}

func whisperTalkAndAttach(p *tab) {
	p.enter("<b>hello</b>")
	p.Sees("<b>hello</b>")
	p.send("ann", "/gomoku preferences confirm:on") // which spares the test a search
	p.enter("/gomoku puzzle easy")
	p.seesOneBoard("Force a win")
	p.Locate(".pictured .only-you", "Only you can see this")
	p.play("a1")
	p.Sees("Play a1?")
	p.Click(".member", "Bob")
	p.Until(`log.children.length === 1`)

	p.enter("/gomoku start moves:h8 i9")
	p.seesOneBoard("Move 2")
	p.enter("/gomoku export psq")
	p.Locate("a[download]", ".psq")
	p.attach("h8")
	p.Click("#send", "")
	p.Sees("Review · Freestyle, 15×15 · 1 move")
	p.Until(`scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 2`) // it has grown from a line of progress

	p.Click("#to-board:not([hidden])", "")
	p.hover("a15")
}
