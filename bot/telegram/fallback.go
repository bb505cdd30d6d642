package telegram

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"gomokubot/bot/internal/chat"
)

// padPause is how long a chat gets no pad after Telegram has refused one there. Telegram publishes
// no limits for keyboards, so the cause may be temporary or local, and other chats keep their pads.
const padPause = time.Hour

// logFallback logs a kind of fallback, which the constant message names, at its level the first time.
// Repeats go to the debug level, because the same refusal may come with every request.
func (p *Platform) logFallback(ctx context.Context, level slog.Level, message string, args ...any) {
	if _, logged := p.loggedFallbacks.LoadOrStore(message, true); logged {
		level = slog.LevelDebug
	}
	p.log.Log(ctx, level, message, args...)
}

// padPaused reports whether Telegram has lately refused a pad in a chat.
func (p *Platform) padPaused(in int64) bool {
	refused, ok := p.padsRefused.Get(in)
	return ok && p.clock.Now().Sub(refused) < padPause
}

// padSizeIn returns the Capabilities.PadSize of a chat.
func (p *Platform) padSizeIn(in int64) int {
	if p.padPaused(in) {
		return 0
	}
	return padSize
}

// pausePadIfRefused takes the result of sending a message. If Telegram has refused a keyboard
// with a pad, it pauses the chat's pads and returns chat.ErrNoPad. It returns any other error as it is.
func (p *Platform) pausePadIfRefused(ctx context.Context, in int64, m chat.Message, err error) error {
	if m.Pad == nil || !errors.Is(err, errKeyboard) {
		return err
	}
	p.padsRefused.Add(in, p.clock.Now())
	p.logFallback(ctx, slog.LevelWarn, "Telegram refused a pad, so the chat gets menus for now", "chat", in, "error", err, "retry_in", padPause)
	return failure{err.Error(), chat.ErrNoPad}
}
