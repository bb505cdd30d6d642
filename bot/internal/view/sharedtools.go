package view

import (
	"fmt"
	"slices"
	"strconv"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/game/record"
	"gomokubot/game/variation"
)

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
