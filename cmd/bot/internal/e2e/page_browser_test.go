package e2e

import (
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"gomokubot/internal/browsertest"
	discordtest "gomokubot/internal/standin/discord"
)

func TestTheBoardPageInABrowser(t *testing.T) {
	browser := browsertest.Start(t)
	for name, run := range map[string]func(*pageWorld){
		"a whole game on a phone":               func(w *pageWorld) { playThroughFaults(w, onPhone) },
		"a whole game on a desktop":             func(w *pageWorld) { playThroughFaults(w, onDesktop) },
		"a ghost stone, settings, a lost seat":  useAPhone,
		"renju by keyboard, undo, draw, resign": useTheKeyboard,
		"openings, in each language and size":   playOpenings,
		"a clock for the whole game":            countDown,
		"a declaration, and offered fifths":     playFifths,
		"warnings against the AI":               playTheAI,
		"conditional moves":                     planOnAPhone,
	} {
		t.Run(name, func(t *testing.T) {
			w := behindProxy(browser, newWorld(t))
			w.start()
			run(w)
		})
	}
	t.Run("a Mini App", func(t *testing.T) {
		w := newTgWorld(t)
		useTheMiniApp(w, behindProxy(browser, w.world))
	})
}

// playThroughFaults has Ann on the page, Bob in the chat, and Eve watching.
func playThroughFaults(w *pageWorld, s screen) {
	link := w.seatLink(w.ann, w.duel(w.channel, "", ""))
	ann, eve := w.newTab(s).visit(link), w.newTab(s)
	ann.Until(`location.hash === "" && document.title.includes("Your turn")`)
	ann.fits()
	eve.visit(link).Sees("press Open under the board")
	eve.Until(`!document.querySelector(".stone, .seat")`)
	ann.Click("#share", "")
	watchers := browsertest.Poll[string](ann.Tab, `link.value`)
	ann.Click("#copy", "")
	ann.Sees("Copied.")
	ann.Click("#sharing .close", "")
	eve.visit(watchers).Sees("Watching")

	bothShow := func(stones string) {
		w.Helper()
		ann.shows(stones)
		eve.shows(stones)
	}
	answer := func(point string) {
		w.Helper()
		w.public(w.bob.Run(w.channel, "/move point:"+point), "played "+point)
	}
	ann.play("h8")
	bothShow("h8")
	w.only(w.channel, "played h8")
	ann.Locate("#lines .chief", "Waiting for bob")
	eve.Locate("#lines .chief", "Waiting for bob")
	eve.touch("a1")
	eve.Sees("Only the players can move")
	ann.touch("a1")
	ann.Sees("not your turn")

	// The chat moves while the connection is down.
	w.proxy.cut()
	ann.isOffline(true)
	answer("a1")
	w.proxy.isCut.Store(false)
	bothShow("h8 a1")
	ann.isOffline(false)

	// The page moves while it is down.
	w.proxy.cut()
	ann.play("i8")
	ann.Sees("will be sent when it is back")
	ann.shows("h8 a1 i8?")
	w.proxy.isCut.Store(false)
	bothShow("h8 a1 i8")
	answer("a2")

	// A move arrives and its answer does not, so it is sent again, even once it is Ann's turn anew.
	w.proxy.losesAnswers.Store(true)
	ann.play("j8")
	bothShow("h8 a1 i8 a2 j8")
	answer("a3")
	bothShow("h8 a1 i8 a2 j8 a3")
	w.proxy.losesAnswers.Store(false)
	ann.Until(`!sessionStorage["gomoku.pending.1"]`)
	if words := browsertest.Poll[string](ann.Tab, `"note: " + note.textContent`); words != "note: " || w.proxy.lost.Load() == 0 {
		w.Errorf("after %d lost answers the page has the %s", w.proxy.lost.Load(), words)
	}

	// A move is made while the bot is dead, in a page that is left before the bot is back.
	w.kill()
	ann.play("k8")
	ann.isOffline(true)
	ann.Do(chromedp.Navigate("about:blank"))
	w.start()
	ann.visit(link)
	bothShow("h8 a1 i8 a2 j8 a3 k8")

	w.stop()
	ann.isOffline(true)
	w.start()
	answer("c5")
	ann.play("l8")
	const whole = "h8 a1 i8 a2 j8 a3 k8 c5 l8"
	bothShow(whole)
	eve.Sees("ann wins")
	eve.Until(`document.querySelectorAll(".won").length === 5 && document.querySelector(".last").dataset.point === "l8" && !actions.children.length`)
	w.channel.WaitMessage("the result", says("wins", "h8 to l8"))
	if got := strings.Join(w.moves(w.ann, w.channel), " "); got != whole {
		w.Errorf("the record is %s", got)
	}

	eve.Click("#previous", "")
	eve.Click("#moves button", "c5")
	eve.Click("#previous", "")
	eve.shows("h8 a1 i8 a2 j8 a3 k8")
	eve.Click("#first", "")
	eve.shows("")

	for _, label := range []string{"Decline", "Accept"} { // after the first, the page comes back to this game
		ann.press("Rematch")
		ann.Locate("#actions button", "Withdraw")
		offer := w.channel.WaitMessage("the offer", func(m discordtest.Message) bool { _, ok := m.Button(label); return ok })
		w.bob.Press(offer, label).Wait()
	}
	answer("g7")
	ann.shows("g7")
	eve.Sees("A new game has begun")
	ann.Do(chromedp.Reload())
	ann.play("h8")
	w.channel.WaitMessage("the rematch's board", says("Game 3", "played h8"))
	ann.visit(link).press("Go to the next game")
	ann.shows("g7 h8")
}

