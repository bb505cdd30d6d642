package e2e

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gomokubot/ai/arena"
	"gomokubot/game"
)

// openThree is a position that black wins in three plies, on g8 or k8.
const openThree = "h8 a1 i8 a3 j8 a5"

func scratchFile(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "scratch")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestWrongCallsOfTheToolsNameTheCause(t *testing.T) {
	for line, cause := range map[string]string{
		"engine --difficulty nightmare":          "master",
		"engine --threads 0":                     "--threads: threads must be",
		"tune network -o unmade":                 "tune games",
		"tune games -o unmade --games 0":         "--games",
		"tune margins -o unmade --rounds 0":      "--rounds",
		"arena easy":                             "two players, such as",
		"analyze h8 i9":                          `--moves "h8 i9"`,
		"arena easy mastr":                       "master, mcts",
		"arena easy hard,node=5":                 "did you mean nodes?",
		"arena easy easy --games 3":              "even",
		"arena easy easy --parallel 0":           "--parallel",
		"tune games -o unmade --games 2000000":   "at most 1000000",
		"arena easy easy --grace -1s":            "--grace",
		"arena greedy greedy --time 0s":          "--time",
		"arena easy easy --sprt 5":               "such as 0,20",
		"arena easy easy --sprt 5,nan":           "such as 0,20",
		"arena easy easy --size 30":              "9 to 20",
		"analyze --moves h8h8":                   "move 2",
		"analyze --moves a1b1a2b2a3b3a4b4a5":     "over",
		"analyze --lines 0":                      "--lines",
		"analyze --depth 0":                      "1 to 64",
		"bench --depth 99":                       "1 to 64",
		"bench tactics":                          "1 arg",
		"bench tactics tactics.jsonl --time -1s": "--time",
	} {
		if status, _, stderr := call(t, "", strings.Fields(line)...); status != 2 || !strings.Contains(stderr, cause) {
			t.Errorf("%s ended with %d: %s", line, status, stderr)
		}
	}
}

func TestBadFilesForTheToolsNameTheCause(t *testing.T) {
	missing, huge := filepath.Join(t.TempDir(), "no", "file"), scratchFile(t, "")
	if err := os.Truncate(huge, 256<<20+1); err != nil {
		t.Fatal(err)
	}
	for cause, args := range map[string][]string{
		"cannot read the openings":  {"arena", "easy", "easy", "--openings", missing},
		"line 2 is no opening":      {"arena", "easy", "easy", "--openings", scratchFile(t, "h8\nh8 h8")},
		"cannot save the games":     {"arena", "easy", "easy", "--save", missing},
		"cannot write the profile":  {"bench", "--cpuprofile", missing},
		"cannot read the positions": {"bench", "tactics", missing},
		"keep fewer positions":      {"bench", "tactics", huge},
		"no positions":              {"bench", "tactics", scratchFile(t, "\n")},
		`line 1: "winning"`:         {"bench", "tactics", scratchFile(t, `{"moves":"h8"}`)},
	} {
		if status, _, stderr := call(t, "", args...); status != 1 || !strings.Contains(stderr, cause) {
			t.Errorf("%v ended with %d: %s", args, status, stderr)
		}
	}
}

func TestPlaySkipsALineThatIsTooLong(t *testing.T) {
	typed := "h8" + strings.Repeat(" ", 1<<20) + "\nh8\n"
	out := succeed(t, typed, "play", "--opponent", "friend", "--db", filepath.Join(t.TempDir(), "play.db"))
	_, after, found := strings.Cut(out, "longer than 256 KiB")
	if !found || !strings.Contains(after, "h8") || strings.Contains(after, "taken") {
		t.Error(out)
	}
}

func TestEngineTakesItsLevelFromTheSettings(t *testing.T) {
	settings := scratchFile(t, "[ai.levels.club]\nnodes = 100")
	if got := succeed(t, "START 9\r\nBEGIN\r\n", "engine", "--config", settings, "--difficulty", "club"); got != "OK\n4,4\n" {
		t.Errorf("got %q", got)
	}
}

func TestArenaPlaysOurOwnEngineAsAnOutsideOne(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv(asProgram, "0s")
	outside, saved := `"`+self+`" engine --difficulty easy`, scratchFile(t, "")
	report := succeed(t, "", "arena", "medium,nodes=200,time=50s", outside, "--games", "2", "--time", "1m",
		"--rule", "renju", "--size", "9", "--openings", scratchFile(t, "e5 d4 f4"), "--save", saved)
	inOrder(t, report, "renju, size 9", "2 of 2 games", "Elo", "Longest", "50s", "1m0s")

	data, err := os.ReadFile(saved)
	if err != nil {
		t.Fatal(err)
	}
	var blacks []string
	for line := range strings.Lines(string(data)) {
		var game arena.Record
		if err := json.Unmarshal([]byte(line), &game); err != nil || game.Fault != "" || !strings.HasPrefix(game.Moves, "e5 d4 f4 ") {
			t.Errorf("%s: %v", line, err)
		}
		blacks = append(blacks, game.Black)
	}
	if !slices.Equal(blacks, []string{"medium,nodes=200,time=50s", outside}) {
		t.Errorf("black was %q", blacks)
	}
}

