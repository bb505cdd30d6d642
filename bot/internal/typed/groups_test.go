package typed

import (
	"slices"
	"testing"

	"gomokubot/bot/internal/chat"
)

var grouped = []chat.Command{
	{Name: "start", Group: chat.Group{Name: "gomoku"}},
	{Name: "study", Group: chat.Group{Name: "gomoku-club"}},
	{Name: "tournament-start", Group: chat.Group{Name: "gomoku-tournament"}},
	{Name: "tournament-set-result", Group: chat.Group{Name: "gomoku-tournament"}},
}

func TestAWordMeansTheCommandOfItsGroup(t *testing.T) {
	for line, want := range map[string]string{
		"/gomoku start": "start:", "/gomoku-club study renju": "study: renju", "study": "study:",
		"/gomoku-tournament start": "tournament-start:", "Tournament  START": "tournament-start:", "/tournament_start": "tournament-start:",
		"/gomoku-tournament set-result 3": "tournament-set-result: 3", "/gomoku-tournament study": ":",
	} {
		if command, rest, _ := Command(grouped, line); command.Name+":"+rest != want {
			t.Errorf("%q: got %q, %q", line, command.Name, rest)
		}
	}
}

func TestSuggestionsKeepToTheGroupThatIsTyped(t *testing.T) {
	const start, study, tournamentStart, setResult = "/gomoku start", "/gomoku-club study", "/gomoku-tournament start", "/gomoku-tournament set-result"
	for line, want := range map[string][]string{
		"/gomoku-club ": {study}, "/gomoku-club st": {study}, "/gomoku stu": {study}, "/st": {start, study},
		"/tour": {tournamentStart, setResult}, "/gomoku-tournament se": {setResult}, "/tournament st": {tournamentStart},
	} {
		var got []string
		for _, s := range reader.Suggest(grouped, line, nil) {
			got = append(got, s.Label)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q", line, got)
		}
	}
}
