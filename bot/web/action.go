package web

import (
	"context"
	"encoding/json"
	"errors"
	"mime"
	"net/http"
	"slices"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/typed"
)

const noSuchMember = "There is no such member."

// sender is the part that every action's body has.
type sender struct {
	Member   string `json:"member"`
	Language string `json:"language"`
}

func (s sender) visitor() (visitor, bool) {
	m := findMember(s.Member)
	return visitor{m, text.For(s.Language).On(Name)}, m.ID != ""
}

// action turns a function of a visitor and a JSON body into a handler. The function's error is a fault in the call.
func action[Body interface{ visitor() (visitor, bool) }, Result any](do func(context.Context, visitor, Body) (Result, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		// A form on another site cannot send this type.
		if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
			http.Error(w, "The body must be application/json.", http.StatusUnsupportedMediaType)
			return
		}
		var body Body
		if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
			status := http.StatusBadRequest
			if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
				status = http.StatusRequestEntityTooLarge
			}
			http.Error(w, err.Error(), status)
			return
		}
		v, ok := body.visitor()
		if !ok {
			http.Error(w, noSuchMember, http.StatusBadRequest)
			return
		}
		// The answer goes to the room, so it is still wanted after a reload.
		result, err := do(context.WithoutCancel(r.Context()), v, body)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		writeJSON(w, result)
	}
}

func writeJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // fails only if the page has gone
}

// pressBody is the use of a button, a menu or a point of the picture.
type pressBody struct {
	sender
	Message string `json:"message"`
	Control string `json:"control"`
	Choice  string `json:"choice"`
}

func (c *Chat) press(ctx context.Context, v visitor, body pressBody) (struct{}, error) {
	// A message that has just been deleted is for the bot to explain.
	if c.room.find(body.Message).hiddenFrom(v.ID) {
		return struct{}{}, errors.New("that message is another member's")
	}
	request := c.request(v, chat.Request{Message: body.Message, Control: body.Control, Choice: body.Choice})
	c.core.Handle(ctx, request, &reply{room: c.room, member: v.ID, pressed: body.Message})
	return struct{}{}, nil
}

type completion struct {
	Suggestions []typed.Suggestion `json:"suggestions"`
	// Ready is set if the line can be sent as it is, so that Enter need not take a suggestion.
	Ready bool `json:"ready"`
}

func (c *Chat) complete(ctx context.Context, v visitor, body sendBody) (completion, error) {
	commands := c.core.Commands(Name, v.printer.Language())
	_, _, complaint := v.reader().Read(commands, body.Line)
	offered := slices.DeleteFunc(commands, func(command chat.Command) bool { return command.Group.Admin && !v.admin })
	ask := func(command chat.Command, option, begun string) []chat.Choice {
		return c.core.Complete(ctx, c.request(v, chat.Request{Command: command.Name, Options: map[string]string{option: begun}}), option)
	}
	suggestions := append([]typed.Suggestion{}, v.reader().Suggest(offered, body.Line, ask)...) // never null
	return completion{suggestions, complaint == nil}, nil
}