func TestAnInterruptedArenaStillReports(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	var out strings.Builder
	if status := program.Execute(ctx, []string{"arena", "greedy", "easy"}, nil, &out, &out); status != 1 {
		t.Errorf("ended with %d", status)
	}
	inOrder(t, out.String(), "0 of 100 games", "interrupted")
}

func TestAnInterruptedTuneLeavesItsFileAsItWas(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	old, fresh := scratchFile(t, "old"), filepath.Join(t.TempDir(), "new.json")
	for _, args := range [][]string{
		{"tune", "-o", old}, {"tune", "-o", fresh}, {"tune", "book", "-o", fresh}, {"tune", "puzzles", "-o", fresh},
		{"tune", "games", "-o", fresh}, {"tune", "margins", "-o", old},
	} {
		var out strings.Builder
		if status := program.Execute(ctx, args, nil, &out, &out); status != 1 || !strings.Contains(out.String(), "interrupted") {
			t.Errorf("%v ended with %d: %s", args, status, &out)
		}
	}
	if data, _ := os.ReadFile(old); string(data) != "old" {
		t.Errorf("the old file holds %q", data)
	}
	if _, err := os.Stat(fresh); err == nil {
		t.Error("a new file was left")
	}
}

func TestAnalyzeShowsNoScoreThatItHasNotComputed(t *testing.T) {
	args := []string{"analyze", "--difficulty", "master,nodes=1", "--time", "1m", "--moves", "h8 i9"}
	inOrder(t, succeed(t, "", args...), "depth 0", "no score yet")
	inOrder(t, succeed(t, "", append(args, "--json")...), `"score":null,"chance":null`)
}

func TestAnalyzeClaimsOnlyWhatIsProved(t *testing.T) {
	analyze := func(moves string, flags ...string) string {
		return succeed(t, "", append([]string{"analyze", "--difficulty", "master,nodes=3000", "--time", "1m", "--moves", moves}, flags...)...)
	}
	inOrder(t, analyze(openThree), "For black", " 1. ", "wins in 3 plies")
	inOrder(t, analyze(openThree+" k8"), "For white", "loses in 2 plies")
	if quiet := analyze("h8", "--depth", "2"); strings.Contains(quiet, "plies") || !strings.Contains(quiet, "depth 2,") {
		t.Error(quiet)
	}
	var report struct {
		Nodes int64
		Lines []struct{ Move game.Point }
	}
	got := analyze("h8 i9", "--json", "--lines", "2")
	if err := json.Unmarshal([]byte(got), &report); err != nil || len(report.Lines) != 2 || report.Nodes == 0 || strings.Count(got, "\n") != 1 {
		t.Errorf("%s: %v", got, err)
	}
}

func TestBenchRepeatsItsNodeCount(t *testing.T) {
	profile := scratchFile(t, "")
	first, _, _ := strings.Cut(succeed(t, "", "bench", "--depth", "2"), "Time:")
	again, _, _ := strings.Cut(succeed(t, "", "bench", "--depth", "2", "--cpuprofile", profile), "Time:")
	inOrder(t, first, "freestyle", "standard", "renju", "Nodes: ")
	if first != again {
		t.Errorf("got\n%s\nand then\n%s", first, again)
	}
	if info, err := os.Stat(profile); err != nil || info.Size() == 0 {
		t.Errorf("the profile is empty: %v", err)
	}
}

func TestTacticsKeepsClaimsApartFromListedMoves(t *testing.T) {
	file := scratchFile(t, `{"rule":"renju","moves":"`+openThree+`","winning":["g8","k8"],"complete":true}
{"moves":"`+openThree+`","winning":["o1"],"complete":false}
{"moves":"`+openThree+`","winning":["o1"],"complete":true}

{"moves":"e5","size":9,"winning":["a1"]}
`)
	inOrder(t, succeed(t, "", "bench", "tactics", file, "--difficulty", "master,nodes=3000", "--time", "1m"),
		"Claimed, line 2", "Missed, line 3", "list is complete", "Missed, line 5", "1 of 4 (25.0%)", "not complete: 1", "Missed: 2")
}

func TestTuneLosesNoGamesAndNoNetwork(t *testing.T) {
	games, network := filepath.Join(t.TempDir(), "games"), scratchFile(t, "old")
	for _, c := range []struct {
		args []string
		says string
	}{
		{[]string{"games", "--games", "2", "--nodes", "50", "-o", games}, ""},
		{[]string{"games", "--games", "2", "--nodes", "50", "-o", games}, "holds games"},
		{[]string{"network", "-o", games, games}, "holds games"},
		{[]string{"network", "-o", network, games}, "too few"},
	} {
		var out strings.Builder
		status := program.Execute(t.Context(), append([]string{"tune"}, c.args...), nil, &out, &out)
		if (status == 0) != (c.says == "") || !strings.Contains(out.String(), c.says) {
			t.Errorf("%v ended with %d: %s", c.args, status, &out)
		}
	}
	if data, _ := os.ReadFile(network); string(data) != "old" {
		t.Errorf("the network's file holds %q", data)
	}
}
