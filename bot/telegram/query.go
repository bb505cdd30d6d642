package telegram

import (
	"context"
	"errors"
	"strconv"

	tg "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/keyboard"
)

// answerQuery lists the games that someone who types the bot's name can send.
func (e *exchange) answerQuery(ctx context.Context, query *models.InlineQuery) error {
	e.harmless()
	e.inlineOn.Store(true) // the host may have turned it on since the start
	e.from, e.request.User, e.request.Language = query.From, formatID(query.From.ID), query.From.LanguageCode
	e.request.Channel = e.request.User // Telegram does not say which chat it is, so the private chat stands for it
	results := []models.InlineQueryResult{}
	switch {
	case ctx.Err() != nil:
		return nil // the next letter asks again
	case query.ChatType == "sender":
		results = append(results, e.wayToAFriend(query.Query))
	default:
		for i, offer := range e.core.Offers(ctx, e.request, query.Query) {
			controls, err := e.keyboardOf(offer.Message, func(key keyboard.Key) models.InlineKeyboardButton { return e.offerButton(key, query.From.ID) })
			if err != nil {
				return err
			}
			words := e.composeWith(e.people.name, place{}, offer.Message)
			results = append(results, article(strconv.Itoa(i), offer.Title, offer.Description, words, controls))
		}
	}
	// Each result names its sender and when it lapses, so Telegram must not cache it.
	_, err := do(e.answering, e.api, "answer a query", e.api.bot.AnswerInlineQuery, &tg.AnswerInlineQueryParams{
		InlineQueryID: query.ID, Results: results, IsPersonal: true, DisableCache: true,
	})
	if errors.Is(err, chat.ErrGone) { // they have typed on
		return nil
	}
	return err
}

// wayToAFriend is the result in the bot's own chat, where nobody could take an offer up.
func (e *exchange) wayToAFriend(typed string) models.InlineQueryResult {
	printer := e.printer()
	title, words := printer.String("inline.pick-chat", nil), printer.String("inline.alone", nil)
	controls := &models.InlineKeyboardMarkup{InlineKeyboard: [][]models.InlineKeyboardButton{{{Text: title, SwitchInlineQuery: &typed}}}}
	return article("alone", title, words, richText{{text: words}}, controls)
}

func article(id, title, description string, words richText, controls *models.InlineKeyboardMarkup) models.InlineQueryResult {
	return &models.InlineQueryResultArticle{
		ID: id, Title: title, Description: description, ReplyMarkup: markup(controls),
		InputMessageContent: &models.InputTextMessageContent{MessageText: words.html(), ParseMode: models.ParseModeHTML, LinkPreviewOptions: noPreview},
	}
}
