package view

import (
	"fmt"
	"regexp"
	"strconv"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// The intents of conditional moves.
const (
	// Plan lists a player's lines, after doing what its Arg or its choice says.
	Plan Intent = "if"
	// AskLine has a player type that choice.
	AskLine Intent = "ask-if"
)

// clearAll is the Arg of a Plan that removes every line.
const clearAll = "clear"

// PlanControl returns the control that lists a player's lines in a match.
func PlanControl(id match.ID) Control { return Control{Intent: Plan, Subject: subject.OfMatch(id)} }

func privatePlanControl(m match.Match) Control {
	control := PlanControl(m.ID)
	control.Private = true
	return control
}

// mayPlan reports whether a match's players could store lines now.
func mayPlan(m match.Match) bool {
	return m.Phase == match.Playing && m.TakesReplies() && !m.InOpening()
}

// PlanOptions vary how a player's lines are shown.
type PlanOptions struct {
	Profile storage.Profile
	// Numbered is set where a command may have to name its game. MayAsk is set where a button can ask for a line.
	Numbered, MayAsk bool
}

// Plan shows a player their lines, and the moves that were made for them.
func (v View) Plan(m match.Match, player match.Player, plan storage.Plan, o PlanOptions) chat.Message {
	heading := "if.heading"
	if len(plan.Lines) == 0 {
		heading = "if.none"
	}
	message := v.Say(heading, text.Args{"Number": m.ID})
	say := func(words chat.Text) { message.Text = text.Join("\n", message.Text, words) }
	for i, line := range plan.Lines {
		say(marked(fmt.Sprintf("%d)", i+1), planLine(line)))
	}
	moves, played := m.Game.Moves(), []chat.Text{}
	for _, number := range plan.Played {
		played = append(played, v.Text("if.played-move", text.Args{"Number": number, "Moves": planLine(moves[number-2 : number])}))
	}
	if len(played) > 0 {
		say(v.Text("if.played", text.Args{"Moves": text.Join(", ", played...)}))
	}
	if o.Profile.AutoBlock == On {
		say(v.Text("if.auto-block", nil))
	}
	how, example := "if.how", "h9 i9"
	if m.ToMove() == player {
		how, example = "if.how-own-turn", "g8 h9 i9"
	}
	onPage := v.Platform() == PagePlatform
	if onPage { // first, since its sheet shows few lines at a time
		say(v.Text("if.how-to-tap", nil))
	} else if o.Numbered {
		example = fmt.Sprintf("#%d %s", m.ID, example)
	}
	say(v.Text(how, text.Args{"Example": example}))
	if !onPage {
		say(v.Text("if.how-to-send", nil))
	} else if len(plan.Lines) > 1 {
		say(v.Text("if.how-to-clear", nil))
	}

	on := privatePlanControl(m)
	if o.MayAsk {
		message.Buttons = append(message.Buttons, v.button("if.add", chat.Suggested, on.To(AskLine, ""), player))
	}
	if len(plan.Lines) > 0 {
		message.Buttons = append(message.Buttons, v.button("page.plan-clear", chat.Quiet, on.To(Plan, clearAll), player))
	}
	return message
}

// ClearsPlan reports whether a button is the one that a list has only if there are lines to clear.
func ClearsPlan(b chat.Button) bool {
	control, _ := DecodeControl(b.Data)
	return control.Intent == Plan && control.Arg == clearAll
}

// planLine writes a line so that it can be typed back: "h9 → i9 · j9 → k9". A first move that its owner makes by hand is in brackets.
func planLine(line []game.Point) chat.Text {
	var parts []chat.Text
	if len(line)%2 == 1 {
		parts, line = append(parts, span(chat.Plain, "("+line[0].String()+")")), line[1:]
	}
	for ; len(line) > 0; line = line[2:] {
		parts = append(parts, marked(line[0].String()+" →", span(chat.Bold, line[1].String())))
	}
	return text.Join(" · ", parts...)
}

// fitsControl matches the typed text for which a control has room beside the longest ids.
var fitsControl = regexp.MustCompile(`^[a-z0-9 ,;>-]{0,24}$`)

// WhichPlan asks a player for which of their games they have typed something.
func (v View) WhichPlan(games []match.Match, player match.Player, typed string) chat.Message {
	message := v.Say("which.command", nil)
	for _, m := range games[:min(len(games), GamesPerPage)] {
		message.Text = text.Join("\n", message.Text, v.whichLine(m, player))
		if fitsControl.MatchString(typed) {
			message.Buttons = append(message.Buttons, v.gameButton(m, Control{Intent: Plan, Arg: typed}))
		}
	}
	message.Text = text.Join("\n", message.Text, v.Text("if.which", text.Args{"Example": fmt.Sprintf("#%d h9 i9", games[0].ID)}))
	return message
}

// PlanInPrivate leads to the bot's private chat, and there to a match's lines unless its ID is zero.
// Others may see it, so it does not say what it is about.
func (v View) PlanInPrivate(id match.ID) chat.Message {
	return v.openInPrivate("if.in-private", opensPlan(id))
}

func opensPlan(id match.ID) string {
	if id == 0 {
		return string(Plan)
	}
	return chat.OpensPlan + strconv.FormatUint(uint64(id), 10)
}

// WithPlanButton adds the way to a player's lines to MoreActions. Where whispers leak, it leads straight to the private chat.
func (v View) WithPlanButton(more chat.Message, m match.Match, player match.Player, whispersLeak bool) chat.Message {
	if !mayPlan(m) {
		return more
	}
	button := v.button("if.title", chat.Quiet, privatePlanControl(m), player)
	if button.NewRow = true; whispersLeak {
		button.Data, button.Opens = "", opensPlan(m.ID)
	}
	more.Buttons = append(more.Buttons, button)
	return more
}

// LineQuestion asks the player who has pressed an AskLine for their lines.
func (v View) LineQuestion(m match.Match, longest int) chat.Question {
	control := privatePlanControl(m)
	control.Position = m.Position
	return chat.Question{Title: v.String("if.title", nil), Label: v.String("if.label", nil), Example: "h9 i9", Longest: longest, Data: control.Encode()}
}

// withReplies tells the last move that a player made by hand, and the conditional moves that followed it.
// Only a player's own board says which moves were made for them.
func (v View) withReplies(m match.Match) chat.Text {
	const mostNamed = 6
	byHand := m.Game.Undo(m.Replies)
	replies := m.Game.Moves()[byHand.Len():]
	var all, own []chat.Text
	for i, p := range replies {
		if len(replies)-i > mostNamed {
			all = []chat.Text{span(chat.Plain, "…")}
			continue
		}
		all = append(all, span(chat.Bold, p.String()))
		if (i%2 == 0) == v.isReader(m.Player(byHand.Turn())) && v.reader.User != "" {
			own = append(own, span(chat.Bold, p.String()))
		}
	}
	args := text.Args{"Color": v.color(byHand.Turn()), "Moves": text.Join(", ", all...)}
	words := v.Text("if.answered", args)
	if len(replies) > 1 {
		words = v.Text("if.followed", args)
	}
	if len(own) > 0 {
		words = sentences(words, v.Text("if.played", text.Args{"Moves": text.Join(", ", own...)}))
	}
	return sentences(v.lastMove(byHand), words)
}
