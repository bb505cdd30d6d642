package arena

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"gomokubot/game"
	"gomokubot/game/record"
	"gomokubot/internal/plaintext"
)

// ParseOpenings reads a move list from each line that is not blank or a #
// comment, and plays it under the rule and on the size of the empty game.
func ParseOpenings(text string, empty game.Game) ([]game.Game, error) {
	var openings []game.Game
	number := 0
	for line := range strings.Lines(plaintext.Decode([]byte(text))) {
		number++
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		opening, err := parseOpening(line, empty)
		if err != nil {
			return nil, fmt.Errorf("line %d is no opening for %v on size %d: %w", number, empty.Rule(), empty.Size(), err)
		}
		openings = append(openings, opening)
	}
	if len(openings) == 0 {
		return nil, errors.New("there are no openings: write a move list on each line, such as h8 i9 g7")
	}
	return openings, nil
}

func parseOpening(list string, empty game.Game) (game.Game, error) {
	moves, err := record.ParseList(list, empty.Size())
	if err != nil {
		return empty, err
	}
	if slices.Contains(moves, game.Pass) {
		return empty, errors.New("an engine cannot be told of a pass: write the opening without one")
	}
	g, err := game.New(empty.Rule(), empty.Size(), moves...)
	if err == nil && g.Over() {
		err = game.ErrOver
	}
	return g, err
}

const (
	randomStones = 4
	// randomReach is how far from the center they fall.
	randomReach = 3
)

// RandomOpenings returns openings of a few stones near the center of the empty game.
func RandomOpenings(empty game.Game, count int, seed uint64) []game.Game {
	random := rand.New(rand.NewPCG(seed, 0))
	offset := func() int { return random.IntN(2*randomReach+1) - randomReach }
	openings := make([]game.Game, count)
	for i := range openings {
		g := empty
		for g.Len() < randomStones {
			if next, err := g.Play(game.Point{Col: g.Center().Col + offset(), Row: g.Center().Row + offset()}); err == nil {
				g = next
			}
		}
		openings[i] = g
	}
	return openings
}
