package e2e

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

func commandLine(name string, options []string, other string) string {
	return strings.Replace(strings.Join(append([]string{name}, options...), " "), ":other", ":"+other, 1)
}

func slashLine(name string, options []string, other string) string {
	if name == "study" || name == "place" {
		name = "gomoku-club " + name
	} else if name != "move" && name != "undo" {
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
	s.users[who].Press(s.newest(who, label, func(m discordtest.Message) bool { return hasButton(m, label) }), label).Wait()
}

func (s discordStage) sees(who member, words string) { s.newest(who, words, says(words)) }

func (s discordStage) crash() {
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
