package web

import (
	"context"
	"slices"

	"gomokubot/bot/internal/chat"
)

// completeBody is a line that is being typed.
type completeBody struct {
	sender
	Line string `json:"line"`
}

type completion struct {
	Suggestions []suggestion `json:"suggestions"`
	// Ready is set if the line can be sent as it is, so that Enter need not take a suggestion.
	Ready bool `json:"ready"`
}

type suggestion struct {
	Label  string `json:"label"`
	Detail string `json:"detail"`
	Line   string `json:"line"`
}

func (c *Chat) complete(ctx context.Context, v visitor, body completeBody) (completion, error) {
	offered := slices.DeleteFunc(c.core.Commands(Name, v.printer.Language()), func(command chat.Command) bool { return command.Group.Admin && !v.admin })
	ask := func(command chat.Command, option, begun string) []chat.Choice {
		return c.core.Complete(ctx, v.request(chat.Request{Command: command.Name, Options: map[string]string{option: begun}}), option)
	}
	_, complaint := c.readCommand(v, body.Line, nil)
	result := completion{Suggestions: []suggestion{}, Ready: complaint == nil}
	for _, s := range v.reader().Suggest(offered, body.Line, ask) {
		result.Suggestions = append(result.Suggestions, suggestion(s))
	}
	return result, nil
}
