package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// canFail wants nothing found in sound evidence, and each spoiling of it found with its words.
func canFail[E any](t *testing.T, sound func() E, judge func(E) error, spoilings map[string]func(E)) {
	t.Helper()
	t.Parallel()
	if err := judge(sound()); err != nil {
		t.Fatal(err)
	}
	for want, spoil := range spoilings {
		evidence := sound()
		spoil(evidence)
		if got := judge(evidence); !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("want %q, got %v", want, got)
		}
	}
}

func TestTheSoaksAuditOfGamesCanFail(t *testing.T) {
	type evidence struct {
		*ledger
		game      *soakGame
		records   map[int][]string
		standings map[string]standing
	}
	seats := [2]string{"ann", "bob"}
	play := func(e evidence, number int, ratings map[string]ratingChange) *soakGame {
		e.records[number] = strings.Fields("a1 b1 a2 b2 a3 b3 a4 b4 a5")
		for n, point := range e.records[number] {
			b := soakBoard{game: number, position: n + 1, length: n + 1, last: point, seats: seats, replied: n < 2}
			if n == 8 {
				b.over, b.winner, b.ratings = true, "ann", ratings
			}
			g, _, _ := e.noteBoard(b, time.Duration(n)*time.Minute)
			g.asked[stone{n % 2, point}] = n > 0
		}
		return e.games[number]
	}
	first := map[string]ratingChange{"ann": {"1500", "1662"}, "bob": {"1500", "1338"}}
	sound := func() evidence {
		e := evidence{
			ledger:    newLedger(manner{plans: true, perMove: 5 * time.Minute}),
			records:   map[int][]string{},
			standings: map[string]standing{"ann": {won: 1, rating: "1662"}, "bob": {lost: 1, rating: "1338"}},
		}
		e.typed = []typedMove{{stone{0, "a1"}, 1, time.Now()}}
		e.game = play(e, 1, first)
		e.game.promised[1] = line{reply: "b1"}
		return e
	}
	canFail(t, sound, func(e evidence) error { return e.judge(e.records, e.standings) }, map[string]func(evidence){
		"lost: game 1 showed":        func(e evidence) { e.records[1][1] = "i9" },
		"[b1 c7] as move 2":          func(e evidence) { e.game.noteMove(2, "c7", 0) },
		"gave position 3":            func(e evidence) { e.noteBoard(soakBoard{game: 1, position: 3, seats: [2]string{"bob", "ann"}}, 0) },
		"answer move 1 at once":      func(e evidence) { e.game.promised[1] = line{reply: "c7"} },
		"answer move 3 at once":      func(e evidence) { e.game.promised[3] = line{reply: "b2"} },
		"left for b2 in game 1":      func(e evidence) { delete(e.game.asked, stone{1, "b2"}) },
		"left for a1 in game 1":      func(e evidence) { e.typed[0].sent = e.game.began.Add(-soakPatience) },
		"left for a1 in game 2":      func(e evidence) { play(e, 2, first) },
		"stuck":                      func(e evidence) { e.records[1] = e.records[1][:8] },
		"left for a1 in game 1, [a1": func(e evidence) { e.game.takenBack = []stone{{0, "a1"}} },
		"but one was asked for":      func(e evidence) { e.game.undos = []soakBoard{{length: 2}} },
		"undo 2 of game 1":           func(e evidence) { e.game.undos, e.game.detours.undoTo = []soakBoard{{length: 2}, {length: 2}}, 2 },
		"nobody asked for":           func(e evidence) { e.game.latest.agreed = true },
		"was resigned":               func(e evidence) { e.game.latest.resigned = true },
		"cannot have ended so":       func(e evidence) { e.game.latest.agreed, e.game.detours.agreed = true, true },
		`and not to "bob"`: func(e evidence) {
			e.records[1], e.game.latest.resigned, e.game.detours.resigned = e.records[1][:8], true, true
		},
		"undelivered":         func(e evidence) { e.game.latest.over = false },
		"misjudged":           func(e evidence) { e.game.latest.winner = "bob" },
		"robbed":              func(e evidence) { e.game.latest.timedOut = true },
		"had no move for":     func(e evidence) { e.game.latest.timedOut, e.game.ended, e.perMove = true, day, time.Hour },
		"ann has {won:2":      func(e evidence) { e.standings["ann"] = standing{won: 2, rating: "1662"} },
		"rating:1700":         func(e evidence) { e.standings["ann"] = standing{won: 1, rating: "1700"} },
		"came to game 2 with": func(e evidence) { play(e, 2, first) },
	})
}

func misprint(right, wrong string) func(*cup) {
	return func(c *cup) { c.ends[0] = strings.Replace(c.ends[0], right, wrong, 1) }
}

