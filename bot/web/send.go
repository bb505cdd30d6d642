package web

import (
	"context"
	"errors"
	"slices"
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/typed"
)

// maxShown is the most characters of a typed line that the room keeps. A pasted record is far longer.
const maxShown = 500

// sendBody is what the composer holds.
type sendBody struct {
	sender
	Line string  `json:"line"`
	File *upload `json:"file"`
}

type upload struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// receipt says what became of a line.
type receipt struct {
	// FileTaken is set if a command took the file. Otherwise it stays attached.
	FileTaken bool `json:"fileTaken"`
}

// send takes a line as a command, a point or talk between the members, in that order.
func (c *Chat) send(ctx context.Context, v visitor, body sendBody) (receipt, error) {
	typedLine := strings.TrimSpace(body.Line)
	if typedLine == "" {
		return receipt{}, errors.New("the line is empty")
	}
	answer := &reply{room: c.room, member: v.ID, said: &line{v.ID, shorten(typedLine)}}
	spoken := visitor{v.member, text.For(c.core.LanguageOf(v.request(chat.Request{}))).On(Name)}
	complain := func(complaint chat.Text) {
		answer.add(chat.Message{Text: complaint, Language: spoken.printer.Language()}, v.ID)
	}
	switch {
	case c.isCommand(spoken, typedLine):
		request, complaint := c.readCommand(spoken, typedLine, body.File)
		if complaint != nil {
			complain(complaint)
			return receipt{}, nil
		}
		c.core.Handle(ctx, v.request(request), answer)
		return receipt{FileTaken: body.File != nil}, nil
	case pointLike.MatchString(typedLine):
		request := c.pointRequest(v, typedLine)
		answer.pressed = request.Message
		c.core.Handle(ctx, v.request(request), answer)
	default:
		answer.add(chat.Message{}, "")
	}
	if body.File != nil {
		complain(spoken.printer.Text("web.no-file", nil))
	}
	return receipt{}, nil
}

func (c *Chat) readCommand(v visitor, typedLine string, attached *upload) (_ chat.Request, complaint chat.Text) {
	command, rest, ok := typed.Command(c.core.Commands(Name, v.printer.Language()), typedLine)
	if !ok {
		return chat.Request{}, v.printer.Text("refusal.unknown-command", nil)
	}
	options, complaint := v.reader().Options(command, rest)
	request := chat.Request{Command: command.Name, Options: options}
	if complaint != nil || attached == nil {
		return request, complaint
	}
	i := slices.IndexFunc(command.Options, func(o chat.Option) bool { return o.Kind == chat.FileOption })
	if i < 0 {
		return request, v.printer.Text("web.no-file", nil)
	}
	name := command.Options[i].Name
	request.Options[name], request.Files = attached.Name, map[string]chat.File{name: {Read: attached.read}}
	return request, nil
}

// pointRequest plays a bare point where the member was last asked for one: in a puzzle, or else in their game.
func (c *Chat) pointRequest(v visitor, point string) chat.Request {
	if puzzle := c.room.puzzleOf(v.ID); puzzle.Targets != nil {
		return chat.Request{Message: puzzle.id, Control: puzzle.Targets.Control, Choice: point}
	}
	return chat.Request{Command: "move", Options: map[string]string{"point": point}}
}

func (u *upload) read(_ context.Context, limit int) ([]byte, error) {
	if len(u.Data) > limit {
		return nil, chat.ErrTooBig
	}
	return u.Data, nil
}

func shorten(s string) string {
	if runes := []rune(s); len(runes) > maxShown {
		return string(runes[:maxShown]) + "…"
	}
	return s
}
