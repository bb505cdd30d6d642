package typed

import (
	"slices"
	"testing"

	"gomokubot/bot/internal/chat"
)

var commands = []chat.Command{
	move,
	{Name: review.Name, Group: chat.Group{Name: "gomoku"}, Options: review.Options},
	{Name: "offer-draw", Group: chat.Group{Name: "gomoku"}},
	start,
}

func TestACommandIsFoundHoweverItIsWritten(t *testing.T) {
	for line, want := range map[string]string{
		"/gomoku review renju": "review: renju", " /Review": "review:", "MOVE h8": "move: h8",
		"/gomoku offer draw": "offer-draw:", "/gomoku": ":", "reviews": ":", "": ":",
	} {
		if command, rest, ok := Command(commands, line); command.Name+":"+rest != want || ok != (want != ":") {
			t.Errorf("%q: got %q, %q, %v", line, command.Name, rest, ok)
		}
	}
}

func TestTheLastWordIsCompleted(t *testing.T) {
	r := Reader{Printer: reader.Printer, Users: map[string]string{"ann": "1", "bob": "2"}}
	complete := func(_ chat.Command, _, typed string) []chat.Choice { return []chat.Choice{{Value: typed + "8"}} }
	for line, want := range map[string][]string{
		"/":                       {"/move ", "/gomoku review ", "/gomoku offer-draw ", "/start "},
		"/gom":                    {"/gomoku review ", "/gomoku offer-draw "},
		"/REV":                    {"/gomoku review "},
		"/gomoku o":               {"/gomoku offer-draw "},
		"/nothing":                nil,
		"/move h":                 {"/move h8 "},
		"/move h8 ":               nil,
		"/review r":               {"/review rule:", "/review rule:renju "},
		"/review rule: ":          {"/review rule:renju ", "/review rule:caro "},
		"/review size:2":          {"/review size:20 "},
		"/review game:1":          {"/review game:18 "},
		"/review @B":              {"/review opponent:bob "},
		"/review @bob 7 caro h8 ": {"/review @bob 7 caro h8 size:"},
		"/start ha":               {"/start difficulty:hard "},
		"/start difficulty:":      {"/start difficulty:8 "},
		"/start p":                {"/start private:"},
		"/start private:":         {"/start private:true ", "/start private:false "},
		"/start t":                nil,
		"/review nonsense ":       nil,
	} {
		var got []string
		for _, s := range r.Suggest(commands, line, complete) {
			got = append(got, s.Line)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}
