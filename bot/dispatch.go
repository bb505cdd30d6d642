package bot

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/work"
	"gomokubot/game/match"
)

// Handle carries out a platform's request and answers it.
func (b *Bot) Handle(ctx context.Context, request chat.Request, reply chat.Reply) {
	began := time.Now()
	outcome := b.newCall(request, reply).handle(ctx)
	if b.options.Observe != nil {
		b.options.Observe(request.Platform, outcome, time.Since(began))
	}
}

func (c *call) handle(ctx context.Context) (outcome string) {
	if !c.requests.Enter(c.Owner()) {
		return c.refuse(ctx, work.ErrBusy)
	}
	defer c.requests.Leave(c.Owner())
	if err := c.admit(); err != nil {
		return c.refuse(ctx, err)
	}
	run := c.runCommand
	if c.Command == "" {
		run = c.press
	}
	outcome = "done"
	switch err := run(ctx); {
	case errors.Is(err, service.ErrRepeated):
		return "refused"
	case err != nil:
		outcome = c.refuse(ctx, err)
	}
	if err := c.reportUndelivered(ctx); err != nil {
		c.options.Logger.Error("cannot look for undelivered news", "error", err)
	}
	return outcome
}

// refuse tells the caller why their request came to nothing.
func (c *call) refuse(ctx context.Context, cause error) (outcome string) {
	explanation, isRefusal := c.explain(cause)
	c.whisper(ctx, explanation)
	if errors.Is(cause, match.Stale) || errors.Is(cause, match.Finished) {
		c.sweep()
	}
	if isRefusal {
		return "refused"
	}
	c.options.Logger.Error("a request failed", "command", c.Command, "control", c.Control, "error", cause)
	return "failed"
}

// Complete suggests values for an option that is being typed. Past a limit it suggests none.
func (b *Bot) Complete(ctx context.Context, request chat.Request, option string) (choices []chat.Choice) {
	owner := request.Owner()
	if b.keystrokes.Take(owner.Member, 1, b.options.Clock.Now()) > 0 || !b.requests.Enter(owner) {
		return nil
	}
	defer b.requests.Leave(owner)
	// If this fails, the command itself will say what is wrong.
	_ = b.work.Read(ctx, owner, func() error {
		c := b.newCall(request, nil)
		row, err := c.command()
		if err == nil && row.complete != nil {
			choices, err = row.complete(c, request.Options[option])
		}
		return err
	})
	return choices[:min(len(choices), chat.MaxChoices)]
}

// command returns the request's row, if the caller may use it. A server can
// override who is offered a command, so the platform's own check is not enough.
func (c *call) command() (command, error) {
	table := c.table(c.view)
	i := slices.IndexFunc(table, func(row command) bool { return row.Name == c.Command })
	switch {
	case i < 0:
		return command{}, refusal{key: "refusal.unknown-command"}
	case table[i].Group.Admin && !c.Admin:
		return command{}, match.NotAdmin
	}
	return table[i], nil
}

// runCommand checks the options against the table, so that handlers can trust them.
func (c *call) runCommand(ctx context.Context) error {
	row, err := c.command()
	if err != nil {
		return err
	}
	for _, option := range row.Options {
		if err := c.checkOption(option); err != nil {
			return err
		}
	}
	return row.run(c, ctx)
}

func (c *call) checkOption(option chat.Option) error {
	value, given := c.Options[option.Name]
	var allowed string
	switch {
	case !given && option.Required:
		return refusal{"refusal.missing-option", text.Args{"Option": option.Name}}
	case !given:
		return nil
	case option.Kind == chat.IntegerOption:
		if n, err := strconv.Atoi(value); err == nil && option.Min <= n && n <= option.Max {
			return nil
		}
		allowed = c.view.String("refusal.range", text.Args{"Min": option.Min, "Max": option.Max})
	default:
		var values []string
		for _, choice := range option.Choices {
			values = append(values, choice.Value)
		}
		if len(values) == 0 || slices.Contains(values, value) {
			return nil
		}
		allowed = strings.Join(values, ", ")
	}
	return refusal{"refusal.bad-option", text.Args{"Option": option.Name, "Typed": text.Excerpt(value), "Allowed": allowed}}
}
