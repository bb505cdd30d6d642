package telegram

import (
	"testing"

	"gomokubot/game/match"
)

func TestAPageGetsNamesAsPlainTextAndAMissIsNotAskedAgain(t *testing.T) {
	p, server, _ := connected(t)
	ann, bob := server.NewUser("Ann @home"), server.NewUser("Bob")
	group, inline := match.Place{Channel: formatID(server.NewGroup().ID())}, match.Place{Channel: inlinePrefix + "a"}
	if got := p.Name(t.Context(), group, formatID(ann.ID)); got != "Ann @home" {
		t.Errorf("a member is called %q", got)
	}
	if got := p.Name(t.Context(), inline, formatID(bob.ID)) + p.Name(t.Context(), inline, formatID(bob.ID)); got != "" || server.Calls("getChat") != 1 {
		t.Errorf("a stranger is called %q after %d questions", got, server.Calls("getChat"))
	}
	p.readInlineButton("a", "0||g:undo:1:2"+p.carry("a", bob.ID, "Bob", 20))
	if got := p.Name(t.Context(), inline, formatID(bob.ID)); got != "Bob" {
		t.Errorf("after a tap, Bob is called %q", got)
	}
}
