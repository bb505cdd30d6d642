package web

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"

	"gomokubot/internal/browsertest"
)

func replaceAPuzzle(p *tab) {
	p.send("ann", "/gomoku start")
	p.send("ann", "/gomoku puzzle medium")
	p.send("ann", "/gomoku puzzle easy")
	p.Until(`log.children.length === 3`)
	p.Click(".buttons button", "Solution")
	p.Sees("The win starts with")
	p.enter("h8")
	p.Sees("answered h8")
	p.Until(`document.querySelectorAll(".playable").length === 1`)
}

func talkDuringAGame(p *tab) {
	p.startGame()
	for _, line := range []string{"Move please", "5m"} {
		p.enter(line)
		p.Locate(".talk .said", line)
	}
	p.enter("h8")
	p.Sees("Move 1: black played h8")
}

// chooseLanguage does what the picker does. Its list is the system's, which takes no events from a test.
func (p *tab) chooseLanguage(tag string) {
	p.Helper()
	p.Until(`(language.value = %q, language.dispatchEvent(new Event("change")))`, tag)
	p.Until(`document.documentElement.lang === %q`, tag)
}

func playInTwoLanguages(p *tab) {
	p.chooseLanguage("ru")
	p.send("bob", "/gomoku start @Ann color:black")
	p.Click(".pinged .buttons button", "Принять")
	bob := p.watch("bob&language=en")
	bob.await("Your move, Bob")
	p.send("bob", "h8")
	p.seesOnly("Ваш ход, @Ann")
	p.play("i9")
	bob.await("white played i9")
	p.seesOnly("Ваш ход, @Bob")

	p.countActs()
	p.chooseLanguage("en")
	p.seesOnly("Your move, @Bob")
	p.Until(`acts === 0 && !log.innerText.includes("/gomoku")`)

	p.send("bob", "/gomoku resign")
	p.press("bob", bob.await("Resign your game"), "Resign")
	p.Sees("Rematch")
	p.chooseLanguage("ru")
	p.Sees("Реванш")
}

func pickAColumnInTheAdminsLanguage(p *tab) {
	p.useMenus()
	p.send("ann", "/gomoku-admin settings language:ru")
	p.send("ann", "/gomoku start")
	p.Sees("Ваш ход")
	p.Click(".menu:last-child", "")
	p.Click("#menu:popover-open button", "b")
	p.Click(".menu", " b")
	p.Click("#menu:popover-open button", "12")
	p.Sees("b12")
	p.Sees("Ход 2")
}

func returnToTheBoard(p *tab) {
	p.send("ann", "/gomoku start")
	for theme, position := range map[string]string{"wood": ".board:not([hidden])", "text": "pre.lines"} {
		p.send("ann", "/gomoku preferences theme:"+theme)
		p.send("ann", "/gomoku board")
		p.Locate(".message:last-child "+position, "")
		p.send("ann", "/gomoku help")
		p.send("ann", "/gomoku help")
		p.Until(`log.lastChild.previousSibling.innerText.includes("five in a row")`)

		button, messages := p.Locate("#to-board:not([hidden])", ""), p.Locate("#scroller", "")
		if button.Y < messages.Y+messages.Height || min(button.Width, button.Height) < 32 {
			p.Errorf("%s: the button is at %v, and the messages at %v", theme, button, messages)
		}
		p.Click("#to-board", "")
		p.seesInSight(position)
		p.Locate("#to-board[hidden]", "")
	}
}

func (p *tab) seesInSight(selector string) {
	p.Helper()
	p.Until(`((r, view) => r.top >= view.top - 1 && r.bottom <= view.bottom + 1)(
		document.querySelector(%q).getBoundingClientRect(), scroller.getBoundingClientRect())`, selector)
}

func followLinks(p *tab) {
	p.send("ann", "/gomoku start moves:h8 i9")
	p.send("ann", "/gomoku resign")
	p.Click(".buttons .destructive", "Resign")
	p.Sees("Again")
	p.stop()
	p.start()
	p.send("ann", "/gomoku games")
	p.Click(".text .command", "/gomoku replay game:1")
	p.Click("#send", "")
	p.Locate(`.board img[src$=".gif"]`, "")

	// A link outlasts the board that it was made for.
	p.startGame()
	p.send("ann", "/gomoku games")
	p.send("ann", "h8")
	for i := range 20 {
		p.send("bob", fmt.Sprint("talk ", i))
	}
	p.Sees("talk 19")
	p.Until(`!log.innerText.includes("Your move, @Ann")`)
	p.Until(`(log.querySelector("a").scrollIntoView({ block: "end" }), true)`)
	p.Click("#log a", "this chat")
	p.seesInSight(".board[role=application]")
}

// attach picks a file that holds a record, and returns its path.
func (p *tab) attach(record string) (path string) {
	p.Helper()
	path = filepath.Join(p.TempDir(), "game.txt")
	p.must(os.WriteFile(path, []byte(record), 0o600))
	p.Do(chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path}))
	p.Until(`line.value === "/gomoku review "`)
	return path
}

func playWithAFileAttached(p *tab) {
	p.send("ann", "/gomoku start")
	p.must(os.Remove(p.attach("a1 b2 c3"))) // the page must not need the file again
	p.enter("h8")
	p.Sees("answered h8")
	p.Sees("The file is still attached.")
	p.enter("/gomoku replay")
	p.Sees("3 moves")
	p.Until(`attachment.hidden`)
}

func pingAndEdit(p *tab) {
	p.send("bob", "/gomoku start @Ann color:white")
	p.Locate(".pinged .ping", "Notified: Ann")
	p.Click(".buttons button", "Accept")
	p.seesOnly("Your move, @Ann")
	id := browsertest.Poll[string](p.Tab, "log.lastChild.id")
	p.tapOn(".pad button", "h8")
	p.seesOnly("Your move, @Bob")
	p.Locate(".byline", "(edited)")
	p.Until(`log.lastChild.id === %q && !document.querySelector(".ping, .pinged, .badge:not(:empty)")`, id)

	p.tapOn(".pad button", "i9")
	p.Locate(".private", "not your turn")
}

func playPrivately(p *tab) {
	p.enter("/gomoku start private:true")
	p.tapOn(".private .pad button", "h8")
	p.seesOnly("answered h8")
	p.Locate(".padded .only-you", "Only you can see this")
	p.tapOn("#looks label", "Telegram")
	p.Until(`log.children.length === 1 && log.querySelectorAll(".private .pad button").length === 64`)
	p.send("ann", "a1")
	p.seesOnly("answered a1")
	if seen := p.watch("bob").messages; len(seen) > 0 {
		p.Errorf("Bob sees %+v", seen)
	}

	p.stop()
	p.start()
	p.send("ann", "/gomoku board")
	p.Until(`!notice.textContent && log.querySelector(".said")?.textContent.includes("/gomoku board")`)
	p.seesOnly("answered a1")
	if seen := p.watch("bob").messages; len(seen) > 0 {
		p.Errorf("after a restart Bob sees %+v", seen)
	}
}
