package text

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gomokubot/bot/internal/chat"
	"gomokubot/game/record"
)

func TestArgumentsStayText(t *testing.T) {
	const typed = "**`[/move]{{.Size}}"
	got := English().Text("refusal.no-row", Args{"Typed": typed, "Size": 9})
	want := chat.Text{{Format: chat.Code, Value: typed}, {Value: " is off the board: rows are 1 to 9."}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestMarkupBecomesSpans(t *testing.T) {
	got := English().Text("refusal.no-game-of", Args{"Player": chat.Text{{Format: chat.Mention, Value: "7"}}})
	if len(got) != 4 || got[0] != (chat.Span{Format: chat.Mention, Value: "7"}) || got[2] != (chat.Span{Format: chat.CommandName, Value: "start"}) {
		t.Errorf("got %v", got)
	}
}

func TestCountPicksThePlural(t *testing.T) {
	for count, want := range map[int]string{1: "the last move.", 2: "the last 2 moves."} {
		if got := English().String("offer.undo", Args{"Count": count}); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q in it", got, want)
		}
	}
}

// Keys that are put together at run time are covered by the tests of what shows them.
func TestEveryKeyInTheCodeIsInTheCatalogue(t *testing.T) {
	literal := regexp.MustCompile(`"((?:alt|board|button|challenge|command|done|games|help|hint|menu|offer|private|puzzle|record|refusal|review|settings|stats|terminal|time|typed)\.[a-z0-9-]*[a-z0-9])"`)
	refusalCode := regexp.MustCompile(`Refusal = "([a-z-]+)"`)
	found := 0
	err := filepath.WalkDir("../../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path)
		for prefix, pattern := range map[string]*regexp.Regexp{"": literal, "refusal.": refusalCode} {
			for _, m := range pattern.FindAllSubmatch(source, -1) {
				found++
				if key := prefix + string(m[1]); key != "board.png" && !English().Has(key) {
					t.Errorf("%s uses %s, which the catalogue lacks", path, key)
				}
			}
		}
		return err
	})
	if err != nil || found < 50 {
		t.Errorf("found %d keys: %v", found, err)
	}
}

func TestEveryProblemOfARecordHasItsWords(t *testing.T) {
	for _, problem := range record.Problems() {
		if !English().Has("record." + string(problem)) {
			t.Errorf("the catalogue lacks %s", problem)
		}
	}
	for _, kind := range record.NoteKinds() {
		if !English().Has("record-note." + string(kind)) {
			t.Errorf("the catalogue lacks the note %s", kind)
		}
	}
}
