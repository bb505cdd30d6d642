package view

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/render"
	"gomokubot/storage"
)

// PagePlatform names the board page in the catalogue, for the words that differ there.
const PagePlatform = "page"

// PageOptions vary how a match's page is shown.
type PageOptions struct {
	// Viewer is the zero Player for a watcher.
	Viewer  match.Player
	Profile storage.Profile
	Ladder  []string
	// Names holds what the players are called, by id.
	Names map[string]string
	// Rematch is the one that has been proposed or begun, or the zero Match.
	Rematch match.Match
	// AnswersOnly is as in chat.Capabilities, for the match's place.
	AnswersOnly bool
	// Offline is set while the match's platform is down, which stops the clocks.
	Offline bool
	Now     time.Time
}

// Page returns a match as its board page shows it.
func (v View) Page(m match.Match, o PageOptions) chat.Page {
	side := m.Side(o.Viewer)
	v, m = v.beside(o.Profile), m.AsShown(o.Now)
	v.reader, v.watching = o.Viewer, side == game.None
	page := chat.Page{
		Game: m.ID, Revision: m.Revision, Position: m.Position, Phase: m.Phase, Language: v.Language(),
		Theme: o.Profile.Theme, Numbers: o.Profile.Numbers == On || m.Phase == match.Over,
		Seats: [2]chat.PageSeat{v.pageSeat(m, game.Black, o), v.pageSeat(m, game.White, o)}, ColorsOpen: colorsUnknown(m),
		Terms: plain(text.Join(" · ", v.eventLine(m), v.matchTerms(m)), nil), Size: m.Game.Size(),
		Moves: append([]game.Point{}, m.Game.Moves()...), Winning: m.Game.WinningLine(),
	}
	var warning chat.Text
	if m.Phase == match.Playing {
		page.Forbidden, page.Zone = v.forbidden(m.Game), m.Turn().Points(m.Game)
		page.MayMove = side == m.Actor() && m.Turn().TakesPoint()
		v.addFifths(&page, m)
	}
	if side != game.None {
		var marks render.Options
		warning = v.warn(m, BoardOptions{Profile: o.Profile, Ladder: o.Ladder}, &marks)
		page.MayPlan = mayPlan(m)
		page.Threats, page.Buttons = marks.Threats, v.pageButtons(m, o)
		if next := o.Rematch; next.ID != 0 && (next.Started() || next.Player(next.Host) == o.Viewer) {
			page.Next = next.ID
		}
	}
	lines := v.pageLines(m, o.Rematch, warning)
	if o.AnswersOnly && side != game.None {
		at := 0 // the note must not displace the main line: the last during a game, and the first after it
		if m.Phase == match.Over {
			at = len(lines)
		}
		key := "friends.page"
		if m.IsTimed() && m.Phase == match.Playing {
			key = "friends.page-timed"
		}
		lines = slices.Insert(lines, at, v.Text(key, nil))
	}
	for _, line := range lines {
		if len(line) > 0 {
			page.Lines = append(page.Lines, PageWords(line, o.Names))
		}
	}
	return page
}

func (v View) pageSeat(m match.Match, side game.Color, o PageOptions) chat.PageSeat {
	seat := chat.PageSeat{
		Name: plain(v.seated(m, side), o.Names), Own: m.Side(o.Viewer) == side, ToAct: m.Phase == match.Playing && m.Actor() == side,
	}
	if m.Phase == match.Playing && m.Clock > 0 {
		left := m.Clock
		if seat.ToAct {
			left = max(m.Deadline.Sub(o.Now), 0)
		}
		seat.Left = new(left.Milliseconds())
	}
	if m.IsTimed() && m.Started() {
		seat.Left, seat.Stopped = new(m.TimeLeft(side, o.Now).Milliseconds()), seat.ToAct && (!m.Timer.Running || o.Offline)
	}
	return seat
}

// pageLines has no deadlines, since the page's clocks show those.
func (v View) pageLines(m, rematch match.Match, warning chat.Text) []chat.Text {
	switch {
	case m.Phase == match.Playing:
		return []chat.Text{sentences(v.news(m), v.offer(m), warning), sentences(v.task(m), v.howToTap(m))}
	case m.Phase == match.Challenged:
		return []chat.Text{v.invitation(m)}
	case !m.Started():
		return []chat.Text{v.challenge(m).Text}
	case rematch.Phase == match.Challenged:
		return []chat.Text{v.result(m), v.invitation(rematch)}
	case v.watching && rematch.Started():
		return []chat.Text{v.result(m), v.ratings(m), v.Text("page.moved-on", nil)}
	default:
		return []chat.Text{v.result(m), v.ratings(m)}
	}
}

