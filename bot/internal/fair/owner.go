// Package fair shares what is scarce among servers, and within a server among its members.
// It knows nothing of games. All of it lives in memory, so a restart forgives everything.
package fair

import "gomokubot/game/match"

// Owner is whom work is for. Both keys are unique across platforms.
type Owner struct{ Server, Member string }

// OwnerAt returns a user in a place. A private chat counts as a server of its own.
func OwnerAt(place match.Place, user string) Owner {
	server := place.Server
	if place.IsPrivate() {
		server = "@" + place.Channel
	}
	return Owner{Server: place.Platform + " " + server, Member: place.Platform + " " + user}
}
