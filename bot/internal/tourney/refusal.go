package tourney

// Refusal is why an event would not do something. Every error of this package is one.
type Refusal string

func (r Refusal) Error() string { return "tourney: " + string(r) }

// The refusals.
const (
	ErrFormat      Refusal = "no such format"
	ErrRounds      Refusal = "the number of rounds is out of range"
	ErrFixedRounds Refusal = "only a Swiss takes a number of rounds"
	ErrNotStarted  Refusal = "the event has not started"
	ErrStarted     Refusal = "the event has started"
	ErrOver        Refusal = "the event is over"
	ErrTooFew      Refusal = "too few players"
	ErrFull        Refusal = "the event is full"
	ErrEntryClosed Refusal = "entries have closed"
	ErrNoSeat      Refusal = "nobody has that seat"
	ErrWithdrawn   Refusal = "the player has already withdrawn"
	ErrPlaying     Refusal = "the player has not withdrawn"
	ErrEliminated  Refusal = "the player has been knocked out"
	ErrRoundOpen   Refusal = "a game of the round is still open"
	ErrNoGame      Refusal = "no such game"
	ErrResult      Refusal = "no such result"
	ErrRecorded    Refusal = "the game already has a result"
	ErrNoResult    Refusal = "the game has no result yet"
	ErrBuiltOn     Refusal = "later games or the event's end rest on that result"
)
