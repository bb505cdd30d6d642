package telegram

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	tg "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/keyboard"
	"gomokubot/bot/internal/text"
)

// pictureRest is how long a message goes on in text after Telegram could not fetch its picture, since each try costs an edit.
const pictureRest = time.Minute

// inlineState is what is known of an inline message. After a restart that is nothing.
type inlineState struct {
	// hasPicture stays set: Telegram cannot take a picture away again.
	hasPicture bool
	// picture is the address of the last edit's picture, and shown a hash of all that it showed. Both are zero if it failed.
	picture string
	shown   [sha256.Size]byte
	// refused is when Telegram last refused a picture.
	refused time.Time
}

// inlineEdit is one replacement of an inline message.
type inlineEdit struct {
	*Platform
	draft
	id       string
	controls *models.InlineKeyboardMarkup
	state    inlineState
}

// editInline replaces an inline message. It fails with chat.ErrNoFiles if Telegram cannot use the picture's address.
func (p *Platform) editInline(ctx context.Context, id string, d draft) (err error) {
	e := inlineEdit{Platform: p, draft: d, id: id}
	e.state, _ = p.inlineStates.Get(id)
	if d.File != nil && p.clock.Now().Sub(e.state.refused) < pictureRest {
		return chat.ErrNoFiles
	}
	switch named := e.findNames(ctx); {
	case !named && d.Minor:
		return nil
	case !named && d.Unnamed != nil:
		err = e.replaceButtons(ctx)
	default:
		err = e.replace(ctx)
	}
	p.inlineStates.Add(id, e.state)
	if errors.Is(err, errUnchanged) {
		return nil
	}
	return p.pausePadIfRefused(ctx, p.inlineChat(id), d.Message, err)
}

func (e *inlineEdit) name(user int64) string { return e.inlineName(e.id, user) }

// findNames reports whether everyone whom the message mentions can be named.
func (e *inlineEdit) findNames(ctx context.Context) bool {
	isNamed := func(user int64) bool { return e.name(user) != "" }
	unknown := slices.DeleteFunc(mentionedIn(e.Message), isNamed)
	e.people.lookUpAll(ctx, 0, unknown)
	return len(slices.DeleteFunc(unknown, isNamed)) == 0
}

// setControls writes the keyboard of a message. Only the player to move can use its pad.
func (e *inlineEdit) setControls(message chat.Message) (err error) {
	if message.Pad != nil && e.padPaused(e.inlineChat(e.id)) {
		return chat.ErrNoPad
	}
	users, pad := namesToCarry(message), slices.Concat(message.Pad...)
	e.controls, err = e.keyboardOf(message, func(key keyboard.Key) models.InlineKeyboardButton {
		if key.Choice != "" || slices.ContainsFunc(pad, func(b chat.Button) bool { return b.Data == key.Data }) {
			key.For = message.Turn
		}
		return e.boardButton(key, e.id, users, key.For)
	})
	return err
}

func (e *inlineEdit) replaceButtons(ctx context.Context) error {
	if err := e.setControls(chat.Message{Text: e.Text, Language: e.Language, Buttons: e.Unnamed}); err != nil {
		return err
	}
	e.state.shown = [sha256.Size]byte{}
	return inlineCall(ctx, e, e.api.bot.EditMessageReplyMarkup, &tg.EditMessageReplyMarkupParams{InlineMessageID: e.id, ReplyMarkup: markup(e.controls)})
}

func (e *inlineEdit) replace(ctx context.Context) (err error) {
	if err := e.setControls(e.Message); err != nil {
		return err
	}
	words, picture := e.composeWith(e.name, place{}, e.Message), cmp.Or(e.File, new(chat.Attachment)).URL
	whole, _ := json.Marshal([]any{words.html(), picture, e.controls}) // it always encodes
	before, sum := e.state, sha256.Sum256(whole)
	if before.shown == sum {
		return nil
	}
	e.state.picture, e.state.shown = "", [sha256.Size]byte{} // an edit that fails may have taken effect
	switch picture {
	case "":
		err = e.showText(ctx, words)
	case before.picture:
		err = e.setCaption(ctx, words)
	default:
		err = e.showPicture(ctx, picture, words)
	}
	if err == nil || errors.Is(err, errUnchanged) {
		e.state.picture, e.state.shown = picture, sum
	}
	return err
}

// showText puts a text board under the last picture, if the message has one, and says that that is old.
func (e *inlineEdit) showText(ctx context.Context, words richText) error {
	if !e.state.hasPicture {
		head, _ := words.cut(maxText)
		err := inlineCall(ctx, e, e.api.bot.EditMessageText, &tg.EditMessageTextParams{
			InlineMessageID: e.id, Text: head.html(), ParseMode: models.ParseModeHTML, ReplyMarkup: markup(e.controls), LinkPreviewOptions: noPreview,
		})
		if e.state.hasPicture = errors.Is(err, errHasFile); !e.state.hasPicture {
			return err
		}
	}
	return e.setCaption(ctx, slices.Concat(richText{{text: text.For(e.Language).String("inline.old-picture", nil) + "\n"}}, words))
}

func (e *inlineEdit) setCaption(ctx context.Context, words richText) error {
	caption, _ := words.cut(maxCaption)
	return inlineCall(ctx, e, e.api.bot.EditMessageCaption, &tg.EditMessageCaptionParams{
		InlineMessageID: e.id, Caption: caption.html(), ParseMode: models.ParseModeHTML, ReplyMarkup: markup(e.controls),
	})
}

// showPicture blames the picture for any failure that it does not recognise, since Telegram has many errors for an address that it cannot use.
func (e *inlineEdit) showPicture(ctx context.Context, address string, words richText) error {
	caption, _ := words.cut(maxCaption)
	err := inlineCall(ctx, e, e.api.bot.EditMessageMedia, &tg.EditMessageMediaParams{
		InlineMessageID: e.id, ReplyMarkup: markup(e.controls),
		Media: &models.InputMediaPhoto{Media: address, Caption: caption.html(), ParseMode: models.ParseModeHTML},
	})
	switch {
	case err == nil, errors.Is(err, errUnchanged):
		e.state.hasPicture = true
		return nil
	case chat.IsRateLimit(err), errors.Is(err, errKeyboard), errors.Is(err, chat.ErrGone), ctx.Err() != nil:
		return err
	}
	if e.state.refused.IsZero() {
		e.log.Warn("Telegram did not take a picture from web.url, so an inline board is in text", "error", err)
	}
	e.state.refused = e.clock.Now()
	return fmt.Errorf("%w: %w", chat.ErrNoFiles, err)
}

// inlineCall makes an edit within the limits of a group, which the message's chat may be.
func inlineCall[P any](ctx context.Context, e *inlineEdit, method func(context.Context, P) (*models.Message, error), params P) error {
	_, err := e.paced(ctx, slot{chat: e.inlineChat(e.id), kind: editing, member: e.member}, e.maxWait, func() (*models.Message, error) {
		return do(ctx, e.api, "edit", method, params)
	})
	return err
}
