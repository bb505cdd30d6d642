package pass

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// The most passes that a member has: of one kind for one game, and in all. A new one displaces the one that would expire first.
const mostForGame, mostInAll = 10, 100

// Link stores a new link for a player, and returns it as an address. It fails with chat.ErrNoPage if they have no seat.
// The secret is in the fragment, which a browser sends to no server and in no Referer.
func (k *Keeper) Link(tx storage.Tx, viewer chat.Viewer, now time.Time) (string, error) {
	link, err := add(tx, viewer, true, now, now.Add(LinkLife))
	return k.address(viewer.Game) + "#t=" + link.Secret, err
}

// Redeem implements chat.Passes.
func (k *Keeper) Redeem(id match.ID, link string) (seat chat.Pass, err error) {
	if _, err := k.checkSeat(id, link, true); err != nil { // read first, so that a wrong link costs no write transaction
		return seat, err
	}
	now := k.Clock.Now()
	err = k.Store.Update(func(tx storage.Tx) error {
		found, others, err := find(tx, id, link, true, now)
		if err != nil {
			return err
		}
		if err := tx.PutPasses(found.Viewer.Platform, found.Viewer.User, others); err != nil {
			return err
		}
		seat, err = add(tx, found.Viewer, false, now, now.Add(seatLife))
		return err
	})
	return seat, err
}

// IssueForRematch implements chat.Passes.
func (k *Keeper) IssueForRematch(held chat.Pass, next match.ID) (chat.Pass, error) {
	held.Viewer.Game = next
	return k.issueSeat(held.Viewer, held.Expires)
}

func (k *Keeper) issueSeat(viewer chat.Viewer, expires time.Time) (seat chat.Pass, err error) {
	now := k.Clock.Now()
	err = k.Store.Update(func(tx storage.Tx) (err error) {
		seat, err = add(tx, viewer, false, now, expires)
		return err
	})
	return seat, err
}

func (k *Keeper) checkSeat(id match.ID, secret string, isLink bool) (found chat.Pass, err error) {
	err = k.Store.View(func(tx storage.Tx) (err error) {
		found, _, err = find(tx, id, secret, isLink, k.Clock.Now())
		return err
	})
	return found, err
}

// IsSeated reports whether a viewer is one of a match's players.
func IsSeated(m match.Match, viewer chat.Viewer) bool {
	return viewer.User != "" && viewer.Platform == m.Place.Platform && m.Side(match.Player{User: viewer.User}) != game.None
}

func add(tx storage.Tx, viewer chat.Viewer, isLink bool, now, expires time.Time) (chat.Pass, error) {
	m, err := load(tx, viewer.Game)
	if err != nil {
		return chat.Pass{}, err
	}
	if !IsSeated(m, viewer) {
		return chat.Pass{}, chat.ErrNoPage
	}
	passes, err := tx.Passes(viewer.Platform, viewer.User, now)
	if err != nil {
		return chat.Pass{}, err
	}
	issued := chat.Pass{Viewer: viewer, Secret: rand.Text(), Expires: expires}
	passes = makeRoom(passes, mostForGame, func(p storage.Pass) bool { return p.Game == m.ID && p.Link == isLink })
	passes = makeRoom(passes, mostInAll, func(storage.Pass) bool { return true })
	passes = append(passes, storage.Pass{Hash: hash(issued.Secret), Game: m.ID, Link: isLink, Expires: issued.Expires})
	return issued, tx.PutPasses(viewer.Platform, viewer.User, passes)
}

// makeRoom drops the first to expire of the passes that count, if there are as many as there may be.
func makeRoom(passes []storage.Pass, most int, counts func(storage.Pass) bool) []storage.Pass {
	slices.SortStableFunc(passes, func(a, b storage.Pass) int { return a.Expires.Compare(b.Expires) })
	counted := 0
	for _, p := range passes {
		if counts(p) {
			counted++
		}
	}
	if counted < most {
		return passes
	}
	first := slices.IndexFunc(passes, counts)
	return slices.Delete(passes, first, first+1)
}

// find looks for a secret among the passes of a match's players. It returns its owner's other passes too.
func find(tx storage.Tx, id match.ID, secret string, isLink bool, now time.Time) (found chat.Pass, others []storage.Pass, err error) {
	m, err := load(tx, id)
	if err != nil {
		return found, nil, err
	}
	wanted := hash(secret)
	for _, user := range m.Users() {
		passes, err := tx.Passes(m.Place.Platform, user, now)
		if err != nil {
			return found, nil, err
		}
		for i, p := range passes {
			if p.Game == id && p.Link == isLink && subtle.ConstantTimeCompare(p.Hash, wanted) == 1 {
				viewer := chat.Viewer{Game: id, Platform: m.Place.Platform, User: user}
				return chat.Pass{Viewer: viewer, Secret: secret, Expires: p.Expires}, slices.Delete(passes, i, i+1), nil
			}
		}
	}
	return found, nil, chat.ErrNoPage
}

func hash(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}
