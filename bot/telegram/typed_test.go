package telegram

import (
	"testing"

	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
)

// The data is as the first release wrote it, which old messages still carry.
func TestOnlyAReplyToAMenuOfPointsQuotesABoard(t *testing.T) {
	self := &models.User{ID: 1}
	for data, want := range map[string]buttonData{
		"0|h8|g:move:12:3": {"g:move:12:3", "h8", 0}, "0|h15|g:row:12:3": {"g:row:12:3", "h15", 0}, "z|h8|p:move:0:77": {"p:move:0:77", "h8", 35},
		"0|12|g:step:9223372036854775809:0": {}, "0||p:resign:12:0": {}, "0||p:point:12:3:h8": {}, "h8": {},
	} {
		board := &models.Message{From: self, ReplyMarkup: &models.InlineKeyboardMarkup{InlineKeyboard: [][]models.InlineKeyboardButton{{{CallbackData: data}}}}}
		e := &exchange{Platform: &Platform{self: self}, message: &models.Message{ReplyToMessage: board}}
		if got := e.quotedBoard(); got != want {
			t.Errorf("%s gave %+v", data, got)
		}
	}
}

func TestOnlyAPrivateChatKeepsAWhisperSecret(t *testing.T) {
	p, _, _ := connected(t)
	for id, want := range map[int64]chat.Capabilities{
		7:  {Invite: true, Attach: true, PostUnasked: true, Whisper: true, Ping: true, PadSize: 8},
		-7: {Attach: true, PostUnasked: true, SeatPeople: true, Ping: true, PadSize: 8},
	} {
		e := &exchange{Platform: p}
		if err := e.begin(t.Context(), &models.User{ID: 7}, &models.Message{Chat: models.Chat{ID: id}}); err != nil || e.request.Can != want {
			t.Errorf("chat %d can %+v: %v", id, e.request.Can, err)
		}
	}
}