func useAPhone(w *pageWorld) {
	const name = "<img src=x>&amp;"
	w.bob.SetNames(name, "")
	w.private(w.ann.Run(w.channel, "/gomoku preferences theme:contrast"))
	ann := w.newTab(onPhone).visit(w.seatLink(w.ann, w.duel(w.channel, "clock:5m", "")))
	ann.Locate("#white bdi", name)
	ann.Until(`document.documentElement.dataset.theme === "contrast"`)
	clock := browsertest.Poll[string](ann.Tab, `document.querySelector("#black .clock").textContent`)
	ann.Until(`document.querySelector("#black .clock").textContent < %q && document.querySelector("#white .clock").textContent === "5:00"`, clock)
	ann.Until(`(window.tones = 0, OscillatorNode.prototype.start = () => tones++, OscillatorNode.prototype.stop = () => {})`)

	ann.touch("c3")
	ann.touch("d3")
	ann.Sees("Play d3")
	ann.Locate("#lines .chief", "Tap the stone again")
	ann.press("Cancel")
	ann.Until(`!document.querySelector(".ghost.held:not([hidden])")`)
	for _, step := range []struct {
		kind  input.DispatchTouchEventType
		point string
	}{{input.DispatchTouchEventTypeTouchStart, "c3"}, {input.DispatchTouchEventTypeTouchMove, "e5"}, {input.DispatchTouchEventTypeTouchMove, "h8"}, {input.DispatchTouchEventTypeTouchEnd, "h8"}} {
		x, y := ann.placeOf(step.point)
		event := input.DispatchTouchEventParams{Type: step.kind, TouchPoints: []*input.TouchPoint{{X: x, Y: y}}, Timestamp: ann.After(browsertest.Pause)}
		if _, err := chromedp.Call(ann.Context, input.DispatchTouchEvent, event); err != nil {
			w.Fatal(err)
		}
	}
	// The second half of a double tap lands on what has taken the button's place.
	x, y := ann.Locate("#actions button", "Play h8").Center()
	ann.ClickAfter(browsertest.Pause, x, y)
	ann.shows("h8")
	ann.ClickAfter(600*time.Millisecond, x, y)
	ann.Until(`tones === 3 && !question.open`)
	w.public(w.bob.Run(w.channel, "/move point:h9"))
	ann.Until(`tones === 6 && !lines.textContent.includes("draw")`)

	// An offer takes the ghost stone away, whose buttons would hide Accept.
	ann.touch("c3")
	ann.Sees("Play c3")
	w.public(w.bob.Run(w.channel, "/gomoku offer-draw"))
	ann.Locate("#actions button", "Accept")
	ann.Until(`(window.tones = 0, true)`)

	ann.Click("#sound", "")
	ann.Click("#open-settings", "")
	ann.Click("#ghost", "")
	ann.Until(`(theme.value = "text", theme.dispatchEvent(new Event("change")))`)
	ann.Click("#settings .close", "")
	ann.touch("i8")
	ann.shows("h8 h9 i8")
	ann.touch("i8")
	ann.Until(`tones === 0 && !note.textContent`)
	ann.Do(chromedp.Reload())
	ann.Until(`sound.ariaPressed === "false" && !ghost.checked && document.documentElement.dataset.theme === "text"`)

	question := w.private(w.ann.Run(w.channel, "/gomoku delete-my-data"))
	w.ann.PressButton(question, question.Buttons[0]).Wait()
	ann.Sees("This link does not open a game")
	ann.Until(`!document.querySelector(".stone, .seat")`)
}

