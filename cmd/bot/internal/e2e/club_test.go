package e2e

import (
	"slices"
	"strings"
	"testing"

	discordtest "gomokubot/internal/standin/discord"
)

func TestMembersSeeEachOtherOnDiscord(t *testing.T) {
	w := newWorld(t)
	w.configure(pageSettings + testConfig)
	w.discord.AllowInstalls(true, true)
	w.ann.Install()
	w.start()
	for place, offered := range map[*discordtest.Channel]bool{w.channel: true, w.ann.DM(): false, w.discord.NewFriendsDM(w.ann, w.bob): false} {
		names := w.ann.Offered(place)
		if slices.Contains(names, "gomoku-club") != offered || slices.Contains(names, "gomoku-tournament") != offered || !slices.Contains(names, "gomoku") {
			t.Errorf("channel %s has %v", place.ID, names)
		}
	}
	club := w.private(w.ann.Press(w.private(w.ann.Run(w.channel, "/gomoku help")), "Club"))
	inOrder(t, club.Content, "</gomoku-tournament create:", "</gomoku-club vote:", "</gomoku-club study:", "</gomoku-admin puzzles:", "</gomoku-club live:")
	w.private(w.ann.Run(w.channel, "/gomoku-tournament start"), "tournament") // and not a game, as the word alone would

	w.beat(w.channel, w.ann, w.bob)
	if stats := w.private(w.bob.Run(w.channel, "/gomoku stats player:"+w.ann.ID), "0 won, 0 drawn, 1 lost"); len(stats.Files) != 1 {
		t.Errorf("there is no graph under %v", stats)
	}
	w.duel(w.channel, "", "h8")
	for place, linked := range map[*discordtest.Channel]bool{w.channel: true, w.discord.NewTextChannel(): false} {
		list := w.private(w.eve.Run(place, "/gomoku-club live"), w.ann.Mention(), "/"+w.channel.ID+"/")
		if watch, _ := list.Button("Watch game 2"); strings.HasPrefix(watch.URL, publicPage+"/g/2/#w=") != linked {
			t.Errorf("got %+v", list.Buttons)
		}
	}
}
