package posted

import (
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/command"
)

func TestTimesAreReadAsPeopleTypeThem(t *testing.T) {
	for want, all := range map[string][]string{
		"09:00 UTC":                      {"9", "09:00", "9am", "9 A.M.", "at 9 o'clock", "0900", "9h", "９時", "上午9点", "오전 9시", "в 9 утра", "9 giờ sáng", "9:00Z", "9 GMT+0"},
		"21:30 UTC":                      {"21:30", "21.30", "21-30", "2130", "9:30pm", "930 pm", "21h30", "午後9時半", "晚上9点30分", "밤 9시 반", "9:30 вечера", "9 giờ rưỡi tối"},
		"00:00 UTC":                      {"0", "24:00", "12am", "midnight", "12 midnight", "12 ночи", "자정", "午前0時"},
		"12:00 UTC":                      {"12", "12pm", "noon", "12 noon", "正午", "中午12点", "12 giờ trưa"},
		"13:05 UTC":                      {"1:05 pm", "13:05pm", "13時5分", "1:05 дня"},
		"18:00 UTC+08:00":                {"18:00 UTC+8", "6pm gmt +8", "18:00+08:00", "UTC+8 18:00", "1800 +0800", "6 pm (UTC+8)"},
		"18:00 UTC-03:30":                {"18:00 -3:30", "6pm UTC−03:30"},
		"08:00 America/New_York":         {"8am EST", "8 et", "8:00 new york", "america/new_york 8:00"},
		"08:00 America/Port-au-Prince":   {"8 America/Port-au-Prince"},
		"08:00 Asia/Ho_Chi_Minh":         {"8 hanoi", "8 hà nội", "8h giờ Việt Nam", "8 Asia/Ho_Chi_Minh"},
		"20:00 Asia/Shanghai":            {"北京时间晚上8点", "20:00 Beijing time"},
		"20:00 Asia/Seoul":               {"한국 시간 오후 8시", "20 KST"},
		"20:00 Europe/Moscow":            {"20:00 МСК", "в 20 часов по Москве"},
		"Monday 09:00 Europe/Paris":      {"Monday 9:00 Europe/Paris", "9am on mondays, paris", "thứ 2 9h Paris"},
		"Sunday 19:00 Asia/Tokyo":        {"毎週日曜日の19時 日本時間", "sun 7pm JST"},
		"Friday 15:00 UTC":               {"每周五下午3点", "매주 금요일 오후 3시에", "по пятницам в 15:00"},
		"Thursday 10:00 Asia/Hong_Kong":  {"thu 10 hkt", "10 чт Hong Kong"},
		"Saturday 23:59 Pacific/Chatham": {"SAT 11:59 PM pacific/chatham"},
	} {
		for _, typed := range all {
			at, err := readTime(typed)
			if got := (schedule{}).with("", &at, time.Time{}).String(); err != nil || got != want {
				t.Errorf("%q is read as %s (%v), want %s", typed, got, err, want)
			}
		}
	}
	for want, all := range map[string][]string{
		"refusal.posted-time": {"soon", "monday", "25:00", "24:30", "9:60", "9:5", "21 am", "3 noon", "9:00 10:00", "Asia/Tokyo", "9 UTC+8 tokyo", "12345", "2027-01-01 9:00", "9 ../etc"},
		"refusal.posted-zone": {"9 CST", "9 IST", "9 UTC+15", "9 -13", "9 Mars/Olympus", "9 local", "9 tomorrow"},
	} {
		for _, typed := range all {
			at, err := readTime(typed)
			if refusal, _ := errors.AsType[command.Refusal](err); refusal.Key != want {
				t.Errorf("%q gives %+v and %v, want %s", typed, at, err, want)
			}
		}
	}
}

// The judge reads a zone's clock every quarter of an hour through a year, and expects a post when it first shows the time or a later one.
func TestEachDayHasOnePostAcrossChangesOfTheClocks(t *testing.T) {
	for _, name := range []zone{"America/New_York", "Europe/Berlin", "Australia/Lord_Howe", "America/Santiago", "UTC-09:30"} {
		for _, minute := range []int{0, 90, 150, 23*60 + 30} {
			s, location := schedule{Every: daily, Minute: minute, Zone: name}, name.location()
			now := time.Date(2027, 1, 1, 0, minute, 0, 0, location)
			for day := 2; day <= 366; day++ {
				date := time.Date(2027, 1, day, 0, minute, 0, 0, time.UTC).Format(time.DateTime)
				first := now.Add(22 * time.Hour)
				for first.In(location).Format(time.DateTime) < date {
					first = first.Add(15 * time.Minute)
				}
				// A time that is skipped, or comes twice, may be an hour off.
				now = s.after(now)
				_, earlier := now.Add(-2 * time.Hour).Zone()
				_, later := now.Zone()
				if late := now.Sub(first); late < 0 || late > time.Hour || late > 0 && earlier == later {
					t.Fatalf("%v: the post of %s is at %v", s, date, now)
				}
			}
		}
	}
}

func TestNoPuzzleComesAgainBeforeAllOfItsDifficultyHave(t *testing.T) {
	random, each := rand.New(rand.NewPCG(1, 2)), coach.PuzzleCount()/len(coach.Difficulties())
	var used []int
	lastAt := map[int]int{}
	for i := range 3 * each {
		number := leastUsed(used, 2, random)
		if before, seen := lastAt[number]; seen && i-before < each || coach.PuzzleAt(number).Difficulty() != "hard" {
			t.Fatalf("post %d has puzzle %d, which was post %d", i, number, before)
		}
		used, lastAt[number] = withLast(used, number), i
	}
	if len(used) != each {
		t.Errorf("%d numbers are kept for %d puzzles", len(used), each)
	}
}
