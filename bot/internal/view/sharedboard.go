package view

import (
	"cmp"
	"fmt"
	"slices"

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

// lightKeys highlights the keys of some points, and no other point's.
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

// anyTime returns a control that stays valid whatever has been played since it was shown.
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
