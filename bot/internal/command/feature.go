// Package command is what features are written with: the tables that they declare,
// one request's context, and refusals.
package command

import (
	"context"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// Feature is all that one part of the bot adds to it. Any field may be empty.
type Feature struct {
	Commands []Command
	Controls []Control
	Jobs     []jobs.Kind
	// InOneMessage are the only controls that work where chat.Capabilities.OneMessage is set.
	InOneMessage []Control
	Activities   []Activity

	// Began is called in the transaction in which a game with a person in it begins, or is reopened.
	Began func(storage.Tx, match.Match) error
	// Changed is called in the transaction in which a request changes a match, before that is saved. It returns the match to save.
	Changed func(storage.Tx, match.Match, time.Time) (match.Match, error)
	// Ended is called in the transaction that ends a match, once, and may add to the match.
	Ended func(storage.Tx, match.Match) (match.Match, error)
	// Reopened is called in the transaction that takes back a loss to the AI, with the match as it had ended.
	Reopened func(storage.Tx, match.Match) error
	// Committed is called when a request has changed a match, before that is shown. It returns the match as it then is.
	Committed func(context.Context, *Call, match.Match) match.Match
	// Focus returns what takes the points that the caller types here, if that is not their game.
	Focus func(*Call, storage.Tx) (Focus, bool)
	// Withhold returns a refusal if the engine must not help the caller with a game.
	Withhold func(*Call, storage.Tx, game.Game) error
	// Stats returns what the feature adds to a member's stats in the caller's server.
	Stats func(c *Call, tx storage.Tx, user string) (chat.Text, error)
	// Warnings returns what the admins of the caller's server should mend. It is shown under its settings.
	Warnings func(*Call, storage.Tx) (chat.Text, error)
}

// Activity is what the bot needs to know of a kind that package activity stores. Any function may be nil.
type Activity struct {
	Kind subject.Kind
	// Card is for delivery.
	Card func(storage.Tx, subject.Subject) (delivery.Card, error)
	// Forget takes a user who has an entry out of the state. Their matches have ended by then, and the entry is deleted after.
	Forget service.ForgetIn
	// Credit gives a platform's activities of the kind the time of an outage back.
	Credit service.Credit
	// Repost has a server's live activities of the kind posted anew.
	Repost service.Repost
	// Game returns the game that an activity plays. While that is live the engine gives no help with it; afterwards it can be reviewed.
	Game func(storage.Tx, subject.Subject) (ActivityGame, error)
}

// Focus is a position that takes typed points. The control's intent is view.PlayPoint.
type Focus struct {
	Control view.Control
	Game    game.Game
}

// Handler carries out a request and answers it. If it fails, the caller is told why.
type Handler func(context.Context, *Call) error

// Command is a row of the table from which registration, parsing and help derive.
// The catalogue describes it under command.NAME.
type Command struct {
	Group   Group
	Name    string
	Options []Option
	Needs   Needs
	// Only, if set, is the one platform whose menu and help list it. Menus are registered before any request states a capability.
	Only string
	// Live and HeedsAdmin are as in chat.Command.
	Live, HeedsAdmin bool
	Run              Handler
	// Complete suggests values for the one option that Completes and has no Values.
	Complete func(c *Call, typed string) ([]chat.Choice, error)
}

// Group is the command that others stand under. The empty one is none.
type Group string

// The groups. Platforms offer AdminGroup only to admins.
const (
	MainGroup  Group = "gomoku"
	AdminGroup Group = "gomoku-admin"
	ClubGroup  Group = "gomoku-club"
	// TournamentGroup's commands have names that begin with "tournament-", which is not typed after the group.
	TournamentGroup Group = "gomoku-tournament"
)

// Control says what the buttons and menus with some intents do to a kind of subject.
type Control struct {
	Kind    subject.Kind
	Intents []view.Intent
	Needs   Needs
	Run     Handler
}

// On returns a row for controls that need nothing.
func On(kind subject.Kind, run Handler, intents ...view.Intent) Control {
	return Control{Kind: kind, Intents: intents, Run: run}
}

// Needing returns the row with needs.
func (c Control) Needing(needs Needs) Control {
	c.Needs = needs
	return c
}

// Needs is a set of conditions. They are checked before the handler is called.
type Needs uint8

const (
	// Admin is the right to manage the server. A server can override who is
	// offered a command, so the platform's own check is not enough.
	Admin Needs = 1 << iota
	// People is a place where others can play too.
	People
	// AITime is an allowance of the AI's time that is not spent.
	AITime
)

func (n Needs) check(c *Call) error {
	switch {
	case n&Admin != 0 && !c.Admin:
		return match.NotAdmin
	case n&People != 0 && !c.Can.SeatPeople:
		return match.NeedsServer
	case n&AITime != 0:
		return c.Work.CheckAllowance(c.Owner())
	default:
		return nil
	}
}
