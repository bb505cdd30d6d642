package coach

import (
	"testing"
	"time"

	"gomokubot/game"
)

// A series posts the shipped puzzles with their Solution, and an admin's own is held to Pose.
func BenchmarkPoseEveryPuzzle(b *testing.B) {
	for b.Loop() {
		posed, slowest := 0, time.Duration(0)
		for number := range PuzzleCount() {
			g := PuzzleAt(number).Game
			if line, err := Solution(b.Context(), g); len(line) == 0 {
				b.Errorf("puzzle %d has no solution: %v", number+1, err)
			}
			began := time.Now()
			if _, _, err := Pose(b.Context(), g); err == nil {
				posed++
			}
			slowest = max(slowest, time.Since(began))
		}
		b.ReportMetric(float64(posed), "posed")
		b.ReportMetric(slowest.Seconds(), "s/slowest")
	}
}

func BenchmarkPoseWithoutAWin(b *testing.B) {
	g, _ := game.New(game.Renju, game.DefaultSize, game.Point{Col: 7, Row: 7}, game.Point{Col: 8, Row: 8})
	for b.Loop() {
		if _, _, err := Pose(b.Context(), g); err == nil {
			b.Fatal("a win is proved after two stones")
		}
	}
}
