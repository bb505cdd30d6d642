package bot

import (
	"slices"

	"gomokubot/ai"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/feature/admin"
	"gomokubot/bot/internal/feature/coach"
	"gomokubot/bot/internal/feature/conditional"
	"gomokubot/bot/internal/feature/live"
	"gomokubot/bot/internal/feature/open"
	"gomokubot/bot/internal/feature/play"
	"gomokubot/bot/internal/feature/players"
	"gomokubot/bot/internal/feature/posted"
	"gomokubot/bot/internal/feature/records"
	"gomokubot/bot/internal/feature/study"
	"gomokubot/bot/internal/feature/tournament"
	"gomokubot/bot/internal/feature/vote"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/view"
	"gomokubot/bot/internal/work"
)

// features lists all that the bot does, in the order in which their commands are offered.
func features(env *command.Env) []command.Feature {
	return []command.Feature{
		play.Starting(env.Levels),
		play.New(),
		conditional.New(),
		open.New(),
		records.New(),
		coach.New(env),
		players.Standings(env.Levels),
		live.New(),
		posted.New(env),
		study.New(env),
		vote.New(env),
		tournament.New(env),
		play.AI(env),
		players.Account(),
		admin.New(env.Levels),
		vote.Typing(),
	}
}

// Commands lists what players can ask for, described in a language.
func (b *Bot) Commands(platform, language string) []chat.Command {
	return slices.Clone(b.env.Table.Describe(view.New(platform, language)))
}

// Catalog describes the commands that a bot with these levels would have.
type Catalog map[string]ai.Level

// Commands is like a Bot's.
func (levels Catalog) Commands(platform, language string) []chat.Command {
	unused := &service.Service{Options: service.Options{Work: work.New(work.Options{})}}
	return command.NewTable(features(&command.Env{Service: unused, Levels: command.Levels{ByName: levels}})).Describe(view.New(platform, language))
}
