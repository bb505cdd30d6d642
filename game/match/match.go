// Package match seats two players around a game, and decides turn order, consent
// and deadlines. It is pure: Apply takes a value and the time, and returns the next value.
//
// A Match is stored as its JSON, so the tags and the constants' strings are part
// of the storage format.
package match

import (
	"time"

	"gomokubot/game"
)

// ID names a match for good. No match has the zero ID.
type ID uint64

// Place is the channel where a match is played.
type Place struct {
	Platform string `json:"platform"`
	// Server is empty in a private chat with the bot.
	Server  string `json:"server,omitempty"`
	Channel string `json:"channel"`
}

// IsPrivate reports whether a player is alone with the bot there.
func (p Place) IsPrivate() bool { return p.Server == "" }

// SharesServer reports whether two places are in one server, or are one private chat.
func (p Place) SharesServer(other Place) bool {
	return p == other || p.Platform == other.Platform && p.Server == other.Server && !p.IsPrivate()
}

// Player is a person, by their id on the platform, or the AI, by its level. The zero
// Player is the free seat of an open challenge, or someone who has been forgotten.
type Player struct {
	User  string `json:"user,omitempty"`
	Level string `json:"level,omitempty"`
}

// IsAI reports whether the engine moves for this player.
func (p Player) IsAI() bool { return p.Level != "" }

// Phase is how far a match has come.
type Phase string

// A match with the AI skips Challenged.
const (
	Challenged Phase = "challenged"
	Playing    Phase = "playing"
	Over       Phase = "over"
)

// Reason is why a match ended.
type Reason string

// The reasons that decide a game.
const (
	Five     Reason = "five"
	NoMoves  Reason = "no-moves"
	Resigned Reason = "resigned"
	Agreed   Reason = "agreed"
	TimedOut Reason = "timed-out"
)

// The reasons that leave a game without a result.
const (
	// Void is a game between people that ends, on time or by their own wish, before both
	// have had a turn, or one against the AI that its player resigns before their first stone.
	Void Reason = "void"
	// PutAway is a game against the AI that has lain idle.
	PutAway Reason = "put-away"
	Aborted Reason = "aborted"
	Stopped Reason = "stopped"
)

// The reasons for which no game was played.
const (
	Declined  Reason = "declined"
	Withdrawn Reason = "withdrawn"
	Expired   Reason = "expired"
	// CalledOff is a challenge that an admin removed.
	CalledOff Reason = "called-off"
)

// Outcome is how a match ended. Winner is game.None unless a side won.
type Outcome struct {
	Winner game.Color `json:"winner,omitzero"`
	Reason Reason     `json:"reason"`
}

// IsResult reports whether the game was won or drawn.
func (o Outcome) IsResult() bool {
	return o.Winner != game.None || o.Reason == NoMoves || o.Reason == Agreed || o.Reason == BothPassed
}

// Deed is something that a side did. By is game.None for the clock's and an admin's.
type Deed struct {
	Verb Verb       `json:"verb"`
	By   game.Color `json:"by"`
}

// RatingChange is what a game did to a player's rating.
type RatingChange struct {
	Before      int  `json:"before"`
	After       int  `json:"after"`
	Provisional bool `json:"provisional,omitzero"`
}

// Match is a game between two players, from the challenge to the outcome.
type Match struct {
	ID    ID     `json:"id"`
	Place Place  `json:"place"`
	Black Player `json:"black"`
	White Player `json:"white"`
	// Host is the side that asked for the match.
	Host game.Color `json:"host"`
	// Owner is the user who started an exhibition, for as long as it runs.
	Owner string `json:"owner,omitempty"`
	// RematchOf is the match that this one answers, if any.
	RematchOf ID `json:"rematch_of,omitzero"`
	// Event is set on a tournament's game.
	Event Event `json:"event,omitzero"`
	// Private is set on a game against the AI that only its player is shown.
	Private bool `json:"private,omitzero"`
	// Link is set on a match by link. Its Place then has only the platform: see PlaceOf.
	Link *Link `json:"link,omitempty"`
	// Seed makes the AI's choices repeatable.
	Seed    uint64  `json:"seed,omitzero"`
	Opening Opening `json:"opening,omitempty"`
	// Clock is the time for each move between people.
	Clock time.Duration `json:"clock,omitzero"`
	// Timer is the clock for the whole game, which a match has in place of a Clock.
	Timer Timer `json:"timer,omitzero"`
	// Casual is set on a game between people that they have agreed to keep out of their ratings and records.
	Casual bool `json:"casual,omitzero"`

	Phase Phase     `json:"phase"`
	Game  game.Game `json:"game"`
	// Step is how far the opening has come; it is empty once the colors are settled.
	Step Step `json:"step,omitempty"`
	// Swapped is set if the opening gave black's seat to the player who did not begin.
	Swapped bool `json:"swapped,omitzero"`
	// Swaps has the number of stones on the board at each SwapColors.
	Swaps []int `json:"swaps,omitempty"`
	// Declared is how many fifths black is to offer, and Fifths are those offered so far.
	Declared int          `json:"declared,omitzero"`
	Fifths   []game.Point `json:"fifths,omitempty"`
	// Floor is the number of moves that no undo can take back.
	Floor int `json:"floor,omitzero"`
	// Assisted is set once a player has had help that keeps the game out of the records.
	Assisted bool    `json:"assisted,omitzero"`
	Outcome  Outcome `json:"outcome,omitzero"`
	// BlackRating and WhiteRating are set when a rated game ends.
	BlackRating RatingChange `json:"black_rating,omitzero"`
	WhiteRating RatingChange `json:"white_rating,omitzero"`
	// Eased is how much strength the adaptive level gave up for winning this game, which an undo gives back.
	Eased *float64 `json:"eased,omitempty"`

	// Offer is the Undo or Draw that awaits the other side's answer, until OfferDeadline.
	Offer         Deed      `json:"offer,omitzero"`
	OfferDeadline time.Time `json:"offer_deadline,omitzero"`
	// Offered lists the offers made in this position, which may not be repeated.
	Offered []Deed `json:"offered,omitempty"`
	// Latest is the last thing that happened.
	Latest Deed `json:"latest,omitzero"`
	// Replies is how many of the last moves were made by Reply.
	Replies int `json:"replies,omitzero"`
	// Deadline is when the challenge expires, the clock runs out, or the game is put away or given up as Unseen.
	Deadline time.Time `json:"deadline,omitzero"`
	Reminded bool      `json:"reminded,omitzero"`
	// Held is set while the Clock of a tournament's game waits for the position to be Seen.
	Held bool `json:"held,omitzero"`

	// Position rises whenever the board or the seats change. Unlike the number of
	// moves it never repeats after an undo, so it tells an old button or a late search.
	Position uint32 `json:"position"`
	// Revision rises with every change that is news.
	Revision uint32    `json:"revision"`
	Created  time.Time `json:"created"`
	Updated  time.Time `json:"updated"`
}

