package tourney_test

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"gomokubot/bot/internal/tourney"
)

type seat = tourney.Seat

// judge keeps its own account of an event, from what the players did and the pairings that were announced.
// It calls nothing in the package, and knows results only by their stored spelling.
type judge struct {
	testing.TB
	format  tourney.Format
	planned int
	seeds   []seat       // best first
	gone    map[seat]int // the round of a no-show, or left
	late    map[seat]int // the round that has a late entry's half point
	rounds  [][]*meeting
}

const left = -1

// meeting is a pairing; b is 0 for a bye. Each game is two letters, for a and for b, in the code of FIDE's reports.
type meeting struct {
	a, b  seat
	games []string
}

var letters = map[tourney.Result]string{"1-0": "10", "0-1": "01", "draw": "==", "aborted": "==", "+-": "+-", "-+": "-+", "--": "--"}

// sidesOf gives the opener of one of the meeting's games, and the other player.
func (m *meeting) sidesOf(game int) (seat, seat) {
	if game%2 == 0 {
		return m.a, m.b
	}
	return m.b, m.a
}

func spell(game int, r tourney.Result) string {
	l := letters[r]
	return string([]byte{l[game%2], l[1-game%2]})
}

func (m *meeting) last() string {
	if len(m.games) == 0 {
		return "??"
	}
	return m.games[len(m.games)-1]
}

func (j *judge) unfinished(m *meeting) bool {
	return m.b != 0 && (m.last() == "??" || j.format == "knockout" && m.last() == "==" && len(m.games) < 3)
}

func (j *judge) survivor(m *meeting) seat {
	switch l := m.last(); {
	case j.unfinished(m), l == "--":
		return 0
	case m.b == 0, l == "10", l == "+-", l == "==" && slices.Index(j.seeds, m.a) < slices.Index(j.seeds, m.b):
		return m.a
	}
	return m.b
}

// entry is one player's round: the opponent, 'w' for the opener or 'b' or '-', and the result's letter.
type entry struct {
	opponent     seat
	side, letter byte
}

func (e entry) played() bool { return strings.IndexByte("10=", e.letter) >= 0 }

// cards gives every player's rounds.
func (j *judge) cards() map[seat][]entry {
	cards := map[seat][]entry{}
	for _, s := range j.seeds {
		cards[s] = slices.Repeat([]entry{{0, '-', 'Z'}}, len(j.rounds))
		if r := j.late[s]; r > 0 {
			cards[s][r-1].letter = 'H'
		}
	}
	for r, round := range j.rounds {
		for _, m := range round {
			switch {
			case m.b != 0:
				cards[m.a][r], cards[m.b][r] = entry{m.b, 'w', m.last()[0]}, entry{m.a, 'b', m.last()[1]}
			case m.a != 0 && j.format == "swiss":
				cards[m.a][r].letter = 'U'
			}
		}
	}
	return cards
}

func score(card []entry) (sum float64) {
	for _, e := range card {
		switch e.letter {
		case '1', '+', 'U':
			sum++
		case '=', 'H':
			sum += 0.5
		}
	}
	return sum
}

func (j *judge) present() []seat {
	return slices.DeleteFunc(slices.Clone(j.seeds), func(s seat) bool { return j.gone[s] != 0 })
}

// walkOver ends a game that comes due while one of its players is gone.
func (j *judge) walkOver(m *meeting) {
	if a, b := j.gone[m.a] != 0, j.gone[m.b] != 0; j.unfinished(m) && (a || b) {
		m.games = append(m.games, map[[2]bool]string{{true, true}: "--", {true, false}: "-+", {false, true}: "+-"}[[2]bool{a, b}])
	}
}

// result notes a game's result, or its correction, and reports whether the rules allow it.
func (j *judge) result(id tourney.GameID, r tourney.Result, over bool) bool {
	m, now := j.rounds[id.Round-1][id.Board-1], spell(id.Replay, r)
	changed := &meeting{m.a, m.b, append(slices.Clone(m.games[:id.Replay]), now)}
	if id.Replay < len(m.games) && m.games[id.Replay] == now {
		return true
	}
	latest := id.Round == len(j.rounds)
	if j.format == "knockout" && (over || !latest) && (j.unfinished(changed) || !latest && j.survivor(changed) != j.survivor(m)) {
		return false
	}
	*m = *changed
	for i, s := range []seat{m.a, m.b} {
		switch {
		case now[i] != '-' && j.gone[s] == id.Round:
			delete(j.gone, s)
		case now[i] == '-' && j.gone[s] == 0 && latest && !over:
			j.gone[s] = id.Round
		}
	}
	if latest && !over {
		j.walkOver(m)
	}
	return true
}

func (j *judge) open() (games []tourney.Game) {
	if len(j.rounds) == 0 {
		return nil
	}
	for i, m := range j.rounds[len(j.rounds)-1] {
		if j.unfinished(m) {
			g := tourney.Game{ID: tourney.GameID{Round: len(j.rounds), Board: i + 1, Replay: len(m.games)}}
			g.Opener, g.Other = m.sidesOf(len(m.games))
			games = append(games, g)
		}
	}
	return games
}

// knockedOutIn is the round that a player of a knockout lost, or 0.
func (j *judge) knockedOutIn(s seat) int {
	for r, round := range j.rounds {
		for _, m := range round {
			if j.format == "knockout" && (m.a == s || m.b == s) && !j.unfinished(m) && j.survivor(m) != s {
				return r + 1
			}
		}
	}
	return 0
}