// howToTap is for a player's first stone, since no button on the page suggests a move.
func (v View) howToTap(m match.Match) chat.Text {
	isFirst := m.Game.Len() == 0 || !m.SidesOpen() && m.Game.Len() < m.Floor+2
	if !isFirst || !v.isReader(m.ToMove()) || !m.Turn().TakesPoint() {
		return nil
	}
	return v.Text("board.how-to", nil)
}

// pageIntents are all that a page may ask for, besides a move. The others answer with a message of their own.
var pageIntents = func() []Intent {
	intents := []Intent{Pass, Plan, Rematch, PlayAgain}
	for _, verb := range append(match.Choices(), match.Accept, match.Decline, match.Withdraw, match.Resign,
		match.Undo, match.AcceptUndo, match.DeclineUndo, match.Draw, match.AcceptDraw, match.DeclineDraw) {
		intents = append(intents, Intent(verb))
	}
	return intents
}()

// pageButtons returns those of the chat's buttons that are for the viewer, and make sense on a page.
func (v View) pageButtons(m match.Match, o PageOptions) (buttons []chat.PageButton) {
	var all []chat.Button
	if m.Started() {
		all = v.buttons(m, BoardOptions{Ladder: o.Ladder})
	} else {
		all = v.challenge(m).Buttons
	}
	for _, b := range all {
		control, _ := DecodeControl(b.Data)
		button := chat.PageButton{Label: b.Label, Action: strings.TrimSuffix(string(control.Intent)+":"+control.Arg, ":"), Suggested: b.Style == chat.Suggested}
		switch {
		case b.For != "" && b.For != o.Viewer.User:
		case control.Intent == Intent(match.Undo) && m.Game.Len() == m.Floor && !m.MayUndoOffer(): // there is nothing to undo yet
		case control.Intent == Intent(match.Draw) && m.Game.Len() == 0: // nor anything to call a draw
		case control.Intent == AskResign:
			buttons = append(buttons, v.pagePass(m, o.Viewer)...)
			button.Action, button.Confirm = string(match.Resign), plain(v.ConfirmResign(m, o.Viewer).Text, o.Names)
			buttons = append(buttons, button)
		case slices.Contains(pageIntents, control.Intent):
			buttons = append(buttons, button)
		}
	}
	return buttons
}

// PageControl returns the control that does what a page asks for, if a page may ask for that.
func PageControl(m match.Match, action chat.PageAction) (Control, bool) {
	const longestArg = 16
	intent, arg, _ := strings.Cut(action.Action, ":")
	control := boardControl(m).To(Intent(intent), arg)
	control.Position, control.Private = action.Position, false
	switch action.Action {
	case chat.PageMove:
		control = control.To(PlayPoint, action.Point)
	case string(match.Resign): // it holds even if the opponent moved while the player was asked
		control.Position = 0
	}
	known := action.Action == chat.PageMove || slices.Contains(pageIntents, control.Intent)
	return control, known && action.Position != 0 && len(control.Arg) <= longestArg
}

// PageWords returns a text without its formats.
func PageWords(t chat.Text, names map[string]string) (words chat.Words) {
	for _, s := range t {
		word := chat.Word{Text: s.Value}
		switch s.Format {
		case chat.Mention:
			word.Text = cmp.Or(names[s.Value], "?")
		case chat.CommandName:
			word.Text = "/" + s.Value
		case chat.ChannelName, chat.Link:
			word.Text = "…"
		case chat.Time, chat.Date:
			word = chat.Word{}
			word.Time, _ = strconv.ParseInt(s.Value, 10, 64)
		}
		if last := len(words) - 1; last >= 0 && words[last].Time == 0 && word.Time == 0 {
			words[last].Text += word.Text
		} else {
			words = append(words, word)
		}
	}
	return words
}

// plain is PageWords for a text that names no time.
func plain(t chat.Text, names map[string]string) string {
	var all strings.Builder
	for _, word := range PageWords(t, names) {
		all.WriteString(word.Text)
	}
	return all.String()
}
