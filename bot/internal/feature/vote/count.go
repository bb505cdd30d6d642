package vote

import (
	"cmp"
	"maps"
	"slices"

	"gomokubot/game"
	"gomokubot/render"
)

// mostNamed is as many names as fit under a picture on Telegram.
const mostNamed = 15

// tally counts the votes for a move: the point with most first, and among equals the one with the earliest vote that still stands.
func tally(ballots map[string]ballot, move int) (counts []render.Votes) {
	cast := slices.DeleteFunc(slices.Collect(maps.Values(ballots)), func(b ballot) bool { return b.Move != move })
	slices.SortFunc(cast, func(a, b ballot) int {
		return cmp.Or(a.At.Compare(b.At), a.Point.Col-b.Point.Col, a.Point.Row-b.Point.Row) // two processes can stamp the same time
	})
	index := map[game.Point]int{}
	for _, b := range cast {
		if _, seen := index[b.Point]; !seen {
			index[b.Point], counts = len(counts), append(counts, render.Votes{Point: b.Point})
		}
		counts[index[b.Point]].Count++
	}
	slices.SortStableFunc(counts, func(a, b render.Votes) int { return b.Count - a.Count })
	return counts
}

// voters lists who has voted, first those who did on most moves.
func voters(ballots map[string]ballot) []string {
	users := slices.DeleteFunc(slices.Collect(maps.Keys(ballots)), func(user string) bool { return ballots[user].Moves == 0 })
	slices.SortFunc(users, func(a, b string) int {
		return cmp.Or(ballots[b].Moves-ballots[a].Moves, ballots[a].At.Compare(ballots[b].At), cmp.Compare(a, b))
	})
	return users
}
