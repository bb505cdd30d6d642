package players

import (
	"gomokubot/game/match"
	"gomokubot/storage"
)

// changeAITally changes the tallies against a level that a match belongs in.
func changeAITally(player *storage.Standing, m match.Match, level string, change func(storage.Tally) storage.Tally) {
	player.AI = withTally(player.AI, level, change(player.AI[level]))
	if m.Private {
		player.PrivateAI = withTally(player.PrivateAI, level, change(player.PrivateAI[level]))
	}
}

// withTally sets a level's tally, and keeps none that is empty.
func withTally(tallies map[string]storage.Tally, level string, t storage.Tally) map[string]storage.Tally {
	if tallies == nil {
		tallies = map[string]storage.Tally{}
	}
	if tallies[level] = t; t == (storage.Tally{}) {
		delete(tallies, level)
	}
	return tallies
}

// hidePrivateGames leaves a record as others may see it.
func hidePrivateGames(player *storage.Standing) {
	for level, hidden := range player.PrivateAI {
		player.AI = withTally(player.AI, level, without(player.AI[level], hidden))
	}
}

func without(t, part storage.Tally) storage.Tally {
	return storage.Tally{Wins: max(t.Wins-part.Wins, 0), Draws: max(t.Draws-part.Draws, 0), Losses: max(t.Losses-part.Losses, 0)}
}
