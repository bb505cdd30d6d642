package telegram

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/view"
)

// answerWindow is how long a press or an ephemeral command entitles a bot that is no admin to an ephemeral answer.
const answerWindow = 15 * time.Second

// errNotEphemeral means that a whisper was not shown, and needs another way.
var errNotEphemeral = errors.New("no ephemeral message can be sent")

// audience makes a message ephemeral: only the user sees it. The zero value is everyone.
type audience struct {
	user int64
	// press and command name what the message answers. Without either, the bot must be an admin.
	press   string
	command int
}

// hidesWell reports whether a command can be registered as ephemeral, which lets its answer be so too.
// One that may take a user or a file from the message that it replies to stays public,
// because Telegram does not promise an ephemeral message's quote.
func hidesWell(command chat.Command) bool {
	return !slices.ContainsFunc(command.Options, func(o chat.Option) bool { return o.Kind == chat.UserOption || o.Kind == chat.FileOption })
}

// lastWhisper is what a reply to an ephemeral message needs to know of it.
type lastWhisper struct {
	post  int
	first buttonData
}

// unquoted returns the message that a bare point is taken to answer if it is ephemeral, and has no quote.
// Only a reply to an ephemeral message makes it so, and Telegram may leave that quote out.
func (p *Platform) unquoted(m *models.Message) (lastWhisper, bool) {
	if m.EphemeralMessageID == 0 || m.From == nil || quotedBy(m) != nil || !view.IsTypedMove(m.Text) {
		return lastWhisper{}, false
	}
	return p.whispered.Get(membership{m.Chat.ID, m.From.ID})
}

// audience returns the requester, and the occasion for answering them if there still is one.
func (e *exchange) audience() audience {
	switch {
	case e.clock.Now().Sub(e.began) >= answerWindow:
		return audience{user: e.from.ID}
	case e.press != nil:
		return audience{user: e.from.ID, press: e.press.id}
	default:
		return audience{user: e.from.ID, command: e.message.EphemeralMessageID}
	}
}

// sendEphemeral shows a message in a group to the requester alone, or fails with errNotEphemeral.
func (e *exchange) sendEphemeral(d draft) error {
	if !e.here.isGroup() || e.from.IsBot || e.ignoresEphemerals.Load() {
		return errNotEphemeral
	}
	d.only = e.audience()
	if unasked := d.only == (audience{user: e.from.ID}); unasked && !e.people.seemsAdmin(e.answering, e.here.chat, e.self.ID) {
		e.logFallback(e.answering, slog.LevelInfo, "a command was public or late, and the bot is no admin, so the answer is not ephemeral", "chat", e.here.chat)
		return errNotEphemeral
	}
	id, err := e.send(e.answering, d)
	switch {
	case chat.IsFinal(err) && !errors.Is(err, chat.ErrNoPad):
		// The refusal is not remembered: a wasted call costs less than a private answer that is shown to everyone.
		e.logFallback(e.answering, slog.LevelWarn, "Telegram refused an ephemeral message, so the answer goes to the whole group or to the private chat", "chat", e.here.chat, "error", err)
		return fmt.Errorf("%w: %w", errNotEphemeral, err)
	case err == nil && id.receiver == 0: // a server before Bot API 10.3 overlooks the parameter
		e.ignoresEphemerals.Store(true)
		e.logFallback(e.answering, slog.LevelWarn, "the Bot API server showed an ephemeral message to everyone, so the bot sends no more until it is restarted. They need Bot API 10.3")
		if e.api.delete(e.answering, id) == nil {
			return errNotEphemeral
		}
	}
	return err
}

// updateEphemeral replaces the ephemeral message whose button was pressed, with a new one if it cannot be edited.
func (e *exchange) updateEphemeral(id messageID, message chat.Message) error {
	d := e.whisperDraft(message)
	d.only, d.minor, d.maxWait = e.audience(), false, e.maxWait()
	err := e.edit(e.answering, id, d)
	if !errors.Is(err, chat.ErrGone) && !errors.Is(err, chat.ErrRejected) {
		return err
	}
	if !errors.Is(err, errHasFile) { // no message can lose its file, so that says nothing about ephemeral ones
		e.logFallback(e.answering, slog.LevelWarn, "Telegram refused to edit an ephemeral message, so a new one replaces it", "chat", e.here.chat, "error", err)
	}
	if err = e.Whisper(e.answering, message); err == nil {
		_ = e.api.delete(e.answering, id) // it may be gone already
	}
	return err
}
