package storage

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gomokubot/game/match"
)

// Damage is a record that cannot be read.
type Damage struct {
	Bucket string
	Key    []byte
	// Match is set if the record is a match or a study, which is then lost.
	Match match.ID
}

func (d Damage) String() string {
	if d.Match != 0 {
		return fmt.Sprintf("game %d in %s", d.Match, d.Bucket)
	}
	return fmt.Sprintf("record %.80q in %s", d.Key, d.Bucket)
}

// suspect is a record that was unreadable, or an index entry that led nowhere.
type suspect struct {
	bucket bucket
	key    []byte
}

func (s suspect) damage() Damage {
	d := Damage{Bucket: string(s.bucket), Key: s.key}
	if s.bucket == liveBucket || s.bucket == archiveBucket || s.bucket == studyBucket {
		d.Match = idAtEnd(s.key)
	}
	return d
}

// suspect queues a record for mending. That waits until after the transaction, which may be read-only, or fail.
func (tx Tx) suspect(b bucket, key []byte) {
	tx.afterCommit.suspects = append(tx.afterCommit.suspects, suspect{b, bytes.Clone(key)})
}

// mend deals with each suspect, and reports whether all went well and no game was lost.
func (s *Store) mend(suspects []suspect) (whole bool) {
	whole = true
	for _, suspect := range suspects {
		var damaged bool
		// Mending can meet other damage, but never the same again: matches, jobs and standings depend on nothing.
		err := s.transact(s.writer(urgent), func(tx Tx) (err error) {
			damaged, err = tx.mend(suspect)
			return err
		})
		if o := s.observer.Load(); err == nil && damaged && o != nil && o.Damaged != nil {
			o.Damaged(suspect.damage())
		}
		whole = whole && err == nil && suspect.damage().Match == 0
	}
	return whole
}

// mend sets a damaged record aside, and brings what depends on it back in step.
// It looks again first, because another transaction may have been quicker.
func (tx Tx) mend(s suspect) (damaged bool, err error) {
	record, err := tx.records.get(s.bucket, s.key)
	if err != nil || record == nil {
		return false, err
	}
	if readable(s.bucket, s.key, record) {
		return false, tx.dropIfDangling(s)
	}
	aside := slices.Concat([]byte(fields(string(s.bucket))), s.key)
	if err := errors.Join(tx.put(damagedBucket, aside, record), tx.delete(s.bucket, s.key)); err != nil {
		return false, err
	}
	switch id := idAtEnd(s.key); {
	case s.bucket == liveBucket:
		err = errors.Join(tx.freeSeats(id), tx.dropPlans(id), tx.dropDisplayAndJobs(id), tx.dropDisplayAndJobs(id|GuestBit))
	case s.bucket == archiveBucket || s.bucket == studyBucket: // its entries in history are dropped when they are next read
		err = errors.Join(tx.dropDisplayAndJobs(id), tx.dropDisplayAndJobs(id|GuestBit))
	case s.bucket == activityBucket:
		err = errors.Join(tx.dropEntries(id), tx.dropDisplayAndJobs(id))
	case s.bucket == displayBucket:
		err = tx.showAgain(id)
	case s.bucket == jobBucket:
		err = tx.restoreJobs(id)
	case s.bucket == dueBucket:
		err = tx.restoreDue(id)
	case s.bucket == standingBucket:
		err = tx.unrank(s.key)
	case s.bucket == rankBucket:
		err = tx.restoreRank(s.key)
	case s.bucket.isIndex():
		err = tx.restoreEntry(s)
	}
	return true, err
}

func (tx Tx) dropIfDangling(s suspect) error {
	if !s.bucket.isIndex() {
		return nil
	}
	id, err := get[match.ID](tx, s.bucket, s.key)
	if err == nil {
		_, err = tx.Match(id)
	}
	if errors.Is(err, ErrNotFound) {
		return tx.delete(s.bucket, s.key)
	}
	return err
}

// deleteWhere reads a whole span, which only mending and forgetting can afford.
func (tx Tx) deleteWhere(b bucket, s span, selected func(key, record []byte) bool) error {
	var keys [][]byte
	err := tx.records.scan(b, s, func(key, record []byte) bool {
		if selected(key, record) {
			keys = append(keys, bytes.Clone(key))
		}
		return true
	})
	return errors.Join(err, tx.delete(b, keys...))
}

