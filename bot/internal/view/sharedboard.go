package view

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/game/record"
	"gomokubot/game/variation"
	"gomokubot/render"
)

// The intents of a shared board. Its pad and menus have those of a game, and More opens its tools.
const (
	StepBack    Intent = "back"
	StepForward Intent = "forward"
	StepToStart Intent = "first"
	StepToEnd   Intent = "last"
	// ChooseLine goes to the variation whose index is the choice.
	ChooseLine  Intent = "line"
	PromoteLine Intent = "promote"
	// AskDelete asks before DeleteMoves, and AskClose before CloseBoard.
	AskDelete   Intent = "ask-delete"
	DeleteMoves Intent = "delete"
	AskClose    Intent = "ask-close"
	CloseBoard  Intent = "close"
	// SetMarking has taps mark points if Arg is On, and place stones otherwise.
	SetMarking Intent = "marking"
	ClearMarks Intent = "unmark"
	ExportTree Intent = "export"
	AskToJoin  Intent = "join"
	ShowPeople Intent = "people"
	// AllowUser and RemoveUser name the user in Arg, or else in the choice.
	AllowUser  Intent = "allow"
	RemoveUser Intent = "remove"
	// AllowAll lets everyone change the board if Arg is On.
	AllowAll Intent = "allow-all"
)

// The pages that stand in place of a shared board's pad. A control with ToolsPage as its Arg keeps that open.
const (
	ToolsPage  PadPage = "tools"
	DeletePage PadPage = "delete"
	ClosePage  PadPage = "close"
	linesPage  PadPage = "lines"
)

// SharedBoard is a channel's study, as it is stored.
type SharedBoard struct {
	Tree variation.Tree `json:"tree"`
	// Position rises whenever a tap would come to mean something else.
	Position uint32 `json:"position"`
	// Marking is set while taps mark points.
	Marking bool `json:"marking,omitzero"`
	// Advice is the engine's, on the position that is shown.
	Advice *Advice `json:"advice,omitempty"`
	Closed bool    `json:"closed,omitzero"`

	// Teacher is empty once their data is deleted.
	Teacher string `json:"teacher,omitempty"`
	// Allowed may change the board too, or else Everyone. Asking would like to.
	Allowed  []string `json:"allowed,omitempty"`
	Everyone bool     `json:"everyone,omitzero"`
	Asking   []string `json:"asking,omitempty"`
}

// Advice is a coach.Hint as it is stored.
type Advice struct {
	Point  game.Point   `json:"point"`
	Reason coach.Reason `json:"reason"`
	WinIn  int          `json:"win_in,omitzero"`
	Lost   bool         `json:"lost,omitzero"`
}

// SharedBoard shows a study to its channel.
func (v View) SharedBoard(about subject.Subject, b SharedBoard, options BoardOptions) (chat.Message, error) {
	v = v.beside(options.Profile)
	g, page, on := b.Tree.Game(), options.Look.Page, Control{Subject: about, Position: b.Position}
	picture, open := render.Options{Marks: b.Tree.Marks()}, g.Legal()
	if next := b.Tree.Next(); len(next) > 1 { // a single one would give away what a class is asked to find
		picture.Branches = next
	}
	if b.Advice != nil {
		picture.Ghost = &b.Advice.Point
	}
	if b.Marking {
		open = everyPoint(g.Size())
	}
	takesTaps := !b.Closed && len(open) > 0
	onTools := slices.Contains([]PadPage{ToolsPage, linesPage, DeletePage, ClosePage}, page)
	hasPad := takesTaps && !onTools && options.wantsPad()
	var keys pad
	if hasPad {
		keys = newPad(g, open, on, options)
		picture.Frames = keys.frames()
	}
	message, err := v.drawing(g, options, picture)
	if message.File == nil {
		message.Text = sentences(message.Text, v.sharedLegend(picture))
	}
	heading := v.Text("study.heading", text.Args{"Teacher": v.Player(match.Player{User: b.Teacher}), "Terms": v.terms(g)})
	message.Text = text.Join("\n", heading, message.Text, v.sharedPosition(b), v.sharedPrompt(b, page))
	if takesTaps {
		message.Targets = targets(g, open, on)
	}
	switch {
	case b.Closed:
		message.Buttons = []chat.Button{v.studyButton("export", chat.Quiet, on.anyTime(ExportTree, ""))}
	case onTools:
		v.addTools(&message, b, on, page)
	default:
		message.Buttons = v.sharedButtons(b, on)
	}
	if hasPad {
		v.addPad(&message, keys, nil)
		lightKeys(message.Pad, litPoints(b, picture))
	} else if takesTaps && !onTools {
		message.Menus = v.menus(g, open, on, options.Look.Column)
	}
	return message, err
}

