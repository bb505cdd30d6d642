package tourney

import "slices"

// Record gives an open game its result. A second result for the same game is refused with [ErrRecorded].
// In a knockout a draw may open a replay, which [Event.Open] then lists.
func (e *Event) Record(id GameID, r Result) error {
	g, err := e.gameFor(id, r)
	if err != nil {
		return err
	}
	if g.Result != Pending {
		return ErrRecorded
	}
	p := e.pairing(id)
	p.Results = append(p.Results, r)
	g.Result = r
	e.markNoShows(g)
	e.forfeitWithdrawn(p)
	return nil
}

// Correct replaces a finished game's result, also after the end. Rounds already paired stay as they are.
//
// In a Swiss or a round robin any result can change, and the standings follow. In a knockout, until the next
// round is paired, a correction can open a replay, or remove the replays of what is no longer a draw: compare
// [Event.Open] before and after. From then on it must send the same player through, and after the end the final can
// change its winner but not need a replay. Any other gets [ErrBuiltOn].
//
// A player whom the old result withdrew is back if the new one is no forfeit of theirs. A new forfeit withdraws
// its player only if it is in the round now being played.
func (e *Event) Correct(id GameID, r Result) error {
	g, err := e.gameFor(id, r)
	if err != nil {
		return err
	}
	if g.Result == Pending {
		return ErrNoResult
	}
	if g.Result == r {
		return nil
	}
	p := e.pairing(id)
	next := Pairing{Opener: p.Opener, Other: p.Other, Results: slices.Clone(p.Results)}
	next.Results[id.Replay] = r
	if !r.drawn() {
		next.Results = next.Results[:id.Replay+1]
	}
	latest := id.Round == len(e.Rounds)
	current := latest && e.Stage == Running
	if e.Format == Knockout && (!current && e.owesGame(next) || !latest && e.through(next) != e.through(*p)) {
		return ErrBuiltOn
	}
	*p = next
	last := p.game(len(p.Results) - 1)
	for _, s := range []Seat{p.Opener, p.Other} {
		if player := e.player(s); player.Absent == id.Round && last.Outcome(s) != Forfeited {
			player.Status, player.Absent = Playing, 0
		}
	}
	if current {
		g.Result = r
		e.markNoShows(g)
		e.forfeitWithdrawn(p)
	}
	return nil
}

// gameFor finds the game that is to be given a result.
func (e *Event) gameFor(id GameID, r Result) (Game, error) {
	if _, ok := outcomes[r]; !ok {
		return Game{}, ErrResult
	}
	g, ok := e.Game(id)
	if !ok {
		return Game{}, ErrNoGame
	}
	return g, nil
}

func (e *Event) markNoShows(g Game) {
	for _, s := range []Seat{g.Opener, g.Other} {
		if g.Outcome(s) == Forfeited && !e.withdrawn(s) {
			e.player(s).Status, e.player(s).Absent = NoShow, g.ID.Round
		}
	}
}

// forfeitWithdrawn decides a game that has just come due, if a player of it has withdrawn.
func (e *Event) forfeitWithdrawn(p *Pairing) {
	if !e.owesGame(*p) {
		return
	}
	switch g := p.game(len(p.Results)); {
	case e.withdrawn(g.Opener) && e.withdrawn(g.Other):
		p.Results = append(p.Results, BothAbsent)
	case e.withdrawn(g.Opener):
		p.Results = append(p.Results, OpenerAbsent)
	case e.withdrawn(g.Other):
		p.Results = append(p.Results, OtherAbsent)
	}
}
