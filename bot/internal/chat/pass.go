package chat

import (
	"context"
	"time"

	"gomokubot/game/match"
)

// Passes gives and checks the secrets that prove who a page's Viewer is. Whatever is wrong with
// a secret, the error is ErrNoPage. Its methods may be called concurrently.
type Passes interface {
	// Redeem uses up a player's link, and returns a pass for their seat.
	Redeem(id match.ID, link string) (Pass, error)
	// Issue returns a new pass for a viewer whom the caller vouches for: their seat's, or for a watcher the watchers' key.
	Issue(viewer Viewer) (Pass, error)
	// IssueForRematch returns a pass for the holder's seat in the next game. It expires with
	// the one that they hold, so that nobody plays on for ever in a chat which they have left.
	IssueForRematch(held Pass, next match.ID) (Pass, error)
	// IssueToBystander returns the watchers' key, if the viewer's platform says that they are in the game's chat. See Roster.
	IssueToBystander(ctx context.Context, viewer Viewer, instance string) (Pass, error)
	// Check returns the pass that a secret belongs to.
	Check(id match.ID, secret string) (Pass, error)
	// Picture returns the PNG that the last part of an Attachment's URL names. It can also fail with ErrBusy.
	Picture(ctx context.Context, name string) ([]byte, error)
}

// Pass is the right to one game's page, until it expires.
type Pass struct {
	Viewer  Viewer
	Secret  string
	Expires time.Time
	// URL is set for a watcher. It opens the page with the Secret.
	URL string
}

// Roster is a Messenger that can tell who is in a chat.
type Roster interface {
	// Includes reports whether a user is known to be in a place. Instance, unless
	// empty, is the platform's own proven name for a chat that they are in.
	Includes(ctx context.Context, place match.Place, user, instance string) bool
}

// OpensPage with a game's number after it is a Button's Opens that sends view.OpenPageControl in place of a command.
const OpensPage = "page_"

// OpensPlan is the same for view.PlanControl.
const OpensPlan = "if_"

// OpensPuzzle is the same for view.SolveControl. After the number come an underscore and the puzzle's secret.
const OpensPuzzle = "puzzle_"
