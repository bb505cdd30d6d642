package discord

import (
	"context"
	"encoding/json"
	"runtime/debug"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
)

// dispatcher hands interactions to the Core, once each.
type dispatcher struct {
	platform *Platform
	core     chat.Core
	seen     *recent[struct{}]
	presence presence

	// work is the context of every request; cutOff ends it when a shutdown has waited long enough.
	work   context.Context
	cutOff context.CancelFunc

	mu       sync.Mutex
	draining bool
	inFlight sync.WaitGroup
}

func newDispatcher(p *Platform, core chat.Core) *dispatcher {
	d := &dispatcher{platform: p, core: core, seen: newRecent[struct{}](1 << 13)}
	d.presence.tell = func(online bool) { d.guard(func() { core.SetOnline(Name, online) }) }
	d.work, d.cutOff = context.WithCancel(context.Background())
	return d
}

// dispatch starts on an interaction, unless ctx has ended. Once it has started, ctx cannot stop it.
func (d *dispatcher) dispatch(ctx context.Context, data []byte) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.draining && ctx.Err() == nil {
		d.presence.confirm()
		d.inFlight.Go(func() {
			d.guard(func() { d.serve(d.work, data) })
		})
	}
}

// drain waits a while for the interactions in flight, and cancels those that are left.
func (d *dispatcher) drain() {
	defer d.cutOff()
	d.mu.Lock()
	d.draining = true
	d.mu.Unlock()

	done := make(chan struct{})
	go func() {
		d.inFlight.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(d.platform.timings.drain):
		d.platform.log.Warn("gave up waiting for requests from Discord to finish")
	}
}

// guard reports whether f returned. discordgo would let a panic end the process.
func (d *dispatcher) guard(f func()) (returned bool) {
	defer func() {
		if cause := recover(); cause != nil {
			d.platform.log.Error("a request from Discord caused a panic", "panic", cause, "stack", string(debug.Stack()))
		}
	}()
	f()
	return true
}

func (d *dispatcher) serve(ctx context.Context, data []byte) {
	var i interaction
	if err := json.Unmarshal(data, &i); err != nil || i.ID == "" || i.Token == "" {
		d.platform.log.Warn("ignored a malformed interaction", "error", err)
		return
	}
	if !d.seen.put(i.ID, struct{}{}) {
		return
	}
	var err error
	switch i.Type {
	case discordgo.InteractionApplicationCommand, discordgo.InteractionMessageComponent:
		err = d.handle(ctx, &i)
	case discordgo.InteractionApplicationCommandAutocomplete:
		err = d.complete(ctx, &i)
	}
	if err != nil {
		d.platform.log.Warn("could not finish an interaction", "id", i.ID, "error", err)
	}
}

func (d *dispatcher) handle(ctx context.Context, i *interaction) error {
	p := d.platform
	work, stop := context.WithTimeout(ctx, p.timings.request)
	defer stop()
	r := newReply(p, i)
	slow := time.AfterFunc(p.timings.deferAfter, func() {
		d.guard(func() {
			if err := r.buyTime(work); err != nil {
				p.log.Warn("could not defer an interaction", "id", i.ID, "error", err)
			}
		})
	})
	returned := d.guard(func() { d.core.Handle(work, i.request(p.app, p.files), r) })
	slow.Stop()

	tidy, cancel := context.WithTimeout(ctx, p.timings.tidy)
	defer cancel()
	if !returned {
		if err := r.Whisper(tidy, chat.Message{Text: text.For(i.Locale).Text("refusal.panic", nil)}); err != nil {
			p.log.Warn("could not apologise for a panic", "id", i.ID, "error", err)
		}
	}
	return r.finish(tidy)
}

func (d *dispatcher) complete(ctx context.Context, i *interaction) error {
	p := d.platform
	work, stop := context.WithTimeout(ctx, p.timings.completion)
	defer stop()
	option := i.focused()
	var found []chat.Choice
	d.guard(func() { found = d.core.Complete(work, i.request(p.app, p.files), option.Name) })

	ctx, cancel := context.WithTimeout(ctx, p.timings.tidy)
	defer cancel()
	data := struct {
		Choices []choice `json:"choices"`
	}{newChoices(found[:min(len(found), chat.MaxChoices)], option.Type)}
	err := p.rest.do(ctx, i.callback(discordgo.InteractionApplicationCommandAutocompleteResult, data), nil)
	if answeredBefore(err) {
		return nil
	}
	return err
}
