package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	telegramtest "gomokubot/internal/standin/telegram"
)

var challengeLink = regexp.MustCompile(`https://t\.me/(\w+)\?start=([\w-]{1,64})(?:\s|$)`)

// linkOn returns what an app sends for the link that a card shows, which must be the one that it shares, and in no log.
func (w *tgWorld) linkOn(card telegramtest.Message) (command string) {
	w.Helper()
	parts := challengeLink.FindStringSubmatch(card.Text)
	button, _ := card.Button("Share")
	share, err := url.Parse(button.URL)
	if parts == nil || parts[1] != w.telegram.Bot.Username || err != nil || share.Host+share.Path != "t.me/share/url" ||
		share.Query().Get("url") != strings.TrimSpace(parts[0]) || !strings.Contains(share.Query().Get("text"), "with me") {
		w.Fatalf("%v shares %q", card, button.URL)
	}
	w.Cleanup(func() {
		if secret := parts[2][len(parts[2])-20:]; strings.Contains(w.log.text(), secret) {
			w.Error("the link is in the log")
		}
	})
	return "/start " + parts[2]
}

func (w *tgWorld) follow(user *telegramtest.User, link string, words ...string) telegramtest.Message {
	w.Helper()
	w.breathe()
	return user.Private.WaitAfter(user.Say(user.Private, link), words...)
}

// byLink starts a game with Ann as black against Bob, and returns her board.
func (w *tgWorld) byLink(options string) telegramtest.Message {
	w.Helper()
	w.follow(w.bob, w.linkOn(w.ask(w.ann, w.ann.Private, "/invite black "+options, "Send this link")), "Waiting for Ann")
	return w.only(w.ann.Private, "Your move, Ann")
}

// calledAlone is called for a private chat, whose one board is then a new message with a sound.
func (w *tgWorld) calledAlone(user *telegramtest.User, quiet telegramtest.Message) {
	w.Helper()
	for range 300 {
		if last := user.Private.Wait(); last.ID != quiet.ID {
			if last.Silent {
				w.Errorf("%v made no sound", last)
			}
			return
		}
		w.pass(time.Minute)
		time.Sleep(100 * time.Millisecond)
	}
	w.Fatalf("%s was not called in %v", user.Name, user.Private.Messages())
}

func TestAWholeGameByLinkWithAThirdPersonTapping(t *testing.T) {
	w := onTelegram(t)
	w.bob.Language = "ru"
	w.tap(w.ann, w.ask(w.ann, w.ann.Private, "/help", "five in a row"), "Invite a friend")
	w.tap(w.ann, w.ann.Private.Wait("Send this link"), "Withdraw")
	card := w.ask(w.ann, w.ann.Private, "/invite black renju", "Send this link", "Renju")
	link := w.linkOn(card)
	w.follow(w.eve, link[:len(link)-1], "leads to no game")
	w.kill()
	w.start()
	w.follow(w.bob, link, "Ходит Ann")
	first := w.ann.Private.WaitAfter(card, "Your move, Ann", "Bob")
	w.pinged(first, w.ann)

	// No board is in Eve's chat, so her app sends the players' buttons as if from a message too old for Telegram to show.
	evesOwn := w.follow(w.eve, link, "opened that link first")
	w.eve.Private.Remove(evesOwn)
	meddle := func(board telegramtest.Message, point string) {
		t.Helper()
		w.follow(w.eve, link, "opened that link first")
		w.follow(w.eve, point, "no game going")
		for _, button := range slices.Concat(board.Keyboard...) {
			if button.Text == point || len(button.Text) > 3 && button.Data != "" {
				w.breathe()
				w.alerted(w.eve.PressData(evesOwn, button.Data), "out of date")
			}
		}
	}
	players, last := []*telegramtest.User{w.ann, w.bob}, ""
	for i, point := range strings.Fields("h8 h9 i8 i9 g8 g9 j8 j9 f8") {
		mover := players[i%2]
		board := mover.Private.Wait("Ann", "Bob", last)
		w.carries(board, "photo")
		if i == 4 {
			w.kill()
			w.start()
		}
		meddle(board, point)
		if i%3 == 2 {
			w.follow(mover, point, point)
		} else {
			w.tap(mover, board, point)
		}
		last = point
		for _, player := range players {
			player.Private.Wait("Ann", "Bob", point)
		}
	}
	hers := w.ann.Private.Wait("Ann wins", "f8 to j8", "Ann 1500 → ")
	his := w.bob.Private.Wait("f8", "Bob 1500 → ", "Партия 2")
	w.pinged(his, w.bob)
	meddle(hers, "a1")
	w.ask(w.bob, w.bob.Private, "/export", "h8 h9 i8 i9 g8 g9 j8 j9 f8")
	w.ask(w.ann, w.ann.Private, "/stats", "Against Bob", "1 won")
	w.ask(w.eve, w.eve.Private, "/games", "no games")
	if seen := w.eve.Private.History(); slices.ContainsFunc(seen, func(m telegramtest.Message) bool { return m.File != nil || m.Says("Ann") || m.Says("Bob") }) {
		t.Errorf("Eve has seen %v", seen)
	}

	w.tap(w.bob, his, "Реванш")
	w.tap(w.ann, w.ann.Private.Wait("Bob wants a rematch"), "Accept")
	w.bob.Private.Wait("Партия 3", "Ваш ход")
}

