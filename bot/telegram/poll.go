package telegram

import (
	"context"
	"errors"
	"time"
)

const (
	// longPoll is how long Telegram holds a poll open when it has nothing.
	longPoll = 25 * time.Second
	// glance is the pause between polls while an update is not stored yet. Telegram
	// offers that one again at once, so such polls cannot be held open.
	glance = 200 * time.Millisecond
	// drainLimit and farewell bound a shutdown. With the bot's own, they fit in the 10 s that Docker allows.
	drainLimit = 3 * time.Second
	farewell   = time.Second
)

// poll feeds updates to the core until ctx ends or the token is revoked.
func (p *Platform) poll(ctx context.Context) error {
	handling, abandon := context.WithCancel(context.WithoutCancel(ctx))
	in := newInbox(p.log, p.handle)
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
			_ = p.rest(ctx, pauses, err) // the loop sees whether ctx has ended
		default:
			p.core.SetOnline(Name, true)
			hold = longPoll
			pauses.Reset()
			in.forget(offset)
			in.accept(handling, updates)
			in.awaitStored(glance)
		}
	}
	return nil
}

// confirm keeps the last updates from being answered again after a restart.
func (p *Platform) confirm(ctx context.Context, offset int64) {
	if offset == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, farewell)
	defer cancel()
	_, _ = p.api.updates(ctx, offset, 0) // a repeat changes no game
}