func useTheKeyboard(w *pageWorld) {
	const fork = "h8 a1 i8 a3 j7 a5 j6 a7"
	ann := w.newTab(onDesktop).visit(w.seatLink(w.ann, w.duel(w.channel, "rule:renju", fork)))
	hears := func(words string) { ann.Until(`announcer.textContent === %q`, words) }
	bobPresses := func(words, label string) {
		w.Helper()
		w.pass(5 * time.Second)
		w.bob.Press(w.channel.WaitMessage(words, says(words)), label).Wait()
	}
	ann.Until(`position.textContent.includes("Forbidden for black: j8") && document.querySelector(".forbidden").getBBox().width > 0`)
	ann.Until(`[...document.querySelectorAll("#game button")].every((button) => button.ariaLabel || button.textContent.trim())`)
	ann.Keys("i8")
	hears("i8, black stone")
	ann.Keys(kb.ArrowRight)
	hears("j8, forbidden")
	ann.Keys(kb.Enter)
	ann.Locate("#note", "three")
	ann.Until(`lines.getBoundingClientRect().bottom <= note.getBoundingClientRect().top + 0.5`)
	ann.Keys(kb.PageUp + kb.PageUp)
	hears("Move 6: white played a5.")
	ann.shows("h8 a1 i8 a3 j7 a5")
	ann.Until(`lines.textContent.includes("an earlier position") && !lines.textContent.includes("Move 8")`)
	ann.Keys(kb.End + "h16" + kb.Enter)
	ann.Sees("This board has no h16")
	ann.Keys("k10" + kb.ArrowUp + " ")
	ann.shows(fork + " k11")
	hears("")

	ann.press("Undo")
	bobPresses("take back", "Accept")
	ann.shows(fork)
	ann.press("Offer draw")
	ann.Sees("You offered a draw")
	bobPresses("draw", "Decline")
	ann.Sees("declined")
	ann.press("Resign")
	ann.Sees("It counts as a loss")
	ann.Keys(kb.Enter) // the safe answer has the focus
	ann.Until(`!question.open`)
	ann.press("Resign")
	ann.Keys(kb.Tab + kb.Enter)
	ann.Sees("ann resigned")
}

func playOpenings(w *pageWorld) {
	other := w.discord.NewTextChannel()
	tab := w.newTab(onPhone).visit(w.seatLink(w.ann, w.duel(other, "opening:center", "")))
	tab.touch("h9")
	tab.Sees("The opening does not allow h9")
	tab.play("h8")
	tab.shows("h8")

	link := w.seatLink(w.bob, w.duel(w.channel, "opening:swap2 size:20 clock:1d", ""))
	for _, point := range []string{"h8", "i9", "t20"} {
		w.public(w.ann.Run(w.channel, "/move point:"+point))
	}
	for _, c := range [][2]string{{"zh-CN", "设置"}, {"ja", "設定"}, {"ko", "설정"}, {"ru", "Настройки"}, {"vi", "Cài đặt"}, {"en", "Settings"}} {
		w.bob.Run(w.channel, "/gomoku preferences language:"+strings.ToLower(c[0])).Wait()
		tab.visit(link).Until(`document.documentElement.lang === %q && document.getElementById("open-settings").ariaLabel === %q`, c[0], c[1])
		for _, size := range [][2]int64{{320, 568}, {568, 320}, {844, 390}, {1280, 720}, {390, 664}} {
			tab.Do(chromedp.EmulateViewport(size[0], size[1], chromedp.EmulateTouch))
			tab.fits()
		}
	}
	tab.touch("a1")
	tab.Sees("Choose with the buttons first")
	tab.press("Take white")
	tab.play("a1")
	tab.shows("h8 i9 t20 a1")
}

