package play_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"unicode/utf8"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
)

func TestOffersStoreNothing(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		snapshot := func() []byte {
			path := filepath.Join(w.TempDir(), "copy.db")
			failure := w.Store.Backup(path)
			data, err := os.ReadFile(path)
			if err := errors.Join(failure, err); err != nil {
				w.Fatal(err)
			}
			return data
		}
		w.Pass(0)
		before := snapshot()
		for _, words := range []string{"", "r", "renju 13", "nonsense"} {
			if len(w.Bot.Offers(w.Context(), chat.Request{Platform: featuretest.Platform, Channel: "ann", User: "ann"}, words)) == 0 {
				w.Errorf("%q offers nothing", words)
			}
		}
		if !bytes.Equal(before, snapshot()) {
			w.Error("the store has changed")
		}
	})
}

func TestWhatOneMessageRefusesFitsAnAlertAndNamesNoCommand(t *testing.T) {
	keys := []string{"inline.lapsed", "inline.sender-full", "inline.late"}
	for _, code := range []string{
		"own-opponent", "onlooker", "stale", "not-started", "finished", "tap-out-of-turn", "nothing-to-undo", "already-offered", "offer-open",
		"answer-first", "not-your-answer", "not-your-offer", "no-offer", "taken", "time-up", "center-first", "choose-first", "opening-first",
		"opening-stands", "opponent-gone", "busy", "busy-challenging", "too-many-challenges", "too-many-games", "server-full", "occupied",
		"overline", "double-four", "double-three", "too-fast", "server-busy", "too-often", "overloaded", "damaged", "halted", "disk-full", "failure",
	} {
		keys = append(keys, "refusal."+code)
	}
	for _, language := range text.Languages() {
		v := view.New(view.OneMessagePlatform, language)
		for _, key := range keys {
			namesCommand := slices.ContainsFunc(v.Text(key, nil), func(s chat.Span) bool { return s.Format == chat.CommandName })
			if words := v.String(key, nil); !v.Has(key) || namesCommand || utf8.RuneCountInString(words) > 200 {
				t.Errorf("%s: %s says %q", language, key, words)
			}
		}
	}
}
