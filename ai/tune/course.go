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
	// skipped holds the games that repeat an earlier one, and those that are held out.
	skipped map[place]bool
	heldOut []playedGame
	rules   []game.Rule
	// positions counts those to learn.
	positions int
}

// place is a game's among the files.
type place struct{ file, game int }

// surveyCourse reads each file once. It leaves out repeated games, which would be both learned and held out.
func surveyCourse(ctx context.Context, files []string, progress io.Writer) (*course, error) {
	c, seen := &course{files: files, skipped: map[place]bool{}}, map[uint64]bool{}
	type placed struct {
		playedGame
		place
	}
	var latest []placed
	for file, path := range files {
		records, err := readGames(path)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		before := len(c.skipped)
		for i, r := range records {
			if key := r.key(); seen[key] {
				c.skipped[place{file, i}] = true
			} else {
				seen[key], latest = true, append(latest, placed{r, place{file, i}})
				c.add(r)
			}
		}
		latest = slices.Clone(latest[max(len(latest)-mostHeldOut, 0):])
		if repeats := len(c.skipped) - before; repeats > len(records)/100 { // a few are chance
			fmt.Fprintf(progress, "%s repeats %d games, which are left out: give each file its own --seed\n", path, repeats)
		}
	}
	fmt.Fprintf(progress, "%d games, %d positions\n", len(seen), c.positions)
	for _, held := range latest[max(len(latest)-len(seen)/heldOutShare, 0):] {
		c.skipped[held.place], c.heldOut = true, append(c.heldOut, held.playedGame)
		c.positions -= held.positions()
	}
	return c, nil
}

func (c *course) add(r playedGame) {
	c.positions += r.positions()
	if !slices.Contains(c.rules, r.Rule) {
		c.rules = append(c.rules, r.Rule)
	}
}

// shuffled visits each game that is to be learned, in a random order.
func (c *course) shuffled(ctx context.Context, random *rand.Rand, visit func(playedGame)) error {
	var mixed []playedGame
	positions := 0
	for n, file := range random.Perm(len(c.files)) {
		records, err := readGames(c.files[file])
		if err != nil {
			return err
		}
		for i, r := range records {
			if !c.skipped[place{file, i}] {
				mixed, positions = append(mixed, r), positions+r.positions()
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
