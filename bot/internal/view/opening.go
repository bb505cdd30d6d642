package view

import (
	"slices"
	"strconv"
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/game/record"
	"gomokubot/render"
)

// offerKey labels an offered fifth on a pad.
const offerKey = "🔘"

// colorsUnknown reports whether the players have yet to get any color. Where they may swap, they hold one meanwhile.
func colorsUnknown(m match.Match) bool { return m.SidesOpen() && !m.Opening.HasSwaps() }

// openingMarks returns what a board draws of its opening, or nil.
func openingMarks(m match.Match) *render.Opening {
	turn, offers := m.Turn(), m.OpenFifths()
	switch {
	case m.Phase != match.Playing:
		return nil
	case turn.Zone.Side > 0:
		from, to := turn.Zone.Corners(m.Game)
		return &render.Opening{Zone: &render.Area{From: from, To: to}, Beyond: turn.Zone.Beyond}
	case len(offers) == 0:
		return nil
	}
	marks := &render.Opening{Offers: offers}
	if turn.Task == match.Offering {
		open := append(turn.Points(m.Game), offers...)
		marks.Closed = slices.DeleteFunc(m.Game.Legal(), func(p game.Point) bool { return slices.Contains(open, p) })
	}
	return marks
}

// forOpening fits a board's controls to its opening.
func (o BoardOptions) forOpening(m match.Match) BoardOptions {
	switch zone := m.Turn().Zone; {
	case zone.Beyond && o.PadSize < zone.Side+2: // a pad would show little but closed points
		o.PadSize = 0
	case !zone.Beyond && 1 < zone.Side && zone.Side <= o.PadSize:
		from, to := zone.Corners(m.Game)
		o.zone = &window{from, to}
	}
	o.offers = m.OpenFifths()
	return o
}

// zoneArgs has the arguments of the words about a turn's zone.
func zoneArgs(m match.Match) text.Args {
	zone := m.Turn().Zone
	from, to := zone.Corners(m.Game)
	return text.Args{"Side": zone.Side, "From": from, "To": to, "Point": m.Game.Center(), "Example": m.Game.Center()}
}

// PointRefusalArgs has the arguments of the words with which an opening refuses a point, or is nil for another refusal.
func PointRefusalArgs(m match.Match, refusal match.Refusal, p game.Point) text.Args {
	switch refusal {
	case match.CenterFirst, match.TooFar, match.TooNear:
		args := zoneArgs(m)
		args["Point"] = p
		return args
	case match.Symmetrical, match.OfferedTwice, match.NotOffered:
		twin, _ := match.Twin(m.Game, m.Fifths, p)
		return text.Args{"Point": p, "Other": twin, "Points": record.FormatList(m.Fifths)}
	default:
		return nil
	}
}

// addFifths gives a page the offers, and the reason for each point that they close.
func (v View) addFifths(page *chat.Page, m match.Match) {
	page.Offers, page.Offering = m.OpenFifths(), m.Turn().Task == match.Offering
	if !page.Offering || len(page.Offers) == 0 {
		return
	}
	page.Closed = map[game.Point]string{}
	for refusal, points := range map[match.Refusal][]game.Point{match.Symmetrical: openingMarks(m).Closed, match.OfferedTwice: page.Offers} {
		for _, p := range points {
			page.Closed[p] = v.String("refusal."+string(refusal), PointRefusalArgs(m, refusal, p))
		}
	}
}

// zone says where the next stone goes, if not anywhere.
func (v View) zone(m match.Match) chat.Text {
	if outside := m.Turn().Outside; outside != "" {
		return v.Text("zone."+string(outside), zoneArgs(m))
	}
	return nil
}

// step says what a step of an opening asks of its player, and what they may do instead.
func (v View) step(m match.Match, args text.Args) chat.Text {
	turn := m.Turn()
	if !m.Opening.HasSwaps() {
		return v.Text("step."+string(turn.Step), args)
	}
	var task chat.Text
	switch turn.Task {
	case match.Declaring:
		args["Max"] = match.MaxDeclared
		task = v.Text("step.declare", args)
	case match.Offering:
		args["Number"], args["Total"] = len(m.Fifths)+1, m.Declared
		task = v.Text("step.offer", args)
		if m.Declared == 1 {
			task = v.Text("step.offer-one", args)
		}
	case match.Keeping:
		task = v.Text("step.keep", args)
	case match.Placing:
		task = sentences(v.Text("step.place", args), v.zone(m))
	}
	switch {
	case slices.Contains(turn.Instead, match.OfferTen):
		return sentences(task, v.Text("step.or-ten", nil))
	case slices.Contains(turn.Instead, match.SwapColors):
		return sentences(task, v.Text("step.or-swap", nil))
	case turn.Task == match.Placing && turn.Outside != match.CenterFirst:
		return sentences(task, v.Text("step.keep-even", nil))
	}
	return task
}

// typingTip says that offers can be typed together, where there are many to come.
func (v View) typingTip(m match.Match, options BoardOptions) chat.Text {
	const many = 3
	if m.ToMove().User == "" || m.Turn().Task != match.Offering || m.Declared-len(m.Fifths) < many || options.OneMessage || options.AnswersOnly {
		return nil
	}
	return v.Text("step.type-offers", nil)
}

