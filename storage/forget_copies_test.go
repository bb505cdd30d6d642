package storage

import (
	"errors"
	"os"
	"strings"
	"testing"

	"gomokubot/game/match"
)

// naming counts the records that have a user's id in their key or their contents.
func (s stored) naming(user string) (n int) {
	for key, record := range s {
		if strings.Contains(key, "\x00"+user) || strings.Contains(record, `"`+user+`"`) {
			n++
		}
	}
	return n
}

func expectForgottenInCopy(t *testing.T, store *Store, read func() stored) {
	t.Helper()
	before := read()
	if err := store.ForgetInCopies(channel.Platform, "ann"); err != nil {
		t.Fatal(err)
	}
	after := read()
	if before.naming("ann") == 0 || after.naming("ann") > 0 || after.naming("cat") != before.naming("cat") {
		t.Errorf("%d records named ann, %d still do, and %d name cat", before.naming("ann"), after.naming("ann"), after.naming("cat"))
	}
	if after[storedFormat] != before[storedFormat] {
		t.Errorf("the copy's format is now %q", after[storedFormat])
	}
	expectWhole(t, store, 1)
}

func TestAUserIsForgottenInAFilesCopy(t *testing.T) {
	store := openAt(t, fileWith(t, fixture(1)))
	upgrade, _ := store.Upgraded()
	expectForgottenInCopy(t, store, func() stored { return storedInFile(t, upgrade.Copy) })
	if r := must(openToRead(t, upgrade.Copy).Check()); r.Damage != nil || r.OldFormat != 1 {
		t.Errorf("got %+v", r)
	}
}

func TestAUserIsForgottenInPostgresCopy(t *testing.T) {
	url, _ := oldDatabase(t)
	expectForgottenInCopy(t, openAt(t, url), func() stored { return storedInTable(t, url, copyTable) })
}

func TestACopyThatCannotBeChangedIsNamedAndHoldsUpNoOther(t *testing.T) {
	store := openAt(t, fileWith(t, fixture(1)))
	upgrade, _ := store.Upgraded()
	whole := upgrade.Copy + "-2"
	if err := os.Rename(upgrade.Copy, whole); err != nil {
		t.Fatal(err)
	}
	writeFile(t, upgrade.Copy, nil)
	if err := store.ForgetInCopies(channel.Platform, "ann"); !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), upgrade.Copy+":") {
		t.Errorf("got %v", err)
	}
	if n := storedInFile(t, whole).naming("ann"); n > 0 {
		t.Errorf("%d records still name ann", n)
	}
}

func TestForgettingLeavesAnOpponentTheirFinishedGame(t *testing.T) {
	store := fresh(t)
	update(t, store, func(tx Tx) error {
		shared := after(after(newMatch(t, tx, channel, "ann", match.Player{User: "bob"}, "h8 i9"), "bob", match.Accept), "ann", match.Resign)
		alone := after(newMatch(t, tx, channel, "ann", engine, "h8 i9"), "ann", match.Resign)
		return errors.Join(tx.PutMatch(shared), tx.PutMatch(alone), tx.forget(channel.Platform, "ann"))
	})
	kept := view(t, store, func(tx Tx) (match.Match, error) { return tx.Previous(channel, "bob") })
	if r := must(store.Check()); r.Finished != 1 || len(kept.Users()) != 1 || kept.Game.Len() != 2 {
		t.Errorf("%d games are left, and bob has %+v", r.Finished, kept)
	}
}
