package bot

import (
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/bot/internal/work"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// refusal is an error that the player may read: a message of the catalogue.
// Any error that explain does not know is for the host's log alone.
type refusal struct {
	key  string
	args text.Args
}

func (r refusal) Error() string { return r.key }

// errNoGame means that the caller has no game in this channel.
var errNoGame = errors.New("no game")

// explain returns what to tell the player about an error.
func (c *call) explain(err error) (message chat.Message, isRefusal bool) {
	if errors.Is(err, storage.ErrSeatTaken) || errors.Is(err, match.NotStarted) {
		return c.explainBusy(err), true
	}
	if code, ok := errors.AsType[match.Refusal](err); ok {
		return chat.Message{Text: c.view.Text("refusal."+string(code), nil)}, true
	}
	if r, ok := errors.AsType[refusal](err); ok {
		return chat.Message{Text: c.view.Text(r.key, r.args)}, true
	}
	if spent, ok := errors.AsType[work.SpentError](err); ok {
		return c.view.Say("refusal.ai-time", text.Args{"When": view.Moment(c.options.Clock.Now().Add(spent.Wait + time.Minute))}), true
	}
	switch {
	case errors.Is(err, errNoGame):
		return c.explainNoGame(), true
	case errors.Is(err, work.ErrBusy):
		return c.view.Say("refusal.overloaded", nil), true
	case errors.Is(err, storage.ErrDamaged): // the store has set it aside, and that is logged
		return c.view.Say("refusal.damaged", nil), true
	case errors.Is(err, storage.ErrHalted): // the host has been told once, which is enough
		return c.view.Say("refusal.halted", nil), true
	case errors.Is(err, storage.ErrFull):
		return c.view.Say("refusal.disk-full", nil), false
	default:
		return c.view.Say("refusal.failure", nil), false
	}
}

// explainBusy offers to withdraw the caller's challenge, if that is what stands in the way.
func (c *call) explainBusy(cause error) chat.Message {
	m, err := read(c, func(tx storage.Tx) (match.Match, error) { return tx.Current(c.place(), c.User) })
	if err != nil || m.Phase != match.Challenged {
		return chat.Message{Text: c.view.Text("refusal.busy", nil)}
	}
	words := c.view.Text("refusal.busy-challenging", nil)
	if errors.Is(cause, match.NotStarted) {
		words = c.view.Text("refusal.not-started", nil)
	}
	return chat.Message{Text: words, Buttons: []chat.Button{c.view.WithdrawButton(m)}}
}

// explainNoGame leads to the caller's games elsewhere in the server, such as in a thread of this channel.
func (c *call) explainNoGame() chat.Message {
	const mostShown = 3
	games, err := read(c, func(tx storage.Tx) ([]view.Listed, error) {
		live, err := c.liveGames(tx)
		if err != nil {
			return nil, err
		}
		live = slices.DeleteFunc(live, func(m match.Match) bool { return !m.Started() || m.IsExhibition() })
		return listed(tx, live[:min(len(live), mostShown)])
	})
	if err != nil || len(games) == 0 {
		return c.view.Say("refusal.no-game", nil)
	}
	return c.view.Elsewhere(games, c.player())
}

var moveRefusals = map[error]string{
	game.ErrNotAPoint:                      "refusal.not-a-point",
	game.ErrTwoNumbers:                     "refusal.two-numbers",
	game.ErrOtherScript:                    "refusal.other-script",
	game.ErrNoColumn:                       "refusal.no-column",
	game.ErrNoRow:                          "refusal.no-row",
	match.CenterFirst:                      "refusal.center-first",
	game.ErrOccupied:                       "refusal.occupied",
	game.FoulError{Foul: game.Overline}:    "refusal.overline",
	game.FoulError{Foul: game.DoubleFour}:  "refusal.double-four",
	game.FoulError{Foul: game.DoubleThree}: "refusal.double-three",
}

// refuseMove gives the rules' errors their words, and passes others on.
func refuseMove(err error, g game.Game, typed string, p game.Point) error {
	for cause, key := range moveRefusals {
		if errors.Is(err, cause) {
			return refusal{key, text.Args{
				"Typed": text.Excerpt(typed), "Point": p, "Example": g.Center(),
				"Size": g.Size(), "LastColumn": view.LastColumn(g.Size()).Label(),
			}}
		}
	}
	return err
}
