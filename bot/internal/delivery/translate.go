package delivery

import (
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/render"
)

// translator returns a card's chat.Message.In. A picture has no words, so it is not drawn again.
func translator(card Card, adminLanguage string, options view.BoardOptions, picture *chat.Attachment) func(string) (chat.Message, error) {
	options.Painter = drawnPicture{options.Painter, picture}
	return func(language string) (chat.Message, error) {
		v := view.New(card.Place.Platform, adminLanguage, language)
		message, err := card.Compose(v, options)
		message.Language = v.Language()
		return message, err
	}
}

// drawnPicture is a Painter whose PNG has been drawn already.
type drawnPicture struct {
	view.Painter
	file *chat.Attachment
}

func (p drawnPicture) PNG(game.Game, render.Options) ([]byte, error) { return p.file.Data, nil }
