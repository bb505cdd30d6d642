package tune

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"gomokubot/game"
)

const (
	// heldOutShare is the part of a course's games, one in so many, that is only ever judged, up to mostHeldOut.
	// They show whether a fit has learned or only memorised.
	heldOutShare, mostHeldOut = 25, 2000
	// mostMixed is how many positions' games are read and shuffled together, unless one file has more.
	mostMixed = 10_000_000
)

// course is some files of games, which are read again for each pass.
type course struct {
	files []string
	// skipped holds, for each file, the places of the games that repeat an earlier one.
	skipped []map[int]bool
	heldOut []record
	// learned is how many games come before those that are held out, and starts how many before each file.
	learned int
	starts  []int
	rules   []game.Rule
	// positions counts those to learn.
	positions int
}

// surveyCourse reads each file once. It leaves out repeated games, which would be both learned and held out.
func surveyCourse(ctx context.Context, files []string, progress io.Writer) (*course, error) {
	c, seen := &course{files: files}, map[uint64]bool{}
	for _, path := range files {
		records, err := readGames(path)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		skipped := map[int]bool{}
		c.skipped, c.starts = append(c.skipped, skipped), append(c.starts, len(seen))
		for i, r := range records {
			if key := r.key(); seen[key] {
				skipped[i] = true
			} else {
				seen[key] = true
				c.add(r)
			}
		}
		c.heldOut = slices.Clone(c.heldOut[max(len(c.heldOut)-mostHeldOut, 0):])
		if len(skipped) > len(records)/100 { // a few are chance
			fmt.Fprintf(progress, "%s repeats %d games, which are left out: give each file its own --seed\n", path, len(skipped))
		}
	}
	fmt.Fprintf(progress, "%d games, %d positions\n", len(seen), c.positions)
	c.heldOut = c.heldOut[max(len(c.heldOut)-len(seen)/heldOutShare, 0):]
	c.learned = len(seen) - len(c.heldOut)
	for _, r := range c.heldOut {
		c.positions -= r.positions()
	}
	return c, nil
}

func (c *course) add(r record) {
	c.positions, c.heldOut = c.positions+r.positions(), append(c.heldOut, r)
	if !slices.Contains(c.rules, r.Rule) {
		c.rules = append(c.rules, r.Rule)
	}
}

// shuffled visits each game that is to be learned, in a random order.
func (c *course) shuffled(ctx context.Context, random *rand.Rand, visit func(record)) error {
	var mixed []record
	positions := 0
	for n, file := range random.Perm(len(c.files)) {
		records, err := readGames(c.files[file])
		if err != nil {
			return err
		}
		number := c.starts[file]
		for i, r := range records {
			if !c.skipped[file][i] && number < c.learned {
				mixed, positions, number = append(mixed, r), positions+r.positions(), number+1
			}
		}
		if positions < mostMixed && n < len(c.files)-1 {
			continue
		}
		for _, i := range random.Perm(len(mixed)) {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			visit(mixed[i])
		}
		mixed, positions = nil, 0
	}
	return nil
}
