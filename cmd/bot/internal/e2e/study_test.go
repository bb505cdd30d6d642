package e2e

import "testing"

func TestASharedStudyThroughACrash(t *testing.T) {
	for _, platform := range []string{"discord", "telegram", "web"} {
		t.Run(platform, func(t *testing.T) {
			s := stages[platform](t)
			s.command(first, "study", "moves:h8i9")
			s.press(second, "More")
			s.press(second, "Ask to join")
			s.sees(first, "asks to join")
			s.press(first, "◀\ufe0f")
			s.sees(first, "Move 1 of 2")
			s.crash()
			s.command(first, "place", "stones:h9", "marks:h8")
			s.sees(first, "Variation 2 of 2")
			s.press(first, "More")
			s.press(first, "People")
			s.press(first, "Allow 1")
			s.sees(first, "is allowed")
			s.command(second, "move", "point:g7")
			s.sees(first, "Move 3: black played g7")
		})
	}
}
