package e2e

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// mostGamesOfATie are played before the better seed goes through.
const mostGamesOfATie = 3

var (
	// tieWords is a line of the bracket, which has a tie's last game.
	tieWords      = regexp.MustCompile(`(?m)^<@[0-9]+> \S+–\S+ <@[0-9]+>.*$`)
	championWords = regexp.MustCompile(`🥇 <@([0-9]+)>`)
)

// tie is a knockout's games between two players, oldest first.
type tie []soakBoard

// ties returns those of the games that were shown, round by round.
func (c *cup) ties() (ties []tie) {
	games := slices.SortedFunc(maps.Keys(c.rounds), func(a, b *soakGame) int { return a.latest.game - b.latest.game })
	at := map[pairing]int{}
	for _, g := range games {
		key := pairing{min(g.latest.seats[0], g.latest.seats[1]), c.rounds[g]}
		if _, known := at[key]; !known {
			at[key], ties = len(ties), append(ties, nil)
		}
		ties[at[key]] = append(ties[at[key]], g.latest)
	}
	return ties
}

// judgeBracket wants each tie on the last card, and all but the champion to have lost one and played no more.
func (c *cup) judgeBracket(v *verdict) {
	lines, ties := tieWords.FindAllString(c.ends[0], -1), c.ties()
	if len(lines) != len(ties) {
		v.add("lost or doubled: the bracket has %d ties, but %d were played", len(lines), len(ties))
	}
	players, out := maps.Clone(c.entrants), map[string]bool{}
	for _, t := range ties {
		t.judge(v)
		through := t.through(lines)
		if through == "" {
			v.add("miscounted: the bracket does not have game %d as it ended", t[len(t)-1].game)
		}
		for _, player := range t[0].seats {
			if out[player] {
				v.add("doubled: %s was out before game %d", player, t[0].game)
			}
			players[player], out[player] = true, player != through
		}
	}
	maps.DeleteFunc(players, func(player string, _ bool) bool { return out[player] })
	if champion := groups(championWords, c.ends[0])[0]; len(players) != 1 || !players[champion] {
		v.add("misjudged: %q won, but the games leave %v", champion, players)
	}
}

// judge wants a draw, and nothing else, to be replayed with the sides changed.
func (t tie) judge(v *verdict) {
	for i, b := range t {
		switch owed := b.winner == "" && i+1 < mostGamesOfATie; {
		case i+1 == len(t) && owed:
			v.add("lost: the replay of game %d", b.game)
		case i+1 < len(t) && (!owed || t[i+1].seats != [2]string{b.seats[1], b.seats[0]}):
			v.add("doubled: game %d is no replay of game %d", t[i+1].game, b.game)
		}
	}
}

// through returns who goes on, if one of the bracket's lines agrees with the games.
func (t tie) through(lines []string) string {
	last := t[len(t)-1]
	result := map[string]string{last.seats[0]: "1–0", last.seats[1]: "0–1", "": "½–½"}[last.winner]
	game := fmt.Sprintf("<@%s> %s <@%s>", last.seats[0], result, last.seats[1])
	for _, player := range last.seats {
		want := game
		switch {
		case last.winner == "":
			want += " → <@" + player + ">, by seed"
		case last.winner != player:
			continue
		case len(t) > 1:
			want += fmt.Sprintf(" (replay %d)", len(t)-1)
		}
		if slices.Contains(lines, want) {
			return player
		}
	}
	return ""
}

func (c *cup) isKnockout() bool { return strings.Contains(c.ends[0], "Knockout") }
