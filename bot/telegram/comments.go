package telegram

import (
	"context"
	"time"

	tg "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"
)

// placeOf returns where a message is: in a chat, a topic, or the comments under a channel's post.
func (p *Platform) placeOf(ctx context.Context, m *models.Message) place {
	if m.IsTopicMessage {
		return place{chat: m.Chat.ID, topic: m.MessageThreadID}
	}
	return place{chat: m.Chat.ID, post: p.postOf(ctx, m)}
}

// postOf returns the post that a message is a comment on, or zero. Comments are a chain of replies
// to the group's copy of the post. Telegram gives any chain a thread id, and does not say what began it.
func (p *Platform) postOf(ctx context.Context, m *models.Message) int {
	quoted := m.ReplyToMessage
	switch whisper, answersWhisper := p.unquoted(m); {
	case m.Chat.IsForum:
		return 0
	case answersWhisper:
		return whisper.post
	case quoted != nil && quoted.IsAutomaticForward:
		return quoted.ID
	case p.isOwn(m):
		return p.memoOf(m).post
	case p.isOwn(quoted):
		return p.memoOf(quoted).post
	case m.MessageThreadID == 0, quoted != nil && quoted.ID == m.MessageThreadID:
		return 0
	case p.discussesChannel(ctx, m.Chat.ID): // where nearly every longer chain is under a post
		return m.MessageThreadID
	default:
		return 0
	}
}

func (p *Platform) isOwn(m *models.Message) bool {
	return m != nil && m.From != nil && m.From.ID == p.self.ID
}

// discussesChannel reports whether a group is known to hold a channel's comments.
func (p *Platform) discussesChannel(ctx context.Context, group int64) bool {
	const life = 10 * time.Minute
	known, ok := p.discussions.Get(group)
	if ok && p.clock.Now().Sub(known.asked) < life {
		return known.holds
	}
	ctx, cancel := context.WithTimeout(ctx, lookUpLimit)
	defer cancel()
	info, err := p.api.bot.GetChat(ctx, &tg.GetChatParams{ChatID: group})
	if err == nil {
		known = fact{info.LinkedChatID != 0, p.clock.Now()}
		p.discussions.Add(group, known)
	}
	return known.holds
}
