package discord

import (
	"errors"
	"fmt"
	"time"

	"gomokubot/bot/discord/internal/rest"
	"gomokubot/bot/internal/chat"
)

// layout is what is known of how a message is laid out. Only a pad makes it V2, and nothing makes it classic again.
// A message of which nothing is known is taken for classic.
type layout uint8

const (
	// staysClassic is the layout of a message that Discord has refused to make V2.
	staysClassic layout = iota + 1
	staysV2
)

// target is a message that is to be edited.
type target struct {
	channel, id string
	private     bool
}

// create lays a new message out for send, which returns its id.
func (p *Platform) create(channel string, from chat.Message, send func(message) (string, error)) (string, error) {
	if len(from.Pad) == 0 {
		return send(p.classicMessage(from))
	}
	if p.padPaused(channel) {
		return "", chat.ErrNoPad
	}
	id, err := send(p.v2Message(from))
	if mayBlameV2(err) {
		return "", p.pausePad(channel, err)
	}
	if err == nil {
		p.layouts.Add(id, staysV2)
	}
	return id, err
}

// replace lays an edit out for send.
func (p *Platform) replace(old target, from chat.Message, send func(message) error) error {
	known, _ := p.layouts.Get(old.id)
	hasPad := len(from.Pad) > 0
	if hasPad && (known == staysClassic || p.padPaused(old.channel)) {
		return chat.ErrNoPad
	}
	if !hasPad && known != staysV2 {
		// If an earlier run or another process has made the message V2, only this refusal tells.
		if err := send(p.classicMessage(from)); rest.Code(err) != rest.CodeInvalidBody {
			return err
		}
	}
	err := send(p.v2Message(from))
	switch {
	case err == nil:
		p.layouts.Add(old.id, staysV2)
		return nil
	case !mayBlameV2(err):
		return err
	case hasPad && known == staysV2:
		return p.pausePad(old.channel, err)
	case hasPad: // New messages may still take a pad.
		p.layouts.Add(old.id, staysClassic)
		if !p.conversionRefused.Swap(true) { // Every accepted challenge would repeat it.
			p.log.Warn("Discord refused to add a pad to a message, so such messages keep their menus", "channel", old.channel, "error", err)
		}
		return amountsTo(chat.ErrNoPad, err)
	case old.private && from.File != nil: // A whisper cannot be posted anew without a request.
		return amountsTo(chat.ErrNoFiles, err)
	default: // Only a new message can be classic.
		return amountsTo(chat.ErrGone, err)
	}
}

// mayBlameV2 reports whether a V2 message that failed might go through as a classic one.
func mayBlameV2(err error) bool {
	switch rest.Code(err) {
	case 0: // The failure is not Discord's verdict on this body.
		return false
	case rest.CodeUploadsLimited, rest.CodeMissingPermissions, rest.CodeBlockedByAutoMod:
		return false
	}
	return errors.Is(err, chat.ErrRejected) || errors.Is(err, chat.ErrNoFiles)
}

// amountsTo keeps a failure's words, and gives it another meaning.
func amountsTo(meaning, err error) error { return fmt.Errorf("%s: %w", err.Error(), meaning) }

// pausePad spares a channel's next turns the same refusal. Its cause may be local, so other channels keep their pads.
func (p *Platform) pausePad(channel string, refusal error) error {
	p.padsRefused.Add(channel, time.Now())
	p.log.Warn("Discord refused a pad, so the channel gets menus for now", "channel", channel, "error", refusal, "retry_in", p.timings.padPause)
	return amountsTo(chat.ErrNoPad, refusal)
}

func (p *Platform) padPaused(channel string) bool {
	refused, ok := p.padsRefused.Get(channel)
	return ok && time.Since(refused) < p.timings.padPause
}
