package web

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/typed"
)

// maxShown is the most characters of a typed line that the room keeps. A pasted record is far longer.
const maxShown = 500

// pointLike is "h8", "8, H" and near misses that the bot can explain, but not talk.
var pointLike = regexp.MustCompile(`^(\pL|\p{Nd}{1,2})[^\pL\p{Nd}]{0,3}\p{Nd}{1,2}$|^\p{Nd}{1,2}[^\pL\p{Nd}]{0,3}\pL$`)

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

// send takes a line as a command, a point or talk between the members, in that order.
func (c *Chat) send(ctx context.Context, v visitor, body sendBody) (struct{}, error) {
	typedLine := strings.TrimSpace(body.Line)
	if typedLine == "" {
		return struct{}{}, errors.New("the line is empty")
	}
	answer := &reply{room: c.room, member: v.ID, said: &line{v.ID, shorten(typedLine)}}
	request, complaint := c.readCommand(v, typedLine, body.File)
	switch {
	case complaint == nil:
		c.core.Handle(ctx, v.request(request), answer)
	case strings.HasPrefix(typedLine, "/") || body.File != nil:
		answer.add(chat.Message{Text: complaint, Language: v.printer.Language()}, v.ID)
	case pointLike.MatchString(typedLine):
		request = c.pointRequest(v, typedLine)
		answer.pressed = request.Message
		c.core.Handle(ctx, v.request(request), answer)
	default:
		answer.add(chat.Message{}, "")
	}
	return struct{}{}, nil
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

// pointRequest plays a bare point where the member last had controls: in a puzzle, or else in their game.
func (c *Chat) pointRequest(v visitor, point string) chat.Request {
	var latest entry
	entries, _ := c.room.seenBy(v.ID)
	for _, e := range entries {
		if len(e.Buttons) > 0 && e.revision > latest.revision {
			latest = e
		}
	}
	if latest.owner != "" && latest.Targets != nil {
		return chat.Request{Message: latest.id, Control: latest.Targets.Control, Choice: point}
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
