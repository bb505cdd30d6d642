package e2e

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gomokubot/internal/refdata"
)

// call runs the program in this process.
func call(t *testing.T, stdin string, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	var out, log bytes.Buffer
	status = program.Execute(t.Context(), args, strings.NewReader(stdin), &out, &log)
	return status, out.String(), log.String()
}

var errWrongCall = errors.New("a wrong call")

// outcome turns what call returns into the output and an error.
func outcome(status int, stdout, stderr string) (string, error) {
	switch status {
	case 0:
		return stdout, nil
	case 2:
		return stdout, fmt.Errorf("%w: %s", errWrongCall, stderr)
	}
	return stdout, errors.New(stderr)
}

func succeed(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	status, stdout, stderr := call(t, stdin, args...)
	if status != 0 {
		t.Fatalf("%v ended with %d: %s", args, status, stderr)
	}
	return stdout
}

// inOrder checks that the output holds each of the phrases, one after another.
func inOrder(t *testing.T, output string, phrases ...string) {
	t.Helper()
	rest := output
	for _, phrase := range phrases {
		var found bool
		if _, rest, found = strings.Cut(rest, phrase); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", phrase, output)
		}
	}
}

func TestWrongCallsEndWithTwoAndNameTheCause(t *testing.T) {
	for line, cause := range map[string]string{
		"plya":                        "play",
		"--nope":                      "--nope",
		"version now":                 "now",
		"inspect --rule chess":        "renju",
		"inspect --size 8":            "9 to 20",
		"render --moves h8":           "output",
		"render --moves h8h8 -o -":    "move 2, h8",
		"render --moves h8z9 -o -":    "a1 to o15",
		"play --difficulty nightmare": "easy",
		"play --color red":            "random",
	} {
		if status, _, stderr := call(t, "", strings.Fields(line)...); status != 2 || !strings.Contains(stderr, cause) {
			t.Errorf("%s ended with %d: %s", line, status, stderr)
		}
	}
	if status, _, stderr := call(t, "", "play", "--config", "missing.toml"); status != 1 || !strings.Contains(stderr, "missing.toml") {
		t.Errorf("a missing file ended with %d: %s", status, stderr)
	}
}

