package text

import (
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// discordsWords are "server", "channel" and "thread" in each language. Vietnamese has one word for a thread and a topic.
var discordsWords = map[string]string{
	"en": "server|channel|thread|guild", "ja": "サーバー|チャンネル|スレッド", "ko": "서버|채널|스레드",
	"ru": "сервер|канал|ветк|ветв", "vi": "máy chủ|kênh", "zh-CN": "服务器|频道|子区",
}

// A message that fails here needs a twin under [on.telegram] in each language's telegram.toml.
func TestTelegramHasNoneOfDiscordsWords(t *testing.T) {
	exempt := []string{
		"telegram.anonymous", // which is about Telegram's own channels
		"option.threads",     // which is not offered
		"board.thread",
	}
	var shown []string
	names, _ := fs.Glob(files, english+"/*.toml")
	for _, name := range names {
		if slices.Contains([]string{"discord.toml", "terminal.toml", "web.toml"}, path.Base(name)) {
			continue
		}
		source, _ := files.ReadFile(name)
		for key := range parseWording(t, english, string(source)) {
			if !strings.HasPrefix(key, "on.") && !slices.Contains(exempt, key) {
				shown = append(shown, key)
			}
		}
	}
	if len(shown) < 300 {
		t.Fatalf("only %d messages were found", len(shown))
	}
	for _, tag := range Languages() {
		all, foreign := shippedWording(t, tag), regexp.MustCompile("(?i)"+discordsWords[tag])
		for _, key := range shown {
			if own := "on.telegram." + key; all[own] != nil {
				key = own
			}
			for _, words := range all[key] {
				if foreign.MatchString(placeholderMark.ReplaceAllString(words, "")) {
					t.Errorf("%s: %s says %q", tag, key, words)
				}
			}
		}
	}
}
