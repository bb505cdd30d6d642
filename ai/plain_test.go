package ai_test

import (
	"cmp"
	"slices"
	"testing"
	"time"

	"gomokubot/ai"
	"gomokubot/game"
	"gomokubot/internal/gametest"
)

// plain is the textbook engine to measure against: alpha-beta over the ten
// best-looking moves near the stones, with the board scanned afresh at each leaf.
type plain struct {
	cells [game.DefaultSize][game.DefaultSize]game.Color
}

var (
	plainDirections = [4][2]int{{1, 0}, {0, 1}, {1, 1}, {1, -1}}
	// plainWorth values five points in a row that hold so many stones of one side only.
	plainWorth = [6]int{0, 1, 12, 150, 2000, plainWin}
)

const plainWin = 1_000_000

// window counts each color in the five points from x, y; ok is false off the board.
func (p *plain) window(x, y int, d [2]int) (n [3]int, ok bool) {
	if endX, endY := x+4*d[0], y+4*d[1]; min(x, y, endX, endY) < 0 || max(x, y, endX, endY) >= len(p.cells) {
		return n, false
	}
	for i := range 5 {
		n[p.cells[x+i*d[0]][y+i*d[1]]]++
	}
	return n, true
}

func (p *plain) evaluate(side game.Color) (score int) {
	for x := range p.cells {
		for y := range p.cells {
			for _, d := range plainDirections {
				if n, ok := p.window(x, y, d); ok && min(n[game.Black], n[game.White]) == 0 {
					score += plainWorth[n[side]] - plainWorth[n[side.Opponent()]]
				}
			}
		}
	}
	return score
}

type plainMove struct {
	x, y, worth int
	wins        bool
}

func (p *plain) isNearAStone(x, y int) bool {
	for i := max(x-2, 0); i <= min(x+2, len(p.cells)-1); i++ {
		for j := max(y-2, 0); j <= min(y+2, len(p.cells)-1); j++ {
			if p.cells[i][j] != game.None {
				return true
			}
		}
	}
	return false
}

func (p *plain) candidates(side game.Color) (moves []plainMove) {
	for at := range len(p.cells) * len(p.cells) {
		m := plainMove{x: at / len(p.cells), y: at % len(p.cells)}
		if p.cells[m.x][m.y] != game.None || !p.isNearAStone(m.x, m.y) {
			continue
		}
		for i := range 4 * 5 {
			d, back := plainDirections[i/5], i%5
			if n, ok := p.window(m.x-back*d[0], m.y-back*d[1], d); ok && min(n[game.Black], n[game.White]) == 0 {
				m.worth += plainWorth[n[game.Black]+n[game.White]+1]
				m.wins = m.wins || n[side] == 4
			}
		}
		moves = append(moves, m)
	}
	slices.SortFunc(moves, func(a, b plainMove) int { return cmp.Compare(b.worth, a.worth) })
	return moves[:min(len(moves), 10)]
}

func (p *plain) search(side game.Color, depth, alpha, beta int) int {
	if depth == 0 {
		return p.evaluate(side)
	}
	for _, m := range p.candidates(side) {
		if m.wins {
			return plainWin
		}
		p.cells[m.x][m.y] = side
		alpha = max(alpha, -p.search(side.Opponent(), depth-1, -beta, -alpha))
		p.cells[m.x][m.y] = game.None
		if alpha >= beta {
			break
		}
	}
	return alpha
}

// BenchmarkDepthSix times master's search and the plain one to depth 6 on the same positions.
func BenchmarkDepthSix(b *testing.B) {
	level := master(0)
	level.Depth, level.MemoryMB = 6, 1
	var ours, theirs time.Duration
	for b.Loop() {
		for _, moves := range []string{
			"h8 h9 j10", "h8 i9 j6 g7", "d4 e6 g5 f4 c7", "h8 h9 j10 i9 g9 i7", "k4 j5 l6 k6 l7 l5 i5", "h8 i9 i7 g9 h9 h10 j8 f8",
		} {
			g := gametest.Play(b, game.Freestyle, moves)
			engine := ai.NewEngine(1)
			engine.Prepare(g, level)
			start := time.Now()
			if _, err := engine.Choose(b.Context(), g, level); err != nil {
				b.Fatal(err)
			}
			ours += time.Since(start)

			var p plain
			for _, stone := range g.Moves() {
				p.cells[stone.Col][stone.Row] = g.At(stone)
			}
			start = time.Now()
			p.search(g.Turn(), 6, -2*plainWin, 2*plainWin)
			theirs += time.Since(start)
		}
	}
	b.ReportMetric(float64(ours.Microseconds())/1000/float64(b.N), "ms/master")
	b.ReportMetric(float64(theirs.Microseconds())/1000/float64(b.N), "ms/plain")
	b.ReportMetric(float64(theirs)/float64(ours), "times-faster")
}
