package telegram

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/typed"
)

// readOptions fills the request's options from the words, then from what the message replies to or carries.
func (e *exchange) readOptions(command chat.Command, words string, mentioned []*models.User) (complaint chat.Text) {
	r := &e.request
	reader := typed.Reader{Printer: e.printer(), Users: map[string]string{}, Channels: map[string]string{"here": r.Channel}}
	r.Accounts = map[string]chat.Account{}
	for _, user := range mentioned {
		reader.Users["@"+formatID(user.ID)] = e.noteAccount(user)
	}
	for word := range strings.FieldsSeq(strings.ToLower(words)) {
		if _, username, ok := strings.Cut(word, "@"); ok {
			if user, ok := e.people.byUsername(username); ok {
				reader.Users["@"+username] = e.noteAccount(user)
			}
		}
	}
	if r.Options, complaint = reader.Options(command, words); complaint != nil {
		return complaint
	}

	quoted, document := quotedBy(e.message), e.message.Document
	if quoted != nil {
		document = cmp.Or(document, quoted.Document)
	}
	for _, option := range command.Options {
		switch {
		case r.Options[option.Name] != "":
		case option.Kind == chat.UserOption && quoted != nil && quoted.From.ID != e.self.ID:
			r.Options[option.Name] = e.noteAccount(quoted.From)
		case option.Kind == chat.FileOption && document != nil:
			r.Options[option.Name] = cmp.Or(document.FileName, option.Name)
			r.Files = map[string]chat.File{option.Name: e.api.file(document)}
		}
	}
	return nil
}

// noteAccount returns the id of a user who is named in an option, and notes what kind they are.
func (e *exchange) noteAccount(user *models.User) string {
	id := formatID(user.ID)
	switch {
	case user.ID == e.self.ID:
		e.request.Accounts[id] = chat.Self
	case user.IsBot:
		e.request.Accounts[id] = chat.OtherBot
	}
	return id
}

// withMentionsAsWords returns a message's text, with @ and an id in place of each user who
// was picked by name. Such a name may have spaces in it, and look like any other word.
func withMentionsAsWords(m *models.Message) (line string, mentioned []*models.User) {
	units := utf16.Encode([]rune(cmp.Or(m.Text, m.Caption)))
	for _, entity := range slices.Backward(slices.Concat(m.Entities, m.CaptionEntities)) {
		from, to := entity.Offset, entity.Offset+entity.Length
		if entity.User != nil && 0 <= from && from <= to && to <= len(units) {
			units = slices.Replace(units, from, to, utf16.Encode([]rune("@"+formatID(entity.User.ID)))...)
			mentioned = append(mentioned, entity.User)
		}
	}
	return strings.TrimSpace(string(utf16.Decode(units))), mentioned
}
