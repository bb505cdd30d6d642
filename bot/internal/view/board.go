package view

import (
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/render"
	"gomokubot/storage"
)

// Painter makes pictures, each in its turn among all that are wanted.
type Painter interface {
	PNG(game.Game, render.Options) ([]byte, error)
	GIF(game.Game, render.Theme) ([]byte, error)
}

// BoardOptions vary how a match is shown.
type BoardOptions struct {
	// Painter is needed unless TextOnly is set.
	Painter  Painter
	TextOnly bool
	// PadSize is as in chat.Capabilities.
	PadSize int
	Look    Look
	// Profile is that of the player whom the board is most for.
	Profile storage.Profile
	// Ladder names the levels that are steps of the ladder, the weakest first.
	Ladder []string
	// OneMessage is as in chat.Capabilities.
	OneMessage bool
	// Secret is set for a private game's review.
	Secret bool
	// Page is the match's board page, if it has one.
	Page *chat.PageLink
	// PictureURL, if set, gives a picture an address in place of its data.
	PictureURL func(render.Options) (string, error)
	// AnswersOnly is as in chat.Capabilities. FollowsPage is set with it while the game is played on its board page.
	AnswersOnly, FollowsPage bool
	// Now is when the clocks of a timed match are read.
	Now time.Time

	// familiar leaves out of a text board's legend the marks that are always there, once its game has shown them a few times.
	familiar bool
	// offers are the fifths that a pad marks.
	offers []game.Point
	// zone, if set, is all that a pad need show.
	zone *window
}

// Simplify leaves out what a platform has refused, and reports whether the message is worth sending again.
func (o *BoardOptions) Simplify(refusal error) bool {
	switch {
	case errors.Is(refusal, chat.ErrNoPad) && o.PadSize > 0:
		o.PadSize = 0
	case errors.Is(refusal, chat.ErrNoFiles) && !o.TextOnly:
		o.TextOnly = true
	default:
		return false
	}
	return true
}

// Board returns a match's one message, whatever its phase. It pings nobody.
func (v View) Board(m match.Match, options BoardOptions) (chat.Message, error) {
	v, m = v.beside(options.Profile), m.AsShown(options.Now)
	if m.Phase == match.Challenged && m.Game.Len() > 0 {
		message, err := v.drawing(m.Game, options, render.Options{MoveNumbers: true})
		challenge := v.challenge(m)
		message.Text, message.Buttons = text.Join("\n", challenge.Text, v.Text("challenge.position", nil), message.Text), challenge.Buttons
		return message, err
	}
	if !m.Started() {
		return v.challenge(m), nil
	}
	options = options.forOpening(m)
	picture, open := render.Options{MoveNumbers: m.Phase == match.Over, Opening: openingMarks(m), Ghost: options.Look.ghost(m)}, openPoints(m)
	// The pad stays while the AI thinks, so that the message keeps its shape.
	keeping := m.Turn().Task == match.Keeping // each offer has a button
	hasPad := open != nil && !keeping && options.wantsPad() && m.Kind() != match.Exhibition
	var keys pad
	if hasPad {
		keys = newPad(m.Game, open, boardControl(m), options)
		if picture.Ghost != nil {
			keys = padFor(*picture.Ghost, m.Game, open, boardControl(m), options)
		}
		picture.Frames = keys.frames()
	}
	warning := v.warn(m, options, &picture)
	options.familiar = m.Game.Len() >= m.Floor+4
	message, err := v.drawing(m.Game, options, picture)
	words := sentences(v.words(m, warning), v.runsOut(m, options.Now))
	message.Text = text.Join("\n", v.eventLine(m), v.heading(m), message.Text, v.clocks(m, options.Now), words, v.noShowWarning(m), v.typingTip(m, options))
	message.Buttons = append(v.buttons(m, options), v.openButton(options.Page)...)
	message.Turn, message.Thinking = m.ToMove().User, m.ToMove().IsAI() && m.Kind() == match.AgainstAI
	takesMove := message.Turn != "" && open != nil
	if takesMove {
		message.Targets = targets(m.Game, open, boardControl(m))
	}
	switch {
	case keeping:
	case hasPad:
		v.addPad(&message, keys, picture.Ghost)
	case takesMove && len(open) == 1:
		only := v.button("button.point", chat.Suggested, boardControl(m).To(PlayPoint, open[0].String()), m.ToMove())
		message.Buttons = slices.Insert(message.Buttons, 0, only)
	case takesMove:
		message.Menus = v.menus(m.Game, open, boardControl(m), options.Look.Column)
	}
	if options.OneMessage {
		message = v.fitOneMessage(message, m, options.Look)
	}
	return message, err
}