func everyPoint(size int) []game.Point {
	points := make([]game.Point, size*size)
	for i := range points {
		points[i] = game.Point{Col: i / size, Row: i % size}
	}
	return points
}

// litPoints are the marked ones while marking, and otherwise those worth playing.
func litPoints(b SharedBoard, picture render.Options) []game.Point {
	switch {
	case b.Marking:
		return picture.Marks
	case b.Advice != nil:
		return []game.Point{b.Advice.Point}
	case len(picture.Branches) > 0:
		return picture.Branches
	default:
		return b.Tree.Game().Moves()[max(b.Tree.Game().Len()-1, 0):]
	}
}

// lightKeys sets off the keys of some points, and no other point's.
func lightKeys(keys [][]chat.Button, lit []game.Point) {
	for _, row := range keys {
		for i := range row {
			switch control, _ := DecodeControl(row[i].Data); {
			case control.Intent != TapPoint:
			case slices.ContainsFunc(lit, func(p game.Point) bool { return p.String() == control.Arg }):
				row[i].Style = chat.Suggested
			default:
				row[i].Style = chat.Quiet
			}
		}
	}
}

// LookAt keeps a point on the pad.
func LookAt(p game.Point, g game.Game, padSize int) Look {
	if padSize == 0 || stickyWindow(g, min(padSize, g.Size())).has(p) {
		return Look{}
	}
	return Look{Page: pageOf(p)}
}

// anyTime returns a control that holds whatever has been played since it was shown.
func (c Control) anyTime(intent Intent, arg string) Control {
	c.Position = 0
	return c.To(intent, arg)
}

func (v View) studyButton(name string, style chat.Style, control Control) chat.Button {
	return v.button("study-button."+name, style, control, match.Player{})
}

// stepButton has no position, so that taps which come faster than the board is drawn all count.
func stepButton(on Control, intent Intent, page PadPage) chat.Button {
	// The selector asks for the sign as a picture, which phones draw larger.
	signs := map[Intent]string{StepToStart: "⏮", StepBack: "◀", StepForward: "▶", StepToEnd: "⏭"}
	return chat.Button{Label: signs[intent] + "\ufe0f", Data: on.anyTime(intent, string(page)).Encode()}
}

func (v View) sharedButtons(b SharedBoard, on Control) []chat.Button {
	mode := v.studyButton("mark", chat.Quiet, on.anyTime(SetMarking, On))
	if b.Marking {
		mode = v.studyButton("done", chat.Suggested, on.anyTime(SetMarking, Off))
	}
	more := v.button("button.more", chat.Quiet, on.anyTime(More, ""), match.Player{})
	return []chat.Button{stepButton(on, StepBack, windowPage), stepButton(on, StepForward, windowPage), mode, more}
}

