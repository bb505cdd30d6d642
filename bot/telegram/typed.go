package telegram

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/view"
)

var commandLine = regexp.MustCompile(`(?s)^/([\w-]+)(?:@(\w+))?(.*)$`)

// isForBot reports whether a message is a command or a bare point. In a group, all else is other people's talk.
func (p *Platform) isForBot(m *models.Message) bool {
	switch {
	case m.From == nil, m.ForwardOrigin != nil, m.IsAutomaticForward, m.From.IsBot && m.SenderChat == nil:
		return false
	case m.ViaBot != nil && m.ViaBot.ID == p.self.ID: // the bot wrote it
		return false
	case m.Chat.IsDirectMessages: // a channel's inbox is for writing to its admins
		return false
	}
	line, _ := withMentionsAsWords(m)
	name, _, addressed := p.split(m, line)
	return addressed || name != "" && indexOf(p.core.Commands(Name, ""), name) >= 0
}

func indexOf(commands []chat.Command, name string) int {
	return slices.IndexFunc(commands, func(c chat.Command) bool { return commandName(c.Name) == name })
}

// isLinkable reports whether a command may be run by the link t.me/BOT?start=NAME, which arrives as "/start NAME".
// Anyone can write such a link, so it may show a game but not act in one. A hint takes a game out of the records.
func isLinkable(commands []chat.Command, name string) bool {
	i := indexOf(commands, name)
	return i >= 0 && (name == "board" || name != "hint" && !commands[i].Live && !commands[i].Group.Admin)
}

// handleMessage passes a message that isForBot to the core.
func (e *exchange) handleMessage(ctx context.Context, m *models.Message) error {
	if err := e.begin(ctx, m.From, m); err != nil {
		return err
	}
	line, mentioned := withMentionsAsWords(m)
	name, rest, _ := e.split(m, line)
	commands := e.core.Commands(Name, e.request.Language)
	if payload := strings.TrimSpace(rest); name == "start" { // a link to the bot arrives as /start and its payload
		switch control, isControl := linkedControl(payload); {
		case isControl && !e.here.isGroup() && ctx.Err() == nil:
			e.request.Control = control
			e.core.Handle(ctx, e.request, e)
			return nil
		case isLinkable(commands, payload) && !e.here.isGroup():
			name, rest = payload, ""
		case view.IsInvitation(payload):
			e.request.Invitation, rest = payload, ""
		}
	}
	i := indexOf(commands, name)
	switch {
	case ctx.Err() != nil:
		return e.refuseAsBusy()
	case name == "":
		return e.say("telegram.not-a-command")
	case i < 0:
		return e.say("refusal.unknown-command")
	case m.SenderChat != nil:
		return e.say("telegram.anonymous")
	}

	command := commands[i]
	if complaint := e.readOptions(command, rest, mentioned); complaint != nil {
		return e.complain(ctx, command, rest, complaint)
	}
	if (command.Group.Admin || command.HeedsAdmin) && e.here.isGroup() {
		var err error
		e.request.Admin, err = e.people.isAdmin(ctx, m.Chat.ID, m.From.ID)
		if ctx.Err() != nil {
			return e.refuseAsBusy()
		}
		if err != nil {
			return errors.Join(err, e.say("refusal.failure"))
		}
	}
	if command.Name == "move" {
		board := e.quotedBoard()
		if board.owner != 0 && board.owner != e.from.ID {
			return e.say("telegram.not-yours")
		}
		e.request.Quoted = board.control
	}
	if quoted := quotedBy(m); e.isOwn(quoted) {
		e.request.RepliedTo = firstButton(quoted.ReplyMarkup).control
	}
	e.request.Command = command.Name
	e.core.Handle(ctx, e.request, e)
	return nil
}

// complain answers options that could not be read. "/start @friend" in a private chat gets the offer of a challenge link instead.
func (e *exchange) complain(ctx context.Context, command chat.Command, words string, complaint chat.Text) error {
	answer := chat.Message{Text: complaint}
	if command.Name == "start" && !e.here.isGroup() && strings.Contains(words, "@") {
		answer = view.New(Name, e.request.Language).OfferToInvite("refusal.needs-link")
	}
	answer.Language = e.request.Language
	return e.Whisper(ctx, answer)
}

// split returns the command that a line means, if any, and whether the line is surely meant for this bot.
func (p *Platform) split(m *models.Message, line string) (name, rest string, addressed bool) {
	private := !place{chat: m.Chat.ID}.isGroup() || m.EphemeralMessageID != 0
	if parts := commandLine.FindStringSubmatch(line); parts != nil {
		if parts[2] != "" && !strings.EqualFold(parts[2], p.self.Username) {
			return "", "", false
		}
		return commandName(strings.ToLower(parts[1])), parts[3], private || parts[2] != ""
	}
	if (private || p.isOwn(quotedBy(m))) && view.IsTypedMove(line) {
		return "move", line, true
	}
	return "", "", private && (line != "" || m.Document != nil)
}

// quotedBy returns the message that the user chose to reply to, if any. Telegram makes
// all that is said in a topic, or under a channel's post, a reply to its beginning.
func quotedBy(message *models.Message) *models.Message {
	m := message.ReplyToMessage
	if m == nil || m.From == nil || m.ForumTopicCreated != nil || m.IsAutomaticForward {
		return nil
	}
	return m
}

// quotedBoard returns the first button of the bot's message that is replied to, if that plays a point.
func (e *exchange) quotedBoard() buttonData {
	whisper, _ := e.unquoted(e.message)
	first := whisper.first
	if m := quotedBy(e.message); e.isOwn(m) {
		first = firstButton(m.ReplyMarkup)
	}
	if !view.IsPointMenu(first.control) {
		return buttonData{}
	}
	return first
}
