package e2e

import (
	"slices"
	"strings"
	"testing"

	telegramtest "gomokubot/internal/standin/telegram"
)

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

func (s telegramStage) newest(who member, what string, fits func(telegramtest.Message) bool) (found telegramtest.Message) {
	s.telegram.Wait(what, func() bool {
		for _, found = range slices.Backward(s.group.SeenBy(s.users[who]).Messages()) {
			if fits(found) {
				return true
			}
		}
		return false
	})
	return found
}

func (s telegramStage) press(who member, label string) {
	s.tap(s.users[who], s.newest(who, label, func(m telegramtest.Message) bool { _, ok := m.Button(label); return ok }), label)
}

func (s telegramStage) sees(who member, words string) { s.group.SeenBy(s.users[who]).Wait(words) }

func (s telegramStage) crash() {
	s.kill()
	s.start()
}