func TestInspectAnswersEveryLine(t *testing.T) {
	got := succeed(t, "\uFEFFg8 a1 i8 a3 h7 a5 h9 a7\r\n\nh8 h8\nc8a1d8a3e8a5g8a7h8a9f8\na1b1a2b2a3b3a4b4a5", "inspect", "--rule", "renju")
	const want = `{"moves":8,"turn":"black","result":"none","forbidden":["h8"]}
{"moves":0,"turn":"black","result":"none","forbidden":[]}
{"error":"move 2, h8: the point is taken"}
{"moves":11,"turn":"white","result":"white","forbidden":[],"foul":"overline"}
{"moves":9,"turn":"white","result":"black","forbidden":[]}
`
	if got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestInspectAgreesWithTheReferencePositions(t *testing.T) {
	type position struct {
		Moves     any
		Forbidden []string
	}
	read := func(lines string) (positions []position) {
		for line := range strings.Lines(lines) {
			var p position
			if err := json.Unmarshal([]byte(line), &p); err != nil {
				t.Fatal(err)
			}
			slices.Sort(p.Forbidden)
			positions = append(positions, p)
		}
		return positions
	}
	want := read(string(refdata.Read(t, "renju-forbidden.jsonl")))
	var lists strings.Builder
	for _, p := range want {
		lists.WriteString(p.Moves.(string) + "\n")
	}
	got := read(succeed(t, lists.String(), "inspect", "--rule", "renju"))
	if !slices.EqualFunc(got, want, func(a, b position) bool { return a.Moves != nil && slices.Equal(a.Forbidden, b.Forbidden) }) {
		t.Errorf("inspect disagrees with some of the %d positions", len(want))
	}
}

func TestRenderWritesAPicture(t *testing.T) {
	path := filepath.Join(t.TempDir(), "board.png")
	succeed(t, "", "render", "--moves", "e5 d4", "--size", "9", "-o", path)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := png.Decode(bytes.NewReader(data)); err != nil || string(data) == succeed(t, "", "render", "--size", "9", "-o", "-") {
		t.Errorf("the picture is broken or empty: %v", err)
	}
}

func TestPlayAgainstTheAIAndComeBack(t *testing.T) {
	db := filepath.Join(t.TempDir(), "play.db")
	inOrder(t, succeed(t, "H 8\n8 8\nfoo\n/move a1\nundo\nhelp\nquit\nb2\n", "play", "--db", db, "--difficulty", "easy"),
		"AI (easy)", "Your move", "answered h8", "either way", `do not know "foo"`, "answered a1", "took back", "In the terminal")
	inOrder(t, succeed(t, "export\nresign\nkeep playing\nresign\nyes\nagain\nset up\n/gomoku start size: 9 renju white\n", "play", "--db", db),
		"game is back", "is now the last", "black first:\nh8 ", "goes on", "You resigned", "⚪ AI (easy)", "replaces this game", "Renju, 9×9", "played e5")
}

func TestPlayHeedsTheHostsDefaultLevel(t *testing.T) {
	for _, c := range []struct{ file, variable, want string }{
		{want: "easy"},
		{file: "ai.default_level = 'medium'", want: "medium"},
		{variable: "level3", want: "level3"},
		{file: "[ai]\ndefault_level = 'hard'\n[ai.levels.club]", variable: "club", want: "club"},
	} {
		folder := t.TempDir()
		settings := filepath.Join(folder, "config.toml")
		if err := os.WriteFile(settings, []byte(c.file), 0o600); err != nil {
			t.Fatal(err)
		}
		t.Setenv("GOMOKU_AI_DEFAULT_LEVEL", c.variable)
		inOrder(t, succeed(t, "", "play", "--config", settings, "--db", filepath.Join(folder, "play.db")), "AI ("+c.want+")")
	}
}

func TestPlayWithTwoAtOneKeyboard(t *testing.T) {
	script := "h8\na1\nundo\naccept\ni8\n2: offer-draw\ndecline\nh9\ni9\nh10\ni10\nh11\ni11\nh12\nrematch\naccept\n"
	inOrder(t, succeed(t, script, "play", "--db", filepath.Join(t.TempDir(), "play.db"), "--opponent", "friend"),
		"Your move, Player 1", "Player 2 asks to take back the last move", "Player 1 agreed", "Player 2 offers a draw",
		"Player 1 wins", "wants a rematch", "Your move, Player 2 (black)")
}

func TestPlayKeepsClearOfTheBotsDatabase(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("GOMOKU_DB", filepath.Join(folder, "gomoku.db"))
	succeed(t, "", "play")
	if files, _ := filepath.Glob(filepath.Join(folder, "*")); len(files) != 1 || filepath.Base(files[0]) != "gomoku-play.db" {
		t.Errorf("play made %v", files)
	}
}

func TestPlayTakesAClock(t *testing.T) {
	db := filepath.Join(t.TempDir(), "play.db")
	inOrder(t, succeed(t, "", "play", "--db", db, "--clock", "15+3"), "15+3", "15:00", "15:00", "Time runs out")
	if status, _, stderr := call(t, "", "play", "--db", db, "--clock", "15"); status != 2 || !strings.Contains(stderr, "15+3 or 30+5") {
		t.Errorf("status %d: %s", status, stderr)
	}
}

func TestPlayKeepsItsFlagsAndExplainsOptions(t *testing.T) {
	script := "e5\noffer draw\nresign\ny\nstart foo\nstart\nstart size 11 friend\nno\nexport\n"
	inOrder(t, succeed(t, script, "play", "--db", filepath.Join(t.TempDir(), "play.db"), "--size", "9", "--difficulty", "easy"),
		"every game to the end", "You resigned", "size: 9 to 20", "AI (easy) · Freestyle, 9×9", "11×11", "declined", "black first:\ne5")
}
