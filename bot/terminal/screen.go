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
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
)

// replyWait is how long the player's own stone waits for the AI's reply, so that
// a quick one makes one board and not two.
const replyWait = 300 * time.Millisecond

// messageID serves every message: a terminal can neither edit nor delete.
const messageID = "1"

// screen prints messages, and remembers the ones whose buttons can be typed.
type screen struct {
	out     io.Writer
	printer text.Printer
	changed chan struct{}

	mu sync.Mutex
	shown
	// unprinted is set while the board is being held back.
	unprinted bool
}

// shown is what typed words and points can refer to.
type shown struct {
	// board is the last public message.
	board chat.Message
	// closing holds the buttons under the last game if that is over. They can still be typed after its review.
	closing []chat.Button
	// whisper answered the last request, if it has any text.
	whisper chat.Message
	// puzzle takes typed points instead of the game, until a board follows it. It outlasts a refusal.
	puzzle *chat.Targets
}

// Post shows a message that answers no request.
func (s *screen) Post(_ context.Context, _, _ string, message chat.Message) (string, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.board, s.unprinted, s.puzzle = message, true, nil
	if isOfGame(message) {
		s.closing = nil
		if message.Turn == "" && !message.Thinking && !isQuestion(message.Buttons) {
			s.closing = message.Buttons
		}
	}
	select {
	case s.changed <- struct{}{}:
	default:
	}
	return messageID, nil
}

func isOfGame(message chat.Message) bool {
	return slices.ContainsFunc(message.Buttons, func(b chat.Button) bool {
		control, _ := view.DecodeControl(b.Data)
		return control.Subject.Kind == subject.Match
	})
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
	return reply{screen: s}.Whisper(ctx, message)
}

// OpenThread fails: a terminal is one channel.
func (*screen) OpenThread(context.Context, string, string) (string, error) {
	return "", chat.ErrRejected
}

// reply answers on the same screen.
type reply struct {
	screen *screen
	// muted keeps whispers from being printed.
	muted bool
}

func (r reply) Post(ctx context.Context, message chat.Message) (string, error) {
	isBoard := len(message.Buttons) > 0 || slices.ContainsFunc(message.Text, func(s chat.Span) bool { return s.Format == chat.Block })
	if !isBoard && r.screen.current().board.Turn != "" { // so that the game's buttons can still be typed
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
		s.puzzle = message.Targets
	}
	s.whisper = message
	if !r.muted {
		s.print(message)
	}
	return nil
}

// awaitAI prints the latest board once the AI has moved, and reports false if ctx ends first.
func (s *screen) awaitAI(ctx context.Context) bool {
	slow := time.After(replyWait)
	for s.current().board.Thinking {
		select {
		case <-s.changed:
		case <-slow:
			s.flush()
		case <-ctx.Done():
			return false
		}
	}
	s.flush()
	return true
}

// flush prints a board that was held back, and reports whether there was one.
func (s *screen) flush() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.unprinted {
		return false
	}
	s.unprinted = false
	s.print(s.board)
	return true
}

func (s *screen) current() shown {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.shown
}

func (s *screen) forgetWhisper() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.whisper = chat.Message{}
}

func (s *screen) say(words chat.Text) { fmt.Fprintf(s.out, "\n%s\n", s.plain(words)) }

// print shows a message, and then what can be typed. The caller holds the lock.
func (s *screen) print(message chat.Message) {
	buttons, targets := message.Buttons, message.Targets
	if len(buttons) > 0 && targets == nil && !isQuestion(buttons) && s.board.Turn != "" { // the game goes on after a hint or a review
		buttons, targets = slices.Concat(buttons, s.board.Buttons), s.board.Targets
	}
	if len(buttons) > 0 && targets == nil && !isQuestion(buttons) {
		buttons = slices.Concat(buttons, s.closing)
	}
	var words []string
	for _, b := range buttons {
		if !slices.Contains(words, word(b.Label)) {
			words = append(words, word(b.Label))
		}
	}
	var hint chat.Text
	switch {
	case targets != nil:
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
			moment, layout := time.Unix(seconds, 0), timeLayouts[span.Format]
			if span.Format == chat.Time && time.Until(moment) < time.Hour {
				layout += ":05"
			}
			out.WriteString(moment.Format(layout))
		case chat.Link, chat.ChannelName:
			out.WriteString(s.printer.String("terminal.here", nil))
		default:
			out.WriteString(span.Value)
		}
	}
	return out.String()
}
