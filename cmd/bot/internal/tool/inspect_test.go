package tool_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"gomokubot/cmd/bot/internal/tool"
	"gomokubot/game"
	"gomokubot/game/record"
)

func TestReportedFilesComeOutAsExpected(t *testing.T) {
	const folder = "testdata/reported"
	expected, err := os.ReadFile(filepath.Join(folder, "expected.jsonl"))
	if err != nil || len(expected) == 0 {
		t.Fatal(err)
	}
	for line := range bytes.Lines(expected) {
		var want, got map[string]any
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}
		name, _ := want["file"].(string)
		delete(want, "file")
		var out bytes.Buffer
		if err := tool.InspectFiles([]string{filepath.Join(folder, name)}, record.Defaults{}, &out); err != nil {
			t.Fatal(err)
		}
		if err := json.Unmarshal(out.Bytes(), &got); err != nil {
			t.Fatal(name, err)
		}
		for key := range want {
			if !reflect.DeepEqual(got[key], want[key]) {
				t.Errorf("%s: got %s, want %s", name, &out, line)
			}
		}
	}
}

func TestALineMayBeALink(t *testing.T) {
	var out bytes.Buffer
	in := strings.NewReader("https://gomocalc.com/#/h8i9\nhttps://example.org/\nh8\n")
	if err := tool.Inspect(record.Defaults{Size: game.DefaultSize}, in, &out); err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(out.String(), "\n")
	for i, want := range []string{`"notes":["the link names no size, so the board is 15x15`, "links are never opened", `"forbidden":[]}`} {
		if !strings.Contains(lines[i], want) {
			t.Errorf("%s lacks %s", lines[i], want)
		}
	}
}

func TestAResultThatTheBoardDoesNotShowIsStated(t *testing.T) {
	for result, want := range map[string]string{"W+R": "white", "0": "draw", "?": ""} {
		path := filepath.Join(t.TempDir(), "game.sgf")
		if err := os.WriteFile(path, []byte("(;GM[4]SZ[15]RE["+result+"];B[hh];W[hi])"), 0o600); err != nil {
			t.Fatal(err)
		}
		var out bytes.Buffer
		var got struct{ Result, Stated string }
		if err := errors.Join(tool.InspectFiles([]string{path}, record.Defaults{}, &out), json.Unmarshal(out.Bytes(), &got)); err != nil {
			t.Fatal(err)
		}
		if got.Result != "none" || got.Stated != want {
			t.Errorf("%s: got %s", result, &out)
		}
	}
}
