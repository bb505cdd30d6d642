package main

import (
	"bufio"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"gomokubot/internal/discordtest"
	"gomokubot/internal/telegramtest"
)

// tgWorld is a world with a stand-in Telegram too: a supergroup and three members.
type tgWorld struct {
	*world
	telegram      *telegramtest.Server
	group         *telegramtest.Chat
	ann, bob, eve *telegramtest.User
	// discordToken is empty unless the bot is to run there as well.
	discordToken string
}

func newTgWorld(t *testing.T) *tgWorld {
	t.Helper()
	w := &tgWorld{world: newWorld(t), telegram: telegramtest.New(t)}
	w.group, w.ann, w.bob, w.eve = w.telegram.NewSupergroup(), w.telegram.NewUser("Ann"), w.telegram.NewUser("Bob"), w.telegram.NewUser("Eve")
	t.Cleanup(func() {
		w.kill()
		if _, secret, _ := strings.Cut(w.telegram.Token, ":"); strings.Contains(w.log.text(), secret) {
			t.Error("the token is in the log")
		}
	})
	return w
}

func onTelegram(t *testing.T) *tgWorld {
	t.Helper()
	w := newTgWorld(t)
	w.start()
	return w
}

func (w *tgWorld) command(token string) *exec.Cmd {
	cmd := w.world.command(w.discordToken)
	cmd.Env = append(cmd.Env, "TELEGRAM_TOKEN="+token, "TELEGRAM_API_URL="+w.telegram.URL)
	return cmd
}

// start does not wait for the bot: Telegram keeps what is said meanwhile.
func (w *tgWorld) start() {
	w.Helper()
	w.process = w.command(w.telegram.Token)
	w.process.Stderr = writerFunc(w.log.write)
	jumps, inErr := w.process.StdinPipe()
	echoes, outErr := w.process.StdoutPipe()
	if err := errors.Join(inErr, outErr, w.process.Start()); err != nil {
		w.Fatal(err)
	}
	w.jumps, w.echoes = jumps, bufio.NewReader(echoes)
}

func (w *tgWorld) pass(d time.Duration) {
	w.Helper()
	w.telegram.Advance(d)
	w.jump(d)
}

// breathe lets as much time pass as a person would, so that no test waits for a flood limit.
func (w *tgWorld) breathe() {
	w.Helper()
	w.pass(5 * time.Second)
}

// addressed puts the bot's name after a command, so that privacy mode lets it through.
func (w *tgWorld) addressed(line string) string {
	name, rest, _ := strings.Cut(line, " ")
	return strings.TrimSpace(name + "@" + w.telegram.Bot.Username + " " + rest)
}

// ask sends a command, and returns the later message that holds the words.
func (w *tgWorld) ask(user *telegramtest.User, c *telegramtest.Chat, command string, words ...string) telegramtest.Message {
	w.Helper()
	w.breathe()
	return c.WaitAfter(user.Say(c, w.addressed(command)), words...)
}

// tap presses a button that must show no alert.
func (w *tgWorld) tap(user *telegramtest.User, m telegramtest.Message, label string) {
	w.Helper()
	w.breathe()
	if answer := user.Press(m, label).Wait(); answer.Text != "" {
		w.Fatalf("%s got %q", label, answer.Text)
	}
}

func (w *tgWorld) alerted(press *telegramtest.Press, words string) {
	w.Helper()
	if answer := press.Wait(); !answer.Alert || !strings.Contains(answer.Text, words) {
		w.Errorf("want an alert with %q, got %+v", words, answer)
	}
}

// only waits until the bot has one message in a chat, with the words.
func (w *tgWorld) only(c *telegramtest.Chat, words ...string) telegramtest.Message {
	w.Helper()
	w.telegram.Wait(fmt.Sprintf("one message that says %q", words), func() bool {
		shown := c.Messages()
		return len(shown) == 1 && shown[0].Says(words...)
	})
	return c.Wait(words...)
}