// Player returns who plays a side.
func (m Match) Player(side game.Color) Player {
	if side == game.White {
		return m.White
	}
	return m.Black
}

func (m *Match) seat(side game.Color) *Player {
	if side == game.White {
		return &m.White
	}
	return &m.Black
}

// Guest returns the host's opponent.
func (m Match) Guest() Player { return m.Player(m.Host.Opponent()) }

// Side returns the side that p plays, or game.None.
func (m Match) Side(p Player) game.Color {
	switch p {
	case Player{}:
		return game.None
	case m.Player(m.Actor()): // first, for an exhibition of one level against itself
		return m.Actor()
	case m.Player(m.Actor().Opponent()):
		return m.Actor().Opponent()
	default:
		return game.None
	}
}

// ToMove returns whose turn it is: nobody's unless the match is being played.
func (m Match) ToMove() Player {
	if m.Phase != Playing {
		return Player{}
	}
	return m.Player(m.Actor())
}

// Users lists the people whom the match names.
func (m Match) Users() (users []string) {
	for _, user := range []string{m.Black.User, m.White.User, m.Owner} {
		if user != "" {
			users = append(users, user)
		}
	}
	return users
}

// Kind is who plays a match.
type Kind int

// The kinds of match. In an Exhibition the engine plays both sides.
const (
	BetweenPeople Kind = iota
	AgainstAI
	Exhibition
)

// Kind returns who plays the match.
func (m Match) Kind() Kind {
	switch {
	case m.IsExhibition():
		return Exhibition
	case m.HasAI():
		return AgainstAI
	default:
		return BetweenPeople
	}
}

// HasAI reports whether the engine plays a side, or both.
func (m Match) HasAI() bool { return m.Black.IsAI() || m.White.IsAI() }

// IsExhibition reports whether the engine plays both sides.
func (m Match) IsExhibition() bool { return m.Black.IsAI() && m.White.IsAI() }

// IsOpen reports whether the match is a challenge that anyone may accept.
func (m Match) IsOpen() bool { return m.Phase == Challenged && m.Guest() == Player{} }

// Started reports whether the match ever got past the challenge.
func (m Match) Started() bool {
	switch m.Outcome.Reason {
	case Declined, Withdrawn, Expired, CalledOff:
		return false
	default:
		return m.Phase != Challenged
	}
}

// WasPlayed reports whether a stone was ever placed in the match, or it Counts.
func (m Match) WasPlayed() bool {
	untouched := uint32(1)
	if !m.HasAI() {
		untouched++ // accepting the challenge is a new position too
	}
	return m.Position > untouched || m.Counts()
}

// BeganFromPosition reports whether the match was set up with stones on the board.
func (m Match) BeganFromPosition() bool { return m.Floor > 0 && !m.Opening.picksSides() }

// Counts reports whether the match goes into its players' records.
func (m Match) Counts() bool {
	return m.Outcome.IsResult() && !m.Assisted && !m.Casual && !m.IsExhibition() && !m.isWalkover()
}

// Occupies reports whether the match keeps a side's player from another one in
// its channel. A challenge does not tie up its target, and a match by link ties up nobody.
func (m Match) Occupies(side game.Color) bool {
	return !m.ByLink() && (m.Phase == Playing || m.Phase == Challenged && side == m.Host)
}

// Without returns a finished match with no trace of a user.
func (m Match) Without(user string) Match {
	m.Link = m.linkWithout(user)
	if m.Black.User == user {
		m.Black, m.BlackRating = Player{}, RatingChange{}
	}
	if m.White.User == user {
		m.White, m.WhiteRating = Player{}, RatingChange{}
	}
	return m
}
