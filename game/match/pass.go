package match

import "gomokubot/game"

// The refusals of a Move whose Point is game.Pass.
const (
	PassNeedsRenju Refusal = "pass-needs-renju"
	PassTooEarly   Refusal = "pass-too-early"
)

// BothPassed is the draw that two passes in a row make.
const BothPassed Reason = "both-passed"

// firstPass is how many moves come before any pass, by the rules of the Renju International Federation.
const firstPass = 3

// MayPass reports whether the side to move could pass.
func (m Match) MayPass() bool { return m.Phase == Playing && m.allowsPass() == nil }

func (m Match) allowsPass() error {
	switch {
	case m.Game.Rule() != game.Renju:
		return PassNeedsRenju
	case m.InOpening() || m.Game.Len() < firstPass:
		return PassTooEarly
	default:
		return nil
	}
}

// PassDraws reports whether the last move was a pass, so that another would draw.
func (m Match) PassDraws() bool {
	last, _ := m.Game.Last()
	return last == game.Pass
}
