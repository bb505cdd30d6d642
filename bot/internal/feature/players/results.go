package players

import (
	"errors"
	"math"
	"time"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/rating"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// settle enters a result in the players' records.
func settle(levels command.Levels, tx storage.Tx, m match.Match) (match.Match, error) {
	if !m.Counts() {
		return m, nil
	}
	black, blackErr := tx.Standing(m.Place, m.Black.User)
	white, whiteErr := tx.Standing(m.Place, m.White.User)
	if err := errors.Join(blackErr, whiteErr); err != nil {
		return m, err
	}
	score := map[game.Color]float64{game.Black: 1, game.None: 0.5, game.White: 0}[m.Outcome.Winner]
	switch {
	case m.White.IsAI():
		return m, tx.PutStanding(afterAIGame(levels, black, m, game.White, score))
	case m.Black.IsAI():
		return m, tx.PutStanding(afterAIGame(levels, white, m, game.Black, 1-score))
	}
	blackBefore, whiteBefore := rating.Of(black, m.Updated), rating.Of(white, m.Updated)
	m.BlackRating = rate(&black, blackBefore, rating.Result{Opponent: whiteBefore, Score: score}, m.Updated)
	m.WhiteRating = rate(&white, whiteBefore, rating.Result{Opponent: blackBefore, Score: 1 - score}, m.Updated)
	return m, errors.Join(tx.PutStanding(black), tx.PutStanding(white))
}

func afterAIGame(levels command.Levels, player storage.Standing, m match.Match, aiSide game.Color, score float64) storage.Standing {
	if player.AI == nil {
		player.AI = map[string]storage.Tally{}
	}
	level := m.Player(aiSide).Level
	player.AI[level] = count(player.AI[level], score)
	if levels.Get(level).Adaptive {
		player.Adaptive = storage.Adaptive(coach.Adaptive(player.Adaptive).After(m.Game, aiSide, m.Outcome.Winner))
	}
	return player
}

// rate treats each game as a rating period of its own, so that its effect shows at once.
func rate(s *storage.Standing, before rating.Rating, result rating.Result, now time.Time) match.RatingChange {
	after := before.After(result)
	s.Rated, s.Rating, s.Deviation, s.Volatility = now, after.Value, after.Deviation, after.Volatility
	s.Members = count(s.Members, result.Score)
	switch result.Score {
	case 1:
		s.Streak = max(s.Streak, 0) + 1
	case 0:
		s.Streak = min(s.Streak, 0) - 1
	default:
		s.Streak = 0
	}
	s.BestStreak = max(s.BestStreak, s.Streak)
	return match.RatingChange{Before: int(math.Round(before.Value)), After: int(math.Round(after.Value)), Provisional: after.IsProvisional()}
}

func count(t storage.Tally, score float64) storage.Tally {
	switch score {
	case 1:
		t.Wins++
	case 0:
		t.Losses++
	default:
		t.Draws++
	}
	return t
}
