package service

import (
	"errors"
	"flag"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/internal/gametest"
	"gomokubot/storage"
)

var openingGames = flag.Int("opening-games", 25, "how many random games go through each opening")

// judgedGame is a match, and what the judge makes of the same actions.
type judgedGame struct {
	match.Match
	judge openingJudge
}

// openingCounts tell what the random games have been through.
type openingCounts struct{ taken, refused, undos, swaps, kept, restarts, restartsInOpening int }

func TestRandomGamesThroughEachOpening(t *testing.T) {
	const mostRounds = 2000 // a game that takes more is stuck
	for i, opening := range []match.Opening{match.Swap, match.Pro, match.LongPro, match.Taraguchi10, match.Soosyrv8} {
		t.Run(string(opening), func(t *testing.T) {
			random, path := rand.New(rand.NewPCG(16, uint64(i))), filepath.Join(t.TempDir(), "test.db")
			live := beginJudged(t, opening)
			var counts openingCounts
			for round := 0; len(live) > 0; round++ {
				if round == mostRounds {
					t.Fatalf("stuck: %+v", live[0])
				}
				for _, g := range live {
					for tries := random.IntN(8 << min(round/4, 6)); tries > 0 && g.Phase != match.Over; tries-- {
						g.try(t, g.randomAction(random), &counts)
					}
				}
				live = slices.DeleteFunc(live, func(g *judgedGame) bool { return g.Phase == match.Over })
				restart(t, path, live, &counts)
			}
			if counts.undos == 0 || counts.restartsInOpening == 0 || opening.HasSwaps() && (counts.swaps == 0 || counts.kept == 0) {
				t.Errorf("too little was tried: %+v", counts)
			}
			t.Logf("%d games: %+v", *openingGames, counts)
		})
	}
}

func beginJudged(t *testing.T, opening match.Opening) (games []*judgedGame) {
	for id := 1; id <= *openingGames; id++ {
		rule, bob := game.Renju, match.Player{User: "bob"}
		if other := game.Rules()[id%len(game.Rules())]; opening.Allows(other) {
			rule = other
		}
		m, err := match.New(match.Proposal{
			ID: match.ID(id), Place: match.Place{Platform: "test", Server: "s", Channel: strconv.Itoa(id)},
			Host: match.Player{User: "ann"}, Guest: bob, Game: gametest.Play(t, rule, ""), Opening: opening,
		}, time.Unix(1, 0))
		if err == nil {
			m, err = m.Apply(match.Action{Verb: match.Accept, By: bob}, m.Updated)
		}
		if err != nil {
			t.Fatal(err)
		}
		games = append(games, &judgedGame{m, openingJudge{opening: opening, black: "ann", white: "bob"}})
	}
	return games
}

// randomAction is as often illegal as not.
func (g *judgedGame) randomAction(random *rand.Rand) match.Action {
	reach := random.IntN(8)
	a := match.Action{
		Verb: match.Move, By: match.Player{User: g.judge.toAct()}, Count: random.IntN(10),
		Point: game.Point{Col: 7 - reach + random.IntN(2*reach+1), Row: 7 - reach + random.IntN(2*reach+1)},
	}
	if offers := g.judge.offers; len(offers) > 0 && random.IntN(4) == 0 {
		a.Point = offers[random.IntN(len(offers))]
	}
	switch choices := match.Choices(); random.IntN(20) {
	case 0:
		a.Verb = match.Undo
	case 1, 2, 3, 4, 5, 6, 7, 8:
		a.Verb = choices[random.IntN(len(choices))]
	}
	if random.IntN(4) == 0 {
		a.By = []match.Player{g.Black, g.White}[random.IntN(2)]
	}
	return a
}

func (g *judgedGame) try(t *testing.T, a match.Action, counts *openingCounts) {
	const fewestForAFoul = 8
	m, err := g.Apply(a, g.Updated)
	if err == nil && m.Offer.Verb == match.Undo {
		m, err = m.Apply(match.Action{Verb: match.AcceptUndo, By: m.Player(m.Offer.By.Opponent())}, g.Updated)
	}
	isFoul := err != nil && !errors.As(err, new(match.Refusal)) && !errors.Is(err, game.ErrOccupied)
	if isFoul && len(g.judge.stones) >= fewestForAFoul {
		return
	}
	j, wasKeeping := &g.judge, g.judge.isKeeping()
	if j.allows(a) != (err == nil) || !slices.Equal(m.Game.Moves(), j.stones) || !slices.Equal(m.Fifths, j.offers) ||
		m.Black.User != j.black || m.White.User != j.white || m.Phase == match.Playing && m.ToMove().User != j.toAct() {
		t.Fatalf("%+v in %+v: got %v and %+v, but the judge has %+v", a, g.Match, err, m, *j)
	}
	g.Match = m
	if err != nil {
		counts.refused++
		return
	}
	counts.taken++
	switch {
	case a.Verb == match.Undo:
		counts.undos++
	case a.Verb == match.SwapColors:
		counts.swaps++
	case wasKeeping:
		counts.kept++
	}
}

// restart stores the games, closes the file, and goes on with what it then holds.
func restart(t *testing.T, path string, games []*judgedGame, counts *openingCounts) {
	withStore := func(use func(*storage.Store) error) {
		store, err := storage.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		if err := errors.Join(use(store), store.Close()); err != nil {
			t.Fatal(err)
		}
	}
	put := func(tx storage.Tx) (err error) {
		for _, g := range games {
			err = errors.Join(err, tx.PutMatch(g.Match))
		}
		return err
	}
	read := func(tx storage.Tx) (err error) {
		for _, g := range games {
			if g.Match, err = tx.Match(g.ID); err != nil {
				return err
			}
			if counts.restarts++; g.InOpening() {
				counts.restartsInOpening++
			}
		}
		return nil
	}
	withStore(func(store *storage.Store) error { return store.Update(put) })
	withStore(func(store *storage.Store) error { return store.View(read) })
}
