package tune

import (
	"bytes"
	"encoding/gob"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gomokubot/ai/internal/board"
	"gomokubot/ai/internal/eval"
	"gomokubot/ai/internal/network"
	"gomokubot/ai/internal/search"
	"gomokubot/game"
	"gomokubot/internal/gametest"
)

func saved(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "games")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTheNetworkLearnsMovesOfGamesThatItHasNotSeen(t *testing.T) {
	gametest.SkipIfShort(t)
	games, err := Games(t.Context(), GamesOptions{Games: 600, Nodes: 100, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	var progress strings.Builder
	file, err := Network(t.Context(), NetworkOptions{Files: []string{saved(t, games), saved(t, games)}, Epochs: 3, Seed: 1, Progress: &progress})
	if err != nil {
		t.Fatal(err)
	}
	losses := regexp.MustCompile(`for moves (\d\.\d+)`).FindAllStringSubmatch(progress.String(), -1)
	if len(losses) != 4 || losses[3][1] >= losses[0][1] {
		t.Errorf("the loss did not fall:\n%s", &progress)
	}
	if !strings.Contains(progress.String(), "repeats 600 games") || !strings.Contains(progress.String(), "\n600 games, ") {
		t.Errorf("the second file was not left out:\n%s", &progress)
	}
	if _, err := network.Decode(file); err != nil {
		t.Error(err)
	}
}

func TestGamesDependOnTheirOptionsAndOnNothingElse(t *testing.T) {
	run := func(seed uint64, linear bool) []byte {
		data, err := Games(t.Context(), GamesOptions{Games: 3, Nodes: 100, Seed: seed, Linear: linear})
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	if first := run(1, false); !bytes.Equal(first, run(1, false)) || bytes.Equal(first, run(2, false)) || bytes.Equal(first, run(1, true)) {
		t.Error("the games should depend on the seed and on the network, and on nothing else")
	}
}

func TestDamagedGamesAreRefusedByName(t *testing.T) {
	encoded := func(records ...playedGame) []byte {
		var file bytes.Buffer
		if err := gob.NewEncoder(&file).Encode(records); err != nil {
			t.Fatal(err)
		}
		return file.Bytes()
	}
	center := board.At(game.Point{Col: 7, Row: 7})
	sound := encoded(playedGame{Rule: game.Renju, Opening: []board.Pos{center}, Steps: []step{{Played: center + 1}}})
	if _, err := readGames(saved(t, sound)); err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{
		"text":          []byte("h8 i9"),
		"no games":      encoded(),
		"cut short":     sound[:len(sound)-2],
		"joined":        slices.Concat(sound, sound),
		"a wild score":  encoded(playedGame{Rule: game.Renju, Steps: []step{{Played: center, Best: center, Score: 1 << 20}}}),
		"a wild aside":  encoded(playedGame{Rule: game.Renju, Steps: []step{{Played: center, Asides: []aside{{Moves: []board.Pos{5000}}}}}}),
		"off the board": encoded(playedGame{Rule: game.Renju, Opening: []board.Pos{5000}}),
		"a taken point": encoded(playedGame{Rule: game.Renju, Opening: []board.Pos{center}, Steps: []step{{Played: center}}}),
		"no rule":       encoded(playedGame{Rule: 99, Opening: []board.Pos{center}}),
		"untuned rule":  encoded(playedGame{Rule: game.Caro, Opening: []board.Pos{center}}),
	} {
		path := saved(t, data)
		if _, err := Network(t.Context(), NetworkOptions{Files: []string{path}, Epochs: 1, Progress: io.Discard}); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestGamesMustBeInARegularFile(t *testing.T) {
	if _, err := readGames(t.TempDir()); err == nil || !strings.Contains(err.Error(), "no regular file") {
		t.Errorf("got %v", err)
	}
}

func TestADuelGoesToTheSideThatCanForceAWin(t *testing.T) {
	for moves, want := range map[string]int{"h8 a1 i8 a3 j8 a5": 1, "h8 a1 i8 a3 j8 a5 k8": -1, "h8 g8 i8 a1 j8 a3 k9 a5 k10 o1 k8": -1} {
		p := newPlayer(t.Context(), eval.Default(game.Freestyle), 2000)
		p.board = board.From(eval.Default(game.Freestyle), gametest.Play(t, game.Freestyle, moves), 0)
		if got := duel(p.board, [2]player{p, p}); got != want {
			t.Errorf("%s: got %d, want %d", moves, got, want)
		}
	}
}

func TestMarginsMoveTowardTheWinner(t *testing.T) {
	gametest.SkipIfShort(t)
	// With one move to a position, the search is blind, and any more is a gain.
	blind := search.NetworkMargins()
	blind.Moves, blind.MovesShare = 1, 0
	tuned, err := improve(t.Context(), blind, MarginsOptions{Rounds: 8, Nodes: 300, Seed: 1, Progress: io.Discard})
	if err != nil || tuned.Moves+tuned.MovesShare < 4 {
		t.Errorf("got %+v, %v", tuned, err)
	}
}

func TestEveryMarginIsShippedAndHasADial(t *testing.T) {
	shipped, err := os.ReadFile("../internal/search/margins.json")
	if err != nil {
		t.Fatal(err)
	}
	if file, err := Margins(t.Context(), MarginsOptions{Rounds: 0}); err != nil || !slices.Equal(strings.Fields(string(file)), strings.Fields(string(shipped))) {
		t.Errorf("the engine reads its file as %s, %v", file, err)
	}
	var margins search.Margins
	for _, d := range dialsOf(&margins) {
		*d.value = 1
	}
	for field, value := range reflect.ValueOf(margins).Fields() {
		if value.IsZero() {
			t.Errorf("%s has no dial", field.Name)
		}
	}
}

func TestOmoksNetworkStartsFromTheGeneralOne(t *testing.T) {
	gametest.SkipIfShort(t)
	games, err := Games(t.Context(), GamesOptions{Games: 200, Nodes: 50, Seed: 1, Rule: new(game.Omok)})
	if err != nil {
		t.Fatal(err)
	}
	path := saved(t, games)
	if records, err := readGames(path); err != nil || slices.ContainsFunc(records, func(r playedGame) bool { return r.Rule != game.Omok }) {
		t.Errorf("not all games are omok: %v", err)
	}
	file, err := Network(t.Context(), NetworkOptions{Files: []string{path}, Adapt: true, Progress: io.Discard})
	if err != nil || !bytes.Equal(file, network.Shipped(game.Freestyle).Encode()) {
		t.Errorf("with no epoch the weights are not the general ones: %v", err)
	}
}

func TestNoGamesArePlayedUnderARuleThatNoNetworkLearns(t *testing.T) {
	if _, err := Games(t.Context(), GamesOptions{Games: 1, Nodes: 50, Rule: new(game.Caro)}); err == nil || !strings.Contains(err.Error(), "caro") {
		t.Errorf("got %v", err)
	}
}

func TestAPassVisitsEachGameOnceExceptThoseHeldOut(t *testing.T) {
	var paths []string
	for _, seed := range []uint64{1, 2, 1} {
		games, err := Games(t.Context(), GamesOptions{Games: 25, Nodes: 8, Seed: seed})
		if err != nil {
			t.Fatal(err)
		}
		paths = append(paths, saved(t, games))
	}
	c, err := surveyCourse(t.Context(), paths, io.Discard)
	if err != nil || len(c.heldOut) != 2 {
		t.Fatalf("got %+v, %v", c, err)
	}
	seen, positions := map[uint64]bool{c.heldOut[0].key(): true, c.heldOut[1].key(): true}, 0
	err = c.shuffled(t.Context(), rand.New(rand.NewPCG(1, 1)), func(r playedGame) {
		if seen[r.key()] {
			t.Errorf("%v is held out, or came before", r.Opening)
		}
		seen[r.key()], positions = true, positions+r.positions()
	})
	if err != nil || len(seen) != 50 || positions != c.positions {
		t.Errorf("%d games and %d of %d positions: %v", len(seen), positions, c.positions, err)
	}
}
