package telegram

import (
	"context"
	"encoding/json"
	"errors"
	"time"
)

const (
	// longPoll is how long Telegram holds a poll open when it has nothing.
	longPoll = 25 * time.Second
	// repeatGap is the pause before an offset is polled again. Telegram offers an update that is not
	// stored yet at once, so such a poll is not held open. A poll that comes any sooner gets only that update.
	repeatGap = 500 * time.Millisecond
	// drainLimit and confirmLimit bound a shutdown. With the bot's own, they fit in the 10 s that Docker allows.
	drainLimit   = 3 * time.Second
	confirmLimit = time.Second
)

// poll feeds updates to the core until ctx ends or the token is revoked.
func (p *Platform) poll(ctx context.Context) error {
	handling, abandon := context.WithCancel(context.WithoutCancel(ctx))
	in := newInbox(p.log, p, p.core)
	defer func() {
		in.drain(drainLimit)
		offset := in.offset() // before the rest are abandoned, for those must come again
		abandon()
		p.confirm(context.WithoutCancel(ctx), offset)
		in.running.Wait()
		p.core.SetOnline(Name, false)
	}()

	var hold time.Duration // none at first, and after a failure, so as to know at once that Telegram is there
	for pauses := newBackoff(); ctx.Err() == nil; {
		offset := in.offset()
		updates, err := p.api.updates(ctx, offset, hold)
		switch {
		case ctx.Err() != nil:
		case errors.Is(err, errWrongToken):
			return errWrongToken
		case err != nil:
			p.core.SetOnline(Name, false)
			hold = 0
			_ = p.backOff(ctx, pauses, err) // the loop sees whether ctx has ended
		default:
			p.core.SetOnline(Name, true)
			hold = longPoll
			pauses.Reset()
			in.forget(offset)
			in.accept(handling, updates)
			stuck := len(updates) > 0 && in.offset() == offset && !in.awaitOldest(ctx, repeatGap)
			if stuck && ctx.Err() == nil && isFull(updates) {
				in.makeRoom()
			}
		}
	}
	return nil
}

// isFull reports whether Telegram may have more than these. A poll brings up to 100 updates or 4 MB.
func isFull(updates []json.RawMessage) bool {
	size := 0
	for _, update := range updates {
		size += len(update)
	}
	return len(updates) >= 100 || size >= 3<<20
}

// confirm keeps the last updates from being offered again after a restart.
func (p *Platform) confirm(ctx context.Context, offset int64) {
	if offset == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, confirmLimit)
	defer cancel()
	_, _ = p.api.updates(ctx, offset, 0) // if it fails, the receipts keep them from being handled twice
}
