package view

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/rating"
	"gomokubot/bot/internal/text"
	"gomokubot/storage"
)

// Ranked is a standing and its place on the leaderboard.
type Ranked struct {
	storage.Standing
	Rank int
	// Pairs are the player's standings from games by link, where those are shown.
	Pairs []storage.Standing
	// Score is the reader's against the player, where that is shown.
	Score *Score
}

func ratingText(value int, provisional bool) string {
	if provisional {
		return strconv.Itoa(value) + "?"
	}
	return strconv.Itoa(value)
}

func (r Ranked) args(now time.Time) text.Args {
	current := rating.Of(r.Standing, now)
	return text.Args{
		"Player": Mention(r.User), "Rank": r.Rank, "Rating": ratingText(int(math.Round(current.Value)), current.IsProvisional()),
		"Wins": r.Members.Wins, "Draws": r.Members.Draws, "Losses": r.Members.Losses, "Best": r.BestStreak,
	}
}

// Stats shows a player's record. The ladder names its levels, the weakest first.
func (v View) Stats(r Ranked, ladder []string, now time.Time) chat.Message {
	args := r.args(now)
	lines := []chat.Text{v.Text("stats.heading", args)}
	switch {
	case len(r.Pairs) > 0:
	case r.Rated.IsZero():
		lines = append(lines, v.Text("stats.unrated", nil))
	default:
		lines = append(lines, v.Text("stats.rating", args), v.Text("stats.record", args), text.Join(" ", v.streak(r.Streak), v.Text("stats.best", args)))
		lines = append(lines, v.score(r.Score, r.User))
	}
	for _, level := range slices.Backward(ladder) {
		if r.AI[level].Wins > 0 {
			lines = append(lines, v.Text("stats.highest", text.Args{"Level": level}))
			break
		}
	}
	// The highest step comes first, and levels that are no step last.
	byStep := func(a, b string) int {
		return cmp.Or(slices.Index(ladder, b)-slices.Index(ladder, a), cmp.Compare(a, b))
	}
	for _, level := range slices.SortedFunc(maps.Keys(r.AI), byStep) {
		t := r.AI[level]
		lines = append(lines, v.Text("stats.ai", text.Args{"Level": level, "Wins": t.Wins, "Draws": t.Draws, "Losses": t.Losses}))
	}
	if !r.Rated.IsZero() && rating.Of(r.Standing, now).IsProvisional() {
		lines = append(lines, v.Text("stats.provisional", nil))
	}
	lines = append(lines, v.Friends(r.Pairs, now))
	return chat.Message{Text: text.Join("\n", lines...)}
}

func (v View) streak(n int) chat.Text {
	switch {
	case n > 0:
		return v.Text("stats.wins", text.Args{"Count": n})
	case n < 0:
		return v.Text("stats.losses", text.Args{"Count": -n})
	default:
		return nil
	}
}
