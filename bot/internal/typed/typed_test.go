package typed

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
)

var (
	reader = Reader{Printer: text.English(), Users: map[string]string{"@bob": "7"}}
	review = chat.Command{Name: "review", Options: []chat.Option{
		{Name: "opponent", Kind: chat.UserOption},
		{Name: "game", Completes: true},
		{Name: "moves", Kind: chat.PassageOption},
		{Name: "rule", Choices: []chat.Choice{{Value: "renju"}, {Value: "caro"}}},
		{Name: "size", Kind: chat.IntegerOption, Min: 9, Max: 20},
	}}
	start = chat.Command{Name: "start", Options: []chat.Option{
		{Name: "difficulty", Completes: true, Choices: choices("easy level2 medium hard level9 master adaptive")},
		{Name: "rule", Choices: choices("freestyle standard renju caro omok caro6")},
		{Name: "size", Kind: chat.IntegerOption, Min: 9, Max: 20},
		{Name: "color", Choices: choices("black white random")},
		{Name: "moves", Kind: chat.PassageOption},
		{Name: "private", Kind: chat.BooleanOption},
	}}
	move = chat.Command{Name: "move", Options: []chat.Option{{Name: "point", Required: true, Completes: true}}}
)

func choices(values string) (all []chat.Choice) {
	for value := range strings.FieldsSeq(values) {
		all = append(all, chat.Choice{Label: value, Value: value})
	}
	return all
}

func TestOptionsAreReadAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct {
		command chat.Command
		line    string
		want    map[string]string
	}{
		{review, "", map[string]string{}},
		{review, "RENJU @Bob", map[string]string{"rule": "renju", "opponent": "7"}},
		{review, "size 9 rule = caro 12", map[string]string{"size": "9", "rule": "caro", "game": "12"}},
		{review, "renju h8 i9, G7 size:19", map[string]string{"rule": "renju", "moves": "h8 i9, G7", "size": "19"}},
		{review, "moves: (;GM[4]C[note: x]\n;B[hh])", map[string]string{"moves": "(;GM[4]C[note: x]\n;B[hh])"}},
		{start, "private", map[string]string{"private": "true"}},
		{start, "Private hard", map[string]string{"private": "true", "difficulty": "hard"}},
		{start, "private 9", map[string]string{"private": "true", "size": "9"}},
		{start, "hard private:true", map[string]string{"private": "true", "difficulty": "hard"}},
		{start, "private = YES", map[string]string{"private": "true"}},
		{start, "private:no renju", map[string]string{"private": "false", "rule": "renju"}},
		{start, "private off", map[string]string{"private": "false"}},
		{start, "h8 i9 private:on", map[string]string{"private": "true", "moves": "h8 i9"}},
		{start, "19 level2", map[string]string{"size": "19", "difficulty": "level2"}},
		{start, "level 9 9", map[string]string{"size": "9", "difficulty": "9"}},
		{start, "difficulty:4 9", map[string]string{"size": "9", "difficulty": "4"}},
		{start, "level10", map[string]string{"difficulty": "master"}},
		{start, "Level:고급", map[string]string{"difficulty": "hard"}},
		{start, "ｓｉｚｅ：１９\u3000ＨＡＲＤ\u3000ｶﾛ", map[string]string{"size": "19", "difficulty": "hard", "rule": "caro"}},
		{start, "chan 2 dau 9 cao_thu den", map[string]string{"size": "9", "difficulty": "master", "rule": "caro", "color": "black"}},
		{start, "rule: tự do color 백", map[string]string{"rule": "freestyle", "color": "white"}},
		{move, "h 8", map[string]string{"point": "h 8"}},
		{move, "point: 8, H", map[string]string{"point": "8, H"}},
	} {
		if got, complaint := reader.Options(c.command, c.line); complaint != nil || !maps.Equal(got, c.want) {
			t.Errorf("%q: got %v %v, want %v", c.line, got, complaint, c.want)
		}
	}
}

func TestWhatFitsNoOptionIsNamedWithWhatWould(t *testing.T) {
	for line, misfit := range map[string]string{"renjo": "renjo", "size:99": "99", "renju caro": "caro", "opponent:@eve": "@eve"} {
		_, complaint := reader.Options(review, line)
		if said := fmt.Sprint(complaint); !strings.Contains(said, misfit) || !strings.Contains(said, "size: 9 to 20") {
			t.Errorf("%q: got %s", line, said)
		}
	}
}

func TestAValueThatAnOptionLacksIsRefused(t *testing.T) {
	for line, misfit := range map[string]string{
		"private:maybe": "maybe", "yes": "yes", "private private": "private", "color:red": "red", "42": "42",
		"rule:흑": "흑", "cao": "cao", "黑 白": "白", "-": "-",
	} {
		_, complaint := reader.Options(start, line)
		if said := fmt.Sprint(complaint); !strings.Contains(said, misfit) || !strings.Contains(said, "private: true, false") {
			t.Errorf("%q: got %s", line, said)
		}
	}
}
