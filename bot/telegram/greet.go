package telegram

import (
	"context"
	"errors"
	"time"

	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/remote"
)

// migrationNews is how long a greeting in a supergroup waits for news of a migration. When a group becomes a
// supergroup, Telegram first announces the bot as a new member there, and that group must not be greeted again.
const migrationNews = time.Second

// isArrival reports whether the bot has joined a group, and is not barred from writing there.
func isArrival(change *models.ChatMemberUpdated) bool {
	before, after := change.OldChatMember, change.NewChatMember
	wasOut := before.Left != nil || before.Banned != nil || before.Restricted != nil && !before.Restricted.IsMember
	mayPost := after.Member != nil || after.Administrator != nil || after.Restricted != nil && after.Restricted.IsMember && after.Restricted.CanSendMessages
	isGroup := change.Chat.Type == models.ChatTypeGroup || change.Chat.Type == models.ChatTypeSupergroup && !change.Chat.IsDirectMessages
	return isGroup && wasOut && mayPost
}

// greet has the core greet a group, in the language of whoever added the bot.
func (e *exchange) greet(ctx context.Context, change *models.ChatMemberUpdated) error {
	e.stored() // nothing need wait for a greeting
	if change.Chat.Type == models.ChatTypeSupergroup {
		if err := remote.Sleep(ctx, migrationNews); err != nil {
			return err
		}
	}
	if err := e.begin(ctx, &change.From, &models.Message{Chat: change.Chat}); err != nil || e.request.Server != formatID(change.Chat.ID) {
		return err
	}
	e.request.User, e.request.PrivateChannel = "", ""
	if err := e.core.Greet(ctx, e.request); !errors.Is(err, chat.ErrForbidden) { // the group's own rules may bar it
		return err
	}
	return nil
}
