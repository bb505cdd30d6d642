package bot

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"gomokubot/ai"
	"gomokubot/ai/coach"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/game/record"
	"gomokubot/render"
)

// command is a row of the one table from which registration, parsing and help derive.
type command struct {
	chat.Command
	run func(*call, context.Context) error
	// complete suggests values for the one option that Completes.
	complete func(c *call, typed string) ([]chat.Choice, error)
}

func (c command) completing(complete func(*call, string) ([]chat.Choice, error)) command {
	c.complete = complete
	return c
}

func (c command) live() command {
	c.Live = true
	return c
}

// describer makes the table in one language.
type describer struct {
	*Bot
	view view.View
}

func (b *Bot) table(v view.View) []command {
	table, ok := b.tables.Load(v)
	if !ok {
		table = describer{b, v}.commandTable()
		b.tables.Store(v, table)
	}
	return table.([]command)
}

func (b describer) commandTable() []command {
	var top chat.Group
	gomoku := chat.Group{Name: "gomoku", Description: b.view.String("command.gomoku", nil)}
	admin := chat.Group{Name: "gomoku-admin", Description: b.view.String("command.gomoku-admin", nil), Admin: true}
	row := func(group chat.Group, name string, run func(*call, context.Context) error, options ...chat.Option) command {
		return command{Command: chat.Command{Name: name, Group: group, Description: b.view.String("command."+name, nil), Options: options}, run: run}
	}
	acts := func(verb match.Verb) func(*call, context.Context) error {
		return func(c *call, ctx context.Context) error { return c.act(ctx, verb) }
	}

	var rules []string
	for _, rule := range game.Rules() {
		rules = append(rules, rule.String())
	}
	rule, difficulty := b.choiceOption("rule", "rule", rules...), b.choiceOption("difficulty", "level", b.levelNames()...)
	size := b.option("size", chat.Option{Kind: chat.IntegerOption, Min: game.MinSize, Max: game.MaxSize})
	opening := b.choiceOption("opening", "opening", string(match.Free), string(match.Center), string(match.Swap2))
	clock := b.choiceOption("clock", "clock", clockNames()...)
	player, gameNumber := b.option("player", chat.Option{Kind: chat.UserOption}), b.option("game", chat.Option{Completes: true})
	onOff := func(name string) chat.Option { return b.choiceOption(name, "switch", view.On, view.Off) }
	channel := func(name string) chat.Option { return b.option(name, chat.Option{Kind: chat.ChannelOption}) }
	moves := b.option("moves", chat.Option{Kind: chat.PassageOption})
	source := []chat.Option{
		gameNumber, moves, b.option("file", chat.Option{Kind: chat.FileOption}), rule, size,
		b.option("number", chat.Option{Kind: chat.IntegerOption, Min: 1, Max: record.MaxGames}),
	}
	var puzzleKinds []string
	for _, kind := range coach.Difficulties() {
		puzzleKinds = append(puzzleKinds, string(kind))
	}
	puzzleKind := b.choiceOption("difficulty", "puzzle", puzzleKinds...)
	puzzleKind.Description = b.view.String("option.puzzle-difficulty", nil)
	exhibitors := b.exhibitors()

	return []command{
		row(gomoku, "start", (*call).start, b.option("opponent", chat.Option{Kind: chat.UserOption}),
			difficulty, rule, size, b.choiceOption("color", "color", "black", "white", "random"), opening, clock, moves),
		row(gomoku, "find", (*call).find, rule, size, opening, clock),
		row(top, "move", (*call).move, b.option("point", chat.Option{Required: true, Completes: true})).completing((*call).completePoint).live(),
		row(top, "undo", acts(match.Undo)).live(),
		row(gomoku, "board", (*call).board, player).live(),
		row(gomoku, "offer-draw", acts(match.Draw)).live(),
		row(gomoku, "resign", (*call).askResign).live(),
		row(gomoku, "games", (*call).games),
		row(gomoku, "export", (*call).export, gameNumber,
			b.choiceOption("format", "format", string(record.Moves), string(record.SGF), string(record.PSQ))).completing((*call).completeOwnGame),
		row(gomoku, "hint", (*call).hint),
		row(gomoku, "puzzle", (*call).puzzle, puzzleKind),
		row(gomoku, "review", (*call).review, source...).completing((*call).completeOwnGame),
		row(gomoku, "replay", (*call).replay, source...).completing((*call).completeOwnGame),
		row(gomoku, "stats", (*call).stats, player),
		row(gomoku, "leaderboard", (*call).leaderboard),
		row(gomoku, "exhibition", (*call).exhibition,
			b.choiceOption("black", "level", exhibitors...), b.choiceOption("white", "level", exhibitors...), rule, size),
		row(gomoku, "preferences", (*call).preferences, onOff("confirm"),
			b.choiceOption("theme", "theme", string(render.Wood), string(render.Dark), string(render.Contrast), view.TextTheme),
			onOff("numbers"), onOff("pings"), b.choiceOption("reminders", "reminders", view.InChannel, view.ByDM, view.Off),
			b.languageOption("option.own-language")),
		row(gomoku, "delete-my-data", (*call).askForget),
		row(gomoku, "help", (*call).help),
		row(admin, "settings", (*call).settings, difficulty, rule, size, opening, clock, onOff("threads"), b.languageOption("option.server-language"),
			channel("allow-channel"), channel("disallow-channel"), b.choiceOption("reset", "reset", "defaults", "channels")),
		row(admin, "abort", (*call).abort, gameNumber, player).completing((*call).completeServerGame),
	}
}

