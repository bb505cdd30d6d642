package storage

import (
	"errors"
	"testing"

	"gomokubot/game/match"
)

func joinedByLink(id match.ID, host, guest string) match.Match {
	open := must(match.New(match.Proposal{
		ID: id, Place: match.Place{Platform: "telegram", Channel: "chat-" + host}, Host: match.Player{User: host}, Game: sampleGame.Undo(sampleGame.Len()),
		Link: &match.Link{Secret: "secret", HostChat: "chat-" + host},
	}, noon))
	return must(open.Join(match.Player{User: guest}, "chat-"+guest, noon))
}

func putWithBoards(tx Tx, m match.Match) error {
	err := tx.PutMatch(m)
	for _, user := range m.Users() {
		key := BoardKey(m, user)
		err = errors.Join(err, tx.PutDisplay(key, Display{Board: Post{m.PlaceOf(user).Channel, "1"}}), tx.Schedule(Job{Call, "telegram", key, noon}))
	}
	return err
}

func TestMatchesByLinkShareAChatAndLeaveNothingBehind(t *testing.T) {
	onEach(t, func(t *testing.T, store *Store) {
		before := must(store.Check()).Records
		first, second := joinedByLink(1, "ann", "bob"), joinedByLink(2, "eve", "ann")
		update(t, store, func(tx Tx) error { return errors.Join(putWithBoards(tx, first), putWithBoards(tx, second)) })
		for user, want := range map[string]int{"ann": 2, "bob": 1, "eve": 1} {
			own := match.Place{Platform: "telegram", Channel: "chat-" + user}
			if got := view(t, store, func(tx Tx) ([]match.Match, error) { return tx.Playing(own, user) }); len(got) != want {
				t.Errorf("%s has %d games, want %d", user, len(got), want)
			}
		}
		update(t, store, func(tx Tx) error { return errors.Join(tx.DeleteMatch(first), tx.DeleteMatch(second)) })
		if left := must(store.Check()).Records - before; left != 0 {
			t.Errorf("%d records are left", left)
		}
	})
}

func TestAGuestWhoseDisplayIsDamagedGetsANewBoard(t *testing.T) {
	store, m := fresh(t), joinedByLink(1, "ann", "bob")
	update(t, store, func(tx Tx) error { return putWithBoards(tx, m) })
	spoil(t, store, displayBucket, "chat-bob")
	view(t, store, func(tx Tx) (Display, error) { return tx.Display(BoardKey(m, "bob")) })
	owed := view(t, store, func(tx Tx) ([]Job, error) { return tx.Jobs(Deliver, "telegram", 5) })
	if len(owed) != 1 || owed[0].Match != BoardKey(m, "bob") {
		t.Errorf("owed: %v", owed)
	}
}
