package config

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gomokubot/ai"
)

const examplePath = "../../config.example.toml"

// In the example a setting is switched off by "#", and prose starts with "# ".
var switchedOff = regexp.MustCompile(`(?m)^#(\S)`)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestExampleAsShippedChangesNothing(t *testing.T) {
	wantConfig(t, mustLoad(t, read(t, examplePath), nil), defaults())
}

func TestExampleShowsTheDefaults(t *testing.T) {
	want := defaults()
	casual := want.AI.Levels[ai.DefaultLevel]
	casual.SlipChance, casual.SlipWidth = 0.15, 3
	want.AI.Workers, want.AI.Levels["casual"] = 2, casual // these and the default level are marked "for example"
	want.AI.LevelIsSet = true

	wantConfig(t, mustLoad(t, switchedOff.ReplaceAllString(read(t, examplePath), "$1"), nil), want)
}

func TestEveryKeyIsDocumented(t *testing.T) {
	example, reference := read(t, examplePath), read(t, "../../docs/hosts/settings.md")
	for _, parent := range append(rootTable(&Config{}).keys, table("", levelTable("", &ai.Level{}).keys...)) {
		for _, k := range parent.keys {
			if k.set == nil {
				continue
			}
			name := strings.TrimPrefix(parent.name+"."+k.name, ".")
			if !strings.Contains(example, "#"+k.name+" = ") || !strings.Contains(example, k.variable) {
				t.Errorf("config.example.toml lacks %s or its variable", name)
			}
			if !strings.Contains(reference, "`"+name+"`") || !strings.Contains(reference, k.variable) {
				t.Errorf("docs/hosts/settings.md lacks %s or its variable", name)
			}
		}
	}
}

func TestTheManualAndTheRecipesNameOnlyRealVariables(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*/*.md")
	env := environment{}
	for _, path := range append(pages, examplePath, "../../README.md", "../../deploy/example.env", "../../deploy/compose.yaml") {
		for _, name := range regexp.MustCompile(`\b(GOMOKU|DISCORD|TELEGRAM)_[A-Z_]+`).FindAllString(read(t, path), -1) {
			env[name] = "set"
		}
	}
	for _, k := range settings(&Config{}) {
		delete(env, k.variable)
		delete(env, variableOf(k.name))
	}
	for name := range env {
		isExampleOrForTests := name == "GOMOKU_TABLE_KEY" || name == "GOMOKU_BACKUP_EVRY" || strings.HasPrefix(name, "GOMOKU_TEST_")
		if k, _ := newReader(new(defaults()), "").levelKey(name); k.set == nil && !isExampleOrForTests {
			t.Errorf("%s is no setting", name)
		}
	}
}
