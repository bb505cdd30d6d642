// Package subject names what a job, a control or a delivery is about.
package subject

import (
	"fmt"
	"slices"
	"time"

	"gomokubot/game/match"
	"gomokubot/storage"
)

// Kind is a kind of subject.
type Kind string

// The kinds of subject.
const (
	// None is for a control that is about nothing stored, such as one that turns a page.
	None  Kind = ""
	Match Kind = "match"
	// GuestBoard is the second board of a match by link, whose ID it has. Its controls are about the Match.
	GuestBoard Kind = "guest-board"
	Study      Kind = "study"
	// Puzzle is the puzzle of whoever uses the control, and so has no ID.
	Puzzle Kind = "puzzle"

	// The activities: what a channel does together.
	Tournament   Kind = "tournament"
	PostedPuzzle Kind = "posted-puzzle"
	PuzzleSeries Kind = "puzzle-series"
	SharedBoard  Kind = "shared-board"
	Vote         Kind = "vote"
)

// activities are numbered from 1 in their keys, which are stored: a new one goes at the end.
var activities = []Kind{Tournament, PostedPuzzle, PuzzleSeries, SharedBoard, Vote}

// activityShift is where a key has that number. No ID is that high.
const activityShift = 56

// IsActivity reports whether subjects of the kind are stored as a storage.Activity.
func (k Kind) IsActivity() bool { return slices.Contains(activities, k) }

// studyBit is set in a study's key. No match's ID is that high.
const studyBit = 1 << 63

// Subject is one thing of a kind. The zero value is none.
type Subject struct {
	Kind Kind
	ID   uint64
}

// OfMatch returns the subject of a match.
func OfMatch(id match.ID) Subject { return Subject{Match, uint64(id)} }

// OfBoard returns the subject whose message shows a match to a user.
func OfBoard(m match.Match, user string) Subject { return FromKey(storage.BoardKey(m, user)) }

// OfStudy returns the subject of a game under review.
func OfStudy(study storage.Study) Subject { return FromKey(study.ID()) }

// FromKey returns the subject that has a Key.
func FromKey(key match.ID) Subject {
	switch activity := int(key >> activityShift); {
	case key == 0:
		return Subject{}
	case key&studyBit != 0:
		return Subject{Study, uint64(key &^ studyBit)}
	case key&storage.GuestBit != 0:
		return Subject{GuestBoard, uint64(key &^ storage.GuestBit)}
	case 0 < activity && activity <= len(activities):
		return Subject{activities[activity-1], uint64(key & (1<<activityShift - 1))}
	default:
		return OfMatch(key)
	}
}

// Key returns the number by which the store and the controls know the subject.
func (s Subject) Key() match.ID {
	switch s.Kind {
	case Study:
		return match.ID(s.ID | studyBit)
	case GuestBoard:
		return match.ID(s.ID) | storage.GuestBit
	default:
		return match.ID(s.ID | uint64(slices.Index(activities, s.Kind)+1)<<activityShift)
	}
}

func (s Subject) String() string { return fmt.Sprint(s.Kind, " ", s.ID) }

// Job returns the job of doing a task on the subject, in a platform's queue.
func (s Subject) Job(task storage.Task, platform string, due time.Time) storage.Job {
	return storage.Job{Task: task, Platform: platform, Match: s.Key(), Due: due}
}

// CheckStored fails with storage.ErrNotFound if the subject is gone.
func (s Subject) CheckStored(tx storage.Tx) (err error) {
	switch {
	case s.Kind == Study:
		_, err = tx.Study(s.Key())
	case s.Kind.IsActivity():
		_, err = tx.Activity(s.Key())
	default:
		_, err = tx.Match(match.ID(s.ID))
	}
	return err
}
