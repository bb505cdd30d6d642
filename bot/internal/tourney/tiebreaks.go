package tourney

import "slices"

func (s *Standing) addRoundRobinTieBreaks(lines []line) {
	for _, c := range s.Rounds {
		if c.Opponent == Nobody {
			continue
		}
		theirs := lines[c.Opponent].points()
		s.SonnebornBerger += c.Points * theirs
		if theirs == s.Points {
			s.Mutual += c.Points
		}
	}
}

// addSwissTieBreaks follows FIDE's rules of 2026. A round that was not played counts as a game against somebody with
// the player's own score, capped at the scheduled opponent's, or at half the rounds if there was none.
func (s *Standing) addSwissTieBreaks(lines []line) {
	var all, missed []float64
	for _, c := range s.Rounds {
		var theirs float64
		switch {
		case c.Outcome == Undecided:
			continue
		case c.Outcome.played():
			theirs = lines[c.Opponent].pointsForOpponents()
		case c.Opponent != Nobody:
			theirs = min(s.Points, lines[c.Opponent].pointsForOpponents())
		default:
			theirs = min(s.Points, float64(len(s.Rounds))/2)
		}
		s.Buchholz += theirs
		s.SonnebornBerger += c.Points * theirs
		all = append(all, theirs)
		if c.Outcome.missed() {
			missed = append(missed, theirs)
		}
	}
	if len(all) == 0 {
		return
	}
	// The round that is cut is one that the player missed, if there is any.
	cut := slices.Min(all)
	if len(missed) > 0 {
		cut = slices.Min(missed)
	}
	s.Cut1 = s.Buchholz - cut
	i := slices.Index(all, cut)
	if rest := slices.Delete(all, i, i+1); len(rest) > 0 {
		s.Median = s.Cut1 - slices.Max(rest)
	}
}

// missed reports whether the player was not there to play.
func (o Outcome) missed() bool { return o == Unpaired || o == Forfeited || o == LateEntry }

// pointsForOpponents counts each round after a player's withdrawal as a draw, so that leaving does not drag down
// the tie-breaks of those who met the player.
func (l line) pointsForOpponents() float64 {
	points := l.points()
	for _, c := range slices.Backward(l) {
		if !c.Outcome.missed() {
			break
		}
		if c.Outcome == Unpaired {
			points += 0.5
		}
	}
	return points
}