// duel starts a game with Ann as black against Bob, plays the moves, and returns the board.
func (w *tgWorld) duel(c *telegramtest.Chat, options, moves string) telegramtest.Message {
	w.Helper()
	challenge := c.WaitAfter(w.ann.Reply(w.bob.Say(c, "Anyone?"), w.addressed("/start black "+options)), "challenges you")
	w.tap(w.bob, challenge, "Accept")
	board := c.WaitAfter(challenge, "Your move, Ann")
	for i, point := range strings.Fields(moves) {
		w.breathe()
		board = c.WaitAfter([]*telegramtest.User{w.ann, w.bob}[i%2].Reply(board, point), "played "+point)
	}
	return board
}

func (w *tgWorld) pinged(m telegramtest.Message, user *telegramtest.User) {
	w.Helper()
	if !slices.Equal(m.Pinged, []int64{user.ID}) {
		w.Errorf("%v pinged %v, want %s alone", m, m.Pinged, user.Name)
	}
}

func (w *tgWorld) carries(m telegramtest.Message, kind string) {
	w.Helper()
	if m.File == nil || m.File.Kind != kind {
		w.Errorf("%v has no %s", m, kind)
	}
}

func TestTelegramPlaysTheAIByTypingAndTapping(t *testing.T) {
	w := newTgWorld(t)
	w.telegram.SetWebhook()
	w.start()
	private := w.ann.Private
	w.ann.Say(private, "/start")
	w.carries(private.Wait("Your move, Ann", "/help"), "photo")
	w.ann.Say(private, " H8")
	board := w.only(private, "Move 2", "Your move")

	uploads := w.telegram.Calls("editMessageMedia")
	w.tap(w.ann, board, "B")
	w.tap(w.ann, private.Wait(), "‹ Back")
	w.tap(w.ann, private.Wait(), "O")
	if rows := private.Wait(); len(rows.Keyboard) > 3 || w.telegram.Calls("editMessageMedia") != uploads {
		t.Errorf("picking a column uploaded the picture, or left a tall keyboard: %v", rows)
	}
	w.tap(w.ann, private.Wait(), "o15")
	if now := w.only(private, "Move 4", "after o15"); now.ID != board.ID {
		t.Error("the board was not edited in place")
	}
	w.alerted(w.ann.Press(board, "Undo"), "out of date")
	w.tap(w.ann, private.Wait(), "Undo")
	private.Wait("took back", "Move 2")

	for line, answer := range map[string]string{"z99": "off the board", "hello": "do not know", "/move": "missing", "/start <b>": "cannot place <b>"} {
		w.breathe()
		private.WaitAfter(w.ann.Say(private, line), answer)
	}
	w.ask(w.ann, private, "/offer_draw", "plays every game to the end")
	w.tap(w.ann, w.ask(w.ann, private, "/resign", "Resign your game"), "Resign")
	private.Wait("You resigned.")
	private.Wait("Ann resigned")
	w.tap(w.ann, w.ask(w.ann, private, "/delete_my_data", "Delete everything"), "Delete my data")
	private.Wait("Your data is deleted")
}

func TestTelegramListsCommandsByScope(t *testing.T) {
	w := onTelegram(t)
	w.telegram.Wait("the menus", func() bool { return w.telegram.Commands("all_chat_administrators", "") != nil })
	has := func(scope, name string) bool {
		return slices.ContainsFunc(w.telegram.Commands(scope, ""), func(c telegramtest.Command) bool { return c.Command == name })
	}
	if !has("default", "offer_draw") || has("default", "abort") || !has("all_chat_administrators", "abort") || !has("all_chat_administrators", "move") {
		t.Errorf("got %v", w.telegram.Commands("default", ""))
	}
	w.tap(w.ann, w.ask(w.ann, w.group, "/help", "five in a row"), "All commands")
	w.group.Wait("/delete_my_data: ")
}

