package command

import (
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// Call is one request being handled.
type Call struct {
	*Env
	chat.Request
	Reply chat.Reply
	// Pressed is the control that was used, or that a typed point is for.
	Pressed view.Control
	// View speaks to the caller, and Public to the channel.
	View, Public view.View
	Profile      storage.Profile
}

// NewCall reads the caller's profile and the server's settings. If that fails it uses the defaults, and leaves the error for the handler to meet.
func NewCall(env *Env, request chat.Request, reply chat.Reply) *Call {
	c := &Call{Env: env, Request: request}
	c.Reply = answer{reply, c}
	settings, _ := Read(c, func(tx storage.Tx) (storage.Settings, error) {
		c.Profile, _ = tx.Profile(c.Platform, c.User)
		return tx.Settings(c.Place())
	})
	c.ChooseLanguages(settings)
	return c
}

// ChooseLanguages puts what a person has chosen before what their platform reports.
func (c *Call) ChooseLanguages(settings storage.Settings) {
	c.View = view.New(c.Platform, c.Profile.Language, c.Language, settings.Language, c.ServerLanguage)
	if c.FromPage {
		c.View = view.New(view.PagePlatform, c.View.Language())
	}
	if c.Can.OneMessage {
		c.View = view.New(view.OneMessagePlatform, c.View.Language())
	}
	c.Public = view.New(c.Platform, settings.Language, c.ServerLanguage, c.View.Language())
	if c.Can.NoCommands {
		c.View = c.View.WithoutCommands()
	}
	if c.Can.AnswersOnly {
		c.Public = c.Public.WithoutCommands()
	}
}

// Player returns the caller.
func (c *Call) Player() match.Player { return match.Player{User: c.User} }

// Commit runs the request's one transaction. It fails with service.ErrRepeated if the request has been handled before.
func (c *Call) Commit(write func(tx storage.Tx, now time.Time) error) error {
	return c.Service.Update(c.Event(), write)
}

// Event names the request, so that it takes effect once.
func (c *Call) Event() service.Event { return service.Event{Platform: c.Platform, ID: c.ID} }

// Read returns what find makes of a snapshot of the store.
func Read[T any](c *Call, find func(storage.Tx) (T, error)) (found T, err error) {
	err = c.Store.View(func(tx storage.Tx) (err error) {
		found, err = find(tx)
		return err
	})
	return found, err
}

// Find is Read for a function that takes the call.
func Find[T any](c *Call, find func(*Call, storage.Tx) (T, error)) (T, error) {
	return Read(c, func(tx storage.Tx) (T, error) { return find(c, tx) })
}

// CheckHourly refuses a caller who has used up their allowance on a meter.
func (c *Call) CheckHourly(meter *fair.Meter) error {
	now := c.Clock.Now()
	if wait := meter.Wait(c.Owner().Member, now); wait > 0 {
		return Refuse("refusal.too-often", text.Args{"When": view.Moment(now.Add(wait + time.Minute))})
	}
	return nil
}
