package terminal

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
)

// patience is how long the player's own stone waits for the AI's reply, so that
// a quick one makes one board and not two.
const patience = 300 * time.Millisecond

// messageID serves every message: a terminal can neither edit nor delete.
const messageID = "1"

// screen prints messages, and remembers the ones whose buttons can be typed.
type screen struct {
	out     io.Writer
	printer text.Printer
	changed chan struct{}

	mu      sync.Mutex
	public  chat.Message
	private *chat.Message
	// aside is the last whisper that took moves, until a board takes its place. It outlasts a refusal.
	aside *chat.Targets
	// unprinted is set while public is being held back.
	unprinted bool
	muted     bool
}

func newScreen(out io.Writer, printer text.Printer) *screen {
	return &screen{out: out, printer: printer, changed: make(chan struct{}, 1)}
}

// Post shows a message that answers no request.
func (s *screen) Post(_ context.Context, _, _ string, message chat.Message) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.public, s.unprinted, s.aside = message, true, nil
	select {
	case s.changed <- struct{}{}:
	default:
	}
	return messageID, nil
}

// Edit shows the message anew.
func (s *screen) Edit(ctx context.Context, channel, _ string, message chat.Message) error {
	_, err := s.Post(ctx, channel, "", message)
	return err
}

// Delete leaves the old board to scroll away.
func (*screen) Delete(context.Context, string, string) error { return nil }

// Direct shows the message here too.
func (s *screen) Direct(ctx context.Context, _, _ string, message chat.Message) error {
	return reply{s}.Whisper(ctx, message)
}

// OpenThread fails: a terminal is one channel.
func (*screen) OpenThread(context.Context, string, string) (string, error) {
	return "", chat.ErrRejected
}

// reply answers on the same screen.
type reply struct{ screen *screen }

func (r reply) Post(ctx context.Context, message chat.Message) (string, error) {
	if len(message.Buttons) == 0 && !slices.ContainsFunc(message.Text, func(s chat.Span) bool { return s.Format == chat.Block }) &&
		r.screen.board().Turn != "" { // not a board, so the game's buttons stay in reach
		return messageID, r.Whisper(ctx, message)
	}
	return r.screen.Post(ctx, "", "", message)
}

// Update only ever replaces a whisper: requests from here name no public message.
func (r reply) Update(ctx context.Context, message chat.Message) error {
	return r.Whisper(ctx, message)
}

func (r reply) Whisper(_ context.Context, message chat.Message) error {
	s := r.screen
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(message.Buttons) > 0 {
		s.aside = message.Targets
	}
	if s.private = &message; !s.muted {
		s.print(message)
	}
	return nil
}

// mute keeps whispers off the screen while f runs.
func (s *screen) mute(f func()) {
	set := func(muted bool) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.muted = muted
	}
	set(true)
	defer set(false)
	f()
}

// settle prints the latest board once the AI has moved, and reports false if ctx ends first.
func (s *screen) settle(ctx context.Context) bool {
	impatient := time.After(patience)
	for s.board().Thinking {
		select {
		case <-s.changed:
		case <-impatient:
			s.flush()
		case <-ctx.Done():
			return false
		}
	}
	s.flush()
	return true
}

// flush reports whether there was anything to print.
func (s *screen) flush() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.unprinted {
		return false
	}
	s.unprinted = false
	s.print(s.public)
	return true
}

func (s *screen) board() chat.Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.public
}

// question returns the whisper that answered the last request, if one did.
func (s *screen) question() *chat.Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.private
}

// puzzle returns where typed points go instead of the game, if anywhere.
func (s *screen) puzzle() *chat.Targets {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.aside
}

func (s *screen) forgetQuestion() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.private = nil
}

func (s *screen) twoPeople() bool {
	mentions := func(user string) bool {
		return slices.Contains(s.board().Text, chat.Span{Format: chat.Mention, Value: user})
	}
	return mentions(first) && mentions(second)
}

// button finds a button by its word, a question's before the board's. Where
// something is being asked, yes and no are its first two buttons.
func (s *screen) button(typed string) (chat.Button, bool) {
	buttons := s.board().Buttons
	if q := s.question(); q != nil {
		buttons = slices.Concat(q.Buttons, buttons)
	}
	if i := slices.Index([]string{"yes", "no", "y", "n"}, typed); i >= 0 && len(buttons) >= 2 && buttons[0].For != "" && buttons[0].For == buttons[1].For {
		return buttons[i%2], true
	}
	if i := slices.IndexFunc(buttons, func(b chat.Button) bool { return word(b) == typed }); i >= 0 {
		return buttons[i], true
	}
	return chat.Button{}, false
}

func word(b chat.Button) string { return strings.ReplaceAll(strings.ToLower(b.Label), " ", "-") }

func (s *screen) say(words chat.Text) { fmt.Fprintf(s.out, "\n%s\n", s.plain(words)) }

func (s *screen) prompt() { fmt.Fprint(s.out, "> ") }

func (s *screen) print(message chat.Message) {
	var words []string
	for _, b := range message.Buttons {
		words = append(words, word(b))
	}
	var hint chat.Text
	switch {
	case message.Targets != nil:
		hint = s.printer.Text("terminal.type-point", text.Args{"Words": strings.Join(append(words, "help", "quit"), ", ")})
	case len(words) > 0 && !message.Thinking:
		hint = s.printer.Text("terminal.type-word", text.Args{"Words": strings.Join(append(words, "quit"), ", ")})
	}
	s.say(text.Join("\n", message.Text, hint))
}

var timeLayouts = map[chat.Format]string{chat.Time: "2006-01-02 15:04", chat.Date: time.DateOnly}

func (s *screen) plain(words chat.Text) string {
	var out strings.Builder
	for _, span := range words {
		switch span.Format {
		case chat.Mention:
			out.WriteString(s.printer.String("terminal.player", text.Args{"Number": span.Value}))
		case chat.CommandName, chat.Code:
			out.WriteString(`"` + span.Value + `"`)
		case chat.Time, chat.Date:
			seconds, _ := strconv.ParseInt(span.Value, 10, 64)
			out.WriteString(time.Unix(seconds, 0).Format(timeLayouts[span.Format]))
		case chat.Link, chat.ChannelName:
			out.WriteString(s.printer.String("terminal.here", nil))
		default:
			out.WriteString(span.Value)
		}
	}
	return out.String()
}
