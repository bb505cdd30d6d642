package e2e

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	bolt "go.etcd.io/bbolt"

	discordtest "gomokubot/internal/standin/discord"
)

func (w *world) settings(options string, words ...string) {
	w.Helper()
	w.eve.SetAdmin(true)
	w.private(w.eve.Run(w.channel, "/gomoku-admin settings "+options), words...)
}

func TestAGameStaysInTheChannelWhereTheBotCouldNotPostInItsThread(t *testing.T) {
	w := running(t)
	w.settings("threads:on")
	w.channel.SetPermissions(discordtest.AllPermissions &^ discordtest.SendInThreads)
	w.duel(w.channel, "", "h8")
	if threads := w.channel.Threads(); len(threads) > 0 {
		t.Errorf("got %v", threads)
	}
}

func TestAChallengeCannotBeAcceptedWhereGamesAreNoLongerAllowed(t *testing.T) {
	w := running(t)
	open := w.public(w.ann.Run(w.channel, "/gomoku find"))
	w.settings("allow-channel:" + w.discord.NewTextChannel().ID)
	w.private(w.bob.Press(open, "Accept"), "games start only in")
}

func TestTheBotChecksThePermissionItself(t *testing.T) {
	w := running(t)
	w.duel(w.channel, "", "")
	w.private(w.ann.Run(w.channel, "/gomoku-admin settings size:9"), "Manage Server")
	w.private(w.ann.Run(w.channel, "/gomoku-admin abort game:1"), "Manage Server")
	if choices := w.ann.Complete(w.channel, "/gomoku-admin abort game:"); len(choices) > 0 {
		t.Errorf("got %v", choices)
	}
}

func TestAServersDefaultsAndAllowedChannels(t *testing.T) {
	w := running(t)
	lounge := w.discord.NewTextChannel()
	w.public(w.bob.Run(lounge, "/gomoku start"))
	w.settings("rule:renju size:13 clock:1d difficulty:easy allow-channel:"+w.channel.ID, "rule: renju", "<#"+w.channel.ID+">")
	for _, line := range []string{"/gomoku start", "/gomoku find", "/gomoku exhibition"} {
		w.private(w.ann.Run(lounge, line), "only in <#"+w.channel.ID+">")
	}
	w.public(w.bob.Run(lounge, "/move point:h8")) // a game that is going goes on
	w.public(w.ann.Run(w.channel, "/gomoku start size:9"), "AI (easy)", "Renju, 9×9")
	w.public(w.ann.Run(w.channel.NewThread(), "/gomoku find"), "Renju, 13×13", "1 day a move")
	w.public(w.ann.Run(w.discord.NewOtherGuildChannel(), "/gomoku start"), "Freestyle")

	w.settings("disallow-channel:"+lounge.ID, "not on the list")
	w.settings("reset:defaults disallow-channel:"+w.channel.ID, "rule: freestyle", "channels: all")
	w.public(w.ann.Run(lounge, "/gomoku start"), "Freestyle")
}

func TestAThreadForEachGame(t *testing.T) {
	w := running(t)
	w.settings("threads:on", "threads: on")
	challenge := w.public(w.ann.Run(w.channel, "/gomoku start color:black opponent:"+w.bob.ID), "challenges")
	w.public(w.bob.Press(challenge, "Accept"), "is on in")
	thread := w.channel.Threads()[0]
	w.called(thread, w.ann, "Your move")
	w.only(w.channel, "<#"+thread.ID+">")
	w.private(w.ann.Run(w.channel, "/move point:h8"), "Your game is not here", "<#"+thread.ID+">")
	if thread.Name != "ann – bob · Gomoku game 1" {
		t.Errorf("the thread is called %q", thread.Name)
	}
	final := w.resign(w.bob, w.public(w.ann.Run(thread, "/move point:h8")))
	w.public(w.bob.Press(w.public(w.ann.Press(final, "Rematch")), "Accept"), "Your move")

	w.public(w.ann.Run(w.channel, "/gomoku start color:white"), "is on in")
	w.only(w.channel.Threads()[1], "Move 1: black")

	// Discord may refuse a name for its words.
	w.discord.Inject(discordtest.Fault{Route: discordtest.CreateThread, Status: http.StatusBadRequest, Code: 200001})
	w.public(w.eve.Run(w.channel, "/gomoku start"), "is on in")
	if name := w.channel.Threads()[2].Name; name != "Gomoku game 4" {
		t.Errorf("the thread is called %q", name)
	}

	// Where there can be no thread, the game is played on the spot.
	w.channel.SetPermissions(discordtest.AllPermissions &^ discordtest.CreateThreads)
	w.public(w.ann.Run(w.channel, "/gomoku start"), "Your move")
	w.public(w.ann.Run(w.discord.NewVoiceChannel(), "/gomoku start"), "Your move")
}

