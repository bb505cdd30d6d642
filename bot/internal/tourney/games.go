package tourney

import "slices"

// Result is how a game ended, seen from the player who opened it.
type Result string

// The results. Whoever is absent forfeits, and is withdrawn.
const (
	Pending      Result = ""
	OpenerWon    Result = "1-0"
	OtherWon     Result = "0-1"
	Draw         Result = "draw"
	OtherAbsent  Result = "+-"
	OpenerAbsent Result = "-+"
	BothAbsent   Result = "--"
	Aborted      Result = "aborted" // by neither player's fault; it counts as a draw
)

// outcomes says what each result is for the opener and for the other player.
var outcomes = map[Result][2]Outcome{
	OpenerWon:    {Won, Lost},
	OtherWon:     {Lost, Won},
	Draw:         {Drew, Drew},
	Aborted:      {Drew, Drew},
	OtherAbsent:  {WonByForfeit, Forfeited},
	OpenerAbsent: {Forfeited, WonByForfeit},
	BothAbsent:   {Forfeited, Forfeited},
}

func (r Result) drawn() bool { return r == Draw || r == Aborted }

// Round is the pairings of one round, top board first.
type Round struct {
	Pairings []Pairing `json:"pairings"`
}

// Pairing is two players' meeting in a round. With Other as Nobody it is a bye. In a knockout both may be Nobody.
type Pairing struct {
	Opener Seat `json:"a,omitempty"` // of the first game; each replay changes sides
	Other  Seat `json:"b,omitempty"`
	// Results has one result for each finished game. Only a knockout has more than one.
	Results []Result `json:"r,omitempty"`
}

// GameID names a game for as long as the event is kept.
type GameID struct {
	Round  int `json:"round"`            // from 1
	Board  int `json:"board"`            // from 1
	Replay int `json:"replay,omitempty"` // 0 for a pairing's first game
}

// Game is one game of a pairing.
type Game struct {
	ID            GameID
	Opener, Other Seat
	Result        Result
}

// Outcome is what the game was for one of its two players.
func (g Game) Outcome(s Seat) Outcome {
	switch {
	case g.Result == Pending:
		return Undecided
	case s == g.Opener:
		return outcomes[g.Result][0]
	default:
		return outcomes[g.Result][1]
	}
}

// Winner is who won, by play or by forfeit, or Nobody.
func (g Game) Winner() Seat {
	switch g.Result {
	case OpenerWon, OtherAbsent:
		return g.Opener
	case OtherWon, OpenerAbsent:
		return g.Other
	default:
		return Nobody
	}
}

// WonBy is the result by which one of the game's two players wins it.
func (g Game) WonBy(s Seat) Result {
	if s == g.Opener {
		return OpenerWon
	}
	return OtherWon
}

// game is one of the pairing's games, without its ID.
func (p Pairing) game(replay int) Game {
	g := Game{Opener: p.Opener, Other: p.Other}
	if replay%2 == 1 {
		g.Opener, g.Other = g.Other, g.Opener
	}
	if replay < len(p.Results) {
		g.Result = p.Results[replay]
	}
	return g
}

func (p Pairing) has(s Seat) bool { return s != Nobody && (p.Opener == s || p.Other == s) }

// owesGame reports whether the pairing has a game to be played.
func (e *Event) owesGame(p Pairing) bool {
	n := len(p.Results)
	return p.Other != Nobody && (n == 0 || e.Format == Knockout && n <= MaxReplays && p.Results[n-1].drawn())
}

// gameCount is the number of the pairing's games, an open one included.
func (e *Event) gameCount(p Pairing) int {
	if e.owesGame(p) {
		return len(p.Results) + 1
	}
	return len(p.Results)
}

func (e *Event) pairing(id GameID) *Pairing { return &e.Rounds[id.Round-1].Pairings[id.Board-1] }

// Game returns a game, open or finished, if there is one by that name.
func (e *Event) Game(id GameID) (Game, bool) {
	if id.Round < 1 || id.Round > len(e.Rounds) || id.Board < 1 || id.Board > len(e.Rounds[id.Round-1].Pairings) {
		return Game{}, false
	}
	p := *e.pairing(id)
	if id.Replay < 0 || id.Replay >= e.gameCount(p) {
		return Game{}, false
	}
	g := p.game(id.Replay)
	g.ID = id
	return g, true
}

// Games lists a round's games, open and finished, by board. Byes are no games.
func (e *Event) Games(round int) []Game {
	if round < 1 || round > len(e.Rounds) {
		return nil
	}
	var games []Game
	for i, p := range e.Rounds[round-1].Pairings {
		for replay := range e.gameCount(p) {
			g := p.game(replay)
			g.ID = GameID{Round: round, Board: i + 1, Replay: replay}
			games = append(games, g)
		}
	}
	return games
}

// Open lists the games that wait for a result. All are of the latest round, and no player has two.
func (e *Event) Open() []Game {
	return slices.DeleteFunc(e.Games(len(e.Rounds)), func(g Game) bool { return g.Result != Pending })
}

// GameOf returns a player's latest game of a round, if there is one.
func (e *Event) GameOf(s Seat, round int) (Game, bool) {
	for _, g := range slices.Backward(e.Games(round)) {
		if g.Opener == s || g.Other == s {
			return g, true
		}
	}
	return Game{}, false
}

// Byes lists who has no opponent in a round.
func (e *Event) Byes(round int) []Seat {
	if round < 1 || round > len(e.Rounds) {
		return nil
	}
	var seats []Seat
	for _, p := range e.Rounds[round-1].Pairings {
		if p.Opener != Nobody && p.Other == Nobody {
			seats = append(seats, p.Opener)
		}
	}
	return seats
}
