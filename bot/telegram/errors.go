package telegram

import (
	"errors"
	"fmt"
	"strings"
	"time"

	tg "github.com/go-telegram/bot"

	"gomokubot/bot/internal/chat"
)

var (
	errWrongToken  = errors.New("the Telegram token is wrong: send /newbot or /token to https://t.me/BotFather")
	errUnchanged   = errors.New("the message shows that already")
	errUndeletable = errors.New("the message is too old to delete")
	// errPageAddress is not final, since the next try has an ordinary button.
	errPageAddress = errors.New("the Mini App's address was refused")
	// errHasFile means that an edit would have to take a message's file away, which Telegram cannot do.
	errHasFile  = fmt.Errorf("%w: it has a file", chat.ErrGone)
	errKeyboard = fmt.Errorf("%w: its controls do not fit in a keyboard", chat.ErrRejected)
)

// IsWrongToken reports whether an error ends by saying how to get a new token. The caller adds which setting it goes in.
func IsWrongToken(err error) bool { return errors.Is(err, errWrongToken) }

// failure keeps an error's words and its kind, but not the error itself, which may hold the token.
type failure struct {
	words string
	kind  error
}

func (f failure) Error() string { return f.words }
func (f failure) Unwrap() error { return f.kind }

// migratedError says that a group has become the supergroup with this id.
type migratedError struct{ to int64 }

func (e migratedError) Error() string { return fmt.Sprintf("the group is now %d", e.to) }

// badRequests tells 400s apart, which differ only in their words. The first that fits counts.
var badRequests = []struct {
	kind    error
	phrases []string
}{
	{errUnchanged, []string{"message is not modified"}},
	{errUndeletable, []string{"message can't be deleted"}},
	{errHasFile, []string{"no text in the message"}},
	{errKeyboard, []string{"reply markup is too long", "reply_markup_too_long", "reply_markup_invalid"}},
	{errPageAddress, []string{"web app url"}},
	{nil, []string{"logged out"}}, // of this API server, which the host can mend
	{chat.ErrGone, []string{
		"message to edit not found", "message to delete not found", "message not found", "message_id_invalid",
		"message can't be edited", "message media can't be edited", "no caption in the message", "query is too old",
	}},
	{chat.ErrNoFiles, []string{
		"rights to send photos", "rights to send animations", "rights to send documents", "photo_invalid", "image_process_failed",
		"send_photos_forbidden", "send_gifs_forbidden", "send_docs_forbidden", "send_media_forbidden",
	}},
	{chat.ErrForbidden, []string{
		"chat not found", "thread not found", "topic_closed", "topic_deleted", "peer_id_invalid", "channel_private",
		"no write access", "can't access the chat", "rights to send", "need administrator rights",
		"chat_write_forbidden", "chat_restricted", "send_plain_forbidden", "guest_send_forbidden", "user_banned_in_channel",
	}},
}

// kindOf returns what an error of the library's means, or nil if it may pass.
func kindOf(err error) error {
	if limit, ok := errors.AsType[*tg.TooManyRequestsError](err); ok {
		return chat.RateLimitError{Wait: time.Duration(max(limit.RetryAfter, 1)) * time.Second}
	}
	if moved, ok := errors.AsType[*tg.MigrateError](err); ok {
		return migratedError{int64(moved.MigrateToChatID)}
	}
	switch {
	case errors.Is(err, tg.ErrorUnauthorized), errors.Is(err, tg.ErrorNotFound): // the token is part of the path
		return errWrongToken
	case errors.Is(err, tg.ErrorForbidden):
		return chat.ErrForbidden
	case !errors.Is(err, tg.ErrorBadRequest):
		return nil
	}
	words := strings.ToLower(err.Error())
	for _, known := range badRequests {
		for _, phrase := range known.phrases {
			if strings.Contains(words, phrase) {
				return known.kind
			}
		}
	}
	return chat.ErrRejected
}
