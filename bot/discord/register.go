package discord

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"gomokubot/bot/discord/internal/rest"
	"gomokubot/bot/internal/chat"
)

const (
	slashCommand = 1
	// userCommand is the type of one on a member's context menu.
	userCommand = 2
	// entryPointCommand is the type of the command that Discord adds when a host enables Activities.
	entryPointCommand = 4
)

// registeredCommand is a command that the application has. It may be another
// program's, so no more of it is decoded than every command has.
type registeredCommand struct {
	ID      string `json:"id"`
	Type    int    `json:"type"`
	Name    string `json:"name"`
	Options []struct {
		Type optionType `json:"type"`
		Name string     `json:"name"`
	} `json:"options"`

	whole json.RawMessage
}

func (c *registeredCommand) UnmarshalJSON(data []byte) error {
	type fields registeredCommand
	return errors.Join(json.Unmarshal(data, (*fields)(c)), c.whole.UnmarshalJSON(data))
}

func (p *Platform) commandsPath() string { return "/applications/" + p.app.ID + "/commands" }

func (p *Platform) listCommands() rest.Call {
	return rest.Call{What: "list the commands", Method: http.MethodGet, Path: p.commandsPath() + "?with_localizations=true"}
}

// register replaces the application's commands with the Core's.
func (p *Platform) register(ctx context.Context, core CommandSource) error {
	old, err := p.learnCommands(ctx, p.listCommands())
	if err != nil {
		return err
	}
	err = p.overwrite(ctx, old, p.app.offer(localizedCommands(core), true))
	if errors.Is(err, chat.ErrRejected) {
		// Translations are what brings a command near Discord's limit on its size.
		p.log.Warn("Discord refused the commands, so they are registered without translations", "error", err)
		err = p.overwrite(ctx, old, p.app.offer(newCommands(core.Commands(Name, "")), false))
	}
	if chat.IsRateLimit(err) {
		p.log.Warn("Discord takes no commands for now, so the bot keeps those of its last start; restart it later", "error", err)
		return nil
	}
	return err
}

// overwrite returns a long rate limit, instead of waiting for its end, if there are old commands to serve.
func (p *Platform) overwrite(ctx context.Context, old []registeredCommand, commands []command) error {
	var body []any
	for _, c := range commands {
		body = append(body, c)
	}
	hasOld := false
	for _, c := range old {
		switch c.Type {
		case entryPointCommand: // Discord refuses a list that lacks it, with 50240.
			body = append(body, c.whole)
		case slashCommand:
			hasOld = true
		}
	}
	_, err := p.learnCommands(ctx, rest.Call{
		What: "register the commands", Method: http.MethodPut, Path: p.commandsPath(), Body: body, Optional: hasOld,
	})
	return err
}

// commandLinks holds the markup of a clickable command, by chat.Command.Name.
type commandLinks map[string]string

// learnCommands makes a call that returns the application's commands, and notes their ids.
func (p *Platform) learnCommands(ctx context.Context, c rest.Call) ([]registeredCommand, error) {
	var commands []registeredCommand
	if err := p.rest.RetryUntilDone(ctx, c, &commands); err != nil {
		return nil, err
	}
	links := commandLinks{}
	for _, c := range commands {
		if c.Type != slashCommand {
			continue
		}
		if len(c.Options) == 0 || c.Options[0].Type != subcommandOption {
			links[c.Name] = "</" + c.Name + ":" + c.ID + ">"
			continue
		}
		for _, sub := range c.Options {
			links[chat.NameUnder(c.Name, sub.Name)] = "</" + c.Name + " " + sub.Name + ":" + c.ID + ">"
		}
	}
	p.links.Store(&links)
	return commands, nil
}
