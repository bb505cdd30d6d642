package keyboard

import (
	"slices"
	"strings"
	"testing"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
)

func menuOf(label string, choices int) chat.Menu {
	return chat.Menu{Data: "menu", Choices: slices.Repeat([]chat.Choice{{Label: label, Value: "v"}}, choices)}
}

func TestKeyboardsAreEvenAndFitAPhone(t *testing.T) {
	buttons := func(label string) []chat.Button { return slices.Repeat([]chat.Button{{Label: label, Data: "d"}}, 4) }
	rows := menuOf("h10", 20)
	rows.Back = "back"
	pad := slices.Repeat([][]chat.Button{make([]chat.Button, 8)}, 8)
	closed := menuOf("h10", 25)
	closed.Label, closed.Open = "Rule: renju", "open"
	for _, c := range []struct {
		message chat.Message
		want    []int
	}{
		{chat.Message{Menus: []chat.Menu{menuOf("h10", 25), menuOf("H", 15)}, Buttons: buttons("Undo")}, []int{7, 6, 6, 6, 8, 7, 4}},
		{chat.Message{Menus: []chat.Menu{menuOf("h10", 25), rows, menuOf("H", 20)}}, []int{7, 7, 6, 1}},
		{chat.Message{Menus: []chat.Menu{menuOf("a", 1), menuOf("b", 2), menuOf("c", 3)}, Targets: &chat.Targets{}}, []int{1, 2, 3}},
		{chat.Message{Menus: []chat.Menu{menuOf("12. h10?", 10)}, Buttons: buttons("Retry from here")}, []int{5, 5, 2, 2}},
		{chat.Message{Buttons: buttons("ここからやり直す")}, []int{2, 2}},
		{chat.Message{Buttons: buttons("Игра с людьми")[:3]}, []int{2, 1}},
		{chat.Message{Pad: pad, Menus: []chat.Menu{closed}, Buttons: buttons("Undo")}, []int{8, 8, 8, 8, 8, 8, 8, 8, 1, 4}},
		{chat.Message{Pad: pad, Menus: []chat.Menu{rows}, Buttons: buttons("Undo")}, []int{7, 7, 6, 5}},
		{chat.Message{Menus: []chat.Menu{closed, closed, closed, closed}}, []int{2, 2}},
		{chat.Message{Buttons: append(buttons("a"), chat.Button{Label: "b", NewRow: true}, chat.Button{Label: "c"})}, []int{4, 2}},
	} {
		var got []int
		for _, row := range Rows(c.message, "Back") {
			got = append(got, len(row))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("got rows of %v, want %v", got, c.want)
		}
	}
}

func TestLevelsAndRulesKeepTheirDescriptionsInTheText(t *testing.T) {
	for kind, values := range map[string]string{
		"level": "easy level2 level3 medium level5 level6 hard level8 level9 master mcts adaptive", "rule": "freestyle standard renju caro",
	} {
		for _, language := range text.Languages() {
			menu := chat.Menu{Back: "back", Choices: []chat.Choice{{Label: "a-hosts-own", Value: "a-hosts-own"}}}
			for value := range strings.FieldsSeq(values) {
				menu.Choices = append(menu.Choices, chat.Choice{Label: text.For(language).String("choice."+kind+"."+value, nil), Value: value})
			}
			short := Shorten(chat.Message{Menus: []chat.Menu{menu}})
			var said strings.Builder
			for _, span := range short.Text {
				said.WriteString(span.Value)
			}
			rows, seen := Rows(short, "Back"), map[string]bool{}
			for i, key := range slices.Concat(rows[:len(rows)-1]...) {
				whole := menu.Choices[i]
				if key.Choice != whole.Value || seen[key.Label] || labelWidth(key.Label) > roomyWidth || i > 0 && !strings.Contains(said.String(), whole.Label) {
					t.Errorf("%s: %q became %+v under %q", language, whole.Label, key, &said)
				}
				seen[key.Label] = true
			}

			menu.Open, menu.Back = "open", ""
			if closed := Shorten(chat.Message{Menus: []chat.Menu{menu}}); closed.Text != nil {
				t.Errorf("a closed menu added %v", closed.Text)
			}
		}
	}
}

func TestLongButtonsUnderAPadShareTheRowOfItsMenu(t *testing.T) {
	m := chat.Message{Pad: [][]chat.Button{{{Label: "h8"}}}, Menus: []chat.Menu{{Label: "Пункты рядом…", Open: "open"}}}
	for _, label := range []string{"Карта", "Принять", "Отклонить", "Ещё"} {
		m.Buttons = append(m.Buttons, chat.Button{Label: label})
	}
	if rows := Rows(m, "back"); len(rows) != 3 || rows[1][1].Label != "Карта" || len(rows[2]) != 3 {
		t.Errorf("got %v", rows)
	}
}