// paired checks a round that has been announced, and notes it.
func (j *judge) paired(pairings []tourney.Pairing) {
	if len(j.open()) > 0 || len(j.rounds) == j.planned {
		j.Fatalf("round %d of %d was paired, with %d games open", len(j.rounds)+1, j.planned, len(j.open()))
	}
	var round []*meeting
	var seated []seat
	for _, p := range pairings {
		round = append(round, &meeting{a: p.Opener, b: p.Other})
		seated = append(seated, p.Opener, p.Other)
	}
	seated = slices.DeleteFunc(seated, func(s seat) bool { return s == 0 })
	due := slices.DeleteFunc(slices.Clone(j.seeds), func(s seat) bool { return j.knockedOutIn(s) > 0 })
	switch j.format {
	case "swiss":
		due = j.present()
		j.checkSwiss(round)
	case "knockout":
		j.checkBracket(round)
	}
	slices.Sort(seated)
	if slices.Sort(due); !slices.Equal(seated, due) {
		j.Fatalf("round %d seats %v, want %v", len(j.rounds)+1, seated, due)
	}
	for _, m := range round {
		j.walkOver(m)
	}
	j.rounds = append(j.rounds, round)
}

func (j *judge) checkBracket(round []*meeting) {
	if len(round) != 1<<(j.planned-len(j.rounds)-1) {
		j.Fatalf("round %d of %d has %d ties", len(j.rounds)+1, j.planned, len(round))
	}
	if len(j.rounds) > 0 {
		before := j.rounds[len(j.rounds)-1]
		for i, m := range round {
			a, b := j.survivor(before[2*i]), j.survivor(before[2*i+1])
			if min(a, b) != min(m.a, m.b) || max(a, b) != max(m.a, m.b) {
				j.Fatalf("tie %d is %v, want %d and %d", i, m, a, b)
			}
		}
		return
	}
	// If the better seed always won, each round would pair the best left with the worst left, and so on inwards.
	var ranks []int
	for _, m := range round {
		a, b := slices.Index(j.seeds, m.a), slices.Index(j.seeds, m.b)
		if m.b == 0 {
			if b = 2*len(round) - 1 - a; b < len(j.seeds) {
				j.Fatalf("seed %d has a bye", a+1)
			}
		}
		ranks = append(ranks, a, b)
	}
	for len(ranks) > 1 {
		var next []int
		for tie := range slices.Chunk(ranks, 2) {
			if tie[0]+tie[1] != len(ranks)-1 {
				j.Fatalf("seeds %v would meet among the last %d", tie, len(ranks))
			}
			next = append(next, slices.Min(tie))
		}
		ranks = next
	}
}

// checkEnd checks that the event had to end.
func (j *judge) checkEnd() {
	cards := j.cards()
	if len(j.open()) > 0 {
		j.Fatal("over with a game open")
	}
	if len(j.rounds) < j.planned && (j.format != "swiss" || len(j.present()) > 1 && canPair(j.swissField(), newRules(cards).legal)) {
		j.Fatalf("over after %d rounds of %d", len(j.rounds), j.planned)
	}
	if j.format == "round-robin" {
		j.checkAllPlayedAll(cards)
	}
}

func (j *judge) checkStandings(standings []tourney.Standing) {
	cards, keys := j.cards(), map[seat][]float64{}
	for _, row := range standings {
		if want := score(cards[row.Seat]); j.format != "knockout" && row.Points != want {
			j.Fatalf("seat %d has %v points, want %v", row.Seat, row.Points, want)
		}
		keys[row.Seat] = j.rankingKey(row, cards)
	}
	if got := slices.Sorted(maps.Keys(keys)); len(standings) != len(j.seeds) || !slices.Equal(got, slices.Sorted(slices.Values(j.seeds))) {
		j.Fatalf("the standings list %v", got)
	}
	all := slices.Collect(maps.Values(keys))
	for i, row := range standings {
		place, own := 1, keys[row.Seat]
		for _, key := range all {
			place += max(slices.Compare(key, own), 0)
		}
		if row.Place != place || i > 0 && standings[i-1].Place > place {
			j.Fatalf("seat %d is in row %d with place %d, want place %d", row.Seat, i+1, row.Place, place)
		}
	}
}

// rankingKey is what a player is ranked by. A Swiss's tie-breaks are taken on trust here: TieBreakServer judges them.
func (j *judge) rankingKey(row tourney.Standing, cards map[seat][]entry) []float64 {
	switch j.format {
	case "swiss":
		return []float64{row.Points, row.Buchholz, row.Cut1, row.Median, row.SonnebornBerger}
	case "knockout":
		return []float64{float64(cmp.Or(j.knockedOutIn(row.Seat), j.planned+1))}
	}
	var mutual, sb, wins float64
	for _, e := range cards[row.Seat] {
		took, theirs := score([]entry{e}), score(cards[e.opponent])
		sb += took * theirs
		if theirs == row.Points {
			mutual += took
		}
		if took == 1 {
			wins++
		}
	}
	return []float64{row.Points, mutual, sb, wins}
}

func (j *judge) checkAllPlayedAll(cards map[seat][]entry) {
	for s, card := range cards {
		met, sides := map[seat]bool{}, ""
		for _, e := range card {
			if met[e.opponent] {
				j.Fatalf("seat %d meets %d twice", s, e.opponent)
			}
			if met[e.opponent] = true; e.opponent != 0 {
				sides += string(e.side)
			}
		}
		if len(sides) != len(j.seeds)-1 || !balanced(sides, 1) {
			j.Fatalf("seat %d of %d has the sides %s", s, len(j.seeds), sides)
		}
	}
}

func balanced(sides string, within int) bool {
	w, b := strings.Count(sides, "w"), strings.Count(sides, "b")
	return max(w-b, b-w) <= within && !strings.Contains(sides, "www") && !strings.Contains(sides, "bbb")
}
