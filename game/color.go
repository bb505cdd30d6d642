package game

import "fmt"

// Color is a side, and what stands on a point.
type Color uint8

// None is an empty point, or no side.
const (
	None Color = iota
	Black
	White
)

// Opponent returns the other side. None has no opponent.
func (c Color) Opponent() Color {
	switch c {
	case Black:
		return White
	case White:
		return Black
	default:
		return None
	}
}

// String returns "black", "white" or "none".
func (c Color) String() string {
	switch c {
	case Black:
		return "black"
	case White:
		return "white"
	default:
		return "none"
	}
}

// MarshalText writes the color as String does.
func (c Color) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads what MarshalText writes.
func (c *Color) UnmarshalText(text []byte) error {
	for _, color := range []Color{None, Black, White} {
		if color.String() == string(text) {
			*c = color
			return nil
		}
	}
	return fmt.Errorf("unknown color %q: use black or white", text)
}
