package render

import (
	"hash/maphash"
	"image"
	"slices"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"gomokubot/game"
	"gomokubot/render/internal/pngenc"
)

// tileKey is a hash of how a tile is drawn: its part of the empty board, and all that is painted on that, in order.
type tileKey uint64

// paintedTiles holds the tiles of every theme and size that were last cut. One kit's
// boards need about 1,300, and a tile takes about a kilobyte.
var paintedTiles, _ = lru.New[tileKey, *pngenc.Tile](1 << 12) // It fails only for a size below 1.

var tileSeed = maphash.MakeSeed()

// tiledBoard is a kit's empty board, cut into tiles.
type tiledBoard struct {
	*pngenc.Tiling
	columns int
	// columnAt has the column of tiles at each x, which is also the row at that y.
	columnAt [pictureSide]uint8
	// keys are those of the background's tiles.
	keys []tileKey
}

// tileEdges leaves a narrow tile between neighboring points. It takes the frames, and the rims
// and shadows of stones, so the wide tile on a point has the same rows whatever stands beside it.
func (l layout) tileEdges() []int {
	reach := max(l.cell/14, frameWidth/2)
	edges := []int{0}
	for i := range l.size + 1 {
		between := l.origin - l.cell/2 + i*l.cell
		edges = append(edges, between-reach, between+reach)
	}
	return append(edges, pictureSide)
}

func (k *kit) newTiledBoard() *tiledBoard {
	empty, sample := k.borrowCanvas(pictureSide), k.borrowCanvas(pictureSide)
	defer canvases.Put(empty)
	defer canvases.Put(sample)
	k.drawEmptyBoard(empty)
	k.draw(sample, newPosition(sampleGame(k.size), Options{}))

	edges := k.tileEdges()
	b := &tiledBoard{Tiling: pngenc.NewTiling(edges, empty, sample), columns: len(edges) - 1}
	for at := range b.columnAt {
		next, _ := slices.BinarySearch(edges, at+1)
		b.columnAt[at] = uint8(next - 1)
	}
	for _, tile := range b.Background() {
		b.keys = append(b.keys, tileKey(maphash.Comparable(tileSeed, tile)))
	}
	return b
}

// sampleGame has a few stones of both sides on half of the rows, as a game in its middle has.
func sampleGame(size int) game.Game {
	var moves []game.Point
	for row := size / 4; row < size*3/4; row++ {
		for i := range 3 {
			moves = append(moves, game.Point{Col: 1 + row%3 + i*(i+1)/2, Row: row})
		}
	}
	g, _ := game.New(game.Freestyle, size, moves...) // The moves are legal, and make no five.
	return g
}

// tileList is one picture's tiles. tileLists saves allocating it anew.
type tileList struct {
	keys  []tileKey
	tiles []*pngenc.Tile
}

var tileLists = sync.Pool{New: func() any { return new(tileList) }}

// encodeTiles returns a position's file. It paints pixels only if a tile is new.
func (k *kit) encodeTiles(p position) []byte {
	board := k.tiledBoard()
	work := tileLists.Get().(*tileList)
	defer tileLists.Put(work)
	work.keys, work.tiles = append(work.keys[:0], board.keys...), append(work.tiles[:0], board.Background()...)
	scene{k, sketch{board, work.keys}}.draw(p)

	var canvas *image.Paletted
	for i, key := range work.keys {
		if key == board.keys[i] {
			continue
		}
		tile, ok := paintedTiles.Peek(key) // Keeping the order of use would cost more than cutting a tile again.
		if !ok {
			if canvas == nil {
				canvas = k.borrowCanvas(pictureSide)
				defer canvases.Put(canvas)
			}
			k.draw(part(canvas, board.Area(i)), p)
			tile = board.Cut(canvas, i)
			paintedTiles.Add(key, tile)
		}
		work.tiles[i] = tile
	}
	return board.Encode(work.tiles)
}
