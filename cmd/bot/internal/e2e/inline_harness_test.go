package e2e

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	telegramtest "gomokubot/internal/standin/telegram"
)

// inlineWorld is a chat of Ann, Bob and Eve that the bot is not in. None of them has started the bot.
type inlineWorld struct {
	*tgWorld
	friends *telegramtest.Chat
	// seen holds the data of every button that Eve has seen, which her app can send again.
	seen   []string
	random *rand.Rand
}

func newInlineWorld(t *testing.T) *inlineWorld {
	t.Helper()
	w := &inlineWorld{tgWorld: newTgWorld(t), random: rand.New(rand.NewPCG(15, 2))}
	w.telegram.EnableInline()
	w.friends = w.telegram.NewFriendsChat()
	return w
}

func inAnyChat(t *testing.T) *inlineWorld {
	t.Helper()
	w := newInlineWorld(t)
	w.start()
	return w
}

// offer has Ann send the first result for some words.
func (w *inlineWorld) offer(words string) *telegramtest.Inline {
	w.Helper()
	results := w.ann.Query(w.friends, words)
	if len(results) == 0 {
		w.Fatalf("%q offers nothing", words)
	}
	return w.ann.Choose(w.friends, results[0])
}

// begin has Bob take an offer up, and plays the moves from his on.
func (w *inlineWorld) begin(words, moves string) *telegramtest.Inline {
	w.Helper()
	game := w.offer(words)
	w.use(w.bob, game, "Play", "Bob accepted")
	for i, point := range strings.Fields(moves) {
		w.use([]*telegramtest.User{w.bob, w.ann}[i%2], game, point, "played "+point)
	}
	return game
}

// use taps a button that must show no alert, and returns the message once it has the words.
func (w *inlineWorld) use(user *telegramtest.User, game *telegramtest.Inline, label string, words ...string) telegramtest.Message {
	w.Helper()
	w.tap(user, game.Now(), label)
	return game.Wait(words...)
}

// refused sends data that must get an alert with the words and no command, and leave the message as it is.
func (w *inlineWorld) refused(user *telegramtest.User, game *telegramtest.Inline, data, words string) {
	w.Helper()
	before := game.Now()
	answer := user.PressData(before, data).Wait()
	if !answer.Alert || answer.Text == "" || !strings.Contains(answer.Text, words) || strings.Contains(answer.Text, "/") {
		w.Errorf("%s sent %q, and got %+v; want an alert with %q and no command", user.Name, data, answer, words)
	}
	if after := game.Now(); !reflect.DeepEqual(before, after) {
		w.Fatalf("%s sent %q, which changed %v into %v", user.Name, data, before, after)
	}
}

func (w *inlineWorld) data(game *telegramtest.Inline, label string) string {
	w.Helper()
	button, ok := game.Now().Button(label)
	if !ok {
		w.Fatalf("there is no button %q on %v", label, game.Now())
	}
	return button.Data
}

// meddle has Eve tap every button under the pad, a key, a button of the past, and one that only other places have.
func (w *inlineWorld) meddle(game *telegramtest.Inline) {
	w.Helper()
	var keys, taps []string
	for _, row := range game.Now().Keyboard {
		for _, button := range row {
			if w.seen = append(w.seen, button.Data); len(row) == 8 {
				keys = append(keys, button.Data)
			} else {
				taps = append(taps, button.Data)
			}
		}
	}
	foreign := []string{"0||p:cancel:0:0", "0||p:help:0:0:rules", "0||p:forget:0:0", "0||g:play:0:0", "0||p:keep-playing:1:0", "0||g:review:1:0", "0||g:resign:1:0:black", "?"}
	for _, from := range [][]string{keys, w.seen, foreign} {
		if len(from) > 0 {
			taps = append(taps, from[w.random.IntN(len(from))])
		}
	}
	for _, data := range taps {
		w.refused(w.eve, game, data, "")
	}
}

func (w *inlineWorld) restart() {
	w.Helper()
	w.telegram.WaitConfirmed()
	w.kill()
	w.start()
	w.eve.Query(w.friends, "") // the clocks run again
}

// onlyEdited fails if the bot has tried anything that it cannot do in a chat which it is not in.
func (w *inlineWorld) onlyEdited() {
	w.Helper()
	for _, method := range []string{"sendMessage", "sendPhoto", "sendAnimation", "deleteMessage", "getChatMember"} {
		if n := w.telegram.Calls(method); n > 0 {
			w.Errorf("%s was called %d times", method, n)
		}
	}
}

// hasButtons compares the labels under the pad.
func (w *inlineWorld) hasButtons(m telegramtest.Message, want ...string) {
	w.Helper()
	var got []string
	for _, row := range m.Keyboard {
		for _, button := range row {
			if len(row) < 8 {
				got = append(got, button.Text)
			}
		}
	}
	if !slices.Equal(got, want) {
		w.Errorf("the buttons are %q, want %q", got, want)
	}
}

// stonesOf reads a text board by its own letters and numbers, and checks that it fits across a phone.
func (w *inlineWorld) stonesOf(m telegramtest.Message) (black, white []string) {
	w.Helper()
	_, block, _ := strings.Cut(m.HTML, "<pre>")
	block, _, _ = strings.Cut(block, "</pre>")
	lines := strings.Split(block, "\n")
	for _, line := range lines {
		if utf8.RuneCountInString(line) > 33 {
			w.Errorf("%q is too wide for a phone", line)
		}
		for i, mark := range line {
			if mark != 'X' && mark != 'O' {
				continue
			}
			point := fmt.Sprintf("%c%s", lines[0][i], strings.TrimSpace(line[:2]))
			if mark == 'X' {
				black = append(black, point)
			} else {
				white = append(white, point)
			}
		}
	}
	return slices.Sorted(slices.Values(black)), slices.Sorted(slices.Values(white))
}

func (w *inlineWorld) showsStones(m telegramtest.Message, black, white string) {
	w.Helper()
	if x, o := w.stonesOf(m); strings.Join(x, " ") != black || strings.Join(o, " ") != white {
		w.Errorf("the board has %v and %v, want %q and %q:%v", x, o, black, white, m)
	}
}

// passUntil lets time go by in steps until something has happened. A worker may be a moment behind a jump of the clock.
func (w *inlineWorld) passUntil(step time.Duration, done func() bool) {
	w.Helper()
	for range 300 {
		if done() {
			return
		}
		w.pass(step)
		time.Sleep(50 * time.Millisecond)
	}
	w.Fatal("it never happened")
}
