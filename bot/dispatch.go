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
	err := c.admit()
	switch {
	case err != nil:
	case c.Command != "":
		err = c.runCommand(ctx)
	default:
		err = c.press(ctx)
	}
	if errors.Is(err, service.ErrRepeated) {
		return "refused"
	}
	if outcome = "done"; err != nil {
		explanation, isRefusal := c.explain(err)
		if outcome = "refused"; !isRefusal {
			outcome = "failed"
			c.options.Logger.Error("a request failed", "command", c.Command, "control", c.Control, "error", err)
		}
		c.whisper(ctx, explanation)
	}
	if errors.Is(err, match.Stale) || errors.Is(err, match.Finished) {
		c.sweep()
	}
	if err := c.explainSilence(ctx); err != nil {
		c.options.Logger.Error("cannot look for undelivered news", "error", err)
	}
	return outcome
}

// Complete suggests values for an option that is being typed.
func (b *Bot) Complete(_ context.Context, request chat.Request, option string) []chat.Choice {
	c := b.newCall(request, nil)
	row, err := c.command()
	if err != nil || row.complete == nil {
		return nil
	}
	choices, _ := row.complete(c, request.Options[option]) // the command itself will say what is wrong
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
