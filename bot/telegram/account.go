package telegram

import (
	"context"
	"errors"

	"github.com/go-telegram/bot/models"
)

// Account is the bot as its host has set it up in BotFather.
type Account struct {
	// Link leads to the bot's private chat, and Name is what people type to use it inline.
	Link, Name string
	// Inline is set if inline mode is on, and MainApp if the bot has a main Mini App.
	Inline, MainApp bool
}

// self is the answer to getMe. The library's type lacks one of the fields, and misspells the other.
type self struct {
	models.User
	Inline  bool `json:"supports_inline_queries"`
	MainApp bool `json:"has_main_web_app"`
}

// self checks the token, and returns the bot's account.
func (a *api) self(ctx context.Context) (self, error) {
	me, err := callRaw[self](ctx, a, "getMe", struct{}{}, roundTrip)
	return me, a.explain("check the token", err)
}

// Inspect tries the token once, and changes nothing.
func Inspect(ctx context.Context, options Options) (Account, error) {
	api, err := newAPI(options.Token, options.APIURL)
	if err != nil {
		return Account{}, err
	}
	switch me, err := api.self(ctx); {
	case errors.Is(err, errWrongToken):
		return Account{}, errWrongToken
	case err != nil:
		return Account{}, err
	default:
		return Account{Link: "https://t.me/" + me.Username, Name: "@" + me.Username, Inline: me.Inline, MainApp: me.MainApp}, nil
	}
}

// Check is Inspect for the link to the bot alone.
func Check(ctx context.Context, options Options) (link string, err error) {
	account, err := Inspect(ctx, options)
	return account.Link, err
}
