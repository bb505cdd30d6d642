package text

import (
	"strings"
	"testing"
)

func TestAReaderWithoutCommandsIsSentToNone(t *testing.T) {
	// These are what the controls of a game can lead to. The others answer only commands.
	reached := map[string]bool{"refusal": true, "board": true, "private": true, "undo": true}
	for _, tag := range Languages() {
		for _, platform := range []string{"", "discord", "telegram"} {
			p := For(tag).On(platform)
			for key := range shippedWording(t, english) {
				whole, _ := p.lookUp(key, nil, nil)
				if strings.HasPrefix(key, "on.") || !namesCommand(whole) {
					continue
				}
				words, _ := p.WithoutCommands().words(key, nil, nil)
				if section, _, _ := strings.Cut(key, "."); namesCommand(words) || !wellFormed(words) || words == "" && reached[section] {
					t.Errorf("%s: %s becomes %q", tag, key, words)
				}
			}
		}
	}
	for tag, want := range map[string]string{"en": "This is someone else's game.", "ja": "。"} {
		if got := For(tag).WithoutCommands().String("refusal.onlooker", nil); !strings.HasSuffix(got, want) {
			t.Errorf("%s: got %q", tag, got)
		}
	}
}