// fifthsNews reports the offered, declared or kept fifth moves, while that is the latest thing that has happened.
func (v View) fifthsNews(m match.Match) chat.Text {
	const fourth, fifth = 4, 5
	switch verb, offers := m.Latest.Verb, m.OpenFifths(); {
	case len(offers) > 0:
		return v.Text("fifths.offered", text.Args{"Points": record.FormatList(offers)})
	case verb == match.Declare:
		return sentences(v.lastMove(m.Game), v.Text("fifths.declared", text.Args{"Player": v.Player(m.White), "Total": m.Declared}))
	case verb == match.Undo && m.Opening.HasSwaps() && m.Game.Len() == fourth: // an offer was taken back, and no stone
		return v.lastMove(m.Game)
	case verb != match.Move || len(m.Fifths) == 0 || m.Game.Len() > fifth+1:
		return nil
	}
	kept := v.Text("fifths.kept", text.Args{"Player": v.Player(m.White), "Point": m.Game.Moves()[fifth-1]})
	if m.Game.Len() == fifth {
		return kept
	}
	return sentences(kept, v.lastMove(m.Game))
}

// stepButtons returns the buttons of a step in an opening with swaps. Numbers and offers stand in rows of their own, above the rest.
func (v View) stepButtons(m match.Match) (rows, rest []chat.Button) {
	turn, mover, on := m.Turn(), m.ToMove(), boardControl(m)
	if mover.User == "" {
		return nil, nil
	}
	add := func(intent Intent, arg string) {
		rows = append(rows, chat.Button{Label: arg, Data: on.To(intent, arg).Encode(), Style: chat.Suggested, For: mover.User})
	}
	for count := 1; turn.Task == match.Declaring && count <= match.MaxDeclared; count++ {
		add(Intent(match.Declare), strconv.Itoa(count))
	}
	if turn.Task == match.Keeping {
		for _, p := range sortedByName(slices.Clone(m.Fifths)) {
			add(TapPoint, p.String())
		}
	}
	const widestRow = 5
	if len(rows) > widestRow {
		rows[(len(rows)+1)/2].NewRow = true
	}
	for _, verb := range turn.Instead {
		rest = append(rest, v.button("button."+string(verb), chat.Quiet, on.To(Intent(verb), ""), mover))
	}
	if m.MayUndoOffer() || m.UndoLength(m.Actor()) > 0 {
		rest = append(rest, v.button("button.undo", chat.Quiet, on.To(Intent(match.Undo), ""), mover))
	}
	return rows, rest
}

// openingLegend explains a text board's marks.
func (v View) openingLegend(o *render.Opening) (legend chat.Text) {
	if o == nil {
		return nil
	}
	if len(o.Offers) > 0 {
		legend = v.Text("fifths.legend", nil)
	}
	switch {
	case o.Beyond || len(o.Closed) > 0:
		return sentences(legend, v.Text("zone.legend-closed", nil))
	case o.Zone != nil:
		return v.Text("zone.legend", nil)
	}
	return legend
}

// describeOpening returns the sentences of a picture's alt text about an opening's marks.
func (v View) describeOpening(o *render.Opening) (marks []string) {
	switch {
	case o == nil:
	case o.Zone != nil && o.Zone.From == o.Zone.To:
		marks = append(marks, v.String("alt.center", text.Args{"Point": o.Zone.From}))
	case o.Zone != nil:
		key := map[bool]string{false: "alt.zone", true: "alt.beyond"}[o.Beyond]
		marks = append(marks, v.String(key, text.Args{"From": o.Zone.From, "To": o.Zone.To}))
	default:
		marks = append(marks, v.String("fifths.offered", text.Args{"Points": record.FormatList(o.Offers)}))
		if len(o.Closed) > 0 {
			marks = append(marks, v.String("alt.twins", text.Args{"Points": record.FormatList(o.Closed)}))
		}
	}
	return marks
}

func (v View) openingName(o match.Opening) string {
	if o == "" || o == match.Free {
		return v.String("setup.free-opening", nil)
	}
	return v.String("opening."+string(o), nil)
}

// openingLine warns on a set-up card that its rule or its size does not allow its opening.
func (v View) openingLine(d Draft) chat.Text {
	args := text.Args{"Opening": v.openingName(d.Opening), "Size": d.Opening.MinSize()}
	switch {
	case !d.Opening.Allows(d.Rule):
		return v.Text("setup.opening-needs-renju", args)
	case d.Size < d.Opening.MinSize():
		return v.Text("setup.opening-needs-room", args)
	default:
		return nil
	}
}

// MoveCompletions is Completions within what a match's opening allows, followed by its choices.
func (v View) MoveCompletions(m match.Match, typed string) []chat.Choice {
	turn := m.Turn()
	var words, points []chat.Choice
	for count := 1; turn.Task == match.Declaring && count <= match.MaxDeclared; count++ {
		words = append(words, chat.Choice{Label: strconv.Itoa(count), Value: strconv.Itoa(count)})
	}
	for _, verb := range slices.Concat(turn.Choices, turn.Instead) {
		words = append(words, chat.Choice{Label: v.String("button."+string(verb), nil), Value: string(verb)})
	}
	begun := plainWord(typed)
	words = slices.DeleteFunc(words, func(c chat.Choice) bool {
		return !strings.HasPrefix(c.Value, begun) && !strings.HasPrefix(plainWord(c.Label), begun)
	})
	if turn.TakesPoint() {
		points = completions(m.Game, openPoints(m), typed)
	}
	return append(points[:min(len(points), chat.MaxChoices-len(words))], words...)
}
