package telegram

import (
	"context"
	"strconv"
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/game/match"
)

// What the board page asks about people.
var (
	_ chat.Namer  = (*Platform)(nil)
	_ chat.Roster = (*Platform)(nil)
)

// Name returns what a user is called, or the empty string.
func (p *Platform) Name(ctx context.Context, where match.Place, user string) string {
	id, err := strconv.ParseInt(user, 10, 64)
	if err != nil {
		return ""
	}
	message, _ := inlineMessageOf(where.Channel)
	if p.inlineName(message, id) == "" {
		in, _ := p.locate(ctx, where.Channel) // without it, the private chat may still tell
		p.people.lookUpAll(ctx, in.chat, []int64{id})
	}
	return strings.ReplaceAll(p.inlineName(message, id), wordJoiner, "")
}

// Includes reports whether a user is known to be in a group, or has opened the Mini App from an inline game's chat.
func (p *Platform) Includes(ctx context.Context, where match.Place, user, instance string) bool {
	if _, inline := inlineMessageOf(where.Channel); inline {
		return instance != "" && where.Server == inlineServer(instance)
	}
	id, err := strconv.ParseInt(user, 10, 64)
	in, lost := p.locate(ctx, where.Channel)
	return err == nil && lost == nil && in.isGroup() && p.people.isMember(ctx, membership{in.chat, id})
}
