package coach

import (
	"cmp"
	"context"
	"encoding/json"

	"gomokubot/ai"
	"gomokubot/game"
)

// Review is what the engine makes of a game.
type Review struct {
	// Chances are black's, from 0 to 1, before the first move and after each.
	Chances []float64 `json:"chances"`
	// Moments are the moves that decided the game: the one that lost it, and then the weightiest
	// first. They include every move that led to a proved loss from a position that was not one.
	Moments []Moment `json:"moments,omitempty"`
}

// storedReview is a Review in JSON. Version 1 writes a sentence for each of "moments", and has
// room for only a few, so the rest stand apart.
type storedReview struct {
	Version int       `json:"version"`
	Chances []float64 `json:"chances"`
	Moments []Moment  `json:"moments,omitempty"`
	More    []Moment  `json:"more_moments,omitempty"`
}

// MarshalJSON writes a form that every ReviewVersion can read. Its "version" is this one; version 1 wrote none.
func (r Review) MarshalJSON() ([]byte, error) {
	first := min(len(r.Moments), fewMoments)
	return json.Marshal(storedReview{ReviewVersion, r.Chances, r.Moments[:first], r.Moments[first:]})
}

// UnmarshalJSON reads a review of any ReviewVersion.
func (r *Review) UnmarshalJSON(data []byte) error {
	var stored storedReview
	err := json.Unmarshal(data, &stored)
	*r = Review{stored.Chances, append(stored.Moments, stored.More...)}
	return err
}

// Verdict is what was wrong with a move.
type Verdict string

// Only a proof makes a win "forced".
const (
	AllowedWin Verdict = "allowed-win"
	MissedWin  Verdict = "missed-win"
	LostGround Verdict = "lost-ground"
)

// Moment is a move that cost its side much.
type Moment struct {
	// Move counts from 1.
	Move    int     `json:"move"`
	Verdict Verdict `json:"verdict"`
	// Lost is set on the move that lost the game: it, or the reply that it allowed, left its side as good as lost, and a proved loss followed.
	Lost bool `json:"lost,omitzero"`
	// Better is the engine's move. Holds is set if it left a game worth playing.
	Better game.Point `json:"better"`
	Holds  bool       `json:"holds,omitzero"`
	// NoBetter is set if the side was as good as lost already, and Better is not shown to last longer.
	NoBetter bool `json:"no_better,omitzero"`
	// Line follows the move that was played for AllowedWin, and otherwise starts with Better.
	Line []game.Point `json:"line"`
	// Defence starts with Better, for an AllowedWin that it is not proved to allow too.
	Defence []game.Point `json:"defence,omitempty"`
	// WinIn is how many moves the forced win takes at most, if there is one.
	WinIn int `json:"win_in,omitzero"`
	// Refutation and LossIn are the opponent's forced win after a MissedWin that allowed one.
	Refutation []game.Point `json:"refutation,omitempty"`
	LossIn     int          `json:"loss_in,omitzero"`

	weight float64
}

// ReviewOptions bound a review.
type ReviewOptions struct {
	// Nodes is the budget for a first look at each position; 0 means DefaultReviewNodes. A game
	// of more than 100 moves shares what 100 would get. A few positions get searches ten times as long.
	Nodes int
	// Dictated is how many moves, from the first, an opening did not leave free. None of them is named as a mistake.
	Dictated int
	// Pool, unless nil, makes the review wait for idle workers.
	Pool *ai.Pool
	// Run, unless nil, runs each search in place of Pool. It may end the context that it gives
	// the search, but must then run the search again, unless ctx has ended too.
	Run func(ctx context.Context, search func(context.Context))
	// Progress, unless nil, is told how much is done, of at most how much.
	Progress func(done, total int)
}

// ReviewVersion rises with each change to the engine or the reviewer that makes stored reviews out of date.
const ReviewVersion = 3

// DefaultReviewNodes is a few hundredths of a second.
const DefaultReviewNodes = 15_000

// ReviewGame judges every position of a game, and looks again, for longer, before
// and after the moves that it is about to name. It fails only if ctx ends.
func ReviewGame(ctx context.Context, g game.Game, options ReviewOptions) (Review, error) {
	options.Nodes = cmp.Or(options.Nodes, DefaultReviewNodes)
	r := reviewer{ReviewOptions: options, game: g, moves: g.Moves(), engine: ai.NewEngine(0), lines: make([]ai.Line, g.Len()+1), checked: map[int]int{}}
	r.lookAtAll(ctx)
	r.lookAgain(ctx)
	if err := ctx.Err(); err != nil {
		return Review{}, err
	}
	review := r.summary(ctx)
	if err := ctx.Err(); err != nil {
		return Review{}, err
	}
	return review, nil
}
