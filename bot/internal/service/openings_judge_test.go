package service

import (
	"slices"

	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/internal/gametest"
)

// openingJudge follows a game on 15×15 by the written rules of its opening, and uses none of the tables.
// It knows nothing of fives or forbidden points.
type openingJudge struct {
	opening        match.Opening
	black, white   string
	stones, offers []game.Point
	declared       int
	swappedAt      [6]bool
	// settled is set once only ordinary moves are left.
	settled bool
}

func (j *openingJudge) isOffering() bool { return !j.settled && len(j.offers) < j.declared }
func (j *openingJudge) isKeeping() bool  { return !j.settled && j.declared > 0 && !j.isOffering() }
func (j *openingJudge) isDeclaring() bool {
	return j.opening == match.Soosyrv8 && len(j.stones) == 4 && j.declared == 0
}

func (j *openingJudge) isPlacingThree() bool {
	return (j.opening == match.Swap || j.opening == match.Soosyrv8) && len(j.stones) < 3
}

func (j *openingJudge) toAct() string {
	if j.isDeclaring() || j.isKeeping() || len(j.stones)%2 == 1 && !j.isPlacingThree() {
		return j.white
	}
	return j.black
}

// allows reports whether an action is legal, and if so carries it out. An undo is taken to get consent.
func (j *openingJudge) allows(a match.Action) bool {
	n := len(j.stones)
	switch {
	case a.Verb == match.Undo:
		return j.undo(a.By.User == j.toAct())
	case a.By.User != j.toAct():
		return false
	case a.Verb == match.Move:
		return j.move(a.Point)
	case j.settled:
		return false
	case a.Verb == match.SwapColors && j.maySwap():
		j.black, j.white, j.swappedAt[n], j.settled = j.white, j.black, true, n == 5
	case a.Verb == match.OfferTen && j.opening == match.Taraguchi10 && n == 4 && j.maySwap():
		j.declared = 10
	case a.Verb == match.Declare && j.isDeclaring() && 1 <= a.Count && a.Count <= 8:
		j.declared = a.Count
	case a.Verb == match.TakeWhite && j.opening == match.Swap && n == 3:
		j.settled = true
	case a.Verb == match.TakeBlack && j.opening == match.Swap && n == 3:
		j.black, j.white, j.settled = j.white, j.black, true
	default:
		return false
	}
	return true
}

func (j *openingJudge) maySwap() bool {
	n := len(j.stones)
	return !j.swappedAt[n] && (j.opening == match.Taraguchi10 && n > 0 && j.declared == 0 ||
		j.opening == match.Soosyrv8 && (n == 3 || j.isOffering() && len(j.offers) == 0))
}

func (j *openingJudge) move(p game.Point) bool {
	n, fromCenter := len(j.stones), max(p.Col-7, 7-p.Col, p.Row-7, 7-p.Row)
	sameShape := func(other game.Point) bool { return gametest.Shape(j.stones, other) == gametest.Shape(j.stones, p) }
	switch {
	case slices.Contains(j.stones, p), j.isDeclaring(),
		j.isOffering() && slices.ContainsFunc(j.offers, sameShape),
		j.isKeeping() && !slices.Contains(j.offers, p),
		j.opening == match.Swap && n == 3 && !j.settled,
		j.opening != match.Swap && n == 0 && fromCenter > 0,
		j.opening == match.Pro && n == 2 && fromCenter <= 2,
		j.opening == match.LongPro && n == 2 && fromCenter <= 3,
		j.opening == match.Soosyrv8 && n < 3 && fromCenter > n,
		j.opening == match.Taraguchi10 && n < 5 && j.declared == 0 && fromCenter > n:
		return false
	case j.isOffering():
		j.offers = append(slices.Clip(j.offers), p)
	default:
		j.stones, j.settled = append(slices.Clip(j.stones), p), j.settled || j.isKeeping() || n == 5
	}
	return true
}

func (j *openingJudge) undo(ownTurn bool) bool {
	n, back := len(j.stones), 1
	if ownTurn {
		back = 2
	}
	switch stay := map[match.Opening]int{match.Swap: 3, match.Taraguchi10: 5, match.Soosyrv8: 5}[j.opening]; {
	case (j.settled || stay == 0) && n-back >= stay:
		j.stones = j.stones[:n-back]
	case !ownTurn:
		return false
	case j.isOffering() && len(j.offers) > 0:
		j.offers = j.offers[:len(j.offers)-1]
	case j.isOffering() && j.opening == match.Taraguchi10:
		j.declared = 0
	case j.isPlacingThree() && n > 0, j.isDeclaring():
		j.stones = j.stones[:n-1]
	default:
		return false
	}
	return true
}