func TestTelegramMembersPlayAWholeGame(t *testing.T) {
	w := onTelegram(t)
	w.bob.Name = "Bob <b>&\u202e @all"
	board := w.duel(w.group, "", "h8 a1 i8 a2 j8 a3 k8")
	if w.pinged(board, w.bob); !board.Says("Bob <b>& @\u2060all") || !strings.Contains(board.HTML, "<tg-time unix=") {
		t.Errorf("got %s", board.HTML)
	}
	w.alerted(w.eve.Press(board, "Resign"), "someone else's game")
	w.alerted(w.ann.Press(board, "A"), "not your turn")
	w.alerted(w.eve.PressData(board, "0||p:help:0:0:coach"), "out of date")
	w.tap(w.bob, board, "B")
	w.tap(w.bob, w.group.Wait(), "b1")
	w.pinged(w.only(w.group, "played b1"), w.ann)
	w.ask(w.ann, w.group, "/move l8", "Ann wins")
	end := w.only(w.group, "Ann wins")

	w.kill() // and with it the names
	w.start()
	w.ask(w.eve, w.group, "/leaderboard", "Ann", "Bob")
	w.group.WaitAfter(w.eve.Reply(w.ann.Say(w.group, "gg"), "/stats"), "The record of Ann")
	w.tap(w.ann, end, "Rematch")
	w.pinged(w.group.Wait("wants a rematch"), w.bob)
}

func TestTelegramIgnoresOtherPeoplesTalk(t *testing.T) {
	w := onTelegram(t)
	w.group.Promote(w.telegram.Bot)
	board := w.ask(w.ann, w.group, "/start", "Your move")
	w.ann.Say(w.group, "h8")
	w.ann.Reply(w.bob.Say(w.group, "/weather"), "h8")
	w.ann.Reply(board, "nice board")
	w.ann.Say(w.group, "/move@OtherBot h8")
	w.group.WaitAfter(w.ann.SayAnonymously(w.group, "/move h8"), "your own account")
	if shown := w.group.Messages(); len(shown) != 2 || shown[0].ID != board.ID {
		t.Errorf("got %v", shown)
	}
	w.ask(w.ann, w.group, "/weather", "do not know")
	other := w.telegram.NewBot("Other", "OtherBot").Say(w.group, "Beep")
	w.group.WaitAfter(w.bob.Reply(other, "/start"), "Other bots cannot play")
}

func TestTelegramChallengesByMention(t *testing.T) {
	w := onTelegram(t)
	w.bob.Name, w.eve.Username = "🙂 Bob White", "Eve_1"
	challenge := w.group.WaitAfter(w.ann.Mention(w.group, w.addressed("/start renju 🙂 Bob White 9"), w.bob), "challenges you", "Renju, 9×9")
	w.pinged(challenge, w.bob)
	w.tap(w.ann, challenge, "Withdraw")
	w.ask(w.eve, w.group, "/games", "no games")
	w.pinged(w.ask(w.ann, w.group, "/start @eve_1", "challenges you"), w.eve)
}

func TestTelegramWhispersAsPrivatelyAsItCan(t *testing.T) {
	w := onTelegram(t)
	board := w.duel(w.group, "", "h8 i9")
	if export := w.ask(w.ann, w.group, "/export", "h8 i9"); export.ReplyTo == 0 {
		t.Error("the answer does not quote the question")
	}
	w.ask(w.ann, w.ann.Private, "/help")
	w.ask(w.ann, w.group, "/export sgf", "in our private chat")
	w.carries(w.ann.Private.Wait("as SGF"), "document")

	w.ask(w.ann, w.group, "/preferences confirm on", "confirm: on")
	w.tap(w.ann, board, "h9")
	preview := w.group.Wait("Ann", "Play h9?")
	w.alerted(w.bob.Press(preview, "Cancel"), "for someone else")
	w.tap(w.ann, preview, "Play h9")
	w.group.Wait("Played.")
	w.pinged(w.group.Wait("played h9"), w.bob)

	w.tap(w.eve, w.ask(w.eve, w.group, "/puzzle", "puzzle of the day"), "Solution")
	w.alerted(w.bob.Press(w.group.Wait("The win starts"), "Next puzzle"), "for someone else")

	w.tap(w.eve, w.ask(w.eve, w.group, "/start a9 a1 b9 a2 c9 a3 d9 b1", "Your move, Eve"), "Hint")
	w.tap(w.eve, w.group.Wait("Eve", "makes five"), "Play e9")
	w.eve.Press(w.group.Wait("Eve wins"), "Replay").Wait()
	w.carries(w.group.Wait("Eve", "Replay ·"), "animation")
}

