package daytime

import (
	"cmp"
	"errors"
	"fmt"
	"testing"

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
			at, err := Read(typed)
			got := fmt.Sprintf("%02d:%02d %s", at.Minute/60, at.Minute%60, cmp.Or(at.Zone, UTC))
			if at.Weekday != nil {
				got = at.Weekday.String() + " " + got
			}
			if err != nil || got != want {
				t.Errorf("%q is read as %s (%v), want %s", typed, got, err, want)
			}
		}
	}
	for want, all := range map[string][]string{
		"refusal.not-a-time": {"soon", "monday", "25:00", "24:30", "9:60", "9:5", "21 am", "3 noon", "9:00 10:00", "Asia/Tokyo", "9 UTC+8 tokyo", "12345", "2027-01-01 9:00", "9 ../etc"},
		"refusal.not-a-zone": {"9 CST", "9 IST", "9 UTC+15", "9 -13", "9 Mars/Olympus", "9 local", "9 tomorrow"},
	} {
		for _, typed := range all {
			at, err := Read(typed)
			if refusal, _ := errors.AsType[command.Refusal](err); refusal.Key != want {
				t.Errorf("%q gives %+v and %v, want %s", typed, at, err, want)
			}
		}
	}
}