// boardControl has what the controls of a match's board share.
func boardControl(m match.Match) Control {
	return Control{Subject: subject.OfMatch(m.ID), Position: m.Position, Private: m.Private}
}

// openPoints lists where the next stone may go, or returns nil if the match asks for no stone.
func openPoints(m match.Match) []game.Point {
	turn := m.Turn()
	if m.Phase != match.Playing || !turn.TakesPoint() {
		return nil
	}
	if zone := turn.Points(m.Game); zone != nil {
		return zone
	}
	return m.Game.Legal()
}

// Preview shows a player a move that they have tapped, and asks whether they mean it. On its pad they can try another.
func (v View) Preview(m match.Match, point game.Point, options BoardOptions) (chat.Message, error) {
	v = v.beside(options.Profile)
	on := Control{Subject: subject.OfMatch(m.ID), Position: m.Position, Private: true}
	options = options.forOpening(m)
	picture := render.Options{Ghost: &point, Opening: openingMarks(m), Threats: warnedThreats(m, options)}
	var keys [][]chat.Button
	if options.wantsPad() {
		p := padFor(point, m.Game, openPoints(m), on, options)
		picture.Frames, keys = p.frames(), p.keys(PreviewPoint, &point)
	}
	message, err := v.drawing(m.Game, options, picture)
	message.Text, message.Pad = text.Join("\n", message.Text, v.Text("private.preview", text.Args{"Point": point})), keys
	message.Buttons = []chat.Button{
		v.button("button.point", chat.Suggested, on.To(PlayPoint, point.String()), m.ToMove()),
		v.button("button.cancel", chat.Quiet, Control{Intent: Cancel, Private: true}, m.ToMove()),
	}
	return message, err
}

func (v View) challenge(m match.Match) chat.Message {
	if m.ByLink() && m.RematchOf == 0 {
		return v.linkCard(m)
	}
	host, guest := m.Player(m.Host), m.Guest()
	args := text.Args{"Host": v.Player(host), "Guest": v.Player(guest), "Deadline": Moment(m.Deadline)}
	if m.Phase == match.Over {
		return v.Say("challenge."+string(m.Outcome.Reason), args)
	}
	on := func(verb match.Verb) Control {
		return Control{Intent: Intent(verb), Subject: subject.OfMatch(m.ID), Position: m.Position}
	}
	buttons := []chat.Button{v.button("button.accept", chat.Suggested, on(match.Accept), guest)}
	if !m.IsOpen() {
		buttons = append(buttons, v.button("button.decline", chat.Quiet, on(match.Decline), guest))
	}
	return chat.Message{
		Text:    text.Join("\n", v.invitation(m), v.heading(m), v.Text("challenge.deadline", args)),
		Buttons: append(buttons, v.button("button.withdraw", chat.Quiet, on(match.Withdraw), host)),
	}
}

// invitation says who challenges whom.
func (v View) invitation(m match.Match) chat.Text {
	args := text.Args{"Host": v.Player(m.Player(m.Host)), "Guest": v.Player(m.Guest())}
	switch {
	case m.IsOpen():
		return v.Text("challenge.open", args)
	case m.RematchOf != 0 && v.isReader(m.Player(m.Host)):
		return v.Text("link.rematch-sent", args)
	case m.RematchOf != 0 && v.isReader(m.Guest()):
		return v.Text("link.rematch-received", args)
	case m.RematchOf != 0 && m.SidesOpen():
		return v.Text("challenge.rematch-opener", args)
	case m.RematchOf != 0:
		return v.Text("challenge.rematch", args)
	default:
		return v.Text("challenge.direct", args)
	}
}

// Pointer says in which channel a match's board is.
func (v View) Pointer(m match.Match) chat.Message {
	args := text.Args{"Number": m.ID, "Black": v.Player(m.Black), "White": v.Player(m.White), "Channel": Channels(m.Place.Channel)}
	if m.Phase == match.Over {
		return v.Say("board.ended-in", args)
	}
	return v.Say("board.played-in", args)
}