// addTools gives a message what has no room under a pad, or a question that one of those tools asks.
func (v View) addTools(message *chat.Message, b SharedBoard, on Control, page PadPage) {
	tools, g := string(ToolsPage), b.Tree.Game()
	cancel := v.button("button.cancel", chat.Quiet, on.anyTime(Pan, tools), match.Player{})
	switch page {
	case DeletePage:
		message.Buttons = []chat.Button{cancel, v.studyButton("delete", chat.Destructive, on.To(DeleteMoves, tools))}
		return
	case ClosePage:
		message.Buttons = []chat.Button{cancel, v.studyButton("close", chat.Destructive, on.anyTime(CloseBoard, ""))}
		return
	}
	lines, chosen := b.Tree.Lines()
	if len(lines) > 1 {
		menu := chat.Menu{Label: v.String("study.lines", nil), Data: on.To(ChooseLine, tools).Encode(), Choices: lineChoices(lines, chosen)}
		if page == linesPage {
			menu.Back = on.To(Pan, tools).Encode()
		} else {
			menu.Open = on.To(Pan, string(linesPage)).Encode()
		}
		message.Menus = []chat.Menu{menu}
	}
	var changes []chat.Button
	offer := func(applies bool, name string, intent Intent) {
		if applies {
			changes = append(changes, v.studyButton(name, chat.Quiet, on.To(intent, tools)))
		}
	}
	offer(!g.Over(), "engine", Hint)
	offer(chosen > 0, "promote", PromoteLine)
	offer(g.Len() > 0, "delete", AskDelete)
	offer(len(b.Tree.Marks()) > 0, "unmark", ClearMarks)
	if !g.Over() {
		changes = append(changes, v.studyButton("pass", chat.Quiet, on.To(PlayPoint, game.Pass.String())))
	}
	message.Buttons = inRows(
		[]chat.Button{
			stepButton(on, StepToStart, ToolsPage), stepButton(on, StepBack, ToolsPage), stepButton(on, StepForward, ToolsPage), stepButton(on, StepToEnd, ToolsPage),
		},
		changes,
		[]chat.Button{
			v.button("button.back", chat.Suggested, on.anyTime(Pan, ""), match.Player{}), v.studyButton("people", chat.Quiet, on.anyTime(ShowPeople, "")),
			v.studyButton("export", chat.Quiet, on.anyTime(ExportTree, "")), v.studyButton("close", chat.Quiet, on.anyTime(AskClose, "")),
		})
}

func inRows(rows ...[]chat.Button) (buttons []chat.Button) {
	for _, row := range rows {
		for i, button := range row {
			button.NewRow = i == 0 && len(buttons) > 0
			buttons = append(buttons, button)
		}
	}
	return buttons
}

// lineChoices names the variations around the chosen one, each by its own first moves.
func lineChoices(lines []variation.Line, chosen int) (choices []chat.Choice) {
	const named = 2
	first := max(min(chosen-chat.MaxChoices/2, len(lines)-chat.MaxChoices), 0)
	for i := first; i < min(first+chat.MaxChoices, len(lines)); i++ {
		line := lines[i]
		label := fmt.Sprintf("%d) %d. %s", i+1, line.From, record.FormatList(line.Moves[:min(named, len(line.Moves))]))
		if i == chosen {
			label = "• " + label
		}
		choices = append(choices, chat.Choice{Label: label, Value: strconv.Itoa(i)})
	}
	return choices
}

func (v View) sharedLegend(picture render.Options) (legend chat.Text) {
	if len(picture.Branches) > 0 {
		legend = v.Text("study.legend-branches", nil)
	}
	if len(picture.Marks) > 0 {
		legend = sentences(legend, v.Text("study.legend-marks", nil))
	}
	return legend
}

// sharedPosition says in words all that the picture shows besides its stones.
func (v View) sharedPosition(b SharedBoard) chat.Text {
	const mostNamed = 8
	g, next := b.Tree.Game(), b.Tree.Next()
	lines, chosen := b.Tree.Lines()
	args := text.Args{
		"Color": v.color(cmp.Or(g.Winner(), g.Turn())), "Number": g.Len(), "Last": lines[chosen].Len(), "Line": chosen + 1, "Lines": len(lines),
		"Next": record.FormatList(next[:min(len(next), mostNamed)]), "Marks": record.FormatList(b.Tree.Marks()),
	}
	say := func(applies bool, key string) chat.Text {
		if !applies {
			return nil
		}
		return v.Text("study."+key, args)
	}
	if len(next) > mostNamed {
		args["Next"] = fmt.Sprint(args["Next"], " …")
	}
	words := text.Join("\n",
		sentences(v.lastMove(g), say(!g.Over(), "turn"), say(g.Winner() != game.None, "won"), say(g.Over() && g.Winner() == game.None, "drawn")),
		text.Join(" · ", say(len(next) > 0, "step"), say(len(lines) > 1, "line"), say(len(next) > 1, "next"), say(len(b.Tree.Marks()) > 0, "marks")))
	if b.Advice != nil {
		words = text.Join("\n", words, v.suggestion(coach.Hint(*b.Advice)))
	}
	return words
}

