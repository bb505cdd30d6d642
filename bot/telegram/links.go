package telegram

import (
	"net/url"
	"strconv"
	"strings"

	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
)

// startLink leads to the private chat, where the app sends /start and the payload.
func (p *Platform) startLink(payload string) string { return p.address() + "?start=" + payload }

// shareLink has the app ask for a chat, and put a challenge link there as a draft. Some apps read a plus as itself.
func (p *Platform) shareLink(share chat.Share) string {
	query := url.Values{"url": {p.startLink(share.Code)}, "text": {share.Words}}.Encode()
	return "https://t.me/share/url?" + strings.ReplaceAll(query, "+", "%20")
}

// leadToPage has a button open a board page as a Mini App, which learns from Telegram who its user is.
// Only a button in the private chat can name the address. Elsewhere the bot needs a main Mini App, or else goes by that chat.
func (p *Platform) leadToPage(button *models.InlineKeyboardButton, page chat.PageLink, private bool) {
	switch game := strconv.FormatUint(page.Game, 10); {
	case private:
		button.WebApp = &models.WebAppInfo{URL: page.URL}
	case p.hasMainApp:
		button.URL = p.address() + "?startapp=" + game
	default:
		button.URL = p.startLink(chat.OpensPage + game)
	}
}

// linkedControl returns the control, if any, for which a payload stands. Anyone can write a link, so it grants nothing without a secret.
func linkedControl(payload string) (control string, ok bool) {
	if id, ok := numberAfter(chat.OpensPlan, payload); ok {
		return view.PlanControl(id).Encode(), true
	}
	if i := strings.LastIndex(payload, "_"); i > 0 {
		if id, ok := numberAfter(chat.OpensPuzzle, payload[:i]); ok {
			return view.SolveControl(uint64(id), payload[i+1:]).Encode(), true
		}
	}
	id, ok := numberAfter(chat.OpensPage, payload)
	return view.OpenPageControl(id), ok
}

func numberAfter(prefix, payload string) (_ match.ID, ok bool) {
	number, ok := strings.CutPrefix(payload, prefix)
	game, err := strconv.ParseUint(number, 10, 63)
	return match.ID(game), ok && err == nil
}
