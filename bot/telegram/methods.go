package telegram

import (
	"bytes"
	"context"
	"path"

	tg "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"
)

var noPreview = &models.LinkPreviewOptions{IsDisabled: tg.True()}

// markup keeps a nil keyboard from being sent as null.
func markup(keyboard *models.InlineKeyboardMarkup) models.ReplyMarkup {
	if keyboard == nil {
		return nil
	}
	return keyboard
}

// post sends content by the method for its kind of file.
func (a *api) post(ctx context.Context, to place, c content, quote *models.ReplyParameters, only audience, silent bool) (*models.Message, error) {
	var ephemeral *models.EphemeralMessageParameters
	if only.user != 0 {
		ephemeral = &models.EphemeralMessageParameters{ReceiverUserID: only.user, CallbackQueryID: only.press}
	}
	if c.file == nil {
		return do(ctx, a, "post", a.bot.SendMessage, &tg.SendMessageParams{
			ChatID: to.chat, MessageThreadID: to.topic, ReplyParameters: quote, DisableNotification: silent, EphemeralMessageParameters: ephemeral,
			Text: c.html, ParseMode: models.ParseModeHTML, ReplyMarkup: markup(c.keyboard), LinkPreviewOptions: noPreview,
		})
	}
	switch upload := (&models.InputFileUpload{Filename: c.file.Name, Data: bytes.NewReader(c.file.Data)}); path.Ext(c.file.Name) {
	case ".png":
		return do(ctx, a, "post", a.bot.SendPhoto, &tg.SendPhotoParams{
			ChatID: to.chat, MessageThreadID: to.topic, ReplyParameters: quote, DisableNotification: silent, EphemeralMessageParameters: ephemeral,
			Photo: upload, Caption: c.html, ParseMode: models.ParseModeHTML, ReplyMarkup: markup(c.keyboard),
		})
	case ".gif":
		return do(ctx, a, "post", a.bot.SendAnimation, &tg.SendAnimationParams{
			ChatID: to.chat, MessageThreadID: to.topic, ReplyParameters: quote, DisableNotification: silent, EphemeralMessageParameters: ephemeral,
			Animation: upload, Caption: c.html, ParseMode: models.ParseModeHTML, ReplyMarkup: markup(c.keyboard),
		})
	default:
		return do(ctx, a, "post", a.bot.SendDocument, &tg.SendDocumentParams{
			ChatID: to.chat, MessageThreadID: to.topic, ReplyParameters: quote, DisableNotification: silent, EphemeralMessageParameters: ephemeral,
			Document: upload, Caption: c.html, ParseMode: models.ParseModeHTML, ReplyMarkup: markup(c.keyboard),
		})
	}
}

// An edit of an ephemeral message returns no message.

func (a *api) editText(ctx context.Context, id messageID, c content) (*models.Message, error) {
	if id.receiver != 0 {
		_, err := do(ctx, a, "edit", a.bot.EditEphemeralMessageText, &tg.EditEphemeralMessageTextParams{
			ChatID: id.chat, ReceiverUserID: id.receiver, EphemeralMessageID: id.number,
			Text: c.html, ParseMode: models.ParseModeHTML, ReplyMarkup: c.keyboard, LinkPreviewOptions: noPreview,
		})
		return nil, err
	}
	return do(ctx, a, "edit", a.bot.EditMessageText, &tg.EditMessageTextParams{
		ChatID: id.chat, MessageID: id.number, Text: c.html, ParseMode: models.ParseModeHTML, ReplyMarkup: markup(c.keyboard), LinkPreviewOptions: noPreview,
	})
}

func (a *api) editCaption(ctx context.Context, id messageID, c content) (*models.Message, error) {
	if id.receiver != 0 {
		_, err := do(ctx, a, "edit", a.bot.EditEphemeralMessageCaption, &tg.EditEphemeralMessageCaptionParams{
			ChatID: id.chat, ReceiverUserID: id.receiver, EphemeralMessageID: id.number, Caption: c.html, ParseMode: models.ParseModeHTML, ReplyMarkup: c.keyboard,
		})
		return nil, err
	}
	return do(ctx, a, "edit", a.bot.EditMessageCaption, &tg.EditMessageCaptionParams{
		ChatID: id.chat, MessageID: id.number, Caption: c.html, ParseMode: models.ParseModeHTML, ReplyMarkup: markup(c.keyboard),
	})
}

func (a *api) editMedia(ctx context.Context, id messageID, c content) (*models.Message, error) {
	var media models.InputMedia
	switch name, data := "attach://"+c.file.Name, bytes.NewReader(c.file.Data); path.Ext(c.file.Name) {
	case ".png":
		media = &models.InputMediaPhoto{Media: name, MediaAttachment: data, Caption: c.html, ParseMode: models.ParseModeHTML}
	case ".gif":
		media = &models.InputMediaAnimation{Media: name, MediaAttachment: data, Caption: c.html, ParseMode: models.ParseModeHTML}
	default:
		media = &models.InputMediaDocument{Media: name, MediaAttachment: data, Caption: c.html, ParseMode: models.ParseModeHTML}
	}
	if id.receiver != 0 {
		_, err := do(ctx, a, "edit", a.bot.EditEphemeralMessageMedia, &tg.EditEphemeralMessageMediaParams{
			ChatID: id.chat, ReceiverUserID: id.receiver, EphemeralMessageID: id.number, Media: media, ReplyMarkup: c.keyboard,
		})
		return nil, err
	}
	return do(ctx, a, "edit", a.bot.EditMessageMedia, &tg.EditMessageMediaParams{ChatID: id.chat, MessageID: id.number, Media: media, ReplyMarkup: markup(c.keyboard)})
}

// editKeyboard replaces a message's buttons. A nil keyboard removes them.
func (a *api) editKeyboard(ctx context.Context, id messageID, keyboard *models.InlineKeyboardMarkup) (*models.Message, error) {
	return do(ctx, a, "edit", a.bot.EditMessageReplyMarkup, &tg.EditMessageReplyMarkupParams{ChatID: id.chat, MessageID: id.number, ReplyMarkup: markup(keyboard)})
}

func (a *api) delete(ctx context.Context, id messageID) (err error) {
	if id.receiver != 0 {
		_, err = do(ctx, a, "delete", a.bot.DeleteEphemeralMessage, &tg.DeleteEphemeralMessageParams{ChatID: id.chat, ReceiverUserID: id.receiver, EphemeralMessageID: id.number})
	} else {
		_, err = do(ctx, a, "delete", a.bot.DeleteMessage, &tg.DeleteMessageParams{ChatID: id.chat, MessageID: id.number})
	}
	return err
}
