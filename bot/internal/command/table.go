package command

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// Table finds the handler for a request. Its methods may be called concurrently.
type Table struct {
	features []Feature
	commands []Command
	controls map[controlKey]Control
	// described holds a []chat.Command for each view.View that has been needed.
	described sync.Map
}

type controlKey struct {
	kind       subject.Kind
	intent     view.Intent
	oneMessage bool
}

// NewTable joins the features' rows. Commands keep their order.
func NewTable(features []Feature) *Table {
	t := &Table{features: features, controls: map[controlKey]Control{}}
	for _, feature := range features {
		t.commands = append(t.commands, feature.Commands...)
		t.addControls(feature.Controls, false)
		t.addControls(feature.InOneMessage, true)
	}
	return t
}

func (t *Table) addControls(rows []Control, oneMessage bool) {
	for _, row := range rows {
		for _, intent := range row.Intents {
			key := controlKey{row.Kind, intent, oneMessage}
			if _, taken := t.controls[key]; taken {
				panic(fmt.Sprintf("two controls have the intent %q", intent))
			}
			t.controls[key] = row
		}
	}
}

// Describe lists the commands in a view's language. The caller must not change the list.
func (t *Table) Describe(v view.View) []chat.Command {
	if known, ok := t.described.Load(v); ok {
		return known.([]chat.Command)
	}
	var commands []chat.Command
	for _, row := range t.commands {
		if row.Only != "" && row.Only != v.Platform() {
			continue
		}
		described := chat.Command{Name: row.Name, Description: v.String("command."+row.Name, nil), Live: row.Live, HeedsAdmin: row.HeedsAdmin}
		if name := string(row.Group); name != "" {
			described.Group = chat.Group{
				Name: name, Description: v.String("command."+name, nil), Admin: row.Group == AdminGroup, InServers: row.Group != MainGroup,
			}
		}
		for _, option := range row.Options {
			described.Options = append(described.Options, option.describe(v))
		}
		commands = append(commands, described)
	}
	t.described.Store(v, commands)
	return commands
}

// Run carries out a call's command or control.
func (t *Table) Run(ctx context.Context, c *Call) error {
	if c.Command == "" {
		control, ok := view.DecodeControl(c.Control)
		if !ok {
			return match.Stale
		}
		return t.Press(ctx, c, control)
	}
	row, err := t.command(c)
	if err != nil {
		return err
	}
	for _, option := range row.Options { // checked here, so that handlers can trust the values
		if err := option.check(c); err != nil {
			return err
		}
	}
	return row.Run(ctx, c)
}

// Press carries out a control. One that no feature has is refused as match.Stale.
func (t *Table) Press(ctx context.Context, c *Call, control view.Control) error {
	c.Pressed = control
	row, ok := t.controls[controlKey{control.Subject.Kind, control.Intent, c.Can.OneMessage}]
	if !ok {
		return match.Stale
	}
	if err := row.Needs.check(c); err != nil {
		return err
	}
	return row.Run(ctx, c)
}

// Complete suggests values for the option of a call's command that is being typed.
func (t *Table) Complete(c *Call, option string) ([]chat.Choice, error) {
	row, err := t.command(c)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(row.Options, func(o Option) bool { return o.Name == option && o.suggests() }); i >= 0 {
		return row.Options[i].suggest(c.View, c.Options[option]), nil
	}
	if row.Complete == nil {
		return nil, nil
	}
	return row.Complete(c, c.Options[option])
}

// Focus asks the features for what takes the caller's typed points in place of their game.
// An activity whose message the request replies to goes first.
func (t *Table) Focus(c *Call) (first Focus, found bool) {
	err := c.Store.View(func(tx storage.Tx) error {
		first, found = t.focusIn(c, tx)
		return nil
	})
	return first, found && err == nil
}

func (t *Table) focusIn(c *Call, tx storage.Tx) (first Focus, found bool) {
	replied, _ := view.DecodeControl(c.RepliedTo)
	for _, feature := range t.features {
		if feature.Focus == nil {
			continue
		}
		switch focus, ok := feature.Focus(c, tx); {
		case !ok:
		case !replied.Subject.Kind.IsActivity() || focus.Control.Subject == replied.Subject:
			return focus, true
		case !found:
			first, found = focus, true
		}
	}
	return first, found
}

// Began tells the features of a game that has begun.
func (t *Table) Began(tx storage.Tx, m match.Match) (err error) {
	for _, feature := range t.features {
		if err == nil && feature.Began != nil {
			err = feature.Began(tx, m)
		}
	}
	return err
}

// command returns the call's row, if its needs are met.
func (t *Table) command(c *Call) (Command, error) {
	i := slices.IndexFunc(t.commands, func(row Command) bool { return row.Name == c.Command })
	if i < 0 {
		return Command{}, Refuse("refusal.unknown-command", nil)
	}
	return t.commands[i], t.commands[i].Needs.check(c)
}
