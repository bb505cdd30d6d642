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
	move = chat.Command{Name: "move", Options: []chat.Option{{Name: "point", Required: true, Completes: true}}}
)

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
