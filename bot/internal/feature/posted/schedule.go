package posted

import (
	"cmp"
	"fmt"
	"time"

	"gomokubot/bot/internal/daytime"
)

// period is a value of the option every.
type period string

const daily, weekly, off period = "day", "week", "off"

// schedule is when a series posts, by the clocks of a zone.
type schedule struct {
	// Every is empty while it is off. The rest is kept for when it is turned on again.
	Every period `json:"every,omitempty"`
	// Minute is counted from midnight.
	Minute  int          `json:"minute"`
	Weekday time.Weekday `json:"weekday"`
	Zone    daytime.Zone `json:"zone"`
}

func (s schedule) isOn() bool { return s.Every != "" }

// with returns the schedule after an admin's changes, either of which may be missing. Without any time, it takes the present one.
func (s schedule) with(every period, at *daytime.Time, now time.Time) schedule {
	switch {
	case at == nil && s.Zone == "":
		now = now.UTC()
		return schedule{cmp.Or(every, daily), now.Hour()*60 + now.Minute(), now.Weekday(), daytime.UTC}
	case at == nil:
	case at.Weekday != nil:
		return schedule{weekly, at.Minute, *at.Weekday, cmp.Or(at.Zone, s.Zone, daytime.UTC)}
	default:
		s.Minute, s.Zone = at.Minute, cmp.Or(at.Zone, s.Zone, daytime.UTC)
	}
	if s.Every != weekly { // a weekly one begins when a daily one would
		s.Weekday = s.after(now).Weekday()
	}
	s.Every = cmp.Or(every, s.Every, daily)
	return s
}

// after returns the first time to post that is later than t.
func (s schedule) after(t time.Time) time.Time { return s.search(t, 1) }

// isNearerLast reports whether t is nearer to the last time to post than to the next.
func (s schedule) isNearerLast(t time.Time) bool { return t.Sub(s.search(t, -1)) < s.after(t).Sub(t) }

// search steps through the zone's days, since they are not all as long. Backwards, it may return t itself.
func (s schedule) search(t time.Time, step int) time.Time {
	location := s.Zone.Location()
	year, month, day := t.In(location).Date()
	for day -= step; ; day += step {
		wall := time.Date(year, month, day, 0, s.Minute, 0, 0, time.UTC)
		slot := time.Date(year, month, day, 0, s.Minute, 0, 0, location)
		if _, offset := slot.Zone(); slot.Unix()+int64(offset) < wall.Unix() { // the clocks skip that time
			slot = time.Unix(wall.Unix()-int64(offset), 0).In(location)
		}
		if slot.After(t) == (step > 0) && (s.Every != weekly || wall.Weekday() == s.Weekday) {
			return slot
		}
	}
}

// String returns the time as it could be typed.
func (s schedule) String() string {
	at := fmt.Sprintf("%02d:%02d %s", s.Minute/60, s.Minute%60, s.Zone)
	if s.Every == weekly {
		return s.Weekday.String() + " " + at
	}
	return at
}