func TestTelegramReviewsAndReplaysRecords(t *testing.T) {
	w := onTelegram(t)
	private := w.ann.Private
	record := w.ann.SendDocument(private, "game.txt", []byte("h8 i9"), "/review x")
	private.WaitAfter(record, "cannot place")
	w.carries(private.WaitAfter(w.ann.Reply(record, "/replay"), "Replay", "2 moves"), "animation")
	private.WaitAfter(w.ann.SendDocument(private, "huge.sgf", make([]byte, 4<<20), "/replay"), "too large")
	w.breathe()
	review := private.WaitAfter(w.ann.SendDocument(private, "game.txt", []byte("h8 i9"), "/review"), "Winning chances")
	w.carries(review, "photo")
	w.tap(w.ann, review, "1. h8")
	private.WaitAfter(review, "Move 1:")
	if n := w.telegram.Calls("getFile"); n != 2 {
		t.Errorf("%d files were fetched, want 2", n)
	}
}

func TestTelegramTopicsAreChannels(t *testing.T) {
	w := onTelegram(t)
	first, second := w.group.NewTopic(w.eve), w.group.NewTopic(w.eve)
	w.duel(first, "", "h8")
	w.ask(w.ann, second, "/start", "the AI") // not a challenge to Eve, whose opening message this replies to
	w.ask(w.ann, second, "/move a1", "Move 2")
	w.only(first, "Move 1", "Your move, Bob")
	if games := w.ask(w.ann, w.group, "/games", "Game 1", "Game 2"); !strings.Contains(games.HTML, `href="https://t.me/c/7`) {
		t.Errorf("got %s", games.HTML)
	}

	w.ask(w.eve, first, "/settings allow-channel here", "admins")
	w.group.Promote(w.eve)
	w.ask(w.eve, first, "/settings allow-channel here", "this chat")
	w.ask(w.bob, second, "/start", "only in another topic")
	w.ask(w.eve, first, "/abort 1", "aborted")
	exhibition := w.ask(w.ann, first, "/exhibition stuck stuck", "An exhibition")
	w.alerted(w.bob.Press(exhibition, "Stop"), "or an admin")
	w.tap(w.eve, exhibition, "Stop")
	first.Wait("was stopped")
}

func TestTelegramGamesFollowAGroupToItsSupergroup(t *testing.T) {
	for name, announced := range map[string]bool{"announced": true, "learnt from an error": false} {
		t.Run(name, func(t *testing.T) {
			w := onTelegram(t)
			old := w.telegram.NewGroup()
			w.duel(old, "1h", "h8")
			w.only(old, "Move 1")
			group := old.Migrate(w.eve, announced)
			for range 5 { // these take the numbers that the old boards had
				w.eve.Say(group, "Welcome")
			}
			if !announced {
				w.pass(55 * time.Minute) // until the reminder
			}
			w.only(group, "Move 1", "Your move, Bob")
			w.kill()
			w.start()
			w.ask(w.bob, group, "/move i9", "Move 2")
			w.tap(w.ann, group.Wait("Move 2"), "h9")
			group.Wait("Move 3")
		})
	}
}

func TestTelegramGamesLastForDays(t *testing.T) {
	w := onTelegram(t)
	w.ask(w.bob, w.bob.Private, "/preferences reminders dm", "dm")
	w.duel(w.group, "", "h8")
	old := w.only(w.group, "Move 1")
	w.pass(70 * time.Hour)
	w.bob.Private.Wait("your move against Ann", "the board")

	w.telegram.WaitConfirmed()
	w.telegram.RenumberUpdates()
	w.ask(w.bob, w.group, "/move i9", "Move 2")
	w.telegram.Wait("the old board to lose its buttons", func() bool {
		first := w.group.Messages()[0]
		return first.ID == old.ID && first.Keyboard == nil
	})
}

