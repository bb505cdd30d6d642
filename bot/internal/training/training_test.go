package training

import (
	"testing"
	"time"

	"gomokubot/ai/coach"
	"gomokubot/storage"
)

var noon = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

func TestEachDayHasItsOwnPuzzleWhichComesOnce(t *testing.T) {
	numbers := map[int]bool{}
	for day := range coach.PuzzleCount() {
		numbers[Resume(storage.Training{}, noon.AddDate(0, 0, day)).Attempt.Number] = true
	}
	daily := Resume(storage.Training{}, noon)
	after := Resume(Finish(daily, true), noon)
	if len(numbers) != coach.PuzzleCount() || Resume(daily, noon).Attempt.Number != daily.Attempt.Number || after.Attempt.Day != 0 || after.Streak != 1 {
		t.Errorf("%d puzzles have a day; after the daily one came %+v", len(numbers), after)
	}
}

func TestNoPuzzleRepeatsUntilAllOfItsDifficultyAreSeen(t *testing.T) {
	var player storage.Training
	each := coach.PuzzleCount() / len(coach.Difficulties())
	for range each + 3 {
		player = Finish(Next(player, "hard"), true)
		if got := coach.PuzzleAt(player.Attempt.Number).Difficulty(); got != "hard" {
			t.Fatalf("got a %s one", got)
		}
	}
	if player.Solved != each || player.Streak != each {
		t.Errorf("%d counted, of %d", player.Solved, each)
	}
}

func TestAStreakEndsByFailingOrLeavingAndASecondTryDoesNotCount(t *testing.T) {
	solved := Finish(Next(storage.Training{}, "easy"), true)
	begun := Next(solved, "easy")
	moved := begun
	moved.Attempt.Game, _ = moved.Attempt.Game.Play(moved.Attempt.Game.Legal()[0])
	for name, c := range map[string]struct {
		training storage.Training
		want     int
	}{
		"skipped":      {Next(begun, "easy"), 1},
		"left halfway": {Next(moved, "easy"), 0},
		"resumed":      {Resume(moved, noon), 1},
		"failed":       {Finish(begun, false), 0},
		"second try":   {Finish(Finish(begun, false), true), 0},
	} {
		if c.training.Streak != c.want || c.training.BestStreak != 1 {
			t.Errorf("%s: the streak is %d, the best %d", name, c.training.Streak, c.training.BestStreak)
		}
	}
}
