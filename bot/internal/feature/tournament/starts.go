package tournament

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/width"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/daytime"
	"gomokubot/bot/internal/text"
)

// furthestStart is how far ahead a tournament may be set to start.
const furthestStart = 90 * day

// startTime reads the option starts. The result is in the zone that was typed, or else in UTC.
func startTime(typed string, now time.Time) (time.Time, error) {
	when, err := readTime(strings.TrimSpace(width.Fold.String(typed)), now.UTC())
	switch refusal, _ := errors.AsType[command.Refusal](err); {
	case refusal.Key == "refusal.not-a-zone":
		return time.Time{}, err
	case err != nil: // a start has more forms to suggest than a time of day
		return time.Time{}, refuse("bad-time", text.Args{"Typed": text.Excerpt(typed)})
	case !when.After(now) || when.Sub(now) > furthestStart:
		return time.Time{}, refuse("time-out-of-range", text.Args{"Time": when.Format(withZone), "Days": int(furthestStart / day)})
	default:
		return when, nil
	}
}

const withZone = "2006-01-02 15:04 UTC-07:00"

var (
	discordStamp = regexp.MustCompile(`^<t:(\d{1,11})(:\w)?>$`)
	// bareNumber could be minutes from now, or an hour of the day.
	bareNumber    = regexp.MustCompile(`^\d{1,3}$`)
	errBareNumber = errors.New("a number without a unit")
)

func readTime(typed string, now time.Time) (time.Time, error) {
	if stamp := discordStamp.FindStringSubmatch(typed); stamp != nil {
		seconds, err := strconv.ParseInt(stamp[1], 10, 64)
		return time.Unix(seconds, 0).UTC(), err
	}
	if delay, ok := readDelay(strings.ToLower(typed)); ok {
		return now.Add(delay), nil
	}
	if bareNumber.MatchString(typed) {
		return time.Time{}, errBareNumber
	}
	return readMoment(typed, now)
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

func unitOf(word string) (_ time.Duration, found bool) {
	for unit, words := range units {
		if slices.Contains(strings.Fields(words), word) {
			return unit, true
		}
	}
	return 0, false
}

// readDelay reads "in 90 min", "2 days" or "1h30".
func readDelay(typed string) (delay time.Duration, ok bool) {
	var last time.Duration
	for rest := delayWords.ReplaceAllString(typed, ""); rest != ""; {
		parts := amount.FindStringSubmatch(rest)
		if parts == nil {
			return 0, false
		}
		unit, known := unitOf(parts[2])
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
	today    = regexp.MustCompile(`(?i)\b(today|tonight|hôm nay|nay)\b|今天|今日|오늘|сегодня`)
	tomorrow = regexp.MustCompile(`(?i)\b(tomorrow|ngày mai|mai)\b|明天|明日|내일|завтра`)
	// dates have no form in which the day and the month could be taken for each other.
	dates = []string{"2006-1-2", "2006-1-2T", "2006/1/2", "2.1.2006", "2.1", "Jan 2", "January 2", "2 Jan", "2 January", "1月2日", "1월 2일"}
)

// cutDate takes a date off the start of a text, if a time of day follows it. Its year may be zero.
func cutDate(typed string) (date time.Time, rest string, found bool) {
	const longestDate = len("September 30")
	for end := min(len(typed)-1, longestDate); end > 0; end-- {
		splitsNumber := unicode.IsDigit(rune(typed[end-1])) && unicode.IsDigit(rune(typed[end]))
		for _, layout := range dates {
			if date, err := time.Parse(layout, typed[:end]); err == nil && !splitsNumber {
				if _, err := daytime.Read(typed[end:]); err == nil {
					return date, typed[end:], true
				}
			}
		}
	}
	return time.Time{}, typed, false
}

// readMoment reads a time of day, with or without a day. What could be several moments is the next of them.
func readMoment(typed string, now time.Time) (time.Time, error) {
	date, rest, dated := cutDate(typed)
	at, err := daytime.Read(tomorrow.ReplaceAllString(today.ReplaceAllString(rest, " "), " "))
	if err != nil {
		return time.Time{}, err
	}
	now = now.In(cmp.Or(at.Zone, daytime.UTC).Location())
	on := func(year int, month time.Month, day int) time.Time {
		return time.Date(year, month, day, 0, at.Minute, 0, 0, now.Location())
	}
	inDays := func(days int) time.Time { return on(now.Year(), now.Month(), now.Day()+days) }
	first, second := inDays(0), inDays(1)
	switch {
	case dated:
		first, second = on(cmp.Or(date.Year(), now.Year()), date.Month(), date.Day()), on(cmp.Or(date.Year(), now.Year()+1), date.Month(), date.Day())
	case today.MatchString(rest):
		second = first
	case tomorrow.MatchString(rest):
		first = second
	case at.Weekday != nil:
		days := int(*at.Weekday-now.Weekday()+7) % 7
		first, second = inDays(days), inDays(days+7)
	}
	if first.After(now) {
		return first, nil
	}
	return second, nil
}
