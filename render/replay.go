package render

import (
	"fmt"
	"image"
	"slices"
	"time"

	"gomokubot/game"
	"gomokubot/render/internal/gifenc"
)

// A long game is played faster, to fit in longestReplay if it can be followed at that pace.
const (
	slowestMove   = 700 * time.Millisecond
	fastestMove   = 150 * time.Millisecond
	longestReplay = 40 * time.Second
	finalHold     = 4 * time.Second
)

// GIF returns an animation of the game from the empty board on, each frame the
// picture that PNG draws. It holds on the last and starts again. It is safe for
// concurrent use.
func GIF(g game.Game, theme Theme) ([]byte, error) {
	defer acquireRenderSlot()()
	kit, err := kitFor(theme, g.Size())
	if err != nil {
		return nil, fmt.Errorf("draw the replay: %w", err)
	}
	r := replay{kit, kit.borrowCanvas(pictureSide), kit.borrowCanvas(pictureSide)}
	defer canvases.Put(r.screen)
	defer canvases.Put(r.changes)

	file := gifenc.NewWriter(r.screen.Rect.Size(), kit.palette.colors)
	shown := newPosition(g.Undo(g.Len()), Options{})
	kit.draw(r.screen, shown)
	file.WriteFrame(r.screen, frameDelay(0, g.Len()))
	for i, move := range g.Moves() {
		played, err := shown.Play(move)
		if err != nil {
			return nil, fmt.Errorf("replay move %d: %w", i+1, err)
		}
		next := newPosition(played, Options{})
		file.WriteFrame(r.advance(next, changedPoints(shown, next)), frameDelay(i+1, g.Len()))
		shown = next
	}
	return file.Finish(), nil
}

// frameDelay returns how long to show a game of so many moves after one of them.
func frameDelay(move, moves int) time.Duration {
	if move == moves {
		return finalHold
	}
	return min(max(longestReplay/time.Duration(moves), fastestMove), slowestMove)
}

// changedPoints returns the points that look different after one more move.
func changedPoints(before, after position) []game.Point {
	// The new stone takes the mark from the one before it.
	played := after.Stones()
	points := slices.Concat(played[max(len(played)-2, 0):], after.winning)
	if len(points) == 0 { // a first pass changes nothing, but a frame needs an area
		points = append(points, after.Center())
	}
	for _, p := range slices.Concat(before.forbidden, after.forbidden) {
		if slices.Contains(before.forbidden, p) != slices.Contains(after.forbidden, p) {
			points = append(points, p)
		}
	}
	return points
}

// replay turns positions into frames that hold only what is new.
type replay struct {
	*kit
	screen  *image.Paletted // what the frames so far add up to
	changes *image.Paletted
}

// advance redraws the screen around some points. It returns the frame that does
// the same, clear where nothing changed, which is valid until the next call.
func (r replay) advance(next position, points []game.Point) *image.Paletted {
	var bounds image.Rectangle
	for _, p := range points {
		bounds = bounds.Union(r.surroundings(p))
	}
	reshape(r.changes, bounds)
	fill(r.changes, bounds, gifenc.ClearIndex)
	var old []uint8
	for _, p := range points {
		area := r.surroundings(p)
		old = old[:0]
		for y := area.Min.Y; y < area.Max.Y; y++ {
			old = append(old, rowOf(r.screen, area, y)...)
		}
		r.draw(part(r.screen, area), next)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			was, changes := old[(y-area.Min.Y)*area.Dx():], rowOf(r.changes, area, y)
			for x, index := range rowOf(r.screen, area, y) {
				if index != was[x] {
					changes[x] = index
				}
			}
		}
	}
	return r.changes
}
