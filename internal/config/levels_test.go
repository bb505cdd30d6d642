package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"gomokubot/ai"
)

const olderExample = "../../cmd/bot/internal/e2e/testdata/b739d07/config.example.toml"

var numberedSteps = []string{"level2", "level3", "level5", "level6", "level8", "level9"}

func TestAHostMayAdd19Levels(t *testing.T) {
	for _, prefix := range []string{"own", "level"} {
		var content strings.Builder
		for i := range 19 {
			fmt.Fprintf(&content, "[ai.levels.%s%d]\n", prefix, i)
		}
		c := mustLoad(t, content.String()+"[ai.levels.easy]\n[ai.levels.mcts]\n[ai.ladder.hard]", nil)
		for i := range 19 {
			if name := fmt.Sprint(prefix, i); c.AI.Levels[name] != ai.Levels()["medium"] {
				t.Errorf("%s is %+v", name, c.AI.Levels[name])
			}
		}
		_, err := load(t, content.String()+"[ai.levels.extra]", nil)
		wantError(t, err, "line 20:", "too many levels", "19")
	}
}

func TestAHostsLevelWithTheNameOfAStepStartsFromMediumAndLeavesTheLadder(t *testing.T) {
	for _, name := range numberedSteps {
		c := mustLoad(t, fmt.Sprintf("[ai]\ndefault_level = %q\n[ai.levels.%[1]s]\ndepth = 7", name), nil)
		want := defaults()
		own := want.AI.Levels["medium"]
		own.Depth = 7
		want.AI.Levels[name], want.AI.DefaultLevel, want.AI.LevelIsSet = own, name, true
		wantConfig(t, c, want)
		if ladder := ai.Ladder(c.AI.Levels); len(ladder) != 9 || slices.Contains(ladder, name) {
			t.Errorf("with a host's own %s, the ladder is %v", name, ladder)
		}
	}
}

func TestALadderTableChangesOnlyItsKeys(t *testing.T) {
	for _, name := range append(numberedSteps, "hard") {
		c := mustLoad(t, "[ai.ladder."+name+"]\nmin_delay = '0s'", nil)
		want := defaults()
		step := want.AI.Levels[name]
		step.MinDelay = 0
		want.AI.Levels[name] = step
		wantConfig(t, c, want)
		if ladder := ai.Ladder(c.AI.Levels); len(ladder) != 10 {
			t.Errorf("with %s changed, the ladder is %v", name, ladder)
		}
	}
}

func TestMistakesInLadderTables(t *testing.T) {
	for content, want := range map[string][]string{
		"[ai.ladder.level4]":                     {"line 1:", "level3, medium, level5", "[ai.levels.NAME]"},
		"[ai.ladder.level2]\n[ai.levels.level2]": {"line 2:", "name the same level"},
		"[ai.ladder.level2]\nmiss_far = 30":      {"line 2:", "ai.ladder.level2.miss_far", "from 0 to 1"},
		"[ai.ladder.level2]\nslip_chance = 0.1":  {"line 2:", "slip_width"},
		"[ai]\nladder = true":                    {"line 2:", "[ai.ladder.NAME]"},
	} {
		_, err := load(t, content, nil)
		wantError(t, err, want...)
	}
}

func TestOnlyTheKeyItselfSetsADefaultLevel(t *testing.T) {
	for name, c := range map[string]struct {
		content string
		isSet   bool
	}{
		"the example":               {read(t, examplePath), false},
		"the example of b739d07":    {read(t, olderExample), false},
		"a change to medium":        {"[ai.levels.medium]\ndepth = 4", false},
		"the built-in value, given": {"[ai]\ndefault_level = 'medium'", true},
		"an inline table":           {"ai = { default_level = 'Level3' }", true},
	} {
		if got := mustLoad(t, c.content, nil).AI.LevelIsSet; got != c.isSet {
			t.Errorf("%s: LevelIsSet is %v", name, got)
		}
	}
}

func TestTheEnvironmentSetsTheDefaultLevel(t *testing.T) {
	const file = "[ai]\ndefault_level = 'hard'\n[ai.levels.club]"
	for _, c := range []struct {
		content, value, want string
		isSet                bool
	}{
		{"", "", "medium", false},
		{"", "medium", "medium", true},
		{"", `"Level3" `, "level3", true},
		{file, "", "hard", true},
		{file, "club", "club", true},
	} {
		if got := mustLoad(t, c.content, environment{"GOMOKU_AI_DEFAULT_LEVEL": c.value}).AI; got.DefaultLevel != c.want || got.LevelIsSet != c.isSet {
			t.Errorf("%q with %q: the default is %s, and LevelIsSet %v", c.content, c.value, got.DefaultLevel, got.LevelIsSet)
		}
	}
	_, err := load(t, file, environment{"GOMOKU_AI_DEFAULT_LEVEL": "level4"})
	wantError(t, err, "GOMOKU_AI_DEFAULT_LEVEL must be one of", "club, easy")
}

// The release's example spells out its levels, so with every line switched on it must change none.
func TestTheLevelsOfReleaseB739d07KeepTheirSettings(t *testing.T) {
	got := mustLoad(t, switchedOff.ReplaceAllString(read(t, olderExample), "$1"), nil).AI
	want := ai.Levels()
	want["casual"] = ai.Level{
		Algorithm: ai.AlphaBeta, Depth: 3, Candidates: 10, Time: 300 * time.Millisecond, Book: true,
		Threads: 1, MemoryMB: 1, SlipChance: 0.15, SlipWidth: 3, MinDelay: 600 * time.Millisecond,
	}
	if !maps.Equal(got.Levels, want) || got.DefaultLevel != ai.DefaultLevel {
		t.Errorf("loaded\n%+v\nwant\n%+v", got, want)
	}
}
