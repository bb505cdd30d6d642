package telegram

import (
	"strings"
	"testing"
	"time"

	"gomokubot/bot/internal/text"
)

func TestADeadlineSaysHowLongIsLeftAndWhen(t *testing.T) {
	now := time.Date(2026, 12, 25, 20, 26, 19, 0, time.UTC)
	for left, want := range map[time.Duration]string{
		-time.Second:                   "now (20:26:18 UTC)",
		time.Second:                    "in 1 second (20:26:20 UTC)",
		59 * time.Second:               "in 59 seconds (20:27:18 UTC)",
		5*time.Minute - time.Second:    "in 5 minutes (20:31:18 UTC)",
		5*time.Minute - 20*time.Second: "in 4 minutes (20:30:59 UTC)",
		24*time.Hour - time.Second:     "in 24 hours (2026-12-26 20:26 UTC)",
		72*time.Hour - time.Second:     "in 3 days (2026-12-28 20:26 UTC)",
		60 * time.Hour:                 "in 2 days (2026-12-28 08:26 UTC)",
	} {
		if got := deadline(text.English(), now.Add(left), now).plain(); got != want {
			t.Errorf("%v: got %q, want %q", left, got, want)
		}
	}
	for tag, want := range map[string]string{"ja": "21分後", "ko": "21분 후", "ru": "через 21 минуту", "vi": "21 phút nữa", "zh-CN": "21 分钟后"} {
		if got := deadline(text.For(tag), now.Add(21*time.Minute), now).html(); !strings.Contains(got, `format="r">`+want+"</tg-time>") {
			t.Errorf("%s: got %s", tag, got)
		}
	}
}
