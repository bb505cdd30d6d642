package web

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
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
	// A language that an admin or the member has set comes before that of the page.
	spoken := visitor{v.member, text.For(c.core.LanguageOf(c.request(v, chat.Request{}))).On(Name)}
	complain := func(complaint chat.Text) {
		answer.add(chat.Message{Text: complaint, Language: spoken.printer.Language()}, v.ID)
	}
	command, options, complaint := spoken.reader().Read(c.core.Commands(Name, spoken.printer.Language()), typedLine)
	request := chat.Request{Command: command.Name, Options: options}
	isCommand := strings.HasPrefix(typedLine, "/") || complaint == nil && !isTalk(command, options)
	fileOption := slices.IndexFunc(command.Options, func(o chat.Option) bool { return o.Kind == chat.FileOption })
	switch {
	case !isCommand && (pointLike.MatchString(typedLine) || c.room.asksForStep(v.ID, typedLine)):
		request = c.pointRequest(v, typedLine)
		answer.pressed = request.Message
		c.core.Handle(ctx, c.request(v, request), answer)
	case !isCommand:
		answer.add(chat.Message{}, "")
	case complaint != nil:
		complain(complaint)
		return receipt{}, nil
	case body.File == nil:
		c.core.Handle(ctx, c.request(v, request), answer)
	case fileOption >= 0:
		name := command.Options[fileOption].Name
		request.Options[name], request.Files = body.File.Name, map[string]chat.File{name: {Read: body.File.read}}
		c.core.Handle(ctx, c.request(v, request), answer)
		return receipt{FileTaken: true}, nil
	}
	if body.File != nil {
		complain(spoken.printer.Text("web.no-file", nil))
	}
	return receipt{}, nil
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

// pointLike is "h8", "H 8", "8,h", and "8,8", which the bot can explain.
// It is not "5m", "10:30", "1-0" or "I <3", which people say to each other.
var pointLike = regexp.MustCompile(`^\pL[\pZ,，、.-]{0,3}\p{Nd}{1,2}$|^\p{Nd}{1,2}\pZ?[,，、]\pZ?(\pL|\p{Nd}{1,2})$|^\p{Nd}{1,2}\pZ\p{Nd}{1,2}$`)

var number = regexp.MustCompile(`^#?\d+$`)

// isTalk reports whether a line without a slash only happens to start with a command's name.
// Every word must mean something to the command: "move h8" does, and "move please" is talk.
func isTalk(command chat.Command, options map[string]string) bool {
	return slices.ContainsFunc(command.Options, func(o chat.Option) bool {
		takesAnyWords := o.Completes || o.Kind == chat.PassageOption
		return takesAnyWords && !onlyPointsAndNumbers(options[o.Name])
	})
}

func onlyPointsAndNumbers(value string) bool {
	return pointLike.MatchString(value) || !slices.ContainsFunc(strings.Fields(value), func(word string) bool {
		return !pointLike.MatchString(word) && !number.MatchString(word)
	})
}
