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
	black, blackErr := tx.Standing(storage.RatedAt(m), m.Black.User)
	white, whiteErr := tx.Standing(storage.RatedAt(m), m.White.User)
	if err := errors.Join(blackErr, whiteErr); err != nil {
		return m, err
	}
	score := map[game.Color]float64{game.Black: 1, game.None: 0.5, game.White: 0}[m.Outcome.Winner]
	switch {
	case m.White.IsAI():
		return settleWithAI(levels, tx, black, m, game.White, score)
	case m.Black.IsAI():
		return settleWithAI(levels, tx, white, m, game.Black, 1-score)
	}
	blackBefore, whiteBefore := rating.Of(black, m.Updated), rating.Of(white, m.Updated)
	m.BlackRating = rate(&black, blackBefore, rating.Result{Opponent: whiteBefore, Score: score}, m.Updated)
	m.WhiteRating = rate(&white, whiteBefore, rating.Result{Opponent: blackBefore, Score: 1 - score}, m.Updated)
	return m, errors.Join(tx.PutStanding(black), tx.PutStanding(white))
}

func settleWithAI(levels command.Levels, tx storage.Tx, player storage.Standing, m match.Match, aiSide game.Color, score float64) (match.Match, error) {
	level := m.Player(aiSide).Level
	changeAITally(&player, m, level, func(t storage.Tally) storage.Tally { return count(t, score) })
	if levels.Get(level).Adaptive {
		after := coach.Adaptive(player.Adaptive).After(m.Game, aiSide, m.Outcome.Winner)
		if m.MayUndoLoss() {
			eased := player.Adaptive.Shift - after.Shift
			m.Eased = &eased
		}
		player.Adaptive = storage.Adaptive(after)
	}
	return m, tx.PutStanding(player)
}

// unsettle takes a loss to the AI out of the player's records, whatever they have played since.
// Ratings and streaks are about games between members, so they stay.
func unsettle(levels command.Levels, tx storage.Tx, lost match.Match) error {
	if !lost.Counts() {
		return nil
	}
	player, err := tx.Standing(lost.Place, lost.Player(lost.Outcome.Winner.Opponent()).User)
	level := lost.Player(lost.Outcome.Winner).Level
	if err != nil || player.AI[level].Losses == 0 { // a damaged record has been set aside
		return err
	}
	changeAITally(&player, lost, level, func(t storage.Tally) storage.Tally { return without(t, storage.Tally{Losses: 1}) })
	switch adaptive := coach.Adaptive(player.Adaptive); {
	case lost.Eased != nil:
		player.Adaptive = storage.Adaptive(adaptive.WithoutWin(*lost.Eased))
	case levels.Get(level).Adaptive: // the match was stored in format 1, which did not note the step
		player.Adaptive = storage.Adaptive(adaptive.WithoutWin(adaptive.LastStep()))
	}
	return tx.PutStanding(player)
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
