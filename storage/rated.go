package storage

import (
	"slices"
	"time"

	"gomokubot/game"
	"gomokubot/game/match"
)

// RatedGame is a finished game between members, from the side of one of them.
type RatedGame struct {
	// Opponent is empty if they have deleted their data.
	Opponent string
	// Score is 1 for a win, 0.5 for a draw and 0 for a loss.
	Score  float64
	Rating match.RatingChange
}

// ending is the part of a stored match that says how it went. Unlike the whole, it is read without playing the moves.
type ending struct {
	Black       match.Player       `json:"black"`
	White       match.Player       `json:"white"`
	Outcome     match.Outcome      `json:"outcome"`
	BlackRating match.RatingChange `json:"black_rating"`
	WhiteRating match.RatingChange `json:"white_rating"`
}

func (e ending) of(user string) (_ RatedGame, rated bool) {
	g, side := RatedGame{Opponent: e.White.User, Rating: e.BlackRating}, game.Black
	if e.White.User == user {
		g, side = RatedGame{Opponent: e.Black.User, Rating: e.WhiteRating}, game.White
	}
	switch e.Outcome.Winner {
	case side:
		g.Score = 1
	case game.None:
		g.Score = 0.5
	}
	return g, g.Rating != match.RatingChange{}
}

// RatedGames returns up to limit of the games that a standing's rating comes from, the latest first.
// It looks at no more than mostRead of the player's games, counted back from their last rated one.
func (tx Tx) RatedGames(s Standing, limit, mostRead int) (games []RatedGame, _ error) {
	if limit = min(limit, s.Members.Wins+s.Members.Draws+s.Members.Losses); limit <= 0 {
		return nil, nil
	}
	prefix := memberKey(s.Place, s.User)
	until := append([]byte(prefix), timeKey(s.Rated.Add(time.Nanosecond))...)
	var keys [][]byte
	err := tx.records.scan(historyBucket, span{from: []byte(prefix), to: until, backward: true, expect: mostRead}, func(key, _ []byte) bool {
		keys = append(keys, idKey(idAtEnd(key)))
		return len(keys) < mostRead
	})
	if err != nil {
		return nil, err
	}
	const perTrip = 250
	for batch := range slices.Chunk(keys, perTrip) {
		tx.records.prefetch(archiveBucket, batch...)
		for _, key := range batch {
			e, err := get[ending](tx, archiveBucket, key)
			if err := unlessLost(err); err != nil {
				return nil, err
			}
			if g, rated := e.of(s.User); rated && err == nil {
				if games = append(games, g); len(games) == limit {
					return games, nil
				}
			}
		}
	}
	return games, nil
}
