package game_test

import (
	"encoding/json"
	"testing"

	"gomokubot/game"
	"gomokubot/internal/gametest"
)

// Saved games hold these bytes, so they must not change.
func TestStoredForm(t *testing.T) {
	for stored, g := range map[string]game.Game{
		`{"rule":"freestyle","size":15}`:                       gametest.Play(t, game.Freestyle, ""),
		`{"rule":"renju","size":20,"moves":["a1","t20","i9"]}`: gametest.PlaySized(t, game.Renju, 20, "a1 t20 i9"),
	} {
		if got, err := json.Marshal(g); err != nil || string(got) != stored {
			t.Errorf("wrote %s, %v; want %s", got, err, stored)
		}
	}
}

func TestGamesSurviveJSON(t *testing.T) {
	gametest.SkipIfShort(t)
	forRandomGames(t, func(t *testing.T, history []game.Game) {
		end := history[len(history)-1]
		data, err := json.Marshal(end)
		if err != nil {
			t.Fatal(err)
		}
		var read game.Game
		if err := json.Unmarshal(data, &read); err != nil {
			t.Fatal(err)
		}
		wantSame(t, read, end)
	})
}

func TestImpossibleStoredGamesAreRefused(t *testing.T) {
	for _, stored := range []string{
		`{"rule":"chess","size":15}`,
		`{"rule":"renju"}`,
		`{"rule":"renju","size":9,"moves":["j1"]}`,
		`{"rule":"renju","size":15,"moves":["h8","h8"]}`,
		`{"rule":"renju","size":15,"moves":["h08"]}`,
		`{"rule":"renju","size":15,"moves":["H8"]}`,
		`{"rule":"renju","size":15,"moves":[""]}`,
		`{"rule":"renju","size":15,"moves":["g8","a1","i8","a3","h7","a5","h9","a7","h8"]}`,
	} {
		var g game.Game
		if err := json.Unmarshal([]byte(stored), &g); err == nil {
			t.Errorf("%s is accepted", stored)
		}
	}
}

func TestColors(t *testing.T) {
	for _, test := range []struct {
		color, opponent game.Color
		name            string
	}{{game.None, game.None, "none"}, {game.Black, game.White, "black"}, {game.White, game.Black, "white"}} {
		if got := test.color.Opponent(); got != test.opponent {
			t.Errorf("the opponent of %v is %v", test.color, got)
		}
		if text, err := test.color.MarshalText(); err != nil || string(text) != test.name {
			t.Errorf("wrote %s, %v; want %s", text, err, test.name)
		}
		var read game.Color
		if err := read.UnmarshalText([]byte(test.name)); err != nil || read != test.color {
			t.Errorf("read %s as %v, %v", test.name, read, err)
		}
	}
	if err := new(game.Color).UnmarshalText([]byte("red")); err == nil {
		t.Error("red is accepted")
	}
}