func TestTelegramConfirmsAnUpdateOnlyOnceItIsStored(t *testing.T) {
	w := onTelegram(t)
	board := w.ask(w.ann, w.group, "/start", "Your move")
	beforeCommit := w.telegram.Inject(telegramtest.Fault{Method: "getChatMember", Hold: true, Times: telegramtest.Always})
	w.group.Promote(w.eve)
	w.eve.Say(w.group, w.addressed("/settings renju"))
	w.ann.Reply(board, "h8")
	beforeCommit.Wait()

	// Another chat goes on meanwhile, and what it did is not done twice.
	w.ask(w.bob, w.bob.Private, "/start", "Your move")
	w.ask(w.bob, w.bob.Private, "/move h8", "Move 2")
	if n := w.telegram.Unconfirmed(); n != 4 || len(w.group.Messages()) != 1 {
		t.Errorf("%d updates are unconfirmed, want 4; the group has %v", n, w.group.Messages())
	}
	w.kill()
	beforeCommit.Release()
	w.start()
	w.group.Wait("rule: renju")
	w.group.Wait("Move 2", "after h8")
	w.telegram.WaitConfirmed()
	if shown := w.bob.Private.Messages(); slices.ContainsFunc(shown, func(m telegramtest.Message) bool { return m.File == nil }) {
		t.Errorf("a repeat was answered: %v", shown)
	}
}

func TestTelegramOwesABoardAcrossACrash(t *testing.T) {
	w := onTelegram(t)
	board := w.duel(w.group, "", "")
	afterCommit := w.telegram.Inject(telegramtest.Fault{Method: "sendPhoto", Hold: true, Cut: true})
	w.ann.Reply(board, "h8")
	afterCommit.Wait()
	w.telegram.WaitConfirmed()
	w.kill()
	w.pass(time.Minute)
	w.start()
	w.pinged(w.group.Wait("Move 1"), w.bob)
}

func TestTelegramFinishesItsTurnsAtAShutdown(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("skipped: Windows has no SIGTERM")
	}
	w := onTelegram(t)
	slow := w.telegram.Inject(telegramtest.Fault{Method: "sendPhoto", Hold: true})
	w.ann.Say(w.ann.Private, "/start")
	slow.Wait()
	err := w.process.Process.Signal(syscall.SIGTERM)
	slow.Release()
	if err = errors.Join(err, w.process.Wait()); err != nil || w.telegram.Unconfirmed() != 0 || len(w.ann.Private.Messages()) != 1 {
		t.Errorf("%v, with %d unconfirmed and %v", err, w.telegram.Unconfirmed(), w.ann.Private.Messages())
	}
}

func TestTelegramFailuresDoNotLoseTheBoard(t *testing.T) {
	w := onTelegram(t)
	w.ask(w.ann, w.group, "/start", "Your move")
	for i, fault := range []telegramtest.Fault{
		{Method: "sendPhoto", Cut: true},
		{Method: "sendPhoto", Status: http.StatusBadGateway, Description: "Bad Gateway at /bot" + w.telegram.Token},
		{Method: "editMessageMedia", Status: http.StatusBadRequest, Description: "Bad Request: message to edit not found"},
	} {
		w.telegram.Inject(fault)
		w.ask(w.ann, w.group, fmt.Sprintf("/move a%d", 1+7*i), fmt.Sprint("Move ", 2+2*i))
	}
	removed := w.group.Wait("Move 6")
	w.group.Remove(removed)
	w.tap(w.ann, removed, "Undo")
	w.group.WaitAfter(removed, "took back")
	w.group.ForbidPhotos()
	if board := w.ask(w.ann, w.group, "/board", "Move 4"); board.File != nil || !strings.Contains(board.HTML, "<pre>") {
		t.Errorf("want a text board, got %v", board)
	}
	w.group.Kick(w.eve)
	w.ask(w.ann, w.ann.Private, "/start", "Your move")
}

