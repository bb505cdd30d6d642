package match

import (
	"crypto/subtle"
	"time"
)

// Link is what a match by link has in place of a channel: each player stays in their own private chat with the bot.
type Link struct {
	// Secret lets whoever has it Join. It stays once that is done, so that a latecomer can be told. A rematch has none.
	Secret string `json:"secret,omitempty"`
	// HostChat and GuestChat are channels. One is empty while its seat is free, and once its player is forgotten.
	HostChat  string `json:"host_chat,omitempty"`
	GuestChat string `json:"guest_chat,omitempty"`
}

// ByLink reports whether the match has a Link.
func (m Match) ByLink() bool { return m.Link != nil }

// PlaceOf returns where a user plays the match. That of a stranger to a match by link has no channel.
func (m Match) PlaceOf(user string) Place {
	place := m.Place
	switch {
	case !m.ByLink() || user == "":
	case user == m.Player(m.Host).User:
		place.Channel = m.Link.HostChat
	case user == m.Guest().User:
		place.Channel = m.Link.GuestChat
	}
	return place
}

// HasSecret reports whether a secret is that of the match's link.
func (m Match) HasSecret(secret string) bool {
	return m.ByLink() && secret != "" && subtle.ConstantTimeCompare([]byte(secret), []byte(m.Link.Secret)) == 1
}

// Join accepts an open challenge by link, for a guest in their own chat. The caller has checked HasSecret.
func (m Match) Join(guest Player, chat string, now time.Time) (Match, error) {
	if !m.ByLink() {
		return m, Stale
	}
	next, err := m.Apply(Action{Verb: Accept, By: guest}, now)
	if err == nil {
		next.Link = &Link{Secret: m.Link.Secret, HostChat: m.Link.HostChat, GuestChat: chat}
	}
	return next, err
}

// rematchLink returns the Link, if any, of a rematch that one player proposes to the other.
func (m Match) rematchLink(host, guest Player) *Link {
	if !m.ByLink() {
		return nil
	}
	return &Link{HostChat: m.PlaceOf(host.User).Channel, GuestChat: m.PlaceOf(guest.User).Channel}
}

// linkWithout returns the Link, if any, without a user's chat, whose id would name them.
func (m Match) linkWithout(user string) *Link {
	if !m.ByLink() {
		return nil
	}
	link := *m.Link // copies of the match share the old one
	switch user {
	case m.Player(m.Host).User:
		link.HostChat = ""
	case m.Guest().User:
		link.GuestChat = ""
	}
	return &link
}
