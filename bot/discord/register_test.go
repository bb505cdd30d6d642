package discord

import (
	"slices"
	"strings"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	discordtest "gomokubot/internal/standin/discord"
)

// wantServing fails at once if Serve gives up instead of connecting.
func (r *rig) wantServing() {
	r.t.Helper()
	r.connect().serve()
	select {
	case err := <-r.served:
		r.t.Fatalf("Serve ended with %v", err)
	case <-r.core.told:
	case <-time.After(patience):
		r.t.Fatal("the bot did not connect")
	}
}

func TestRegistrationKeepsTheEntryPoint(t *testing.T) {
	r := newRig(t)
	r.discord.EnableActivities()
	want := r.discord.EntryPoint()
	r.wantServing()
	equal(t, "the Entry Point command", r.discord.EntryPoint(), want)
	equal(t, "report", r.check(testCommands), Report{Invite: r.invite()})
	r.answer()
}

func TestEntryPointIsNotLinkedAsOneOfOurs(t *testing.T) {
	r := newRig(t)
	r.discord.AddCommand(`{"type":4,"name":"undo","description":"Play","handler":2}`)
	r.connect().post(chat.Message{Text: chat.Text{{Format: chat.CommandName, Value: "undo"}}})
	equal(t, "content", r.last().Content, "/undo")
}

func TestAnotherProgramsCommandsAreReplaced(t *testing.T) {
	r := newRig(t)
	r.discord.AddCommand(`{"name":"volume","description":"Set it","options":[{"type":10,"name":"to","description":"Level","min_value":0.5}]}`)
	wantFinding(t, r.check(testCommands).Commands, "/volume")
	r.wantServing()
	equal(t, "/volume is left", slices.Contains(r.discord.Commands(), "/volume"), false)
}

// translatedCore describes its commands in Japanese too, at three bytes a character.
type translatedCore struct{ *scriptedCore }

func (translatedCore) Commands(_, language string) []chat.Command {
	commands := slices.Clone(testCommands)
	if language == "ja" {
		commands[0].Description = strings.Repeat("五", 100)
	}
	return commands
}

func TestRefusedTranslationsAreLeftOut(t *testing.T) {
	for limit, refused := range map[int]bool{300: true, 8000: false} {
		t.Run("", func(t *testing.T) {
			r := newRig(t).connect()
			r.discord.EnableActivities()
			r.discord.LimitCommandBytes(limit)
			core := translatedCore{r.core}
			r.must(r.register(t.Context(), core))
			equal(t, "commands", len(r.discord.Commands()), len(testCommands))
			equal(t, "warned", strings.Contains(r.logs.String(), "without translations"), refused)
			report, err := Check(t.Context(), r.options(), core)
			r.must(err)
			r.must(report.Commands)
		})
	}
}

func TestRateLimitedRegistrationServesTheOldCommands(t *testing.T) {
	r := serving(t)
	r.shutDown()
	r.discord.Inject(discordtest.Fault{Route: discordtest.PutCommands, Status: 429, Code: 30034, RetryAfter: 23 * time.Hour})
	restarted := rigOn(t, r.discord)
	restarted.wantServing()
	restarted.waitLog("keeps those of its last start")
	restarted.answer()
}
