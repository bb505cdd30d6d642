package chat

import (
	"context"
	"errors"

	"gomokubot/game"
	"gomokubot/game/match"
)

// Pages is the bot as the board page sees it. It trusts a Viewer: proving who that is, is the caller's job.
// Its methods may be called concurrently.
type Pages interface {
	// Page returns a game as a viewer sees it. It fails with ErrNoPage or ErrBusy.
	Page(ctx context.Context, viewer Viewer) (Page, error)
	// Act carries out what a player did on their page, and returns what they are told about it, if anything.
	// It fails as Page does. What the action changes reaches the page through Watch.
	Act(ctx context.Context, viewer Viewer, action PageAction) (PageAnswer, error)
	// Watch calls changed, which must not block, whenever a game's pages may have changed, until stop is called.
	Watch(id match.ID, changed func()) (stop func())
}

var (
	// ErrNoPage means that the game is gone, that the player has no seat in it, or that it has no watchers.
	ErrNoPage = errors.New("there is no such page")
	// ErrBusy means that the page's turn did not come in time.
	ErrBusy = errors.New("the bot is too busy")
)

// Namer is a Messenger that can tell what people are called.
type Namer interface {
	// Name returns a user's name in a place, or the empty string. It keeps names in bounded
	// memory, misses too, since it is asked for every page.
	Name(ctx context.Context, place match.Place, user string) string
}

// Viewer is who looks at a game's page.
type Viewer struct {
	Game match.ID
	// Platform and User are the player's. A watcher has neither.
	Platform, User string
	// Language is the viewer's, as a BCP 47 tag. One that a player has chosen goes first.
	Language string
}

// Page is a game as its board page shows it, and is sent as its JSON.
type Page struct {
	Game match.ID `json:"game"`
	// Revision rises with every change that is news. Position is for a PageAction.
	Revision uint32      `json:"revision"`
	Position uint32      `json:"position"`
	Phase    match.Phase `json:"phase"`
	Language string      `json:"language"`
	// Theme is the player's preference, if they have one. Numbers is set if the stones are numbered.
	Theme   string `json:"theme,omitempty"`
	Numbers bool   `json:"numbers,omitempty"`
	// Private is set if the game can have no watchers.
	Private bool `json:"private,omitempty"`

	// Seats are black's and then white's. While ColorsOpen is set, an opening may yet swap them.
	Seats      [2]PageSeat `json:"seats"`
	ColorsOpen bool        `json:"colorsOpen,omitempty"`
	// Terms names the rule and the like. Lines say what just happened, and who is to do what.
	Terms string  `json:"terms"`
	Lines []Words `json:"lines"`

	Size int `json:"size"`
	// Moves alternate, black's first.
	Moves   []game.Point  `json:"moves"`
	Winning []game.Point  `json:"winning,omitempty"`
	Threats []game.Threat `json:"threats,omitempty"`
	// Forbidden gives the reason for each point that the side to move may not play.
	Forbidden map[game.Point]string `json:"forbidden,omitempty"`
	// Zone, if an opening has one, is where the next stone must go.
	Zone []game.Point `json:"zone,omitempty"`
	// Offers are the fifths on offer. While Offering is set, a move adds to them and places no stone.
	Offers   []game.Point `json:"offers,omitempty"`
	Offering bool         `json:"offering,omitempty"`
	// Closed gives the reason for each point that cannot be offered.
	Closed map[game.Point]string `json:"closed,omitempty"`

	// MayMove is set if the viewer is to place a stone.
	MayMove bool         `json:"mayMove,omitempty"`
	Buttons []PageButton `json:"buttons,omitempty"`
	// MayPlan is set if the viewer can store conditional moves. Those come only in the answer to the Action "if".
	MayPlan bool `json:"mayPlan,omitempty"`
	// Next is the rematch to which a player's page should go on.
	Next match.ID `json:"next,omitempty"`
}

// PageSeat is one side of a game.
type PageSeat struct {
	Name string `json:"name"`
	// Own is set on the viewer's seat, and ToAct on the one that the game waits for.
	Own   bool `json:"own,omitempty"`
	ToAct bool `json:"toAct,omitempty"`
	// Left is the milliseconds on the seat's clock, which runs while ToAct is set. A game without a clock has none.
	Left *int64 `json:"left,omitempty"`
	// Stopped is set if it stands still all the same: the player is yet to be shown the position, or the platform is down.
	Stopped bool `json:"stopped,omitempty"`
}

// Words is a line of plain text.
type Words []Word

// Word is a stretch of text, or else a moment in Unix seconds.
type Word struct {
	Text string `json:"text,omitempty"`
	Time int64  `json:"time,omitempty"`
}

// PageButton is something that a player can do on their page.
type PageButton struct {
	Label string `json:"label"`
	// Action is for PageAction.
	Action string `json:"action"`
	// Suggested makes it stand out. Confirm, if set, is a question to ask first.
	Suggested bool   `json:"suggested,omitempty"`
	Confirm   string `json:"confirm,omitempty"`
}

// PageMove is the Action that places a stone.
const PageMove = "move"

// PageAction is what a player did on their page.
type PageAction struct {
	// ID is random, and at most MaxPageActionID bytes. An action that is sent again with it takes effect once.
	ID string `json:"id"`
	// Action is a PageButton's, or PageMove with a Point.
	Action string `json:"action"`
	Point  string `json:"point,omitempty"`
	// Text is what the player has typed for the Action "if".
	Text string `json:"text,omitempty"`
	// Position is that of the Page that the player was looking at.
	Position uint32 `json:"position"`
}

// MaxPageActionID is the length of a UUID.
const MaxPageActionID = 36

// PageAnswer is what came of a PageAction.
type PageAnswer struct {
	// Refused is set if it changed nothing, and Words then says why. A repeat is refused with no words.
	Refused bool  `json:"refused,omitempty"`
	Words   Words `json:"words,omitempty"`
	// MayClear is set if the Words list conditional moves that are stored.
	MayClear bool `json:"mayClear,omitempty"`
}
