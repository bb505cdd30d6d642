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

// dispatcher hands interactions to the Core. It drops the repeats that it sees, to save
// work; those that reach another process, or the next run, are for the Core to recognise.
type dispatcher struct {
	platform *Platform
	core     chat.Core
	seen     *recent[struct{}]

	// work is the context of every request; cutOff ends it when a shutdown has waited long enough.
	work   context.Context
	cutOff context.CancelFunc

	mu       sync.Mutex
	draining bool
	inFlight sync.WaitGroup
}

func newDispatcher(p *Platform, core chat.Core) *dispatcher {
	d := &dispatcher{platform: p, core: core, seen: newRecent[struct{}](1 << 11)}
	d.work, d.cutOff = context.WithCancel(context.Background())
	return d
}

func (d *dispatcher) setOnline(online bool) { d.guard(func() { d.core.SetOnline(Name, online) }) }

// dispatch starts on an interaction, unless the bot is stopping. It closes
// responded after the first response, or once there will be none.
func (d *dispatcher) dispatch(data []byte) (responded <-chan struct{}, taken bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.draining {
		return nil, false
	}
	done := make(chan struct{})
	respond := sync.OnceFunc(func() { close(done) })
	d.inFlight.Go(func() {
		defer respond()
		d.guard(func() { d.serve(d.work, data, respond) })
	})
	return done, true
}

// drain waits for the interactions in flight, and cancels those that outlast grace.
func (d *dispatcher) drain(grace context.Context) {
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
	case <-grace.Done():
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

func (d *dispatcher) serve(ctx context.Context, data []byte, responded func()) {
	p, arrived := d.platform, time.Now()
	i := interaction{onResponse: func() {
		report(p.metrics.FirstResponse, time.Since(arrived))
		responded()
	}}
	if err := json.Unmarshal(data, &i); err != nil || i.ID == "" || i.Token == "" {
		p.log.Warn("ignored a malformed interaction", "error", err)
		return
	}
	kind, known := interactionKinds[i.Type]
	if !known || !d.seen.put(i.ID, struct{}{}) {
		return
	}
	report(p.metrics.Interaction, kind)
	answer := d.handle
	if i.Type == discordgo.InteractionApplicationCommandAutocomplete {
		answer = d.complete
	}
	if err := answer(ctx, &i); err != nil {
		p.log.Warn("could not finish an interaction", "id", i.ID, "error", err)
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
	if err != nil && !answeredBefore(err) {
		return err
	}
	i.onResponse()
	return nil
}
