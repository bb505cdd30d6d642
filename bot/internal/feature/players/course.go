package players

import (
	"context"
	"errors"
	"slices"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/view"
	"gomokubot/bot/internal/work"
	"gomokubot/render"
	"gomokubot/storage"
)

const (
	// graphedGames is as many as a phone can tell apart.
	graphedGames = 100
	// mostRead is how many of a player's games are searched for rated ones.
	mostRead = 2000
)

// course is what a player's rated games tell beyond their standing. It is read from
// the games themselves, so it needs no records of its own, and goes when they do.
type course struct {
	ratings render.Ratings
	// score is the caller's against the player, or nil if that is the caller or has no rating.
	score *view.Score
}

func readCourse(ctx context.Context, c *command.Call, player storage.Standing) (found course, _ error) {
	if player.Rated.IsZero() {
		return found, nil
	}
	err := c.Work.Read(ctx, c.Owner(), func() (err error) {
		found, err = command.Read(c, func(tx storage.Tx) (course, error) { return courseOf(tx, player, c.User) })
		return err
	})
	if errors.Is(err, work.ErrBusy) { // the record is still worth showing
		return course{}, nil
	}
	return found, err
}

func courseOf(tx storage.Tx, player storage.Standing, reader string) (course, error) {
	if player.User == reader {
		games, err := tx.RatedGames(player, graphedGames, mostRead)
		return course{ratings: ratingsOf(player, games)}, err
	}
	games, err := tx.RatedGames(player, mostRead, mostRead)
	if err != nil {
		return course{}, err
	}
	score := scoreAgainst(reader, player, games)
	score.Wins, score.Losses = score.Losses, score.Wins
	if score.Partial { // the reader's own games may reach further back
		own, err := tx.Standing(player.Place, reader)
		if err != nil {
			return course{}, err
		}
		ownGames, err := tx.RatedGames(own, mostRead, mostRead)
		if err != nil {
			return course{}, err
		}
		if other := scoreAgainst(player.User, own, ownGames); !other.Partial || total(other.Tally) > total(score.Tally) {
			score = other
		}
	}
	return course{ratingsOf(player, games), &score}, nil
}

// scoreAgainst counts a player's results against one opponent, in their latest rated games.
func scoreAgainst(opponent string, player storage.Standing, games []storage.RatedGame) view.Score {
	score := view.Score{Partial: len(games) < total(player.Members)}
	for _, g := range games {
		if g.Opponent == opponent {
			score.Tally = count(score.Tally, g.Score)
		}
	}
	return score
}

func total(t storage.Tally) int { return t.Wins + t.Draws + t.Losses }

// ratingsOf takes games that are listed the latest first.
func ratingsOf(player storage.Standing, games []storage.RatedGame) render.Ratings {
	games = games[:min(len(games), graphedGames)]
	r := render.Ratings{Earlier: total(player.Members) - len(games)}
	for _, g := range slices.Backward(games) {
		if r.Values == nil {
			r.Values = []int{g.Rating.Before}
		}
		r.Values = append(r.Values, g.Rating.After)
	}
	return r
}

// whisperWithGraph sends a player's record with the graph of their rating, if they have one.
func whisperWithGraph(ctx context.Context, c *command.Call, record chat.Message, r render.Ratings) error {
	if r.Values == nil {
		c.Whisper(ctx, record)
		return nil
	}
	return c.Draw(ctx, c.Reply.Whisper, func(options view.BoardOptions) (chat.Message, error) {
		if options.TextOnly || c.Profile.Theme == view.TextTheme {
			return c.View.WithRatings(record, r, nil), nil
		}
		png, err := c.Work.Painter(ctx, c.Owner(), fair.Asked).RatingsPNG(r, render.Theme(c.Profile.Theme))
		if errors.Is(err, work.ErrBusy) { // the bars will do
			err = nil
		}
		return c.View.WithRatings(record, r, png), err
	})
}
