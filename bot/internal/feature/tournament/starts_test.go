package tournament

import (
	"testing"
	"time"
)

func TestStartsReadsWhatPeopleType(t *testing.T) {
	now := time.Date(2026, time.July, 1, 12, 0, 0, 0, time.UTC) // a Wednesday
	for want, forms := range map[string][]string{
		"2026-07-01 12:30 UTC+00:00": {"30m", "in 30 minutes", "+30 min", "30分後", "３０分钟后", "30분 후", "через 30 минут", "30 phút nữa", "<t:1782909000:f>"},
		"2026-07-01 13:30 UTC+00:00": {"1h30", "1.5h", "1 hour, 30 min", "1:30 PM", "1.30 pm", "13.30"},
		"2026-07-03 12:00 UTC+00:00": {"2 days", "fri 12pm", "Friday at 12:00 GMT", "3.7 12:00", "2026-07-03T12:00Z"},
		"2026-07-02 00:00 UTC+00:00": {"12am", "0:00", "tomorrow 00:00", "midnight tomorrow"},
		"2026-07-08 11:00 UTC+00:00": {"wed 11:00", "8 July 11am", "jul 8, 11:00", "6d 23h"},
		"2026-07-01 20:00 UTC+02:00": {"20:00 UTC+2", "20:00+02:00", "8pm CET", "today 20:00 europe/warsaw", "2026-07-01 20:00 +0200"},
		"2026-07-01 20:00 UTC-04:00": {"8 pm EST", "20:00 America/New_York", "20:00 gmt-4"},
		"2026-07-02 20:30 UTC+09:00": {"20:30 JST", "明日20時30分 JST", "내일 20시 30분 KST", "7月2日 20:30 Asia/Tokyo"},
		"2026-07-04 20:00 UTC+03:00": {"сб 20:00 МСК", "суббота в 20:00 мск"},
		"2026-07-02 20:00 UTC+07:00": {"ngày mai 20h UTC+7", "mai lúc 20h00 Asia/Ho_Chi_Minh"},
		"2026-07-01 20:00 UTC+05:30": {"20:00 UTC+5:30"},
		"refusal.tournament.bad-time": {
			"", "soon", "10", "25:00", "20:61", "13am", "7/8 20:00", "31 feb 20:00", "tomorrow", "30m 1h", "-5m", "20:00 ../x",
		},
		"refusal.not-a-zone":                   {"20:00 CST", "20:00 Mars/Base", "20:00 UTC+15"},
		"refusal.tournament.time-out-of-range": {"0m", "today 11:00", "2020-01-01 20:00", "13 weeks", "1 jan 20:00", "9999w"},
	} {
		for _, typed := range forms {
			when, err := startTime(typed, now)
			got := when.Format(withZone)
			if err != nil {
				got = err.Error()
			}
			if got != want {
				t.Errorf("%q gives %s, want %s", typed, got, want)
			}
		}
	}
}
