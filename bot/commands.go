package bot

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
)

// command is a row of the one table from which registration, parsing and help derive.
type command struct {
	chat.Command
	run func(*call, context.Context) error
}

func (b *Bot) commandTable() []command {
	gomoku := chat.Group{Name: "gomoku", Description: b.view.String("command.gomoku", nil)}
	row := func(group chat.Group, name string, run func(*call, context.Context) error, options ...chat.Option) command {
		return command{chat.Command{Name: name, Group: group, Description: b.view.String("command."+name, nil), Options: options}, run}
	}
	option := func(name string, o chat.Option, args text.Args) chat.Option {
		o.Name, o.Description = name, b.view.String("option."+name, args)
		for i, choice := range o.Choices { // a host's own level goes by its name
			if key := "choice." + name + "." + choice.Value; b.view.Has(key) {
				o.Choices[i].Label = b.view.String(key, nil)
			}
		}
		return o
	}
	acts := func(verb match.Verb) func(*call, context.Context) error {
		return func(c *call, ctx context.Context) error { return c.act(ctx, verb) }
	}
	var rules []string
	for _, rule := range game.Rules() {
		rules = append(rules, rule.String())
	}
	return []command{
		row(gomoku, "start", (*call).start,
			option("opponent", chat.Option{Kind: chat.UserOption}, nil),
			option("difficulty", chat.Option{Choices: choices(b.levelNames()...)}, text.Args{"Default": b.options.DefaultLevel}),
			option("rule", chat.Option{Choices: choices(rules...)}, nil),
			option("size", chat.Option{Kind: chat.IntegerOption, Min: game.MinSize, Max: game.MaxSize},
				text.Args{"Min": game.MinSize, "Max": game.MaxSize, "Default": game.DefaultSize}),
			option("color", chat.Option{Choices: choices("black", "white", "random")}, nil)),
		row(chat.Group{}, "move", (*call).move, option("point", chat.Option{Required: true, Completes: true}, nil)),
		row(chat.Group{}, "undo", acts(match.Undo)),
		row(gomoku, "board", (*call).board, option("player", chat.Option{Kind: chat.UserOption}, nil)),
		row(gomoku, "offer-draw", acts(match.Draw)),
		row(gomoku, "resign", (*call).askResign),
		row(gomoku, "export", (*call).export),
		row(gomoku, "help", (*call).help),
	}
}

// levelNames lists the levels from the quickest, which is also the weakest, to the slowest.
func (b *Bot) levelNames() []string {
	levels := b.options.Levels
	return slices.SortedFunc(maps.Keys(levels), func(x, y string) int {
		return cmp.Or(cmp.Compare(levels[x].Time, levels[y].Time), cmp.Compare(x, y))
	})
}

func choices(values ...string) []chat.Choice {
	choices := make([]chat.Choice, len(values))
	for i, value := range values {
		choices[i] = chat.Choice{Label: value, Value: value}
	}
	return choices
}

// Commands lists what players can ask for.
func (b *Bot) Commands() []chat.Command {
	commands := make([]chat.Command, len(b.commands))
	for i, c := range b.commands {
		commands[i] = c.Command
	}
	return commands
}

// Complete suggests points for a move that is being typed.
func (b *Bot) Complete(_ context.Context, request chat.Request, option string) []chat.Choice {
	c := &call{Bot: b, Request: request}
	m, err := c.read(c.subject)
	if err != nil || m.Phase != match.Playing {
		return nil // the command itself will say what is wrong
	}
	return view.Completions(m.Game, request.Options[option])
}

// runCommand checks the options against the table, so that handlers can trust them.
func (c *call) runCommand(ctx context.Context) error {
	i := slices.IndexFunc(c.commands, func(row command) bool { return row.Name == c.Command })
	if i < 0 {
		return refusal{key: "refusal.unknown-command"}
	}
	for _, option := range c.commands[i].Options {
		if err := c.checkOption(option); err != nil {
			return err
		}
	}
	return c.commands[i].run(c, ctx)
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
	return refusal{"refusal.bad-option", text.Args{"Option": option.Name, "Typed": excerpt(value), "Allowed": allowed}}
}
