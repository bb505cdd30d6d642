package tournament

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // a container may have no zones of its own

	"golang.org/x/text/width"

	"gomokubot/bot/internal/text"
)

// furthestStart is how far ahead a tournament may be set to start.
const furthestStart = 90 * day

// startTime reads the option starts. The result is in the zone that was typed, or else in UTC.
func startTime(typed string, now time.Time) (time.Time, error) {
	when, ok := readTime(strings.TrimSpace(width.Fold.String(typed)), now.UTC())
	switch {
	case !ok:
		return time.Time{}, refuse("bad-time", text.Args{"Typed": text.Excerpt(typed)})
	case !when.After(now) || when.Sub(now) > furthestStart:
		return time.Time{}, refuse("time-out-of-range", text.Args{"Time": when.Format(withZone), "Days": int(furthestStart / day)})
	default:
		return when, nil
	}
}

const withZone = "2006-01-02 15:04 UTC-07:00"

var discordStamp = regexp.MustCompile(`^<t:(\d{1,11})(:\w)?>$`)

func readTime(typed string, now time.Time) (time.Time, bool) {
	if stamp := discordStamp.FindStringSubmatch(typed); stamp != nil {
		seconds, _ := strconv.ParseInt(stamp[1], 10, 64)
		return time.Unix(seconds, 0).UTC(), true
	}
	if delay, ok := readDelay(strings.ToLower(typed)); ok {
		return now.Add(delay), true
	}
	typed, zone := cutZone(typed)
	return readMoment(strings.ToLower(typed), now.In(zone))
}

var (
	// delayWords stand around a length of time, as in "in 2 hours" and "30分後".
	delayWords = regexp.MustCompile(`^(in|через|sau|\+)\s*|\s*(後|后|후|뒤|nữa)$`)
	amount     = regexp.MustCompile(`^(\d{1,4}(?:\.\d+)?)\s*(\pL*)[\s,]*`)
	units      = map[time.Duration]string{
		time.Minute: "m min mins minute minutes 分 分钟 분 м мин минут минуты минуту p phút",
		time.Hour:   "h hr hrs hour hours 時間 小时 个小时 시간 ч час часа часов giờ tiếng",
		day:         "d day days 日 天 일 д день дня дней ngày",
		7 * day:     "w week weeks 週間 周 주 неделю недели недель tuần",
	}
)

// keyOf returns the key whose words, with spaces between them, include one.
func keyOf[K comparable](table map[K]string, word string) (key K, found bool) {
	for key, words := range table {
		if slices.Contains(strings.Fields(words), word) {
			return key, true
		}
	}
	return key, false
}

// readDelay reads "in 90 min", "2 days" or "1h30".
func readDelay(typed string) (delay time.Duration, ok bool) {
	var last time.Duration
	for rest := delayWords.ReplaceAllString(typed, ""); rest != ""; {
		parts := amount.FindStringSubmatch(rest)
		if parts == nil {
			return 0, false
		}
		unit, known := keyOf(units, parts[2])
		if parts[2] == "" && last == time.Hour {
			unit, known = time.Minute, true
		}
		if !known || last != 0 && unit >= last {
			return 0, false
		}
		n, _ := strconv.ParseFloat(parts[1], 64)
		delay, last, rest = delay+time.Duration(n*float64(unit)), unit, rest[len(parts[0]):]
	}
	return delay, last != 0
}

var (
	offset = regexp.MustCompile(`(?i)\s*(?:utc|gmt)?\s*([+\-−])(\d{1,2})(?::?([0-5]\d))?$`)
	// shortZones go by a place, since people say CET or EST in summer too. CST and IST mean several, and are left out.
	shortZones = map[string]string{
		"UTC": "utc gmt z", "Europe/London": "bst", "Europe/Berlin": "cet cest", "Europe/Athens": "eet eest", "Europe/Moscow": "msk мск",
		"Asia/Ho_Chi_Minh": "ict", "Asia/Shanghai": "北京时间", "Asia/Hong_Kong": "hkt", "Asia/Singapore": "sgt", "Asia/Seoul": "kst", "Asia/Tokyo": "jst",
		"Australia/Sydney": "aest aedt", "America/New_York": "et est edt", "America/Chicago": "ct cdt", "America/Los_Angeles": "pt pst pdt",
	}
	lastWord = regexp.MustCompile(`[\pL/_-]+$`)
	initial  = regexp.MustCompile(`(^|[/_])[a-z]`)
)