func TestTwoWhoOpenALinkAtOnce(t *testing.T) {
	w := onTelegram(t)
	link := w.linkOn(w.ask(w.ann, w.ann.Private, "/invite", "Send this link"))
	w.kill()
	w.bob.Say(w.bob.Private, link)
	w.eve.Say(w.eve.Private, link)
	w.start()
	winner, loser := w.bob, w.eve
	if w.ann.Private.Wait("accepted").Says("Eve") {
		winner, loser = loser, winner
	}
	w.only(winner.Private, "Ann", "Game 1")
	w.only(loser.Private, "opened that link first")
}

func TestACrashBetweenTheTwoBoardsLosesNeither(t *testing.T) {
	w := onTelegram(t)
	w.byLink("")
	for i, mover := range []*telegramtest.User{w.ann, w.bob} { // Bob's board is first the opponent's, and then the mover's own
		point := fmt.Sprint("h", 8+i)
		held := w.telegram.Inject(telegramtest.Fault{Method: "editMessageMedia", Chat: w.bob.Private, Hold: true, Cut: true})
		w.breathe()
		mover.Press(mover.Private.Wait(), point)
		held.Wait()
		w.ann.Private.Wait("played " + point)
		w.kill()
		held.Release()
		w.breathe()
		w.start()
		w.only(w.bob.Private, "played "+point, "Ann")
		w.only(w.ann.Private, "played "+point, "Bob")
	}
}

func TestAPlayerByLinkIsCalledAndReminded(t *testing.T) {
	w := onTelegram(t)
	board := w.byLink("1d")
	before := w.bob.Private.Wait()
	w.tap(w.ann, board, "h8")
	if after := w.only(w.bob.Private, "played h8"); after.ID != before.ID {
		t.Errorf("Bob, who is there, got a new message: %v", after)
	}
	w.calledAlone(w.bob, before)
	w.pass(20 * time.Hour)
	w.pinged(w.only(w.bob.Private, "Reminder"), w.bob)
	if hers := w.only(w.ann.Private, "Waiting for Bob"); hers.ID != board.ID || hers.Says("Reminder") {
		t.Errorf("Ann has %v", hers)
	}
}