func playTheAI(w *pageWorld) {
	w.private(w.ann.Run(w.channel, "/gomoku preferences warnings:on"))
	board := w.public(w.ann.Run(w.channel, "/gomoku start color:black moves:a1 h8 a3 i8 a5 j8"))
	ann := w.newTab(onPhone).visit(w.seatLink(w.ann, board))
	ann.Until(`[...document.querySelectorAll(".threat")].map((stone) => stone.dataset.point).join() === "h8,i8,j8"`)
	ann.play("k8")
	ann.Sees("the AI answered k8")

}

// useTheMiniApp opens the page as Telegram's apps open a main Mini App, and then takes its cookies away, as a frame may.
func useTheMiniApp(w *tgWorld, site *pageWorld) {
	w.start()
	w.waitForMenus()
	site.findBot()
	w.duel(w.group, "", "")
	sum := func(key []byte, message string) []byte {
		mac := hmac.New(sha256.New, key)
		mac.Write([]byte(message))
		return mac.Sum(nil)
	}
	user, date := fmt.Sprintf(`{"id":%d,"language_code":"ru"}`, w.ann.ID), fmt.Sprint(time.Now().Add(w.ahead).Unix())
	hash := sum(sum([]byte("WebAppData"), w.telegram.Token), "auth_date="+date+"\nstart_param=1\nuser="+user)
	launch := func(user string) string {
		signed := url.Values{"auth_date": {date}, "start_param": {"1"}, "user": {user}, "hash": {fmt.Sprintf("%x", hash)}}
		return site.proxy.URL + "/gomoku/#" + url.Values{"tgWebAppData": {signed.Encode()}, "tgWebAppThemeParams": {`{"bg_color":"#17212b"}`}}.Encode()
	}
	ann := site.newTab(onPhone)
	const app = `window.told = []; window.TelegramWebviewProxy = { postEvent: (name, json) => told.push(name + json) };`
	if _, err := chromedp.Call(ann.Context, cdppage.AddScriptToEvaluateOnNewDocument, cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: app}); err != nil {
		w.Fatal(err)
	}
	ann.visit(launch(fmt.Sprintf(`{"id":%d}`, w.bob.ID))).Sees("This link does not open a game")
	ann.visit(launch(user)).Sees("Ваш ход")
	ann.Until(`location.hash === "" && document.documentElement.dataset.scheme === "dark"`)
	ann.Until(`told.includes("web_app_ready{}") && told.includes('web_app_setup_swipe_behavior{"allow_vertical_swipe":false}')`)
	if _, err := chromedp.Call(ann.Context, network.ClearBrowserCookies, cdp.Empty{}); err != nil {
		w.Fatal(err)
	}
	ann.Do(chromedp.Reload())
	ann.play("h8")
	ann.shows("h8")
	w.breathe()
	w.group.Wait("h8")
}

func countDown(w *pageWorld) {
	const black, white = `document.querySelector("#black .clock").textContent`, `document.querySelector("#white .clock").textContent`
	ann := w.newTab(onPhone).visit(w.seatLink(w.ann, w.duel(w.channel, "clock:5+3 rated:false", "")))
	ann.Sees("5+3 · Casual")
	ann.Until(black + ` < "5:00" && ` + white + ` === "5:00"`)
	w.public(w.ann.Run(w.channel, "/move point:h8"))
	ann.Until(white + ` < "5:00"`)
}