// cutZone takes a zone off the end of what was typed. Without one it returns UTC.
func cutZone(typed string) (rest string, zone *time.Location) {
	if parts := offset.FindStringSubmatch(typed); parts != nil {
		hours, minutes := number(parts[2]), number(parts[3])
		seconds := 3600*hours + 60*minutes
		if parts[1] != "+" {
			seconds = -seconds
		}
		if hours <= 14 {
			return strings.TrimSuffix(typed, parts[0]), time.FixedZone("", seconds)
		}
	}
	word := lastWord.FindString(typed)
	name, short := keyOf(shortZones, strings.ToLower(word))
	if !short {
		name = initial.ReplaceAllStringFunc(word, strings.ToUpper)
	}
	if short || strings.Contains(name, "/") {
		if zone, err := time.LoadLocation(name); err == nil {
			return strings.TrimSuffix(typed, word), zone
		}
	}
	return typed, time.UTC
}

// number is zero for a part that was left out.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

var (
	// timeOfDay ends the text: "20:00", "8.30 pm", "20h", "20時30分".
	timeOfDay = regexp.MustCompile(`^(.*?)[\s,]*(?:\bat |в |lúc )?(\d{1,2})(?:([:.h時点시])\s*([0-5]\d)?(?::00|分|분)?)?\s*(am|pm)?$`)
	daysAhead = map[int]string{0: "today tonight 今天 今日 오늘 сегодня nay hôm-nay", 1: "tomorrow 明天 明日 내일 завтра mai ngày-mai"}
	weekdays  = map[time.Weekday]string{
		time.Monday:    "mon monday 周一 月曜 月曜日 월요일 пн понедельник thứ-hai",
		time.Tuesday:   "tue tuesday 周二 火曜 火曜日 화요일 вт вторник thứ-ba",
		time.Wednesday: "wed wednesday 周三 水曜 水曜日 수요일 ср среда thứ-tư",
		time.Thursday:  "thu thursday 周四 木曜 木曜日 목요일 чт четверг thứ-năm",
		time.Friday:    "fri friday 周五 金曜 金曜日 금요일 пт пятница thứ-sáu",
		time.Saturday:  "sat saturday 周六 土曜 土曜日 토요일 сб суббота thứ-bảy",
		time.Sunday:    "sun sunday 周日 日曜 日曜日 일요일 вс воскресенье chủ-nhật",
	}
	// dates have no form in which the day and the month could be taken for each other.
	dates = []string{"2006-1-2", "2006-1-2t", "2006/1/2", "2.1.2006", "2.1", "Jan 2", "January 2", "2 Jan", "2 January", "1月2日", "1월 2일"}
)

// readMoment reads a time of day, with or without a day before it. What could be several moments is the next of them.
func readMoment(typed string, now time.Time) (time.Time, bool) {
	parts := timeOfDay.FindStringSubmatch(strings.TrimSpace(typed))
	if parts == nil {
		return time.Time{}, false
	}
	hour, minute, half := number(parts[2]), number(parts[4]), parts[5]
	switch {
	case hour > 23, parts[3] == "" && half == "", half != "" && (hour == 0 || hour > 12):
		return time.Time{}, false
	case half == "am":
		hour %= 12
	case half == "pm":
		hour = hour%12 + 12
	}
	on := func(year int, month time.Month, day int) time.Time {
		return time.Date(year, month, day, hour, minute, 0, 0, now.Location())
	}
	inDays := func(days int) time.Time { return on(now.Year(), now.Month(), now.Day()+days) }
	next := func(first, second time.Time) time.Time {
		if first.After(now) {
			return first
		}
		return second
	}
	word := strings.Join(strings.Fields(parts[1]), "-")
	if word == "" {
		return next(inDays(0), inDays(1)), true
	}
	if days, ok := keyOf(daysAhead, word); ok {
		return inDays(days), true
	}
	if weekday, ok := keyOf(weekdays, word); ok {
		days := int(weekday-now.Weekday()+7) % 7
		return next(inDays(days), inDays(days+7)), true
	}
	for _, layout := range dates {
		if date, err := time.Parse(layout, parts[1]); err == nil {
			year := date.Year()
			return next(on(cmp.Or(year, now.Year()), date.Month(), date.Day()), on(cmp.Or(year, now.Year()+1), date.Month(), date.Day())), true
		}
	}
	return time.Time{}, false
}
