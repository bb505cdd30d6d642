package discord

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"gomokubot/bot/discord/internal/rest"
	"gomokubot/bot/internal/chat"
	"gomokubot/game/match"
)

var _ chat.Namer = (*Platform)(nil)

// How long a name is used, and how long the lack of one.
const nameLife, missLife = 24 * time.Hour, time.Minute

// nameKey has the server, since a nickname is for one alone.
type nameKey struct{ server, user string }

type knownName struct {
	name    string
	expires time.Time
}

// member is what a user has in a server. Discord sends more or less of it in different places.
type member struct {
	Nick string `json:"nick"`
}

// mention is a user whom a message mentions. Discord lists only those that allowed_mentions let through.
type mention struct {
	user
	Member member `json:"member"`
}

// names returns what the users in an interaction are called, by id, as Discord's client shows them.
func (i *interaction) names() map[string]string {
	names := map[string]string{}
	add := func(u user, m member) {
		if name := cmp.Or(m.Nick, u.GlobalName, u.Username); name != "" {
			names[u.ID] = name
		}
	}
	// The later sources know more of a user, and replace the earlier ones.
	add(i.Message.Metadata.User, member{})
	for _, m := range i.Message.Mentions {
		add(m.user, m.Member)
	}
	for id, u := range i.Data.Resolved.Users {
		add(u, i.Data.Resolved.Members[id])
	}
	add(i.User, member{})
	add(i.Member.User, i.Member.member)
	if len(names) == 0 {
		return nil
	}
	return names
}

// learnNames keeps those of the actor and of whom they name. Of other users an interaction may lack the nickname.
func (p *Platform) learnNames(i *interaction) {
	for id, name := range i.names() {
		if _, named := i.Data.Resolved.Users[id]; named || id == i.actor() {
			p.names.Add(nameKey{i.server(), id}, knownName{name, p.options.Clock.Now().Add(nameLife)})
		}
	}
}

// Name implements chat.Namer. For someone whom no interaction has named, it fetches
// the name that they show everywhere, which takes no access to their channel or server.
func (p *Platform) Name(ctx context.Context, place match.Place, id string) string {
	key, now := nameKey{place.Server, id}, p.options.Clock.Now()
	if known, ok := p.names.Get(key); ok && now.Before(known.expires) {
		return known.name
	}
	var u user
	life := nameLife
	if err := p.rest.Do(ctx, rest.Call{What: "learn a name", Method: http.MethodGet, Path: "/users/" + id, Once: true}, &u); err != nil {
		life = missLife
	}
	name := cmp.Or(u.GlobalName, u.Username)
	p.names.Add(key, knownName{name, now.Add(life)})
	return name
}
