package e2e

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
	telegramtest "gomokubot/internal/standin/telegram"
)

func commandLine(name string, options []string, other string) string {
	return strings.Replace(strings.Join(append([]string{name}, options...), " "), ":other", ":"+other, 1)
}

func slashLine(name string, options []string, other string) string {
	if name != "move" && name != "undo" {
		name = "gomoku " + name
	}
	return commandLine("/"+name, options, other)
}

type discordStage struct {
	*world
	users [2]*discordtest.User
}

func newDiscordStage(t *testing.T) stage {
	w := running(t)
	return discordStage{w, [2]*discordtest.User{w.ann, w.bob}}
}

func (s discordStage) command(who member, name string, options ...string) {
	s.users[who].Run(s.channel, slashLine(name, options, s.users[1-who].ID)).Wait()
}

// newest looks at whispers first, since a question stands below the board.
func (s discordStage) newest(who member, what string, fits func(discordtest.Message) bool) (found discordtest.Message) {
	s.discord.Wait(what, func() bool {
		for _, found = range slices.Backward(slices.Concat(s.channel.Messages(), s.channel.Whispers(s.users[who]))) {
			if fits(found) {
				return true
			}
		}
		return false
	})
	return found
}

func (s discordStage) press(who member, label string) {
	s.users[who].Press(s.newest(who, label, func(m discordtest.Message) bool { _, ok := m.Button(label); return ok }), label).Wait()
}

func (s discordStage) sees(who member, words string) { s.newest(who, words, says(words)) }

func (s discordStage) crash() {
	s.kill()
	s.start()
}

type telegramStage struct {
	*tgWorld
	users [2]*telegramtest.User
	// greetings are what each said in the group, for the other to reply to.
	greetings [2]telegramtest.Message
}

func newTelegramStage(t *testing.T) stage {
	w := onTelegram(t)
	return telegramStage{w, [2]*telegramtest.User{w.ann, w.bob}, [2]telegramtest.Message{w.ann.Say(w.group, "hi"), w.bob.Say(w.group, "hello")}}
}

func (s telegramStage) command(who member, name string, options ...string) {
	s.breathe()
	words := slices.DeleteFunc(slices.Clone(options), func(option string) bool { return option == "opponent:other" })
	line := s.addressed(commandLine("/"+strings.ReplaceAll(name, "-", "_"), words, ""))
	if len(words) < len(options) {
		s.users[who].Reply(s.greetings[1-who], line)
	} else {
		s.users[who].Say(s.group, line)
	}
}

func (s telegramStage) newest(what string, fits func(telegramtest.Message) bool) (found telegramtest.Message) {
	s.telegram.Wait(what, func() bool {
		for _, found = range slices.Backward(s.group.Messages()) {
			if fits(found) {
				return true
			}
		}
		return false
	})
	return found
}

func (s telegramStage) press(who member, label string) {
	s.tap(s.users[who], s.newest(label, func(m telegramtest.Message) bool { _, ok := m.Button(label); return ok }), label)
}

func (s telegramStage) sees(_ member, words string) { s.group.Wait(words) }

func (s telegramStage) crash() {
	s.kill()
	s.start()
}

// launch runs the program with the stand-in's token, and does not wait for it. It is killed if it takes so long that the test must be stuck.
func (w *world) launch(args ...string) (io.Writer, *bufio.Reader) {
	in, out := w.spawn(w.command(w.discord.Token), args...)
	process := w.process.Process
	watchdog := time.AfterFunc(2*time.Minute, func() { _ = process.Kill() })
	w.Cleanup(func() { watchdog.Stop() })
	return in, out
}

type terminalStage struct {
	*world
	keyboard io.Writer
	screen   *bufio.Reader
	printed  string
}

func newTerminalStage(t *testing.T) stage {
	s := &terminalStage{world: newWorld(t)}
	s.crash()
	return s
}

func (s *terminalStage) command(who member, name string, options ...string) {
	fmt.Fprintf(s.keyboard, "%d: %s\n", who+1, commandLine(name, options, fmt.Sprint(2-who)))
}

func (s *terminalStage) press(who member, label string) { s.command(who, label) }

func (s *terminalStage) sees(_ member, words string) {
	for !strings.Contains(s.printed, words) {
		line, err := s.screen.ReadString('\n')
		if s.printed += line; err != nil {
			s.Fatalf("%q is not in:\n%s", words, s.printed)
		}
	}
}

func (s *terminalStage) crash() {
	s.kill()
	s.keyboard, s.screen = s.launch("play")
}

type webStage struct {
	*world
	url    string
	events [2]*bufio.Reader
	// shown holds every message that each member has been sent, the latest last.
	shown [2][]webMessage
}

type webMessage struct {
	ID      json.RawMessage
	Text    []struct{ Text string }
	Buttons []struct{ Label, Control string }
}

var webMembers = [2]string{"ann", "bob"}

func newWebStage(t *testing.T) stage {
	s := &webStage{world: newWorld(t)}
	s.crash()
	return s
}

func (s *webStage) crash() {
	s.kill()
	_, out := s.launch("demo", "--listen", "127.0.0.1:0")
	line, _ := out.ReadString('\n')
	s.url = regexp.MustCompile(`http://\S+`).FindString(line)
	for who, name := range webMembers {
		response, err := http.Get(s.url + "/api/events?member=" + name)
		if err != nil {
			s.Fatal(err)
		}
		s.Cleanup(func() { response.Body.Close() })
		s.events[who] = bufio.NewReader(response.Body)
	}
}

func (s *webStage) post(who member, path string, body map[string]any) {
	body["member"] = webMembers[who]
	data, _ := json.Marshal(body)
	response, err := http.Post(s.url+path, "application/json", bytes.NewReader(data))
	if err != nil {
		s.Fatal(err)
	}
	if response.Body.Close(); response.StatusCode != http.StatusOK {
		s.Fatalf("%s got %s", data, response.Status)
	}
}

func (s *webStage) command(who member, name string, options ...string) {
	s.post(who, "/api/send", map[string]any{"line": slashLine(name, options, webMembers[1-who])})
}

// until reads a member's events until a message, the newest first, is taken.
func (s *webStage) until(who member, what string, take func(webMessage) bool) {
	for {
		for _, m := range slices.Backward(s.shown[who]) {
			if take(m) {
				return
			}
		}
		line, err := s.events[who].ReadString('\n')
		var event struct{ Messages []webMessage }
		if data, ok := strings.CutPrefix(line, "data: "); ok {
			err = json.Unmarshal([]byte(data), &event)
		}
		if s.shown[who] = append(s.shown[who], event.Messages...); err != nil {
			s.Fatalf("%q is not in %s: %v", what, s.shown[who], err)
		}
	}
}

func (s *webStage) press(who member, label string) {
	s.until(who, label, func(m webMessage) bool {
		for _, b := range m.Buttons {
			if b.Label == label {
				s.post(who, "/api/press", map[string]any{"message": m.ID, "control": b.Control})
				return true
			}
		}
		return false
	})
}

func (s *webStage) sees(who member, words string) {
	s.until(who, words, func(m webMessage) bool {
		var text strings.Builder
		for _, span := range m.Text {
			text.WriteString(span.Text)
		}
		return strings.Contains(text.String(), words)
	})
}