func TestTheSoaksAuditOfKnockoutsCanFail(t *testing.T) {
	play := func(c *cup, round int, black, white, winner string) {
		c.rounds[&soakGame{latest: soakBoard{game: len(c.rounds) + 1, seats: [2]string{black, white}, winner: winner}}] = round
	}
	sound := func() *cup {
		c := &cup{
			ends:     []string{"Knockout\nThe tournament is over.\n🥇 <@1>\n<@1> 1–0 <@3> (replay 1)\nBye: <@1>\n<@2> ½–½ <@3> → <@3>, by seed"},
			entrants: map[string]bool{"1": true, "2": true, "3": true}, rounds: map[*soakGame]int{},
		}
		play(c, 1, "2", "3", "")
		play(c, 1, "3", "2", "")
		play(c, 1, "2", "3", "")
		play(c, 2, "3", "1", "")
		play(c, 2, "1", "3", "1")
		return c
	}
	canFail(t, sound, (*cup).judge, map[string]func(*cup){
		"has 2 ties, but 3":        func(c *cup) { play(c, 3, "1", "3", "1") },
		"not have game 5":          misprint("1–0", "0–1"),
		"3 was out before game 4":  misprint("→ <@3>", "→ <@2>"),
		`"3" won`:                  misprint("🥇 <@1>", "🥇 <@3>"),
		"leave map[1:true 4:true]": func(c *cup) { c.entrants["4"] = true },
		"the replay of game 6":     func(c *cup) { play(c, 3, "1", "3", "") },
		"no replay of game 5":      func(c *cup) { play(c, 2, "3", "1", "1") },
		"no replay of game 3":      func(c *cup) { play(c, 1, "3", "2", "") },
	})
}

func TestTheSoaksAuditOfTournamentsCanFail(t *testing.T) {
	annBeatsBob := func() *soakGame { return &soakGame{latest: soakBoard{seats: [2]string{"1", "2"}, winner: "1"}} }
	sound := func() *cup {
		return &cup{
			ends:     []string{"Swiss\nThe tournament is over.\n1. <@1> 1 · +3\n2. <@3> 1 · ○\n3. <@2> 0 · −1"},
			entrants: map[string]bool{"1": true, "2": true}, rounds: map[*soakGame]int{annBeatsBob(): 1},
		}
	}
	canFail(t, sound, (*cup).judge, map[string]func(*cup){
		"0 ends":            func(c *cup) { c.ends = nil },
		"not played out":    misprint("is over", "was stopped"),
		"early":             func(c *cup) { c.due = time.Now() },
		"the entry of 4":    func(c *cup) { c.entrants["4"] = true },
		"had only 1 games":  func(c *cup) { c.entrants["3"] = true },
		"two games":         func(c *cup) { c.rounds[annBeatsBob()] = 1 },
		"lost: the results": func(c *cup) { c.rounds[annBeatsBob()] = 2 },
		"its game gave":     misprint("−1", "=1"),
		"the points":        misprint("<@1> 1", "<@1> 2"),
	})
}

func TestTheSoaksAuditOfVotesCanFail(t *testing.T) {
	sound := func() *poll {
		return &poll{
			ballots: []*ballot{{point: "a1", confirmed: true}, {point: "a1", confirmed: true}, {point: "b2"}},
			closed:  voteClock, outcomes: map[voteOutcome]bool{{"a1", 2, 3}: true},
		}
	}
	decide := func(o voteOutcome) func(*poll) { return func(p *poll) { p.outcomes = map[voteOutcome]bool{o: true} } }
	canFail(t, sound, (*poll).judge, map[string]func(*poll){
		"had the outcomes":   func(p *poll) { p.outcomes[voteOutcome{"a1", 2, 2}] = true },
		"doubled: {point:a1": decide(voteOutcome{"a1", 2, 4}),
		"doubled: {point:c3": decide(voteOutcome{"c3", 2, 2}),
		"lost: {point:b2":    decide(voteOutcome{"b2", 1, 3}),
		"robbed":             func(p *poll) { p.closed -= time.Second },
	})
}

func TestTheSoaksAuditOfPuzzlesCanFail(t *testing.T) {
	first := time.Now()
	on := func(number, days int) puzzlePost {
		return puzzlePost{number: number, at: first.Add(time.Duration(days) * day)}
	}
	sound := func() *puzzleTable {
		// The second is a day late, and the fourth is missing.
		return &puzzleTable{first: first, posts: []puzzlePost{on(1, 0), on(2, 2), on(3, 2), on(5, 4)}}
	}
	canFail(t, sound, (*puzzleTable).judge, map[string]func(*puzzleTable){
		"after puzzle 5":         func(p *puzzleTable) { p.posts = append(p.posts, on(5, 5)) },
		"after puzzle 1":         func(p *puzzleTable) { p.posts[0].inDoubt = true; p.posts[1] = p.posts[0] },
		"puzzle 6 came on day 5": func(p *puzzleTable) { p.posts = append(p.posts, on(6, 4)) },
		"puzzle 1 came on day 0": func(p *puzzleTable) { p.posts[0].at = first.Add(-time.Minute) },
	})
}

func TestTheSoaksAuditOfVitalsCanFail(t *testing.T) {
	before := vitals{goroutines: 10}
	canFail(t, func() *vitals { return new(before) }, func(v *vitals) error { return v.grownSince(before) }, map[string]func(*vitals){
		"to {goroutines:13":    func(v *vitals) { v.goroutines += 3 },
		"goroutines:10 heap:2": func(v *vitals) { v.heap += 2 << 20 },
	})
}
