package telegram

import (
	"bytes"
	"image"
	_ "image/gif" // for image.DecodeConfig
	_ "image/png"
	"reflect"
	"slices"
	"strings"
	"time"
)

// destination returns where a new message lands, and the message that it replies to, if any.
func (s *Server) destination(c call) (in *Chat, replyTo int, refused *refusal) {
	r, refused := s.reach(c)
	switch {
	case refused != nil:
		return nil, 0, refused
	case r.muted:
		return nil, 0, badRequest(noWriteAccess)
	case r.directMessages:
		return nil, 0, violation("channel direct messages topic must be specified")
	}
	in = &Chat{server: s, room: r}
	if r.forum { // elsewhere the id is ignored
		in.topic = int(c.number("message_thread_id"))
	}
	if opening := r.find(in.topic); in.topic != 0 && (opening == nil || opening.chat.topic != in.topic) {
		return nil, 0, badRequest("message thread not found")
	}
	var quote struct {
		ID        int  `json:"message_id"`
		Ephemeral int  `json:"ephemeral_message_id"`
		Optional  bool `json:"allow_sending_without_reply"`
	}
	if refused := c.decode("reply_parameters", &quote); refused != nil {
		return nil, 0, refused
	}
	switch quoted := r.find(quote.ID); {
	case quoted != nil:
		in.under = quoted.chat.under
		return in, quote.ID, nil
	case r.at(quote.Ephemeral) != nil:
		in.under = r.at(quote.Ephemeral).chat.under
		return in, quote.Ephemeral, nil
	case quote.ID != 0 && !quote.Optional:
		return nil, 0, badRequest("message to be replied not found")
	default:
		return in, 0, nil
	}
}

const noWriteAccess = "have no write access to the chat"

func (s *Server) send(c call) (any, *refusal) {
	in, replyTo, refused := s.destination(c)
	if refused != nil {
		return nil, refused
	}
	r := in.room
	m, markup := &Message{From: s.Bot, ReplyTo: replyTo, Silent: c.fields["disable_notification"] == "true"}, c.fields["text"]
	if m.For, refused = s.receiver(c, r); refused != nil {
		return nil, refused
	}
	if kind := strings.ToLower(strings.TrimPrefix(c.method, "send")); kind != "message" {
		if refused := s.upload(m, r, kind, c.uploads[kind]); refused != nil {
			return nil, refused
		}
		markup = c.fields["caption"]
	}
	if m.Pinged, refused = m.write(markup, c.fields["parse_mode"]); refused != nil {
		return nil, refused
	}
	if refused := m.setKeyboard(c); refused != nil {
		return nil, refused
	}
	if refused := s.checkApps(m, r); refused != nil {
		return nil, refused
	}
	if refused := s.countSend(r); refused != nil {
		return nil, refused
	}
	r.botSpokeLast = r.botSpokeLast || m.For == nil
	s.watch(*in.add(m))
	return m.wire(), nil
}

// own returns the message that a call names.
func (s *Server) own(c call, verb string) (*Message, *refusal) {
	if _, inline := c.fields["inline_message_id"]; inline {
		return s.ownInline(c)
	}
	r, refused := s.reach(c)
	if refused != nil {
		return nil, refused
	}
	switch m := r.named(c); {
	case m == nil:
		return nil, badRequest("message to " + verb + " not found")
	case m.From != s.Bot:
		return nil, violation("the message to %s is someone else's", verb)
	default:
		return m, nil
	}
}

func (s *Server) edit(c call) (any, *refusal) {
	old, refused := s.own(c, "edit")
	if refused != nil {
		return nil, refused
	}
	m, method := *old, strings.Replace(c.method, "Ephemeral", "", 1)
	switch {
	case m.chat.room.muted:
		refused = badRequest(noWriteAccess)
	case m.frozen && method == "editMessageMedia":
		refused = badRequest("message media can't be edited")
	case m.frozen:
		refused = badRequest("message can't be edited")
	case method == "editMessageText" && m.File != nil:
		refused = badRequest("there is no text in the message to edit")
	case method == "editMessageText":
		_, refused = m.write(c.fields["text"], c.fields["parse_mode"])
	case method == "editMessageCaption" && m.File == nil:
		refused = badRequest("there is no caption in the message to edit")
	case method == "editMessageCaption":
		_, refused = m.write(c.fields["caption"], c.fields["parse_mode"])
	case method == "editMessageMedia":
		refused = s.replaceMedia(&m, c)
	}
	if refused != nil {
		return nil, refused
	}
	if refused := m.setKeyboard(c); refused != nil {
		return nil, refused
	}
	if refused := s.checkApps(&m, m.chat.room); refused != nil {
		return nil, refused
	}
	if m.File == old.File && m.HTML == old.HTML && reflect.DeepEqual(m.Keyboard, old.Keyboard) {
		return nil, badRequest("message is not modified: specified new message content and reply markup are exactly the same")
	}
	if refused := s.countEdit(m.chat.room); refused != nil {
		return nil, refused
	}
	*old = m
	s.watch(m)
	if m.For != nil || m.inline != "" {
		return true, nil
	}
	return m.wire(), nil
}

