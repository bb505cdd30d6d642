package e2e

import (
	"testing"

	discordtest "gomokubot/internal/standin/discord"
	pgtest "gomokubot/internal/standin/postgres"
)

func newPostgresStage(t *testing.T) stage {
	w := newWorld(t)
	w.usePostgres(pgtest.New(t))
	w.start()
	return discordStage{w, [2]*discordtest.User{w.ann, w.bob}}
}

func TestASharedStudyThroughACrash(t *testing.T) {
	for platform, newStage := range map[string]func(*testing.T) stage{
		"discord": newDiscordStage, "telegram": newTelegramStage, "web": newWebStage, "postgres": newPostgresStage,
	} {
		t.Run(platform, func(t *testing.T) {
			s := newStage(t)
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
