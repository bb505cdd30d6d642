package e2e

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"
)

// stayDown kills the bot, and lets so long pass that it can no longer look up the members from whom it has heard.
func (w *tgWorld) stayDown() {
	w.Helper()
	w.telegram.WaitConfirmed()
	w.kill()
	w.pass(2 * time.Hour)
}

func TestTelegramsBoardsKeepTheirNamesAcrossARestart(t *testing.T) {
	w := onTelegram(t)
	w.ann.Name = "Ann & A.=#%"
	challenge := w.group.WaitAfter(w.ann.Reply(w.bob.Say(w.group, "Anyone?"), w.addressed("/start black")), "challenges")
	const players = "⚫ Ann & A.\u2060=#% · ⚪ Bob"
	w.stayDown()
	w.bob.Press(challenge, "Accept")
	w.start()
	board := w.only(w.group, "Your move", players)
	w.stayDown()
	w.ann.Reply(board, "h8")
	w.start()
	if board = w.only(w.group, "played h8"); !board.Says(players) {
		t.Errorf("after a reply: %v", board)
	}
	w.pinged(board, w.bob)

	// With no update, the board is edited to show the time that is given back.
	w.stayDown()
	edits := w.telegram.Calls("editMessageMedia")
	w.start()
	w.telegram.Wait("the board's edit", func() bool { return w.telegram.Calls("editMessageMedia") > edits })
	if board = w.group.Wait(); !board.Says(players) {
		t.Errorf("after an edit: %v", board)
	}
}

func TestTelegramLooksNamesUpWhereItCan(t *testing.T) {
	w := onTelegram(t)
	cid := w.telegram.NewUser("Cid")
	w.ask(w.bob, w.bob.Private, "/help")
	w.group.Promote(w.ann)
	w.duel(w.group, "", "h8")
	w.group.WaitAfter(cid.Reply(w.eve.Say(w.group, "Me too"), w.addressed("/start black")), "challenges")
	w.stayDown()
	w.start()

	// Telegram tells nothing of Cid. Ann is on the list of admins, and Bob has started the bot.
	w.ask(w.eve, w.group, "/games", fmt.Sprintf("A challenge from player %04d", cid.ID%10000))
	w.ask(w.eve, w.group, "/abort 1", "admins")
	w.group.Promote(w.eve)
	w.ask(w.eve, w.group, "/abort 1", "aborted", "⚫ Ann", "⚪ Bob")
}

func TestTelegramKnowsTheAdminsOfAGroupThatHidesItsMembers(t *testing.T) {
	w := onTelegram(t)
	w.group.HideMembers()
	w.group.Promote(w.eve)
	w.ask(w.ann, w.group, "/settings renju", "admins")
	w.ask(w.eve, w.group, "/settings renju", "rule: renju")
}

func TestTelegramKeepsAGameInThePostsComments(t *testing.T) {
	w := onTelegram(t)
	comments, other := w.group.NewPost(), w.group.NewPost()
	w.duel(comments, "1h", "h8") // which begins with a reply to a comment, not to the post
	w.ask(w.bob, comments, "/move i9", "Move 2")
	w.tap(w.ann, w.only(comments, "Move 2"), "h9")
	w.ask(w.ann, other, "/start", "AI (")
	board := w.only(comments, "Move 3")

	w.telegram.WaitConfirmed()
	w.kill()
	w.start()
	board = comments.WaitAfter(w.bob.Reply(board, "a1"), "Move 4")
	w.pass(55 * time.Minute)
	w.pinged(comments.WaitAfter(board, "Reminder"), w.ann)
	if feed := w.group.Messages(); len(feed) > 0 {
		t.Errorf("the main feed has %v", feed)
	}

	// In the main feed, chains of replies are no places of their own.
	w.ask(w.eve, w.group, "/start", "Your move, Eve")
	w.group.WaitAfter(w.eve.Reply(w.ask(w.eve, w.group, "/help", "five in a row"), "h8"), "Move 2")
	w.group.WaitAfter(w.eve.Reply(w.bob.Say(w.group, "Go on"), w.addressed("/move a1")), "Move 4")
}

func TestTelegramIgnoresAChannelsInbox(t *testing.T) {
	w := onTelegram(t)
	w.ann.Say(w.telegram.NewChannelInbox(), "/start")
	w.telegram.WaitConfirmed()
	w.ask(w.ann, w.group, "/start", "Game 1")
}

func TestTelegramReadsFilesOfALocalServer(t *testing.T) {
	w := onTelegram(t)
	w.telegram.RunLocally()
	private := w.ann.Private
	if answer := private.WaitAfter(w.ann.SendDocument(private, "game.txt", []byte("h8 i9"), "/replay")); !answer.Says("Replay", "2 moves") {
		t.Errorf("got %v", answer)
	}
}

func TestTelegramReplacesABoardThatCannotBeEdited(t *testing.T) {
	w := onTelegram(t)
	board := w.ask(w.ann, w.group, "/exhibition easy easy", "An exhibition")
	w.group.Freeze(board)
	w.breathe()
	w.group.WaitAfter(board, "An exhibition")
}

func TestTelegramSaysHowLongIsLeft(t *testing.T) {
	w := onTelegram(t)
	for _, c := range []struct {
		clock, want string
	}{
		{"1m", `Time runs out in \d\d seconds \(\d\d:\d\d:\d\d UTC\)\.`},
		{"3d", `Time runs out in 3 days \(\d{4}-\d\d-\d\d \d\d:\d\d UTC\)\.`},
	} {
		board := w.duel(w.telegram.NewSupergroup(), c.clock, "")
		if !regexp.MustCompile(c.want).MatchString(board.Text) || !strings.Contains(board.HTML, `format="r">in `) {
			t.Errorf("got %s", board.HTML)
		}
	}
}

func TestTelegramUsesItsOwnWordsForOptions(t *testing.T) {
	w := onTelegram(t)
	topic := w.group.NewTopic(w.eve)
	w.group.Promote(w.eve)
	discords := regexp.MustCompile(`(?i)server|channel|thread`)
	for _, c := range []struct{ line, want string }{
		{"/settings ?", "allow-topic: here"},
		{"/settings allow-topic here", "topics: this chat"},
		{"/settings reset topics", "topics: all"},
		{"/preferences ?", "reminders: chat, dm, off"},
		{"/preferences reminders off", "reminders: off"},
		{"/preferences reminders:chat", "reminders: chat"},
		// The words that Discord has are accepted too.
		{"/settings allow-channel:here", "topics: this chat"},
		{"/settings disallow-channel here", "topics: all"},
		{"/settings reset channels threads on", "I open no topics"},
		{"/preferences channel", "reminders: chat"},
	} {
		w.pass(time.Minute)
		if answer := w.ask(w.eve, topic, c.line); !answer.Says(c.want) || discords.MatchString(answer.Text) {
			t.Errorf("%s: got %v", c.line, answer)
		}
	}
}
