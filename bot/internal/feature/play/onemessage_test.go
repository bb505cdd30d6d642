package play_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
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
		"too-far", "too-near", "swap-back", "no-swap-now", "no-ten-now", "ten-after-swap", "declare-first", "offered-twice", "symmetrical", "not-offered",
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

func TestAnOfferSeatsNobodyWhoHasSinceDeletedTheirData(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		offer := func(sender string) string {
			return w.Bot.Offers(w.Context(), w.Alone(sender).Request, "")[0].Message.Buttons[0].Data
		}
		take := func(sender, offer, message string) featuretest.Answers {
			friend := w.Member("cy")
			friend.Channel, friend.Sender = message, sender
			friend.Can = chat.Capabilities{SeatPeople: true, OneMessage: true, PadSize: 8}
			return friend.Use(featuretest.Shown{ID: message}, offer, "")
		}
		w.Pass(40 * time.Second) // an offer's time is rounded
		anns, bobs := offer("ann"), offer("bob")
		question := w.Ann.Say("delete-my-data").Private()
		w.Ann.Press(question, question.Buttons[0].Label)
		w.Pass(time.Minute)
		take("ann", anns, "first").Private("expired")
		take("bob", bobs, "second").Public("bob")
		take("ann", offer("ann"), "third").Public("ann")
	})
}

func TestABoardKeepsTheLanguageOfItsOffer(t *testing.T) {
	for _, language := range text.Languages() {
		featuretest.Run(t, func(w *featuretest.World) {
			ivan, yuki := w.Alone("ivan"), w.Member("yuki")
			ivan.Language, yuki.Language = language, "ja"
			offer := w.Bot.Offers(w.Context(), ivan.Request, "")[0].Message
			yuki.Channel, yuki.Sender = "message", "ivan"
			yuki.Can = chat.Capabilities{SeatPeople: true, OneMessage: true, PadSize: 8}
			yuki.Use(featuretest.Shown{ID: "message"}, offer.Buttons[0].Data, "").Public(text.For(language).String("inline.no-pings", nil))
		})
	}
}
