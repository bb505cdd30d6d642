package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"gomokubot/bot/internal/chat"
)

const (
	maxThreadName = 100
	// longestArchive is the most minutes that a thread can idle before it is archived.
	longestArchive = 7 * 24 * 60
	// threadPermissions let the bot open a thread and post in it.
	threadPermissions = discordgo.PermissionViewChannel | discordgo.PermissionCreatePublicThreads | discordgo.PermissionSendMessagesInThreads
)

// threadTypes holds the types of channel in which a thread can be opened, and the type that it must have.
var threadTypes = map[discordgo.ChannelType]discordgo.ChannelType{
	discordgo.ChannelTypeGuildText: discordgo.ChannelTypeGuildPublicThread,
	discordgo.ChannelTypeGuildNews: discordgo.ChannelTypeGuildNewsThread,
}

func (i *interaction) allowsThreads() bool {
	_, has := threadTypes[i.Channel.Type]
	return has && i.botMay(threadPermissions)
}

// learnChannel notes what OpenThread needs to know of an interaction's channel, since it is given only an id.
func (p *Platform) learnChannel(i *interaction) {
	if i.allowsThreads() {
		p.threadTypes.put(i.channel(), threadTypes[i.Channel.Type])
	}
}

// Direct implements chat.Messenger.
func (p *Platform) Direct(ctx context.Context, user, key string, from chat.Message) error {
	if channel, ok := p.privateChats.get(user); ok {
		_, err := p.Post(ctx, channel, key, from)
		if codeOf(err) != discordgo.ErrCodeUnknownChannel {
			return err
		}
		p.privateChats.delete(user)
	}
	channel, err := p.openPrivateChat(ctx, user)
	if err != nil {
		return err
	}
	p.privateChats.put(user, channel)
	_, err = p.Post(ctx, channel, key, from)
	return err
}

func (p *Platform) openPrivateChat(ctx context.Context, user string) (string, error) {
	body := struct {
		Recipient string `json:"recipient_id"`
	}{user}
	var opened reference
	err := p.rest.do(ctx, call{what: "open a private chat", method: http.MethodPost, path: "/users/@me/channels", body: body}, &opened)
	if errors.Is(err, chat.ErrRejected) {
		// The request holds nothing but the user, so no other message would fare better.
		return "", fmt.Errorf("%s: %w", err.Error(), chat.ErrForbidden)
	}
	return opened.required(err)
}

// OpenThread implements chat.Messenger. It shortens a name that is too long. Threads have
// no nonce, so a call that may have taken effect is not repeated.
func (p *Platform) OpenThread(ctx context.Context, channel, name string) (string, error) {
	if letters := []rune(name); len(letters) > maxThreadName {
		name = string(letters[:maxThreadName-1]) + "…"
	}
	kind, known := p.threadTypes.get(channel)
	if !known {
		kind = discordgo.ChannelTypeGuildPublicThread
	}
	body := struct {
		Name           string                `json:"name"`
		Type           discordgo.ChannelType `json:"type"`
		ArchiveMinutes int                   `json:"auto_archive_duration"`
	}{name, kind, longestArchive}
	var made reference
	err := p.rest.do(ctx, call{
		what: "open a thread", method: http.MethodPost, path: "/channels/" + channel + "/threads", body: body, once: true,
	}, &made)
	return made.required(err)
}
