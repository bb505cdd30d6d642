// Package terminal plays the bot line by line on standard input and output.
package terminal

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"maps"
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/game/record"
	"gomokubot/internal/lines"
)

// Name is the platform's name in the store.
const Name = "terminal"

// Friend is the opponent that stands for a second person at the keyboard.
const Friend = "friend"

// The two users.
const first, second = "1", "2"

// userWords are the ways to name a user in an option. Nobody means the AI.
var userWords = map[string]string{first: first, second: second, Friend: second, "ai": ""}

// Terminal is a chat with one channel and two users. It is the bot's Messenger too.
type Terminal struct {
	*screen
	in   io.Reader
	core chat.Core
	// defaults are the options of every start that does not say otherwise.
	defaults map[string]string
}

// New returns a terminal that reads from in and writes to out.
func New(in io.Reader, out io.Writer) *Terminal {
	return &Terminal{screen: &screen{out: out, printer: text.English(), changed: make(chan struct{}, 1)}, in: in}
}

// Serve starts a game with the given options of the start command, or brings back
// an unfinished one, and plays until the input ends, the player quits or ctx ends.
func (t *Terminal) Serve(ctx context.Context, core chat.Core, options map[string]string) {
	t.core, t.defaults = core, maps.Clone(options)
	t.defaults["opponent"] = userWords[options["opponent"]]
	core.SetOnline(Name, true)
	defer core.SetOnline(Name, false)
	t.begin(ctx)
	inputs := readLines(ctx, t.in)
	// The next line is read only once the AI has answered, so that a script can pipe in a whole game.
	for t.awaitAI(ctx) {
		next, ok := t.prompt(ctx, inputs)
		if !ok || !t.runLine(ctx, next) {
			return
		}
	}
}

// prompt returns the next line, and meanwhile shows what a clock or an exhibition brings.
func (t *Terminal) prompt(ctx context.Context, inputs <-chan input) (next input, ok bool) {
	fmt.Fprint(t.out, "> ")
	for {
		select {
		case <-ctx.Done():
			return input{}, false
		case next, ok = <-inputs:
			return next, ok
		case <-t.changed:
			if t.flush() {
				fmt.Fprint(t.out, "> ")
			}
		}
	}
}

func (t *Terminal) begin(ctx context.Context) {
	// A start is most likely refused because a game is going.
	refused := t.send(ctx, chat.Request{User: first, Command: "start"}, reply{screen: t.screen, muted: true})
	if refused && !t.send(ctx, chat.Request{User: first, Command: "board"}, reply{screen: t.screen}) {
		t.say(t.printer.Text("terminal.resumed", nil))
	}
	if board := t.current().board; board.Turn == "" && len(board.Buttons) > 0 && board.Buttons[0].For != "" { // both people are here already
		accept := board.Buttons[0]
		t.send(ctx, chat.Request{User: accept.For, Control: accept.Data}, reply{screen: t.screen})
	}
}

// input is a typed line, or why it could not be read.
type input struct {
	line string
	err  error
}

// maxLine has room for any game record that a command would accept.
const maxLine = record.MaxBytes

func readLines(ctx context.Context, in io.Reader) <-chan input {
	inputs := make(chan input)
	go func() {
		defer close(inputs)
		for line, err := range lines.Read(in, maxLine) {
			select {
			case inputs <- input{strings.TrimPrefix(line, "\uFEFF"), err}:
			case <-ctx.Done():
				return
			}
		}
	}()
	return inputs
}

// runLine carries out a line, and reports whether to go on.
func (t *Terminal) runLine(ctx context.Context, next input) bool {
	user, words := split(next.line)
	switch {
	case errors.Is(next.err, lines.ErrTooLong):
		t.say(t.printer.Text("terminal.line-too-long", text.Args{"Limit": maxLine >> 10}))
		return true
	case len(words) == 0:
		return next.err == nil
	case words[0] == "quit" || words[0] == "exit" || len(words) == 1 && words[0] == "q":
		return false
	}
	request, complaint := t.parse(user, words)
	if complaint != nil {
		t.say(complaint)
		return true
	}
	t.send(ctx, request, reply{screen: t.screen})
	if request.Command == "help" {
		t.say(t.printer.Text("terminal.help", nil))
	}
	return true
}

// send reports whether the answer was a whisper, as a refusal is.
func (t *Terminal) send(ctx context.Context, request chat.Request, answer reply) (whispered bool) {
	request.ID, request.Platform, request.Server, request.Channel = rand.Text(), Name, Name, Name
	request.Can, request.MayReplace, request.Admin = chat.Capabilities{SeatPeople: true, PostUnasked: true, NoMenus: true}, true, true
	if request.Command == "start" {
		given := request.Options
		request.Options = maps.Clone(t.defaults)
		if _, ok := given["difficulty"]; ok {
			delete(request.Options, "opponent")
		}
		if _, ok := given["moves"]; ok {
			delete(request.Options, "color")
			delete(request.Options, "opening")
		}
		if !match.Opening(given["opening"]).Allows(game.Freestyle) { // the opening brings its own
			delete(request.Options, "rule")
		}
		maps.Copy(request.Options, given)
	}
	t.forgetWhisper()
	t.core.Handle(ctx, request, answer)
	return t.current().whisper.Text != nil
}