func TestAnAdminAbortsAGameInTheirOwnServer(t *testing.T) {
	w := running(t)
	w.eve.SetAdmin(true)
	far := w.discord.NewTextChannel()
	w.duel(far, "", "h8 i9")
	w.duel(w.discord.NewOtherGuildChannel(), "", "")
	w.public(w.ann.Run(w.channel, "/gomoku find"))
	if choices := w.eve.Complete(w.channel, "/gomoku-admin abort game:"); len(choices) != 2 || choices[0].Value != "3" {
		t.Errorf("got %v", choices)
	}
	w.private(w.eve.Run(w.channel, "/gomoku-admin abort"), "Name either")
	w.private(w.eve.Run(w.channel, "/gomoku-admin abort game:2"), "no game 2 here")
	w.private(w.eve.Run(w.channel, "/gomoku-admin abort game:1"), "is now over")
	w.only(far, "An admin aborted")
	w.public(w.eve.Run(w.channel, "/gomoku-admin abort player:"+w.ann.ID), "An admin removed")
	w.private(w.ann.Run(w.channel, "/gomoku stats"), "No rated games")
}

// stored reports whether any key or value in the stopped bot's database holds the text.
func (w *world) stored(text string) (found bool) {
	w.Helper()
	db, err := bolt.Open(filepath.Join(w.folder, "gomoku.db"), os.ModePerm, &bolt.Options{ReadOnly: true})
	if err != nil {
		w.Fatal(err)
	}
	defer db.Close()
	err = db.View(func(tx *bolt.Tx) error {
		return tx.ForEach(func(_ []byte, b *bolt.Bucket) error {
			return b.ForEach(func(key, value []byte) error {
				found = found || bytes.Contains(key, []byte(text)) || bytes.Contains(value, []byte(text))
				return nil
			})
		})
	})
	if err != nil {
		w.Fatal(err)
	}
	return found
}

func TestDeleteMyDataLeavesNoTraceAndOpponentsWhole(t *testing.T) {
	w := running(t)
	live, other, dm := w.discord.NewTextChannel(), w.discord.NewOtherGuildChannel(), w.ann.DM()
	w.private(w.ann.Run(w.channel, "/gomoku preferences theme:dark"))
	final := w.beat(w.channel, w.ann, w.bob)
	w.beat(other, w.eve, w.ann)
	w.public(w.ann.Press(w.public(w.bob.Run(other, "/gomoku start opponent:"+w.ann.ID)), "Decline"))
	w.public(w.eve.Run(other, "/gomoku start opponent:"+w.ann.ID))
	w.resign(w.ann, w.public(w.ann.Run(dm, "/gomoku start")))
	w.public(w.ann.Run(dm, "/gomoku start"))
	w.exchange(w.ann, dm, "h8")
	w.public(w.ann.Run(w.channel, "/gomoku find"))
	w.public(w.ann.Run(w.channel, "/gomoku exhibition"))
	w.duel(live, "", "h8 i9")

	w.private(w.ann.Press(w.private(w.ann.Run(w.channel, "/gomoku delete-my-data")), "Cancel"))
	w.private(w.ann.Run(w.channel, "/gomoku stats"), "1 won")
	w.private(w.ann.Press(w.private(w.ann.Run(w.channel, "/gomoku delete-my-data"), "in every server"), "Delete my data"), "deleted")
	w.only(live, "Deleted player resigned", w.bob.Mention()+" wins")
	dm.WaitMessage("the resignation", says("Deleted player resigned"))

	w.private(w.bob.Run(w.channel, "/gomoku games"), "Won against Deleted player", "Lost to Deleted player")
	w.private(w.bob.Run(w.channel, "/gomoku stats"), "1 won, 0 drawn, 1 lost", "number 1")
	w.private(w.bob.Press(final, "Rematch"), "data deleted")
	if moves := w.moves(w.bob, live); len(moves) != 2 {
		t.Errorf("bob's game has the moves %v", moves)
	}
	w.private(w.ann.Run(w.channel, "/gomoku games"), "no games here")
	w.private(w.ann.Run(w.channel, "/gomoku preferences"), "theme: wood")

	w.pass(day) // the games that are now nobody's are purged
	w.stop()
	if w.stored(w.ann.ID) || w.stored(dm.ID) || !w.stored(w.bob.ID) {
		t.Errorf("stored: ann %v, her DM %v, bob %v", w.stored(w.ann.ID), w.stored(dm.ID), w.stored(w.bob.ID))
	}
}
