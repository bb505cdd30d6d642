// Package match seats two players around a game, and decides turn order and
// consent. It is pure: Apply takes a value and the time, and returns the next value.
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

// Player is a person, by their id on the platform, or the AI, by its level.
type Player struct {
	User  string `json:"user,omitempty"`
	Level string `json:"level,omitempty"`
}

// IsAI reports whether the engine moves for this player.
func (p Player) IsAI() bool { return p.Level != "" }

// Phase is how far a match has come.
type Phase string

// A match against the AI skips Challenged.
const (
	Challenged Phase = "challenged"
	Playing    Phase = "playing"
	Over       Phase = "over"
)

// Reason is why a match ended.
type Reason string

// After Declined and Withdrawn, no game was played.
const (
	Five      Reason = "five"
	NoMoves   Reason = "no-moves"
	Resigned  Reason = "resigned"
	Agreed    Reason = "agreed"
	Declined  Reason = "declined"
	Withdrawn Reason = "withdrawn"
)

// Outcome is how a match ended. Winner is game.None unless a side won.
type Outcome struct {
	Winner game.Color `json:"winner,omitzero"`
	Reason Reason     `json:"reason"`
}

// Deed is something that a side did.
type Deed struct {
	Verb Verb       `json:"verb"`
	By   game.Color `json:"by"`
}

// Match is a game between two players, from the challenge to the outcome.
type Match struct {
	ID    ID     `json:"id"`
	Place Place  `json:"place"`
	Black Player `json:"black"`
	White Player `json:"white"`
	// Host is the side that asked for the match.
	Host game.Color `json:"host"`
	// RematchOf is the match that this one answers, if any.
	RematchOf ID `json:"rematch_of,omitzero"`
	// Seed makes the AI's choices repeatable.
	Seed uint64 `json:"seed,omitzero"`

	Phase   Phase     `json:"phase"`
	Game    game.Game `json:"game"`
	Outcome Outcome   `json:"outcome,omitzero"`
	// Offer is the Undo or Draw that awaits the other side's answer.
	Offer Deed `json:"offer,omitzero"`
	// Offered lists the offers made in this position, which may not be repeated.
	Offered []Deed `json:"offered,omitempty"`
	// Latest is the last thing that happened.
	Latest Deed `json:"latest,omitzero"`

	// Position rises whenever the board changes. Unlike the number of moves it
	// never repeats after an undo, so it tells an old button or a late search.
	Position uint32 `json:"position"`
	// Revision rises with every change of any kind.
	Revision uint32    `json:"revision"`
	Created  time.Time `json:"created"`
	Updated  time.Time `json:"updated"`
}

// Proposal is what a person asks for when they start a match.
type Proposal struct {
	ID          ID
	Place       Place
	Host, Guest Player
	// Color is the host's.
	Color     game.Color
	Game      game.Game
	RematchOf ID
	Seed      uint64
}

// New returns a game against the AI, or a challenge to a person. The error, if
// any, is a Refusal.
func New(p Proposal, now time.Time) (Match, error) {
	switch {
	case p.Host == p.Guest:
		return Match{}, OwnOpponent
	case !p.Guest.IsAI() && p.Place.Server == "":
		return Match{}, NeedsServer
	}
	m := Match{
		ID: p.ID, Place: p.Place, Black: p.Host, White: p.Guest, Host: game.Black,
		RematchOf: p.RematchOf, Seed: p.Seed, Phase: Challenged, Game: p.Game,
		Position: 1, Revision: 1, Created: now, Updated: now,
	}
	if p.Color == game.White {
		m.Black, m.White, m.Host = p.Guest, p.Host, game.White
	}
	if p.Guest.IsAI() {
		m.Phase = Playing
	}
	return m, nil
}

// Rematch proposes the finished match again, with the colors swapped.
func (m Match) Rematch(host Player) (Proposal, error) {
	side := m.Side(host)
	switch {
	case side == game.None:
		return Proposal{}, Onlooker
	case m.Phase != Over || !m.Started():
		return Proposal{}, Stale
	}
	return Proposal{
		Place: m.Place, Host: host, Guest: m.Player(side.Opponent()), Color: side.Opponent(),
		Game: m.Game.Undo(m.Game.Len()), RematchOf: m.ID,
	}, nil
}

// Player returns who plays a side.
func (m Match) Player(side game.Color) Player {
	if side == game.White {
		return m.White
	}
	return m.Black
}

// Side returns the side that p plays, or game.None.
func (m Match) Side(p Player) game.Color {
	switch p {
	case m.Black:
		return game.Black
	case m.White:
		return game.White
	default:
		return game.None
	}
}

// ToMove returns whose turn it is: nobody's unless the match is being played.
func (m Match) ToMove() Player {
	if m.Phase != Playing {
		return Player{}
	}
	return m.Player(m.Game.Turn())
}

// AgainstAI reports whether the engine plays a side.
func (m Match) AgainstAI() bool { return m.Black.IsAI() || m.White.IsAI() }

// Started reports whether the match ever got past the challenge.
func (m Match) Started() bool {
	return m.Phase != Challenged && m.Outcome.Reason != Declined && m.Outcome.Reason != Withdrawn
}

// Occupies reports whether the match keeps a side's player from another one in
// its channel. A challenge does not tie up its target.
func (m Match) Occupies(side game.Color) bool {
	return m.Phase == Playing || m.Phase == Challenged && side == m.Host
}
