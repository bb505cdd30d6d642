// Package training decides which puzzle a player gets, and what an attempt does to their streak.
package training

import (
	"slices"
	"time"

	"gomokubot/ai/coach"
	"gomokubot/storage"
)

// dayStride shares no factor with the number of puzzles, so all have a day. It keeps
// the daily ones apart from those that are handed out in order.
const dayStride = 97

// Resume returns the training with the puzzle that a player gets when they name no
// difficulty: one that they have moved in, or else the day's, the one that they are at, or the next like their last.
func Resume(t storage.Training, now time.Time) storage.Training {
	switch day := int(now.Unix() / (24 * 60 * 60)); {
	case isUnderWay(t):
		return t
	case t.Day < day && t.Attempt.Day != day:
		t = begin(t, day*dayStride%coach.PuzzleCount())
		t.Attempt.Day = day
		return t
	case t.Attempt.Open || t.Attempt.Counts:
		return t
	default:
		return Next(t, coach.PuzzleAt(t.Attempt.Number).Difficulty())
	}
}

// Next returns the training with the next new puzzle of a difficulty. Once all are seen, they come round again.
func Next(t storage.Training, difficulty coach.Difficulty) storage.Training {
	kinds, count := len(coach.Difficulties()), coach.PuzzleCount()
	first := t.Attempt.Number/kinds*kinds + slices.Index(coach.Difficulties(), difficulty) + kinds
	for number := first; number < first+count; number += kinds {
		if !hasSeen(t, number%count) {
			return begin(t, number%count)
		}
	}
	return begin(t, first%count)
}

// LeavingEndsStreak reports whether Next would take a streak from the player.
func LeavingEndsStreak(t storage.Training) bool { return t.Streak > 0 && isUnderWay(t) }

func isUnderWay(t storage.Training) bool {
	return t.Attempt.Counts && t.Attempt.Game.Len() > coach.PuzzleAt(t.Attempt.Number).Game.Len()
}

// begin ends the streak of a player who walks away from a puzzle that they have moved in.
func begin(t storage.Training, number int) storage.Training {
	if isUnderWay(t) {
		t = Finish(t, false)
	}
	t.Attempt = storage.Attempt{Number: number, Game: coach.PuzzleAt(number).Game, Open: true, Counts: !hasSeen(t, number)}
	return t
}

// Finish closes the attempt. Only a player's first try at a puzzle counts.
func Finish(t storage.Training, solved bool) storage.Training {
	counted := t.Attempt.Counts
	t.Attempt.Open, t.Attempt.Counts, t.Day = false, false, max(t.Day, t.Attempt.Day)
	if !counted {
		return t
	}
	number := t.Attempt.Number
	t.Seen = slices.Concat(t.Seen, make([]byte, max(number/8+1-len(t.Seen), 0)))
	t.Seen[number/8] |= 1 << (number % 8)
	if !solved {
		t.Streak = 0
		return t
	}
	t.Solved++
	t.Streak++
	t.BestStreak = max(t.BestStreak, t.Streak)
	return t
}

func hasSeen(t storage.Training, number int) bool {
	return number/8 < len(t.Seen) && t.Seen[number/8]>>(number%8)&1 == 1
}