func (b describer) option(name string, o chat.Option) chat.Option {
	o.Name = name
	o.Description = b.view.String("option."+name, text.Args{"Min": o.Min, "Max": o.Max})
	return o
}

// choiceOption labels its values from a table of the catalogue. A host's own level goes by its name.
func (b describer) choiceOption(name, labels string, values ...string) chat.Option {
	choices := make([]chat.Choice, len(values))
	for i, value := range values {
		choices[i] = chat.Choice{Label: value, Value: value}
		if key := "choice." + labels + "." + value; b.view.Has(key) {
			choices[i].Label = b.view.String(key, nil)
		}
	}
	return b.option(name, chat.Option{Choices: choices})
}

// levelNames lists the levels from the quickest, which is also the weakest, to the slowest, and then those that adapt.
func (b *Bot) levelNames() []string {
	rank := func(name string) time.Duration {
		if level := b.options.Levels[name]; !level.Adaptive {
			return level.Time
		}
		return math.MaxInt64
	}
	return slices.SortedFunc(maps.Keys(b.options.Levels), func(x, y string) int { return cmp.Or(cmp.Compare(rank(x), rank(y)), cmp.Compare(x, y)) })
}

// languageOption names each language in its own words, so that whoever needs it can read it.
func (b describer) languageOption(description string) chat.Option {
	o := chat.Option{Name: "language", Description: b.view.String(description, nil)}
	o.Choices = []chat.Choice{{Label: b.view.String("choice.language.auto", nil), Value: view.Auto}}
	for _, tag := range text.Languages() {
		o.Choices = append(o.Choices, chat.Choice{Label: text.For(tag).String("language.name", nil), Value: strings.ToLower(tag)})
	}
	return o
}

// Catalog describes the commands that a bot with these levels would have.
type Catalog map[string]ai.Level

// Commands is like a Bot's.
func (levels Catalog) Commands(platform, language string) []chat.Command {
	return (&Bot{options: Options{Levels: levels}}).Commands(platform, language)
}

// Commands lists what players can ask for, described in a language.
func (b *Bot) Commands(platform, language string) (commands []chat.Command) {
	for _, c := range b.table(view.New(platform, language)) {
		commands = append(commands, c.Command)
	}
	return commands
}