// freeSeats searches the indexes, since the match can no longer say where it is entered.
func (tx Tx) freeSeats(id match.ID) (err error) {
	for _, b := range liveIndexes {
		err = errors.Join(err, tx.deleteWhere(b, everything, func(key, record []byte) bool {
			entered, _ := decode[match.ID](b, key, record)
			return entered == id
		}))
	}
	return err
}

// dropDisplayAndJobs does not read the jobs, which may be damaged too.
func (tx Tx) dropDisplayAndJobs(id match.ID) error {
	return errors.Join(tx.delete(displayBucket, idKey(id)), tx.delete(jobBucket, idKey(id)),
		tx.deleteWhere(dueBucket, everything, func(key, _ []byte) bool { return idAtEnd(key) == id }))
}

// showAgain posts a new board for a live match whose display is lost.
func (tx Tx) showAgain(key match.ID) error {
	m, err := get[match.Match](tx, liveBucket, idKey(key&^GuestBit))
	if err != nil {
		return unlessLost(err)
	}
	return tx.Schedule(Job{Deliver, m.Place.Platform, key, m.Updated})
}

// restoreJobs and restoreDue each copy a match's jobs from the other of their two buckets.
func (tx Tx) restoreJobs(id match.ID) error {
	var jobs []Job
	err := tx.records.scan(dueBucket, everything, func(key, record []byte) bool {
		if idAtEnd(key) != id {
			return true
		}
		if job, err := decode[Job](dueBucket, key, record); err == nil {
			jobs = append(jobs, job)
		}
		return true
	})
	return errors.Join(err, tx.putOwed(id, jobs))
}

func (tx Tx) restoreDue(id match.ID) error {
	jobs, err := tx.owed(id)
	if err != nil {
		return unlessLost(err)
	}
	for _, job := range jobs {
		err = errors.Join(err, tx.enqueue(job))
	}
	return err
}

// unrank takes a player whose standing is lost off the leaderboard.
func (tx Tx) unrank(key []byte) error {
	parts := bytes.Split(key, []byte{0})
	if len(parts) < 3 {
		return nil
	}
	platform, user, scope := string(parts[0]), string(parts[1]), string(parts[2])
	return tx.deleteWhere(rankBucket, under(fields(platform, scope)), func(key, record []byte) bool {
		ranked, _ := decode[string](rankBucket, key, record)
		return ranked == user
	})
}

func (tx Tx) restoreRank(key []byte) error {
	parts := bytes.SplitN(key, []byte{0}, 3)
	if len(parts) < 3 || len(parts[2]) < ratingKeySize {
		return nil
	}
	platform, scope, user := string(parts[0]), string(parts[1]), string(parts[2][ratingKeySize:])
	s, err := get[Standing](tx, standingBucket, []byte(fields(platform, user, scope)))
	if err != nil {
		return unlessLost(err)
	}
	return tx.put(rankBucket, s.rankKey(), user)
}

// restoreEntry enters a match in an index again.
func (tx Tx) restoreEntry(s suspect) error {
	owns := func(m match.Match) bool { return slices.Contains(indexKeys(m), indexKey{s.bucket, string(s.key)}) }
	m, err := tx.Match(idAtEnd(s.key))
	if s.bucket == seatBucket { // its key lacks the ID
		m, err = tx.searchLive(owns)
	}
	if err != nil || !owns(m) {
		return unlessLost(err)
	}
	return tx.put(s.bucket, s.key, m.ID)
}

// searchLive returns the first live match that is readable and wanted.
func (tx Tx) searchLive(wanted func(match.Match) bool) (found match.Match, err error) {
	missing := ErrNotFound
	err = tx.records.scan(liveBucket, everything, func(key, record []byte) bool {
		if m, err := decode[match.Match](liveBucket, key, record); err == nil && wanted(m) {
			found, missing = m, nil
		}
		return missing != nil
	})
	return found, cmp.Or(err, missing)
}

// unlessLost passes on an error, unless it says only that a record is missing or damaged.
func unlessLost(err error) error {
	if errors.Is(err, ErrNotFound) || errors.Is(err, ErrDamaged) {
		return nil
	}
	return err
}

// forgetDamaged removes what was set aside and still names a user.
func (tx Tx) forgetDamaged(user string) error {
	return tx.deleteWhere(damagedBucket, everything, func(key, record []byte) bool {
		remains, _ := decode[[]byte](damagedBucket, key, record)
		return bytes.Contains(key, []byte("\x00"+user+"\x00")) || bytes.Contains(remains, []byte(`"`+user+`"`))
	})
}
