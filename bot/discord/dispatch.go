package discord

import (
	"context"
	"encoding/json"
	"errors"
	"runtime/debug"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
)

// rememberedEvents can be few, since a repeat follows soon after its event.
const rememberedEvents = 1 << 11

// dispatcher hands interactions to the Core. It drops the repeats that it sees, to save
// work; those that reach another process, or the next run, are for the Core to recognise.
type dispatcher struct {
	platform *Platform
	core     chat.Core
	seen     *lru.Cache[string, struct{}]
	intake   *intake
	// live holds the names of the commands that go first.
	live map[string]bool

	// work is the context of every request; cutOff ends it when a shutdown has waited long enough.
	work   context.Context
	cutOff context.CancelFunc
}

func newDispatcher(p *Platform, core chat.Core) *dispatcher {
	seen, _ := lru.New[string, struct{}](rememberedEvents) // Only a size below one fails.
	d := &dispatcher{platform: p, core: core, seen: seen, intake: newIntake(defaultBounds), live: map[string]bool{}}
	for _, command := range core.Commands(Name, "") {
		d.live[command.Name] = command.Live
	}
	d.work, d.cutOff = context.WithCancel(context.Background())
	return d
}

func (d *dispatcher) setOnline(online bool) { d.guard(func() { d.core.SetOnline(Name, online) }) }

// dispatch takes an interaction, unless the bot is stopping or cannot even respond. It never
// waits. It closes responded after the first response, or once there will be none.
func (d *dispatcher) dispatch(data []byte) (responded <-chan struct{}, taken bool) {
	p, arrived, done := d.platform, time.Now(), make(chan struct{})
	respond := sync.OnceFunc(func() { close(done) })
	i := &interaction{onResponse: func() {
		report(p.options.Metrics.FirstResponse, time.Since(arrived))
		respond()
	}}
	if err := json.Unmarshal(data, i); err != nil || i.ID == "" || i.Token == "" {
		p.log.Warn("ignored a malformed interaction", "error", err)
		respond()
		return done, true
	}
	kind, known := interactionKinds[i.Type]
	if !known || d.isRepeat(i.ID) {
		respond()
		return done, true
	}
	report(p.options.Metrics.Interaction, kind)
	return done, d.intake.add(d.newTask(i, respond))
}

func (d *dispatcher) isRepeat(id string) bool {
	seen, _ := d.seen.ContainsOrAdd(id, struct{}{})
	return seen
}

// newTask returns the ways in which an interaction can be answered. Those that finish it then call finished.
func (d *dispatcher) newTask(i *interaction, finished func()) task {
	p := d.platform
	request := p.newRequest(i)
	step := func(f func() error) func() {
		return func() {
			defer finished()
			d.guard(func() {
				if err := f(); err != nil {
					p.log.Warn("could not finish an interaction", "id", i.ID, "error", err)
				}
			})
		}
	}
	t := task{owner: request.Owner()}
	if i.Type == completionInteraction {
		t.run = step(func() error { return d.suggest(i, d.complete(i, request)) })
		t.turnAway = step(func() error { return d.suggest(i, nil) })
		return t
	}
	r := newReply(p, i)
	t.live, t.deferrable = request.Command == "" || d.live[request.Command], true
	t.run = step(func() error { return d.handle(request, r) })
	t.turnAway = step(func() error { return d.apologise(r, "refusal.overloaded") })
	t.deferIt = func() { d.deferResponse(r) }
	return t
}

// drain waits for the interactions in flight, and cancels those that outlast grace.
func (d *dispatcher) drain(grace context.Context) {
	defer d.cutOff()
	if !d.intake.close(grace) {
		d.platform.log.Warn("gave up waiting for requests from Discord to finish")
	}
}

// guard reports whether f returned. A panic would otherwise end the process.
func (d *dispatcher) guard(f func()) (returned bool) {
	defer func() {
		if cause := recover(); cause != nil {
			d.platform.log.Error("a request from Discord caused a panic", "panic", cause, "stack", string(debug.Stack()))
		}
	}()
	f()
	return true
}

func (d *dispatcher) handle(request chat.Request, r *reply) error {
	if r.isDead() { // it waited too long for its deferral, so its sender has been told that it failed
		return nil
	}
	timings := d.platform.timings
	work, stop := context.WithTimeout(d.work, timings.request)
	defer stop()
	slow := time.AfterFunc(timings.deferAfter, func() { d.deferResponse(r) })
	returned := d.guard(func() { d.core.Handle(work, request, r) })
	slow.Stop()
	if !returned {
		return d.apologise(r, "refusal.panic")
	}
	ctx, cancel := context.WithTimeout(d.work, timings.tidy)
	defer cancel()
	return r.finish(ctx)
}

func (d *dispatcher) deferResponse(r *reply) {
	ctx, cancel := context.WithTimeout(d.work, d.platform.timings.tidy)
	defer cancel()
	d.guard(func() {
		if err := r.deferResponse(ctx); err != nil {
			d.platform.log.Warn("could not defer an interaction", "id", r.interaction.ID, "error", err)
		}
	})
}

// apologise finishes an interaction with a message of the catalogue, without the Core.
func (d *dispatcher) apologise(r *reply, key string) error {
	ctx, cancel := context.WithTimeout(d.work, d.platform.timings.tidy)
	defer cancel()
	err := r.Whisper(ctx, chat.Message{Text: text.For(r.interaction.Locale).Text(key, nil)})
	return errors.Join(err, r.finish(ctx))
}

func (d *dispatcher) complete(i *interaction, request chat.Request) (found []chat.Choice) {
	const limit = 2500 * time.Millisecond // Discord allows 3 s, and no deferral.
	ctx, cancel := context.WithTimeout(d.work, limit)
	defer cancel()
	d.guard(func() { found = d.core.Complete(ctx, request, i.focused().Name) })
	return found
}

func (d *dispatcher) suggest(i *interaction, found []chat.Choice) error {
	p := d.platform
	ctx, cancel := context.WithTimeout(d.work, p.timings.tidy)
	defer cancel()
	data := map[string][]choice{"choices": newChoices(found[:min(len(found), chat.MaxChoices)], i.focused().Type)}
	err := p.rest.Do(ctx, i.callback(completionResponse, data), nil)
	if err != nil && !answeredBefore(err) {
		return err
	}
	i.onResponse()
	return nil
}
