// Package daytime reads a time of day as people type it.
package daytime

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/text"
)

// longestTime is in bytes.
const longestTime = 200

// Time is a time of day as it was typed. The weekday and the zone may be missing.
type Time struct {
	// Minute is counted from midnight.
	Minute  int
	Weekday *time.Weekday
	Zone    Zone
}

// vocabulary finds the words for some meanings in a text.
type vocabulary[V comparable] struct {
	meanings map[string]V
	pattern  *regexp.Regexp
}

func newVocabulary[V comparable](words map[V]string) vocabulary[V] {
	meanings := byWord(words)
	longestFirst := slices.SortedFunc(maps.Keys(meanings), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	for i, word := range longestFirst {
		longestFirst[i] = regexp.QuoteMeta(word)
	}
	const edge = `[^\p{Latin}\p{Cyrillic}]` // other scripts need no spaces
	return vocabulary[V]{meanings, regexp.MustCompile(`(?:^|` + edge + `)(` + strings.Join(longestFirst, "|") + `)(?:$|` + edge + `)`)}
}

// cut takes the first of the words out of a text.
func (v vocabulary[V]) cut(s *string) (meaning V, found bool) {
	at := v.pattern.FindStringSubmatchIndex(*s)
	if at == nil {
		return meaning, false
	}
	meaning, *s = v.meanings[(*s)[at[2]:at[3]]], (*s)[:at[2]]+" "+(*s)[at[3]:]
	return meaning, true
}

// dayPart is named by the first of the twelve hours in which it lies.
type dayPart int

const morning, midday, afternoon, night dayPart = 0, 10, 12, 17

var (
	weekdays = newVocabulary(map[time.Weekday]string{
		time.Monday:    "monday|mondays|mon|周一|星期一|月曜日|月曜|월요일|понедельник|понедельникам|пн|thứ hai|thứ 2",
		time.Tuesday:   "tuesday|tuesdays|tues|tue|周二|星期二|火曜日|火曜|화요일|вторник|вторникам|вт|thứ ba|thứ 3",
		time.Wednesday: "wednesday|wednesdays|wed|周三|星期三|水曜日|水曜|수요일|среда|среду|средам|ср|thứ tư|thứ 4",
		time.Thursday:  "thursday|thursdays|thurs|thu|周四|星期四|木曜日|木曜|목요일|четверг|четвергам|чт|thứ năm|thứ 5",
		time.Friday:    "friday|fridays|fri|周五|星期五|金曜日|金曜|금요일|пятница|пятницу|пятницам|пт|thứ sáu|thứ 6",
		time.Saturday:  "saturday|saturdays|sat|周六|星期六|土曜日|土曜|토요일|суббота|субботу|субботам|сб|thứ bảy|thứ 7",
		time.Sunday:    "sunday|sundays|sun|周日|周天|星期日|星期天|日曜日|日曜|일요일|воскресенье|воскресеньям|вс|chủ nhật",
	})
	dayParts = newVocabulary(map[dayPart]string{
		morning:   "am|a.m.|a.m|morning|上午|早上|早晨|凌晨|午前|朝|오전|아침|새벽|утра|sáng",
		midday:    "中午|昼|낮|дня|trưa",
		afternoon: "pm|p.m.|p.m|afternoon|下午|午後|夕方|오후|chiều",
		night:     "evening|night|晚上|傍晚|夜|저녁|밤|вечера|ночи|tối|đêm",
	})
	namedHours = newVocabulary(map[int]string{0: "midnight|午夜|자정|полночь|nửa đêm", 12: "noon|midday|正午|정오|полдень"})
	fillers    = newVocabulary(map[bool]string{true: "at|on|in|the|each|time|o'clock|每|时间|毎週|毎日|毎|時間|の|に|매주|매일|시간|에|в|во|по|lúc|vào|giờ"})

	clock = regexp.MustCompile(`(\d{1,2})(?:\s*(?:[:.-]|時|时|点|點|시|giờ|часов|часа|час|ч)\s*(?:(\d{1,2})\s*(?:分|분|phút)?|(半|반|rưỡi))?)?`)
	// hourSign is the h of "9h30", which begins no word.
	hourSign = regexp.MustCompile(`(\d)\s*h(\PL|$)`)
	// compact is "930" or "0930".
	compact = regexp.MustCompile(`\b(\d{1,2})(\d\d)(\D|$)`)
)

// Read reads a time of day, in any of the bot's languages, with a weekday and a zone in any order. It fails with a command.Refusal.
func Read(typed string) (at Time, _ error) {
	errTime := command.Refuse("refusal.not-a-time", text.Args{"Typed": text.Excerpt(typed)})
	if len(typed) > longestTime {
		return at, errTime
	}
	rest, ok := strings.ReplaceAll(norm.NFKC.String(typed), "−", "-"), true
	named := zonePath.FindString(rest)
	rest = strings.ToLower(strings.Replace(rest, named, " ", 1))
	if named != "" {
		at.Zone, ok = namedZone(named)
	} else if found := offset.FindStringSubmatch(strings.TrimSpace(rest)); found != nil {
		named, rest = found[0], strings.Replace(rest, found[0], " ", 1)
		at.Zone, ok = offsetZone(found)
	}
	if !ok {
		return at, refuseZone(named)
	}
	if weekday, ok := weekdays.cut(&rest); ok {
		at.Weekday = &weekday
	}
	if at.Minute, ok = cutClock(&rest); !ok {
		return at, errTime
	}
	for more := true; more; {
		more, _ = fillers.cut(&rest)
	}
	words := strings.Join(strings.FieldsFunc(rest, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",()、", r) }), " ")
	switch {
	case words == "":
		return at, nil
	case at.Zone != "" || strings.ContainsFunc(words, func(r rune) bool { return !unicode.IsLetter(r) && r != ' ' && r != '_' }):
		return at, errTime
	}
	if at.Zone, ok = zoneOfWords(words); !ok {
		return at, refuseZone(words)
	}
	return at, nil
}

func refuseZone(typed string) error {
	return command.Refuse("refusal.not-a-zone", text.Args{"Typed": text.Excerpt(typed)})
}

// cutClock takes the time of day out of a text, and returns it in minutes.
func cutClock(s *string) (minutes int, ok bool) {
	*s = compact.ReplaceAllString(hourSign.ReplaceAllString(*s, "${1}時$2"), "$1:$2$3")
	found := clock.FindStringSubmatch(*s)
	if found == nil {
		hour, ok := namedHours.cut(s)
		return hour * 60, ok
	}
	*s = strings.Replace(*s, found[0], " ", 1)
	hour, _ := strconv.Atoi(found[1])
	minute, _ := strconv.Atoi(found[2])
	if found[3] != "" {
		minute = 30
	}
	named, isNamed := namedHours.cut(s)
	if isNamed { // as in "12 noon"
		return named*60 + minute, hour == 12 && minute < 60
	}
	if part, ok := dayParts.cut(s); ok && hour < 24 {
		within := (int(part) + (hour+24-int(part))%12) % 24
		if hour > 12 && within != hour {
			return 0, false
		}
		hour = within
	}
	// One digit after a colon or a dot could be tens or ones.
	isClear := len(found[2]) != 1 || !strings.ContainsAny(found[0], ":.-")
	return hour%24*60 + minute, isClear && minute < 60 && (hour < 24 || hour == 24 && minute == 0)
}