func (s *Server) replaceMedia(m *Message, c call) *refusal {
	var media struct {
		Type, Media, Caption string
		ParseMode            string `json:"parse_mode"`
	}
	if refused := c.decode("media", &media); refused != nil {
		return refused
	}
	name, attached := strings.CutPrefix(media.Media, "attach://")
	file := c.uploads[name]
	if !attached {
		if file = c.fetched; file == nil {
			return badRequest("failed to get HTTP URL content")
		}
	}
	if refused := s.upload(m, m.chat.room, media.Type, file); refused != nil {
		return refused
	}
	_, refused := m.write(media.Caption, media.ParseMode)
	return refused
}

func (s *Server) deleteMessage(c call) (any, *refusal) {
	m, refused := s.own(c, "delete")
	if refused != nil {
		return nil, refused
	}
	if s.now().Sub(m.sent) >= 48*time.Hour {
		return nil, badRequest("message can't be deleted for everyone")
	}
	m.deleted = true
	return true, nil
}

func (s *Server) upload(m *Message, r *room, kind string, file *File) *refusal {
	if file == nil || len(file.Data) == 0 {
		return violation("there is no %s in the request", kind)
	}
	size, format, _ := image.DecodeConfig(bytes.NewReader(file.Data))
	long, short := max(size.Width, size.Height), min(size.Width, size.Height)
	switch {
	case kind == "photo" && r.noPhotos:
		return badRequest("not enough rights to send photos to the chat")
	case kind == "photo" && (format != "png" || len(file.Data) > 10<<20 || long+short > 10000 || long > 20*short):
		return violation("PHOTO_INVALID_DIMENSIONS")
	case kind == "animation" && format != "gif", len(file.Data) > 50<<20:
		return violation("wrong type or size of file")
	}
	file.Kind = kind
	if s.dropsUploads {
		file.Data = nil
	}
	s.attach(m, file)
	return nil
}

// write sets a message's text, or its caption if it has a file, and returns whom that mentions.
func (m *Message) write(markup, mode string) ([]int64, *refusal) {
	if mode != "HTML" {
		return nil, violation("the stand-in reads only HTML")
	}
	text, links, err := parseHTML(markup)
	switch {
	case len(markup) > 1<<15:
		return nil, violation("text is too long")
	case err != nil:
		return nil, violation("can't parse entities: %v", err)
	case m.File == nil && strings.TrimSpace(text) == "":
		return nil, violation("message text is empty")
	case m.File != nil && units(text) > 1024:
		return nil, violation("message caption is too long")
	case units(text) > 4096:
		return nil, violation("message is too long")
	}
	m.Text, m.HTML, m.links = text, markup, links
	var mentioned []int64
	for _, l := range links {
		if l.user != 0 && !slices.Contains(mentioned, l.user) {
			mentioned = append(mentioned, l.user)
		}
	}
	return mentioned, nil
}

// maxMarkup is the most bytes of a keyboard's JSON. Telegram documents neither it nor the limits on buttons.
// The source is github.com/tginfo/Telegram-Limits/issues/187.
const maxMarkup = 10_000

// setKeyboard takes the keyboard away if the call has none.
func (m *Message) setKeyboard(c call) *refusal {
	var markup struct {
		Rows [][]Button `json:"inline_keyboard"`
	}
	if refused := c.decode("reply_markup", &markup); refused != nil {
		return refused
	}
	switch all := slices.Concat(markup.Rows...); {
	case len(c.fields["reply_markup"]) > maxMarkup, len(all) > 100 || slices.ContainsFunc(markup.Rows, func(row []Button) bool { return len(row) > 8 }):
		return violation("reply markup is too long")
	case slices.ContainsFunc(all, func(b Button) bool { return !b.isWellFormed() }):
		return violation("BUTTON_DATA_INVALID")
	}
	m.Keyboard = markup.Rows
	return nil
}
