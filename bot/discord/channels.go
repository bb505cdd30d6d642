package discord

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	"gomokubot/bot/discord/internal/rest"
	"gomokubot/bot/internal/chat"
)

const (
	maxThreadName = 100
	// longestArchive is the most minutes that a thread can idle before it is archived.
	longestArchive = 7 * 24 * 60
)

// channelType is Discord's number for a kind of channel.
type channelType int

const (
	textChannel   channelType = 0
	voiceChannel  channelType = 2
	newsChannel   channelType = 5
	newsThread    channelType = 10
	publicThread  channelType = 11
	privateThread channelType = 12
	stageChannel  channelType = 13
	forumChannel  channelType = 15
)

// Discord's permissions, as bits.
const (
	mayAdminister    = 1 << 3
	mayManageServer  = 1 << 5
	mayView          = 1 << 10
	maySend          = 1 << 11
	mayEmbedLinks    = 1 << 14
	mayAttach        = 1 << 15
	mayReadHistory   = 1 << 16
	mayOpenThreads   = 1 << 35
	maySendInThreads = 1 << 38

	// threadPermissions let the bot open a thread and post in it.
	threadPermissions int64 = mayView | mayOpenThreads | maySendInThreads
)

// threadTypes holds the types of channel in which a thread can be opened, and the type that it must have.
var threadTypes = map[channelType]channelType{textChannel: publicThread, newsChannel: newsThread}

func (i *interaction) allowsThreads() bool {
	_, has := threadTypes[i.Channel.Type]
	return has && i.botMay(threadPermissions)
}

// learnChannel notes what OpenThread needs to know of an interaction's channel, since it is given only an id.
func (p *Platform) learnChannel(i *interaction) {
	if kind := threadTypes[i.Channel.Type]; kind == publicThread { // It is the default, and nearly every channel's.
		p.threadTypes.Remove(i.channel())
	} else if i.allowsThreads() {
		p.threadTypes.Add(i.channel(), kind)
	}
}

// Direct implements chat.Messenger.
func (p *Platform) Direct(ctx context.Context, user, key string, from chat.Message) error {
	if channel, ok := p.privateChats.Get(user); ok {
		_, err := p.Post(ctx, channel, key, from)
		if rest.Code(err) != rest.CodeUnknownChannel {
			return err
		}
		p.privateChats.Remove(user)
	}
	channel, err := p.openPrivateChat(ctx, user)
	if err != nil {
		return err
	}
	p.privateChats.Add(user, channel)
	_, err = p.Post(ctx, channel, key, from)
	return err
}

func (p *Platform) openPrivateChat(ctx context.Context, user string) (string, error) {
	body := map[string]string{"recipient_id": user}
	id, err := fetchID(ctx, p.rest.Do, rest.Call{What: "open a private chat", Method: http.MethodPost, Path: "/users/@me/channels", Body: body})
	if errors.Is(err, chat.ErrRejected) {
		// The request holds nothing but the user, so no other message would fare better.
		return "", amountsTo(chat.ErrForbidden, err)
	}
	return id, err
}

// OpenThread implements chat.Messenger. It shortens a name that is too long. Threads have
// no nonce, so a call that may have taken effect is not repeated.
func (p *Platform) OpenThread(ctx context.Context, channel, name string) (string, error) {
	if letters := []rune(name); len(letters) > maxThreadName {
		name = string(letters[:maxThreadName-1]) + "…"
	}
	kind, _ := p.threadTypes.Get(channel)
	body := struct {
		Name           string      `json:"name"`
		Type           channelType `json:"type"`
		ArchiveMinutes int         `json:"auto_archive_duration"`
	}{name, cmp.Or(kind, publicThread), longestArchive}
	return fetchID(ctx, p.rest.Do, rest.Call{What: "open a thread", Method: http.MethodPost, Path: "/channels/" + channel + "/threads", Body: body, Once: true})
}
