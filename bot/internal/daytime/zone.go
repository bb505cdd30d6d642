package daytime

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // Windows and the container have no zones of their own

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// Zone is a name of the IANA database, or an offset as in "UTC+05:30".
type Zone string

// UTC is the zone of a time that names none.
const UTC Zone = "UTC"

// Location falls back on UTC for a name that the database has dropped.
func (z Zone) Location() *time.Location {
	if fixed, err := time.Parse("UTC-07:00", string(z)); err == nil {
		_, offset := fixed.Zone()
		return time.FixedZone(string(z), offset)
	}
	if location, err := time.LoadLocation(string(z)); err == nil {
		return location
	}
	return time.UTC
}

// zoneWords leaves out those with several meanings, such as CST, IST and BST. People say
// EST all year, so such a word stands for a place, whose clocks change in summer.
var zoneWords = byWord(map[Zone]string{
	UTC:                   "utc|gmt|z",
	"America/New_York":    "et|est|edt|eastern",
	"America/Chicago":     "ct|cdt|central",
	"America/Denver":      "mt|mdt|mountain",
	"America/Los_Angeles": "pt|pst|pdt|pacific",
	"Europe/London":       "uk",
	"Europe/Berlin":       "cet|cest",
	"Europe/Athens":       "eet|eest",
	"Europe/Moscow":       "msk|мск|москва|москве",
	"Asia/Kolkata":        "india",
	"Asia/Ho_Chi_Minh":    "ict|vn|vietnam|việt nam|hanoi|hà nội",
	"Asia/Singapore":      "sgt",
	"Asia/Hong_Kong":      "hkt|香港",
	"Asia/Shanghai":       "beijing|china|北京|中国",
	"Asia/Taipei":         "台北|台湾|台灣",
	"Asia/Seoul":          "kst|korea|한국|서울",
	"Asia/Tokyo":          "jst|japan|日本|東京",
})

func byWord[V comparable](words map[V]string) map[string]V {
	meanings := map[string]V{}
	for meaning, all := range words {
		for word := range strings.SplitSeq(all, "|") {
			meanings[word] = meaning
		}
	}
	return meanings
}

var (
	zonePath = regexp.MustCompile(`[A-Za-z]+(?:/[A-Za-z][\w+-]*){1,2}`)
	city     = regexp.MustCompile(`^[a-z]+(?:[ _][a-z]+)*$`)
	// offset needs a space before a bare minus, since 9-30 is a time.
	offset = regexp.MustCompile(`(?:(?:utc|gmt)\s*([+-])|(\+)|\s(-))\s*(\d{1,2})(?::?([0-5]\d))?\b`)
)

// offsetZone reads a match of offset.
func offsetZone(found []string) (Zone, bool) {
	sign := found[1] + found[2] + found[3]
	hours, _ := strconv.Atoi(found[4])
	minutes, _ := strconv.Atoi(found[5])
	if hours == 0 && minutes == 0 {
		return UTC, true
	}
	return Zone(fmt.Sprintf("UTC%s%02d:%02d", sign, hours, minutes)), hours <= 12 || sign == "+" && hours <= 14
}

// namedZone finds a zone by its path, in any case if its words are all capitalised.
func namedZone(path string) (Zone, bool) {
	titled := strings.ReplaceAll(cases.Title(language.English).String(strings.ReplaceAll(path, "_", " ")), " ", "_")
	for _, name := range []string{titled, path} {
		if _, err := time.LoadLocation(name); err == nil {
			return Zone(name), true
		}
	}
	return "", false
}

// zoneOfWords reads an abbreviation, or a city that the database names.
func zoneOfWords(words string) (Zone, bool) {
	if z, ok := zoneWords[words]; ok || !city.MatchString(words) {
		return z, ok
	}
	for _, area := range []string{"Europe", "Asia", "America", "Australia", "Africa", "Pacific"} {
		if z, ok := namedZone(area + "/" + words); ok {
			return z, true
		}
	}
	return "", false
}
