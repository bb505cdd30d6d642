package tournament

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/tourney"
	"gomokubot/bot/internal/view"
)

// checkFit counts a message as Discord does, which has the tighter limit, with the longest ids and every mark escaped.
func checkFit(t *testing.T, m chat.Message) {
	t.Helper()
	length := 0
	for _, span := range m.Text {
		length += utf8.RuneCountInString(span.Value) + strings.Count(span.Value, "*") + strings.Count(span.Value, ". ") + strings.Count(span.Value, "-")
		length += map[chat.Format]int{chat.Bold: 4, chat.Code: 2, chat.Mention: 3, chat.Time: 25}[span.Format]
	}
	data := map[string]bool{}
	for _, b := range m.Buttons {
		if data[b.Data] || len(b.Data) > chat.MaxControlData {
			t.Errorf("the control %q is too long, or there twice", b.Data)
		}
		data[b.Data] = true
	}
	for _, row := range m.ButtonRows() {
		if len(row) > 5 {
			t.Errorf("a row has %d buttons", len(row))
		}
	}
	if length > 2000 {
		t.Errorf("%d characters: %v", length, m.Text)
	}
}

func TestTheLargestEventsFitAMessage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for format, rounds := range map[tourney.Format]int{tourney.Swiss: tourney.MaxRounds, tourney.RoundRobin: 0, tourney.Knockout: 0} {
		var event tournament
		event.Subject = subject.Subject{Kind: subject.Tournament, ID: 1 << 40}
		s := &event.State
		s.Name, s.Organiser, s.Lapses = strings.Repeat("*", longestName), strings.Repeat("9", 20), time.Unix(2e9, 0)
		s.Terms = map[string]string{"rule": "renju", "size": "19", "opening": "taraguchi10", "clock": "30+5"}
		s.Event, _ = tourney.New(format, rounds)
		for seat, err := s.Event.Join(); err == nil; seat, err = s.Event.Join() {
			s.Users = append(s.Users, fmt.Sprintf("%020d", seat))
		}
		check := func() {
			for _, language := range text.Languages() {
				checkFit(t, speaker{view.New("discord", language), event}.card())
			}
		}
		check()
		s.Missed = true
		err := s.Event.Start(func(tourney.Seat) float64 { return 0 })
		for err == nil && !s.isOver() {
			for open := s.Event.Open(); len(open) > 0 && err == nil; open = s.Event.Open() {
				for _, g := range open {
					err = s.Event.Record(g.ID, []tourney.Result{tourney.OpenerWon, tourney.Draw, tourney.Draw, tourney.Draw}[random.IntN(4)])
				}
			}
			if s.round() == 1 || s.round() == s.Event.Planned {
				check()
			}
			err = s.Event.Advance()
		}
		if err != nil {
			t.Fatal(err)
		}
		check()

		v := speaker{view.New("discord", "ru"), event}
		for _, which := range v.lists() {
			entries, named := v.entries(which), map[string]bool{}
			for number, count := 0, 1; number < count; number++ {
				page, _ := view.PageAt(fmt.Sprint(number), len(entries), perPage[which])
				message := v.page(which, entries, page, 1)
				checkFit(t, message)
				for _, span := range message.Text {
					if span.Format == chat.Mention {
						named[span.Value] = true
					}
				}
				count = page.Count
			}
			if len(named) != format.Capacity() {
				t.Errorf("the %s of a %s names %d players", which, format, len(named))
			}
		}
	}
}
