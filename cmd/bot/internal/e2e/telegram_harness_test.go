package e2e

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	telegramtest "gomokubot/internal/standin/telegram"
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
	return withEphemerals(t, telegramtest.Delivered)
}

func withEphemerals(t *testing.T, e telegramtest.Ephemerals) *tgWorld {
	t.Helper()
	w := newTgWorld(t)
	w.telegram.SetEphemerals(e)
	w.start()
	w.waitForMenus()
	return w
}

// waitForMenus waits until the apps know which commands are ephemeral.
func (w *tgWorld) waitForMenus() {
	w.Helper()
	w.telegram.Wait("the menus", func() bool { return w.telegram.Commands("all_chat_administrators", "") != nil })
}

func (w *tgWorld) command(token string) *exec.Cmd {
	cmd := w.world.command(w.discordToken)
	cmd.Env = append(cmd.Env, "TELEGRAM_TOKEN="+token, "TELEGRAM_API_URL="+w.telegram.URL)
	return cmd
}

// start does not wait for the bot: Telegram keeps what is said meanwhile.
func (w *tgWorld) start() {
	w.Helper()
	w.jumps, w.echoes = w.spawn(w.command(w.telegram.Token))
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

// ask sends a command, and returns the later message in which the user sees the words.
func (w *tgWorld) ask(user *telegramtest.User, c *telegramtest.Chat, command string, words ...string) telegramtest.Message {
	w.Helper()
	w.breathe()
	return c.SeenBy(user).WaitAfter(user.Say(c, w.addressed(command)), words...)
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
	challenge := c.WaitAfter(w.ann.Reply(w.bob.Say(c, "Anyone?"), w.addressed("/start black "+options)), "challenges")
	w.tap(w.bob, challenge, "Accept")
	board := c.Wait("Your move, Ann")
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

// called lets time pass until the group's newest message pings a user. The wait for a player begins
// only once the bot has noted that their board is up, of which Telegram sees nothing.
func (w *tgWorld) called(user *telegramtest.User) {
	w.Helper()
	for range 300 {
		if slices.Equal(w.group.Wait().Pinged, []int64{user.ID}) {
			return
		}
		w.pass(time.Minute)
		time.Sleep(100 * time.Millisecond)
	}
	w.Fatalf("%s was not called in %v", user.Name, w.group.Messages())
}

func (w *tgWorld) carries(m telegramtest.Message, kind string) {
	w.Helper()
	if m.File == nil || m.File.Kind != kind {
		w.Errorf("%v has no %s", m, kind)
	}
}
