package match

import "gomokubot/game"

// Opening is how a game's first stones are placed.
type Opening string

const (
	// Free puts no limit on them. An empty Opening means it too.
	Free Opening = "free"
	// Center starts with black's first stone on the center.
	Center Opening = "center"
	// Swap2 has one player set up a position and the other pick a side in it,
	// so that it pays to make it even.
	Swap2 Opening = "swap2"
)

// Openings lists the openings, Free first.
func Openings() []Opening { return []Opening{Free, Center, Swap2} }

// Step is a stage of Swap2. Until it ends, the player who began holds black's seat.
type Step string

const (
	// PlaceThree has the first player place black, white and black.
	PlaceThree Step = "place-three"
	// FirstChoice has the second take a color, or AddTwo.
	FirstChoice Step = "first-choice"
	// PlaceTwo has the second place white and black.
	PlaceTwo Step = "place-two"
	// LastChoice has the first take a color.
	LastChoice Step = "last-choice"
)

// IsChoice reports whether the step asks for a color, not a stone.
func (s Step) IsChoice() bool { return s == FirstChoice || s == LastChoice }

// Actor returns the seat whose turn it is. In an opening it may place either color.
func (m Match) Actor() game.Color {
	switch m.Step {
	case PlaceThree, LastChoice:
		return game.Black
	case FirstChoice, PlaceTwo:
		return game.White
	default:
		return m.Game.Turn()
	}
}

func (m *Match) begin() {
	m.Phase = Playing
	if m.Opening == Swap2 && m.Game.Len() == 0 {
		m.Step = PlaceThree
	}
}

// MustPlayCenter reports whether the next stone can go only on the center.
func (m Match) MustPlayCenter() bool { return m.Opening == Center && m.Game.Len() == 0 }

// afterStone moves on from a step whose stones are all placed.
func (m *Match) afterStone() {
	switch {
	case m.Step == PlaceThree && m.Game.Len() == 3:
		m.Step, m.Floor = FirstChoice, 3
	case m.Step == PlaceTwo && m.Game.Len() == 5:
		m.Step, m.Floor = LastChoice, 5
	}
}

func (m *Match) choose(verb Verb) error {
	switch {
	case !m.Step.IsChoice() || verb == AddTwo && m.Step != FirstChoice:
		return Stale
	case verb == AddTwo:
		m.Step = PlaceTwo
	default:
		if (verb == TakeBlack) != (m.Latest.By == game.Black) {
			m.swapSeats()
			m.Latest.By, m.Swapped = m.Latest.By.Opponent(), true
		}
		m.Step = ""
	}
	m.setGame(m.Game)
	return nil
}