func TestAPlayerByLinkBlocksTheBotAndComesBack(t *testing.T) {
	w := onTelegram(t)
	board := w.byLink("")
	w.pass(time.Hour)
	w.bob.Block()
	w.tap(w.ann, board, "h8")
	w.only(w.ann.Private, "played h8", "Waiting for Bob")
	var news telegramtest.Message
	w.telegram.Wait("the refused board", func() bool { return strings.Contains(w.log.text(), "not delivered") })
	for range 100 { // the refusal is saved a moment after it is logged
		w.ask(w.bob, w.bob.Private, "/stats", "The record")
		w.telegram.WaitConfirmed()
		if i := slices.IndexFunc(w.bob.Private.Messages(), func(m telegramtest.Message) bool { return m.Says("could not write") }); i >= 0 {
			news = w.bob.Private.Messages()[i]
			break
		}
	}
	if !news.Says("Your move against Ann") {
		t.Fatalf("Bob has %v", w.bob.Private.Messages())
	}
	w.tap(w.bob, news, "Game 1")
	w.tap(w.bob, w.bob.Private.Wait("played h8"), "h9")
	w.ann.Private.Wait("played h9")
}

func TestRepliesTellGamesByLinkApart(t *testing.T) {
	w := onTelegram(t)
	withBob, private := w.byLink(""), w.ann.Private
	w.follow(w.eve, w.linkOn(w.ask(w.ann, private, "/invite black", "Send this link")), "Waiting for Ann")
	withEve := private.Wait("Eve accepted")
	w.tap(w.ann, w.follow(w.ann, "h8", "In which game"), "Game 2")
	w.eve.Private.Wait("played h8")
	w.breathe()
	w.ann.Reply(withBob, "a1")
	w.bob.Private.Wait("played a1")
	w.breathe()
	withEve = private.WaitAfter(withEve, "Game 2", "played h8")
	w.tap(w.ann, private.WaitAfter(w.ann.Reply(withEve, "/resign"), "Resign your game against Eve"), "Resign")
	over := private.Wait("Game 2", "void")
	w.follow(w.bob, "b2", "played b2")
	w.breathe()
	private.WaitAfter(w.ann.Reply(over, "c3"), "is over")
	w.only(w.bob.Private, "played b2")
}

func TestAGroupIsLedToThePrivateChatForALink(t *testing.T) {
	w := onTelegram(t)
	pointer := w.ask(w.ann, w.group, "/invite", "private chat")
	w.linkOn(w.ann.Private.WaitAfter(w.ann.Follow(pointer, "Invite a friend"), "Send this link"))
	if shown := w.group.SeenBy(w.ann).History(); slices.ContainsFunc(shown, func(m telegramtest.Message) bool { return challengeLink.MatchString(m.Text) }) {
		t.Errorf("the group has %v", shown)
	}
}

func TestTheGuestByLinkPlaysOnTheBoardPage(t *testing.T) {
	w := newTgWorld(t)
	w.configure(pageSettings + testConfig)
	w.start()
	hers, site, bob := w.byLink(""), w.pageAt(1), w.visitor()
	for _, board := range []telegramtest.Message{hers, w.bob.Private.Wait("Waiting for Ann")} {
		if open, _ := board.Button("Open"); open.WebApp == nil || open.WebApp.URL != publicPage+"/g/1/" {
			t.Errorf("%v does not open the page", board)
		}
	}
	if answer := w.follow(w.eve, "/start page_1"); len(answer.Keyboard) > 0 {
		t.Errorf("a stranger got %v", answer)
	}
	link, _ := w.follow(w.bob, "/start page_1", "works once").Button("Play")
	bob.enter(site, w.secretIn(link.URL), http.StatusOK)
	page := bob.follow(site)
	w.tap(w.ann, hers, "h8")
	bob.play(site, "first", "h9", page.shows("h8"))
	w.ann.Private.Wait("played h9", "Your move, Ann")
	w.breathe()
	w.bob.Private.Wait("played h9", "Waiting for Ann")
}

func TestWhatPeopleTryBeforeTheyKnowOfLinks(t *testing.T) {
	w := onTelegram(t)
	w.byLink("9x9")
	w.bob.Private.Wait("9×9")
	w.ask(w.bob, w.bob.Private, "hello", "pass no messages on")
	w.ask(w.bob, w.bob.Private, "/hello", "do not know that command")
	w.tap(w.eve, w.ask(w.eve, w.eve.Private, "/start @Uma", "/invite"), "Invite a friend")
	w.eve.Private.Wait("Send this link")
}
