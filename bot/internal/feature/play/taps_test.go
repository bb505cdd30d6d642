package play_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/game"
	"gomokubot/game/record"
	"gomokubot/internal/gametest"
	"gomokubot/internal/refdata"
)

// pads has each platform's pad, and the most taps that a move may take there on average.
var pads = map[int]float64{5: 1.55, 8: 1.25}

// reach plays a point as a player would, going by labels alone, and counts the taps. A pick from a menu is two.
func reach(w *featuretest.World, player featuretest.Member, board featuretest.Shown, size int, p game.Point) (next featuretest.Shown, taps int) {
	w.Helper()
	name := p.String()
	switch {
	case slices.ContainsFunc(slices.Concat(board.Pad...), func(b chat.Button) bool { return b.Label == name }):
		taps = 1
	case len(board.Menus) > 0 && slices.ContainsFunc(board.Menus[0].Choices, func(c chat.Choice) bool { return c.Label == name }):
		taps = 2
	default:
		regions := player.Press(board, "Map").Public()
		board, taps = player.Press(regions, regionOf(w, regions, size, p)).Public(), 3
	}
	return player.Press(board, name).Public("played " + name), taps
}

func regionOf(w *featuretest.World, regions featuretest.Shown, size int, p game.Point) string {
	w.Helper()
	for _, key := range slices.Concat(regions.Pad...) {
		low, high, _ := strings.Cut(key.Label, "–")
		from, _ := game.ParsePoint(low, size)
		to, _ := game.ParsePoint(high, size)
		if name, ok := strings.CutPrefix(key.Label, "~"); ok { // only 20×20 has these among the records, and its regions are 5×5
			middle, _ := game.ParsePoint(name, size)
			from, to = game.Point{Col: middle.Col - 2, Row: middle.Row - 2}, game.Point{Col: middle.Col + 2, Row: middle.Row + 2}
		}
		if from.Col <= p.Col && p.Col <= to.Col && from.Row <= p.Row && p.Row <= to.Row {
			return key.Label
		}
	}
	w.Fatalf("%v is in no region of %s", p, padOf(regions))
	return ""
}

func TestEveryPointOfEveryBoardIsThreeTapsAway(t *testing.T) {
	gametest.SkipIfShort(t)
	for side := range pads {
		for size := game.MinSize; size <= game.MaxSize; size++ {
			featuretest.Run(t, func(w *featuretest.World) {
				withPad(w, side)
				w.Ann.Can.Attach = false
				regions, reached := w.Ann.Press(w.Duel(fmt.Sprint("size:", size), ""), "Map").Public(), map[string]bool{}
				for _, region := range slices.Concat(regions.Pad...) {
					page := w.Ann.Press(regions, region.Label).Public()
					if max(len(regions.Pad), len(page.Pad), len(page.Pad[0])) > side {
						t.Errorf("size %d: %s does not fit a pad of %d", size, region.Label, side)
					}
					for _, key := range slices.Concat(page.Pad...) {
						_, err := game.ParsePoint(key.Label, size)
						reached[key.Label] = err == nil
					}
				}
				if len(reached) != size*size || reached["·"] || !reached[game.Point{Col: size - 1, Row: size - 1}.String()] {
					t.Errorf("size %d, pad %d: reached %v", size, side, reached)
				}
			})
		}
	}
}

func TestMeanTapsInRealGames(t *testing.T) {
	gametest.SkipIfShort(t)
	folder, ok := refdata.Find(t, "records")
	if !ok {
		t.Skip("skipped: set GOMOKU_TEST_DATA to a folder that holds records")
	}
	files, _ := filepath.Glob(filepath.Join(folder, "*.[ps][sg][qf]"))
	var games []game.Game
	for _, file := range files {
		data, _ := os.ReadFile(file)
		records, err := record.Read(data, record.Defaults{Rule: ruleIn(filepath.Base(file))})
		if err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		for _, r := range records {
			games = append(games, r.Game)
		}
	}
	for side, most := range pads {
		var moves, taps int
		var byTaps [4]int
		for _, g := range games {
			featuretest.Run(t, func(w *featuretest.World) {
				withPad(w, side)
				w.Ann.Can.Attach, w.Bob.Can.Attach = false, false // pictures would only slow the test
				board := w.Duel(fmt.Sprintf("rule:%v size:%d", g.Rule(), g.Size()), "")
				for i, p := range g.Moves() {
					var n int
					board, n = reach(w, []featuretest.Member{w.Ann, w.Bob}[i%2], board, g.Size(), p)
					moves, taps = moves+1, taps+n
					byTaps[n]++
				}
			})
		}
		mean := float64(taps) / float64(moves)
		t.Logf("%d×%d pad: %.3f taps a move over %d moves of %d games; with one, two and three taps: %v", side, side, mean, moves, len(games), byTaps[1:])
		if moves == 0 || mean > most {
			t.Errorf("want at most %v", most)
		}
	}
}

// ruleIn returns the rule that a Gomocup file is named for.
func ruleIn(name string) game.Rule {
	for _, rule := range []game.Rule{game.Standard, game.Renju, game.Caro} {
		if strings.Contains(name, rule.String()) {
			return rule
		}
	}
	return game.Freestyle
}