func TestTelegramKeepsToTheFloodLimits(t *testing.T) {
	w := onTelegram(t)
	board := w.duel(w.group, "", "")
	limit := w.telegram.Inject(telegramtest.Fault{Method: "sendPhoto", Chat: w.group, RetryAfter: 40})
	w.breathe()
	if answer := w.ann.Press(board, "h8").Wait(); !strings.Contains(answer.Text, "slow down") || limit.Hits() != 1 {
		t.Errorf("got %+v", answer)
	}
	w.ask(w.eve, w.eve.Private, "/start", "Your move")
	if last := w.group.Wait(); last.ID != board.ID {
		t.Errorf("%v did not wait", last)
	}
	w.pass(2 * time.Minute)
	board = w.group.Wait("Move 1")

	// More than a poll holds, and far more than a group may be sent. The stand-in fails the test on a flood.
	for range 120 {
		w.eve.Reply(board, "h9")
	}
	w.telegram.WaitConfirmed()
	for range 110 { // at one a second, these would keep everyone else waiting
		w.eve.Say(w.eve.Private, "/board")
	}
	w.ann.Say(w.ann.Private, "/start")
	w.ann.Private.Wait("Your move")
}

func TestEitherPlatformRunsWhileTheOtherIsDown(t *testing.T) {
	t.Run("Discord", func(t *testing.T) {
		w := newTgWorld(t)
		w.discordToken = w.discord.Token
		down := w.discord.Inject(discordtest.Fault{Route: discordtest.GetApplication, Hold: true})
		w.start()
		w.ask(w.ann, w.group, "/start", "Game 1")
		w.ask(w.ann, w.group, "/move h8", "Move 2")
		down.Release()
		w.discord.WaitConnected()
		w.public(w.world.ann.Run(w.channel, "/gomoku start"), "Game 2")
	})
	t.Run("Telegram", func(t *testing.T) {
		w := newTgWorld(t)
		w.discordToken = w.discord.Token
		outage := telegramtest.Fault{Cut: true, Times: telegramtest.Always}
		down := w.telegram.Inject(outage)
		w.start()
		w.discord.WaitConnected()
		w.public(w.world.ann.Run(w.channel, "/gomoku start"), "Game 1")
		down.Release()
		board := w.duel(w.group, "1m", "h8 i9")
		w.telegram.WaitConfirmed()

		down = w.telegram.Inject(telegramtest.Fault{Method: "getUpdates", Cut: true, Times: telegramtest.Always})
		w.telegram.Wait("the bot to try again", func() bool { return down.Hits() > 1 })
		w.pass(time.Hour) // which Ann's clock does not count
		w.public(w.world.ann.Run(w.channel, "/move point:h8"))
		w.world.only(w.channel, "Move 2")
		w.ann.Reply(board, "g7")
		down.Release()
		w.group.Wait("played g7", "Your move, Bob")
	})
}

func TestAMissingOrWrongTelegramTokenEndsWithOneMessage(t *testing.T) {
	w := newTgWorld(t)
	for _, token := range []string{" ", "not the token", "1:not-the-token"} {
		out, err := w.command(token).CombinedOutput()
		if message := string(out); exitStatus(err) != 1 || strings.Contains(message, "level=") || !strings.Contains(message, "BotFather") || strings.Contains(message, "the-token") {
			t.Errorf("with the token %q: %v, %s", token, err, out)
		}
		if _, err := os.Stat(filepath.Join(w.folder, "gomoku.db")); err == nil {
			t.Errorf("the token %q left a database behind", token)
		}
	}

	// A revoked token ends the bot only when no other platform is left.
	w.discordToken = w.discord.Token
	w.start()
	w.ask(w.ann, w.group, "/help")
	w.telegram.Inject(telegramtest.Fault{Method: "getUpdates", Status: http.StatusUnauthorized}).Wait()
	w.discord.WaitConnected()
	w.world.duel(w.channel, "", "h8")
	w.discord.CloseGateway(4004)
	if err := w.process.Wait(); exitStatus(err) != 1 || !strings.Contains(w.log.text(), "the Telegram token is wrong") {
		t.Errorf("a revoked token ended the bot with %v", err)
	}
	w.log.Reset() // of the error that is expected
}
