package telegram

import (
	"fmt"
	"time"

	"gomokubot/bot/internal/text"
)

// deadline writes "in 3 days (2026-12-28 20:26 UTC)". Apps keep the first part current, and show the second
// in the reader's zone. Alerts and older apps show the words as sent, so there only the second part stays true.
func deadline(printer text.Printer, when, now time.Time) richText {
	left := when.Sub(now)
	absolute := timeRun(when, when.Format("2006-01-02 15:04 UTC"), "dt")
	if left.Abs() <= time.Hour {
		absolute = timeRun(when, when.Format("15:04:05 UTC"), "T")
	}
	return richText{timeRun(when, timeLeft(printer, left), "r"), {text: " ("}, absolute, {text: ")"}}
}

// timeLeft rounds down, unless the next whole unit is near: a board is sent a moment after its clock starts.
func timeLeft(printer text.Printer, left time.Duration) string {
	key, unit := "telegram.in-days", 24*time.Hour
	switch {
	case left < time.Second:
		return printer.String("telegram.now", nil)
	case left < 2*time.Minute:
		key, unit = "telegram.in-seconds", time.Second
	case left < 2*time.Hour:
		key, unit = "telegram.in-minutes", time.Minute
	case left < 48*time.Hour:
		key, unit = "telegram.in-hours", time.Hour
	}
	return printer.String(key, text.Args{"Count": int((left + unit/10) / unit)})
}

// timeRun is a moment that apps write in a format of Telegram's, and others as the words.
func timeRun(when time.Time, words, format string) run {
	return run{words, "tg-time", fmt.Sprintf(` unix="%d" format="%s"`, when.Unix(), format)}
}
