package render

import (
	"bytes"
	"image"
	"math/rand/v2"
	"testing"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

// anyOptions asks for each kind of mark now and then, anywhere on a board.
func anyOptions(random *rand.Rand, g game.Game) Options {
	point := func() game.Point { return game.Point{Col: random.IntN(g.Size()), Row: random.IntN(g.Size())} }
	points := func() []game.Point { return []game.Point{point(), point(), point()} }
	area := func() Area { return square(random.IntN(g.Size()), random.IntN(g.Size()), 1+random.IntN(8)) }
	var o Options
	for _, ask := range []func(){
		func() { o.Ghost = new(point()) },
		func() { o.Mistake = new(point()) },
		func() { o.Better = new(point()) },
		func() { o.Frames = []Area{area(), area()} },
		func() {
			from := point()
			o.Threats = []game.Threat{{from, {Col: from.Col + 3*random.IntN(2), Row: from.Row + 3*random.IntN(3) - 3}}}
		},
		func() {
			o.Opening = &Opening{Zone: new(area()), Beyond: random.IntN(2) == 0, Closed: points(), Offers: points()}
		},
		func() { o.Tally = []Votes{{point(), random.IntN(200)}, {point(), 1}} },
		func() { o.Marks = points() },
		func() { o.Branches = points() },
	} {
		if random.IntN(4) == 0 {
			ask()
		}
	}
	return o
}

// Later pictures are joined from the tiles of earlier ones, so a key that leaves something out shows a wrong tile.
func TestAPictureOfTilesIsWhatPaintingGives(t *testing.T) {
	gametest.SkipIfShort(t)
	random := rand.New(rand.NewPCG(1, 2))
	for size := game.MinSize; size <= game.MaxSize; size++ {
		theme := [...]Theme{Dark, Contrast, Paper, Wood}[size%4] // Wood has the default size.
		kit, err := kitFor(theme, size)
		if err != nil {
			t.Fatal(err)
		}
		painted := kit.borrowCanvas(pictureSide)
		for seed := range uint64(24) {
			g := scattered(t, size, random.IntN(40), seed)
			if seed%2 == 0 {
				g = gametest.Crowded(t, game.Renju, size, random.IntN(40), seed)
			}
			options := anyOptions(random, g)
			options.Theme = theme
			kit.draw(painted, newPosition(g, options))
			if !bytes.Equal(pictureOf(t, g, options).Image.(*image.Paletted).Pix, painted.Pix) {
				t.Fatalf("size %d, %v, %+v: the file is not what was painted", size, g.Moves(), options)
			}
		}
	}
}

func TestAPositionLooksTheSameInAnyOrderOfMoves(t *testing.T) {
	first := encoded(t, gametest.PlaySized(t, game.Freestyle, 15, "h8 h9 i8 i9 g9 g8 a1"), Options{})
	second := encoded(t, gametest.PlaySized(t, game.Freestyle, 15, "g9 g8 i8 i9 h8 h9 a1"), Options{})
	if !bytes.Equal(first, second) {
		t.Error("the files differ, so each order of moves needs tiles of its own")
	}
}

func TestEverySizeHasASampleGame(t *testing.T) {
	for size := game.MinSize; size <= game.MaxSize; size++ {
		if g := sampleGame(size); g.Len() < size || g.Over() {
			t.Errorf("size %d: %v", size, g.Moves())
		}
	}
}
