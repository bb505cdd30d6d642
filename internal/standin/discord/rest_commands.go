package discord

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
)

// AddCommand registers a command, given in JSON, as another program or the Developer Portal would.
func (s *Server) AddCommand(data string) {
	s.reporter.Helper()
	var c command
	if err := unmarshalStrictly([]byte(data), &c); err != nil {
		s.reporter.Fatalf("discordtest: %v", err)
	}
	s.update(func() { s.commands = append(s.commands, s.stamp(c)) })
}

// EnableActivities gives the application the Entry Point command that Discord makes for an Activity.
func (s *Server) EnableActivities() {
	s.AddCommand(`{"type":4,"name":"launch","name_localizations":{"de":"starten"},"description":"Launch an activity",
		"handler":2,"contexts":[0,1,2],"integration_types":[0,1]}`)
}

// EntryPoint returns the Entry Point command in JSON, or nothing if there is none.
func (s *Server) EntryPoint() string {
	return read(s, func() string {
		i := slices.IndexFunc(s.commands, command.isEntryPoint)
		if i < 0 {
			return ""
		}
		data, _ := json.Marshal(s.commands[i]) // It came from JSON.
		return string(data)
	})
}

// LimitCommandBytes refuses commands of more than so many bytes. Discord documents a limit in
// characters, so a bot that meets this one has merely had bad luck.
func (s *Server) LimitCommandBytes(most int) { s.update(func() { s.commandBytes = most }) }

func (c command) isEntryPoint() bool { return c.Type == entryPointCommand }

// getCommands leaves the translations out unless they are asked for.
func (s *Server) getCommands(r *request) (any, *refusal) {
	commands := append([]command{}, s.commands...)
	if r.URL.Query().Get("with_localizations") != "true" {
		for i := range commands {
			commands[i].Names, commands[i].Descriptions = nil, nil
		}
	}
	return commands, nil
}

func (s *Server) putCommands(r *request) (any, *refusal) {
	var commands []command
	if refused := decode(r.json, &commands); refused != nil {
		return nil, refused
	}
	if refused := s.checkCommands(commands); refused != nil {
		return nil, refused
	}
	for i, c := range commands {
		commands[i] = s.stamp(c)
	}
	s.commands = commands
	return commands, nil
}

func (s *Server) checkCommands(commands []command) *refusal {
	if commands == nil {
		return invalid("the list of commands is null")
	}
	var names []string
	for i, c := range commands {
		if refused := c.check(); refused != nil {
			return refused
		}
		if s.commandBytes > 0 && c.size(c.Options, func(text string) int { return len(text) }) > s.commandBytes {
			refused := refuse(http.StatusBadRequest, 50035, "Invalid Form Body")
			refused.Errors = fmt.Appendf(nil, `{"%d":{"_errors":[{"code":"APPLICATION_COMMAND_TOO_LARGE","message":"Command exceeds maximum size (8000)"}]}}`, i)
			return refused
		}
		if c.isEntryPoint() {
			continue
		}
		if slices.ContainsFunc(c.IntegrationTypes, func(kind int) bool { return !s.installs[kind] }) {
			return invalid("%s has integration types %v, which the application does not all support", c.Name, c.IntegrationTypes)
		}
		names = append(names, c.Name)
	}
	if slices.ContainsFunc(s.commands, command.isEntryPoint) && !slices.ContainsFunc(commands, command.isEntryPoint) {
		return broken(http.StatusBadRequest, 50240, "You cannot remove this app's Entry Point command in a bulk update operation.")
	}
	return cmp.Or(count("commands", len(names), 0, 100), distinct("command", names))
}

// stamp fills in what Discord sets. A command keeps its id for as long as it keeps its name and type.
func (s *Server) stamp(c command) command {
	c.ID, c.Type, c.ApplicationID, c.Version = s.newID(), cmp.Or(c.Type, slashCommand), s.AppID, "1"
	if old := slices.IndexFunc(s.commands, func(old command) bool { return old.Name == c.Name && old.Type == c.Type }); old >= 0 {
		c.ID = s.commands[old].ID
	}
	return c
}
