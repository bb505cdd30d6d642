package view

import (
	"slices"
	"strconv"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
)

// The intents of a set-up card. Their Arg is for DraftOf.
const (
	// SetField shows the card again, with the choice, if any, that was picked for a field.
	SetField Intent = "set"
	// OpenField shows a field's menu alone.
	OpenField Intent = "open-field"
	// StartDraft replaces the game with the one on the card.
	StartDraft Intent = "begin"
)

// SetupOptions say what a set-up card offers.
type SetupOptions struct {
	// Levels are the levels' names and descriptions.
	Levels []chat.Choice
	Can    chat.Capabilities
	// Opened is the field, if any, whose menu is to stand alone.
	Opened Field
}

// SetupCard lets a player choose the game that is to take the place of an untouched one.
// Each control is labelled with its present value, so the words need not repeat them.
func (v View) SetupCard(m match.Match, d Draft, options SetupOptions) chat.Message {
	on := Control{Subject: subject.OfMatch(m.ID), Private: true}
	menu := func(field Field, key string, value any, choices []chat.Choice) chat.Menu {
		menu := chat.Menu{
			Label: v.String(key, text.Args{"Value": value}), Choices: choices,
			Data: on.To(SetField, d.arg(field)).Encode(), Open: on.To(OpenField, d.arg(field)).Encode(),
		}
		if field == options.Opened {
			menu.Back = on.To(SetField, d.arg(NoField)).Encode()
		}
		return menu
	}
	levelKey, startKey := "setup.level", "button.start"
	if d.Opponent != TheAI {
		levelKey, startKey = "setup.or-level", "button.challenge"
	}
	card := v.Say("setup.heading", nil)
	card.Menus = []chat.Menu{
		menu(LevelField, levelKey, d.Level, levelChoices(options.Levels)),
		menu(RuleField, "setup.rule", v.String("rule."+d.Rule.String(), nil), v.ruleChoices()),
		menu(SizeField, "setup.size", sizeLabel(d.Size), sizeChoices()),
	}
	if options.Can.SeatPeople && !m.Private {
		opponents := menu(OpponentField, "setup.opponent", v.String(opponentKey(d), nil), nil)
		if options.Can.PickPeople {
			opponents.People, opponents.Open = true, ""
		} else {
			opponents.Choices = []chat.Choice{{Label: v.String("setup.ai", nil), Value: TheAI}, {Label: v.String("setup.anyone", nil), Value: Anyone}}
		}
		card.Menus = append(card.Menus, opponents)
	}
	// No row is left for a menu of openings, so a button opens it.
	openings := menu(OpeningField, "setup.opening", v.openingName(d.Opening), v.openingChoices())
	if options.Opened == OpeningField {
		card.Menus = []chat.Menu{openings}
	}
	card.Text = text.Join("\n", card.Text, v.openingLine(d), v.opponentLine(d, options.Opened))
	if i := slices.IndexFunc(card.Menus, func(menu chat.Menu) bool { return menu.Back != "" }); i >= 0 {
		card.Menus = card.Menus[i : i+1]
		return card
	}

	recolored := d
	recolored.Color = Colors[(slices.Index(Colors, d.ChosenColor())+1)%len(Colors)]
	var presser match.Player
	card.Buttons = []chat.Button{
		v.button("setup.color."+d.ChosenColor(), chat.Quiet, on.To(SetField, recolored.arg(NoField)), presser),
		v.clockButton(on, d),
		{Label: openings.Label, Data: openings.Open},
		v.button(startKey, chat.Suggested, on.To(StartDraft, d.arg(NoField)), presser),
		v.button("button.cancel", chat.Quiet, Control{Intent: Cancel, Private: true}, presser),
	}
	if options.Can.Invite {
		card.Buttons = append(card.Buttons, v.inviteFromDraft(on, d))
	}
	const start, mostRows = 3, 5
	card.Buttons[start].NewRow = len(card.Menus)+2 <= mostRows
	return card
}

func opponentKey(d Draft) string {
	switch d.Opponent {
	case TheAI:
		return "setup.ai"
	case Anyone:
		return "setup.anyone"
	default:
		return "setup.member"
	}
}

// opponentLine says what no label can: who the chosen member is, or how to challenge one where no menu lists them.
func (v View) opponentLine(d Draft, opened Field) chat.Text {
	switch {
	case opened == OpponentField || d.Opponent == Anyone:
		return v.Text("setup.open-challenge", nil)
	case d.Opponent != TheAI:
		return v.Text("setup.challenge", text.Args{"Opponent": Mention(d.Opponent)})
	default:
		return nil
	}
}

// levelChoices leaves out those that a menu has no room for. They can still be named to start.
func levelChoices(levels []chat.Choice) (choices []chat.Choice) {
	for _, level := range levels[:min(len(levels), chat.MaxChoices)] {
		choices = append(choices, chat.Choice{Label: level.Label, Value: levelCode(level.Value)})
	}
	return choices
}

func (v View) ruleChoices() (choices []chat.Choice) {
	for _, rule := range game.Rules() {
		choices = append(choices, chat.Choice{Label: v.String("choice.rule."+rule.String(), nil), Value: rule.String()})
	}
	return choices
}

func (v View) openingChoices() (choices []chat.Choice) {
	for _, opening := range match.Openings() {
		choices = append(choices, chat.Choice{Label: v.String("choice.opening."+string(opening), nil), Value: string(opening)})
	}
	return choices
}

func sizeLabel(size int) string { return strconv.Itoa(size) + "×" + strconv.Itoa(size) }

func sizeChoices() (choices []chat.Choice) {
	for size := game.MinSize; size <= game.MaxSize; size++ {
		choices = append(choices, chat.Choice{Label: sizeLabel(size), Value: strconv.Itoa(size)})
	}
	return choices
}
