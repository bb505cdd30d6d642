package coach

import (
	"testing"

	"gomokubot/game"
)

// A series posts the shipped puzzles with their Solution, and an admin's own is held to Pose.
func BenchmarkPoseEveryPuzzle(b *testing.B) {
	for b.Loop() {
		posed := 0
		for number := range PuzzleCount() {
			g := PuzzleAt(number).Game
			if line, err := Solution(b.Context(), g); len(line) == 0 {
				b.Errorf("puzzle %d has no solution: %v", number+1, err)
			}
			if _, _, err := Pose(b.Context(), g); err == nil {
				posed++
			}
		}
		b.ReportMetric(float64(posed), "posed")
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