func (v View) sharedPrompt(b SharedBoard, page PadPage) (prompt chat.Text) {
	switch {
	case b.Closed:
		return v.Text("study.closed", nil)
	case page == DeletePage:
		return v.Text("study.confirm-delete", text.Args{"Moves": v.moves(b.Tree.Following() + 1)})
	case page == ClosePage:
		return v.Text("study.confirm-close", nil)
	case b.Marking:
		prompt = v.Text("study.marking", nil)
	case b.Tree.Len() == 0:
		prompt = v.Text("study.how", nil)
	}
	if b.Everyone {
		return sentences(prompt, v.Text("study.everyone", nil))
	}
	if len(b.Asking) > 0 {
		return text.Join("\n", prompt, v.Text("study.asking", text.Args{"Player": Mention(b.Asking[len(b.Asking)-1])}))
	}
	return prompt
}

// SharedPeople shows a teacher who may change their board, and who would like to.
func (v View) SharedPeople(about subject.Subject, b SharedBoard, canPick bool) chat.Message {
	on := Control{Subject: about, Private: true}
	message, all := v.Say("study.people", nil), v.studyButton("everyone", chat.Quiet, on.To(AllowAll, On))
	if b.Everyone {
		message, all = v.Say("study.everyone", nil), v.studyButton("not-everyone", chat.Quiet, on.To(AllowAll, Off))
	}
	// Names are not stored, so a button names a person by their number in the list.
	var buttons []chat.Button
	for i, user := range slices.Concat(b.Asking, b.Allowed) {
		key, intent, style := "remove", RemoveUser, chat.Quiet
		if i < len(b.Asking) {
			key, intent, style = "allow", AllowUser, chat.Suggested
		}
		args := text.Args{"Number": i + 1, "Player": Mention(user)}
		message.Text = text.Join("\n", message.Text, v.Text("study.row-"+key, args))
		buttons = append(buttons, chat.Button{Label: v.String("study-button."+key, args), Data: on.To(intent, user).Encode(), Style: style})
	}
	message.Buttons = inRows(append(slices.Collect(slices.Chunk(buttons, 5)), []chat.Button{all})...)
	if canPick {
		message.Menus = []chat.Menu{{Label: v.String("study.pick", nil), Data: on.To(AllowUser, "").Encode(), People: true}}
	}
	return message
}

// SharedVisit offers what is open to someone who may not change a board.
func (v View) SharedVisit(about subject.Subject, b SharedBoard, mayClose bool) chat.Message {
	on := Control{Subject: about, Private: true}
	message := v.Say("study.visit", text.Args{"Teacher": Mention(b.Teacher)})
	message.Buttons = []chat.Button{v.studyButton("join", chat.Suggested, on.To(AskToJoin, "")), v.studyButton("export", chat.Quiet, on.To(ExportTree, ""))}
	if mayClose {
		message.Buttons = append(message.Buttons, v.studyButton("close", chat.Destructive, on.To(CloseBoard, "")))
	}
	return message
}

// SharedExport attaches a tree as SGF, or shows that. It reports whether the tree fits the message.
func (v View) SharedExport(about subject.Subject, tree variation.Tree, textOnly bool) (_ chat.Message, fits bool) {
	message, data := v.Say("study.export", nil), record.WriteTree(tree)
	if textOnly {
		message.Text = text.Join("\n", message.Text, span(chat.Block, string(data[:len(data)-1])))
		return message, len(data) <= longestShown
	}
	message.File = &chat.Attachment{Name: fmt.Sprintf("study-%d.sgf", about.ID), Data: data}
	return message, true
}
