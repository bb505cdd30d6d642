package tourney_test

import (
	"errors"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gomokubot/bot/internal/tourney"
)

const oracleEvents = 100

func oracle(t *testing.T, variable, what string) string {
	path := os.Getenv(variable)
	if path == "" {
		t.Skipf("set %s to %s (see docs/developers/pairing.md)", variable, what)
	}
	return path
}

// report writes the judge's account in FIDE's format, TRF, with seeds as start numbers and the opener as white.
// If it is for pairing, those who are gone are marked absent from the next round.
func (j *judge) report(path string, forPairing bool) {
	var b strings.Builder
	rounds := len(j.rounds)
	if forPairing {
		rounds = j.planned
	}
	fmt.Fprintf(&b, "012 Random\n042 2026-09-01\nXXR %d\nXXC white1\n", rounds)
	cards := j.cards()
	for i, s := range j.seeds {
		fmt.Fprintf(&b, "001 %4d      %-33s %4d%28s%4.1f %4d", i+1, fmt.Sprint("Seat ", s), 2500-i, "", score(cards[s]), i+1)
		for _, e := range cards[s] {
			opponent := "0000"
			if e.opponent != 0 {
				opponent = strconv.Itoa(slices.Index(j.seeds, e.opponent) + 1)
			}
			fmt.Fprintf(&b, "  %4s %c %c", opponent, e.side, e.letter)
		}
		if forPairing && j.gone[s] != 0 {
			b.WriteString("  0000 - Z")
		}
		b.WriteString("\n")
	}
	must(j, os.WriteFile(path, []byte(b.String()), 0o600))
}

// numbers returns the lines of a program's output that hold just so many numbers.
func numbers(output []byte, columns int) (rows [][]float64) {
	for line := range strings.Lines(string(output)) {
		var row []float64
		for field := range strings.FieldsSeq(line) {
			if n, err := strconv.ParseFloat(field, 64); err == nil {
				row = append(row, n)
			}
		}
		if len(row) == columns {
			rows = append(rows, row)
		}
	}
	return rows
}

func TestTieBreaksAgreeWithTieBreakServer(t *testing.T) {
	checker := oracle(t, "GOMOKU_TEST_TIEBREAKSERVER", "TieBreakServer's tiebreakchecker.py")
	file := filepath.Join(t.TempDir(), "event.trf")
	for _, c := range []struct {
		format tourney.Format
		args   string
		ours   func(tourney.Standing) []float64
	}{
		{tourney.Swiss, "-s -t PTS BH BH/C1 BH/M1 SB", func(s tourney.Standing) []float64 {
			return []float64{float64(s.Place), s.Points, s.Buchholz, s.Cut1, s.Median, s.SonnebornBerger}
		}},
		{tourney.RoundRobin, "-p -t PTS SB WIN", func(s tourney.Standing) []float64 {
			return []float64{s.Points, s.SonnebornBerger, float64(s.Wins)}
		}},
	} {
		compared, players, tally := 0, 0, map[string]int{}
		for seed := 0; compared < oracleEvents; seed++ {
			r := newRun(t, c.format, seed, tally)
			if r.play(nil); len(r.rounds) == 0 {
				continue
			}
			r.report(file, false)
			args := append([]string{checker, "-i", file, "-f", "TRF", "-dT"}, strings.Fields(c.args)...)
			output, err := exec.CommandContext(t.Context(), "python3", args...).CombinedOutput()
			// A row is the start number, the place, and each figure asked for.
			theirs := numbers(output, len(strings.Fields(c.args)))
			if err != nil || len(theirs) != len(r.seeds) {
				t.Fatalf("%s %d: %v\n%s", c.format, seed, err, output)
			}
			for _, s := range r.event.Standings() {
				got, want := c.ours(s), theirs[slices.Index(r.seeds, s.Seat)]
				if want = want[len(want)-len(got):]; !slices.Equal(got, want) {
					t.Errorf("%s %d, seat %d: %v, want %v", c.format, seed, s.Seat, got, want)
				}
			}
			compared, players = compared+1, players+len(r.seeds)
		}
		t.Logf("%s: %d events, %d players: %v", c.format, compared, players, tally)
	}
}

// gaps adds up the differences in score between opponents.
type gaps struct{ sum, games float64 }

func (g *gaps) add(a, b []entry) { g.sum, g.games = g.sum+math.Abs(score(a)-score(b)), g.games+1 }

func (g *gaps) mean() float64 { return g.sum / g.games }

func TestSwissPairsAsCloselyAsBBPPairings(t *testing.T) {
	program := oracle(t, "GOMOKU_TEST_BBPPAIRINGS", "the bbpPairings program")
	file := filepath.Join(t.TempDir(), "event.trf")
	bands := []int{8, 32, 256}
	ours, theirs := make([]gaps, len(bands)), make([]gaps, len(bands))
	rounds, unpaired := 0, 0
	for seed := range oracleEvents {
		r := newRun(t, tourney.Swiss, seed, map[string]int{})
		r.play(func() {
			if len(r.rounds) == 0 {
				return // all are level
			}
			r.report(file, true)
			output, err := exec.CommandContext(t.Context(), program, "--dutch", file, "-p").CombinedOutput()
			if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
				unpaired++ // the Dutch rules allow no round
				return
			}
			pairs, pairings := numbers(output, 2), r.event.Rounds[len(r.rounds)].Pairings
			if err != nil || len(pairs) != len(pairings) {
				t.Fatalf("event %d: %v\n%s", seed, err, output)
			}
			rounds++
			cards := r.cards()
			band, _ := slices.BinarySearch(bands, len(r.present()))
			for i, pair := range pairs {
				if pair[1] != 0 {
					theirs[band].add(cards[r.seeds[int(pair[0])-1]], cards[r.seeds[int(pair[1])-1]])
				}
				if p := pairings[i]; p.Other != tourney.Nobody {
					ours[band].add(cards[p.Opener], cards[p.Other])
				}
			}
		})
	}
	t.Logf("%d rounds compared; in %d more bbpPairings found no round", rounds, unpaired)
	compare := func(name string, ours, theirs gaps) {
		ratio := ours.mean() / theirs.mean()
		t.Logf("%s: %.0f games, %.4f points against %.4f: %.3f times", name, ours.games, ours.mean(), theirs.mean(), ratio)
		if ours.games == 0 || ratio > 1.2 {
			t.Errorf("%s: want at most 1.2 times", name)
		}
	}
	var allOurs, allTheirs gaps
	for i, most := range bands {
		compare(fmt.Sprint("fields up to ", most), ours[i], theirs[i])
		allOurs = gaps{allOurs.sum + ours[i].sum, allOurs.games + ours[i].games}
		allTheirs = gaps{allTheirs.sum + theirs[i].sum, allTheirs.games + theirs[i].games}
	}
	compare("all", allOurs, allTheirs)
}
