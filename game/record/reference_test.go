package record_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"gomokubot/game"
	"gomokubot/game/record"
	"gomokubot/internal/refdata"
)

func TestRealFiles(t *testing.T) {
	type facts struct {
		File    string
		Size    int
		Rule    game.Rule
		Moves   int
		OnBoard game.Color `json:"on_board"`
	}
	files := map[string][]facts{}
	for line := range bytes.Lines(refdata.Read(t, "records/expected.jsonl")) {
		var f facts
		if err := json.Unmarshal(line, &f); err != nil {
			t.Fatal(err)
		}
		files[f.File] = append(files[f.File], f)
	}
	for name, games := range files {
		t.Run(name, func(t *testing.T) {
			data := refdata.Read(t, "records/"+name)
			records, err := record.Read(data, record.Defaults{})
			if err != nil || len(records) != len(games) {
				t.Fatalf("%d games, %v; want %d", len(records), err, len(games))
			}
			for i, r := range records {
				if got := (facts{name, r.Game.Size(), r.Game.Rule(), r.Game.Len(), r.Game.Winner()}); got != games[i] {
					t.Errorf("game %d is %+v, want %+v", i+1, got, games[i])
				}
				if want := name == "2018_match_5games.sgf" && i == 1; r.Contradicted != want {
					t.Errorf("game %d: contradicted is %v", i+1, r.Contradicted)
				}
			}
		})
	}
}
