package storage

import (
	"bytes"
	"errors"
	"slices"
	"time"

	"gomokubot/game/match"
)

// Report is what Check has found.
type Report struct {
	// Live and Finished count matches, and Records all that is stored.
	Live, Finished, Records int
	// SetAside counts the damaged records that have been dealt with.
	SetAside int
	// Damage lists those that have not. Each will be when the bot next needs it.
	Damage []Damage
	// OldFormat is set if the database is in an older format, which Open would upgrade.
	OldFormat int
	// Copies lists the files or the tables that upgrades have saved, and that are still there.
	Copies []string
}

// Check reads every record of a snapshot, and changes nothing. An error that
// is ErrDamaged means that the damage goes beyond single records.
func (s *Store) Check() (report Report, err error) {
	if file, ok := s.backend.(*boltFile); ok {
		if err := file.verify(); err != nil {
			return report, file.explain(err)
		}
	}
	err = s.backend.view(func(r records) error {
		report = Report{}
		counts := map[bucket]int{}
		err := scanAll(r, func(b bucket, key, record []byte) error {
			counts[b]++
			report.Records++
			if isFormat(b, key) {
				if version, err := decodeFormat(record); err == nil && version < formatVersion {
					report.OldFormat = version
				}
			}
			if b != damagedBucket && b.isKnown() && !readable(b, key, record) {
				report.Damage = append(report.Damage, suspect{b, bytes.Clone(key)}.damage())
			}
			return nil
		})
		report.Live, report.Finished, report.SetAside = counts[liveBucket], counts[archiveBucket], counts[damagedBucket]
		return err
	})
	if _, crashed := errors.AsType[crash](err); crashed {
		err = blameFile(err)
	}
	if err == nil {
		report.Copies, err = s.backend.copies()
	}
	return report, err
}

// DamagedAtOpen returns how many of a file's records failed their checksums when it was opened.
func (s *Store) DamagedAtOpen() int {
	if file, ok := s.backend.(*boltFile); ok {
		return file.found.damaged
	}
	return 0
}

// scanAll visits every record in order, those in the buckets of later releases too.
func scanAll(r records, visit func(b bucket, key, record []byte) error) error {
	buckets, err := r.buckets()
	if err != nil {
		return err
	}
	slices.SortFunc(buckets, compareBuckets)
	for _, b := range buckets {
		var failure error
		err := r.scan(b, everything, func(key, record []byte) bool {
			failure = visit(b, key, record)
			return failure == nil
		})
		if err := errors.Join(err, failure); err != nil {
			return err
		}
	}
	return nil
}

// readable reports whether a record decodes as what its bucket holds.
func readable(b bucket, key, record []byte) bool {
	return decodeInto(newValue(b, key), b, key, record) == nil
}

// newValue returns a pointer to what a record of a known bucket holds.
func newValue(b bucket, key []byte) (value any) {
	switch b {
	case liveBucket, archiveBucket:
		value = new(match.Match)
	case displayBucket:
		value = new(Display)
	case jobBucket:
		value = new([]Job)
	case dueBucket:
		value = new(Job)
	case standingBucket:
		value = new(Standing)
	case preferenceBucket:
		value = new(Profile)
	case settingBucket:
		value = new(Settings)
	case studyBucket:
		value = new(Study)
	case trainingBucket:
		value = new(Training)
	case planBucket:
		value = new(Plan)
	case activityBucket:
		value = new(Activity)
	case entryBucket:
		value = new(Entry)
	case passBucket:
		value = new([]Pass)
	case rankBucket, noteBucket:
		value = new(string)
	case eventBucket:
		value = new(int64)
	case metaBucket:
		value = new(time.Time)
		if bytes.Equal(key, formatKey) {
			value = new(int)
		}
	default:
		value = new(match.ID)
	}
	return value
}
