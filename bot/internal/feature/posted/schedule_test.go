package posted

import (
	"math/rand/v2"
	"testing"
	"time"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/daytime"
)

// The judge reads a zone's clock every quarter of an hour through a year, and expects a post when it first shows the time or a later one.
func TestEachDayHasOnePostAcrossChangesOfTheClocks(t *testing.T) {
	for _, name := range []daytime.Zone{"America/New_York", "Europe/Berlin", "Australia/Lord_Howe", "America/Santiago", "UTC-09:30"} {
		for _, minute := range []int{0, 90, 150, 23*60 + 30} {
			s, location := schedule{Every: daily, Minute: minute, Zone: name}, name.Location()
			now := time.Date(2027, 1, 1, 0, minute, 0, 0, location)
			for day := 2; day <= 366; day++ {
				date := time.Date(2027, 1, day, 0, minute, 0, 0, time.UTC).Format(time.DateTime)
				first := now.Add(22 * time.Hour)
				for first.In(location).Format(time.DateTime) < date {
					first = first.Add(15 * time.Minute)
				}
				// A time that is skipped, or comes twice, may be an hour off.
				now = s.after(now)
				_, earlier := now.Add(-2 * time.Hour).Zone()
				_, later := now.Zone()
				if late := now.Sub(first); late < 0 || late > time.Hour || late > 0 && earlier == later {
					t.Fatalf("%v: the post of %s is at %v", s, date, now)
				}
			}
		}
	}
}

func TestNoPuzzleComesAgainBeforeAllOfItsDifficultyHave(t *testing.T) {
	random, each := rand.New(rand.NewPCG(1, 2)), coach.PuzzleCount()/len(coach.Difficulties())
	var used []int
	lastAt := map[int]int{}
	for i := range 3 * each {
		number := leastUsed(used, 2, random)
		if before, seen := lastAt[number]; seen && i-before < each || coach.PuzzleAt(number).Difficulty() != "hard" {
			t.Fatalf("post %d has puzzle %d, which was post %d", i, number, before)
		}
		used, lastAt[number] = withLast(used, number), i
	}
	if len(used) != each {
		t.Errorf("%d numbers are kept for %d puzzles", len(used), each)
	}
}
