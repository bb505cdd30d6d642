package command

import (
	"errors"

	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
)

// Refusal is an error that the player may read: a message of the catalogue.
type Refusal struct {
	Key  string
	Args text.Args
	// Then, if set, is the key of a sentence that follows.
	Then string
	// OffersInvite adds the button that makes a challenge link.
	OffersInvite bool
}

// Refuse returns a Refusal.
func Refuse(key string, args text.Args) error { return Refusal{Key: key, Args: args} }

func (r Refusal) Error() string { return r.Key }

// Is lets errors.Is match refusals by their keys. It could not compare them otherwise, since Args is a map.
func (r Refusal) Is(target error) bool {
	other, ok := target.(Refusal)
	return ok && r.Key == other.Key
}

// ErrNoGame means that the caller has no game in this channel.
var ErrNoGame = errors.New("no game")

var moveRefusals = map[error]string{
	game.ErrNotAPoint:   "refusal.not-a-point",
	game.ErrTwoNumbers:  "refusal.two-numbers",
	game.ErrOtherScript: "refusal.other-script",
	game.ErrNoColumn:    "refusal.no-column",
	game.ErrNoRow:       "refusal.no-row",
	game.ErrOccupied:    "refusal.occupied",
}

// RefuseMove gives the rules' errors their words, and passes others on.
func RefuseMove(err error, g game.Game, typed string, p game.Point) error {
	if foul, ok := errors.AsType[game.FoulError](err); ok {
		return Refuse(view.FoulKey(g.Rule(), foul.Foul), text.Args{"Point": p})
	}
	for cause, key := range moveRefusals {
		if errors.Is(err, cause) {
			return Refuse(key, text.Args{
				"Typed": text.Excerpt(typed), "Point": p, "Example": g.Center(),
				"Size": g.Size(), "LastColumn": view.LastColumn(g.Size()),
			})
		}
	}
	return err
}
