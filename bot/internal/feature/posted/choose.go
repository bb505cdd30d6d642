package posted

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/lookup"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// problem is a puzzle that is ready to be posted.
type problem struct {
	coach.Puzzle
	solution []game.Point
	// shipped is its number among the shipped ones, or nil.
	shipped   *int
	scheduled bool
}

// choose returns the puzzle to post now, and remarks on how an admin's own was read.
func (f feature) choose(ctx context.Context, c *command.Call, o order, s series) (problem, chat.Text, error) {
	if err := c.CheckHourly(f.postedNow); err != nil {
		return problem{}, nil, err
	}
	if c.Options["moves"] != "" {
		return pose(ctx, c, o.place)
	}
	number, err := command.Read(c, func(tx storage.Tx) (int, error) { return f.pick(tx, s, cmp.Or(o.difficulty, s.State.Difficulty)) })
	if err != nil {
		return problem{}, nil, err
	}
	chosen, err := shipped(number, func(g game.Game) ([]game.Point, error) { return c.Work.Solution(ctx, c.Owner(), g) })
	return chosen, nil, err
}

// pose makes a puzzle of the option moves, or says why it is none.
func pose(ctx context.Context, c *command.Call, place match.Place) (chosen problem, remarks chat.Text, _ error) {
	found, err := lookup.FromOptions(ctx, c)
	if err != nil {
		return chosen, nil, err
	}
	if found.Game.Over() {
		return chosen, nil, command.Refuse("refusal.posted-over", nil)
	}
	err = c.Store.View(func(tx storage.Tx) error {
		watched, err := tx.LiveInChannel(place)
		return cmp.Or(err, newgame.CheckFairPlay(c, tx, found.Game, watched...))
	})
	if err == nil {
		chosen.Puzzle, chosen.solution, err = c.Work.Pose(ctx, c.Owner(), found.Game)
	}
	args := text.Args{"Color": c.View.String("color."+found.Game.Turn().String(), nil)}
	if errors.Is(err, coach.ErrLost) {
		err = command.Refuse("refusal.posted-lost", args)
	} else if errors.Is(err, coach.ErrUnproved) {
		err = command.Refuse("refusal.posted-unproved", args)
	}
	return chosen, found.Remarks, err
}

func shipped(number int, solve func(game.Game) ([]game.Point, error)) (problem, error) {
	p := problem{Puzzle: coach.PuzzleAt(number), shipped: &number}
	var err error
	if p.solution, err = solve(p.Game); err == nil && len(p.solution) == 0 {
		err = fmt.Errorf("puzzle %d has no solution", number+1)
	}
	return p, err
}

// pick returns the number of a shipped puzzle for a series. One that another channel of the server had last would be given away there.
func (f feature) pick(tx storage.Tx, s series, difficulty coach.Difficulty) (int, error) {
	others, err := allSeries.InServer(tx, s.Place)
	used := slices.Clone(s.State.Used)
	for _, other := range others {
		if theirs := other.State.Used; len(theirs) > 0 {
			used = withLast(used, theirs[len(theirs)-1])
		}
	}
	kind := slices.Index(coach.Difficulties(), cmp.Or(difficulty, defaultDifficulty))
	if difficulty == mixed {
		kind = s.State.Count % len(coach.Difficulties())
	}
	return leastUsed(used, kind, rand.New(rand.NewPCG(cmp.Or(f.Seed, rand.Uint64()), uint64(s.State.Count)))), err
}

// leastUsed returns any unused puzzle of the difficulty with an index, or else the one that was used longest ago.
func leastUsed(used []int, kind int, random *rand.Rand) int {
	kinds := len(coach.Difficulties()) // the shipped puzzles go through the difficulties in turn
	var fresh []int
	for number := kind; number < coach.PuzzleCount(); number += kinds {
		if !slices.Contains(used, number) {
			fresh = append(fresh, number)
		}
	}
	if len(fresh) > 0 {
		return fresh[random.IntN(len(fresh))]
	}
	return used[slices.IndexFunc(used, func(number int) bool { return number%kinds == kind })]
}

func withLast(used []int, number int) []int {
	return append(slices.DeleteFunc(used, func(n int) bool { return n == number }), number)
}
