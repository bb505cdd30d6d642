package config

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

const (
	maxShards = 4096

	aBool      = "true or false, with no quotes"
	aPath      = `the path of a file, such as "gomoku.db"`
	aTokenFile = `the path of a file that holds the token, such as "/run/secrets/token"`
	aBaseURL   = `an http or https URL with no query, such as "http://127.0.0.1:8080/api/v10"`
	anAddress  = `a port on loopback such as ":9090", an address such as "0.0.0.0:9090", or "" for none`
	aPort      = `a port on loopback such as ":8516", or an address such as "0.0.0.0:8516"`
	aPageURL   = `an https address of up to 200 characters, such as "https://gomoku.example.org", with no login or query, ` +
		`and only letters, digits and -._~ in its path. http is for localhost alone, and "" is for no page`
	aShardList = `numbers and ranges, such as "0-3" or "0,2", or "" for all`
)

// bare is a setting whose value has no quotes in a file.
func bare[T any](name string, field *T, allowed string, parse func(string) (T, bool)) key {
	return key{name: name, allowed: allowed, set: func(s string) (ok bool) {
		*field, ok = parse(strings.TrimSpace(s)) // Spaces around a value are a slip of pasting.
		return ok
	}}
}

func text[T any](name string, field *T, allowed string, parse func(string) (T, bool)) key {
	k := bare(name, field, allowed, parse)
	k.quoted = true
	return k
}

func integer(name string, field *int, least, most int) key {
	return bare(name, field, fmt.Sprintf("a whole number from %d to %d", least, most), func(s string) (int, bool) {
		n, err := strconv.Atoi(s)
		return n, err == nil && least <= n && n <= most
	})
}

// duration takes its bounds, and an example between them, as the message should spell them.
func duration(name string, field *time.Duration, least, example, most string) key {
	from, _ := time.ParseDuration(least)
	to, _ := time.ParseDuration(most)
	allowed := fmt.Sprintf(`a time with its unit, such as %q, from %q to %q`, example, least, most)
	return text(name, field, allowed, func(s string) (time.Duration, bool) {
		s = strings.ReplaceAll(s, " ", "")
		if days, err := strconv.ParseUint(strings.TrimSuffix(s, "d"), 10, 16); err == nil && strings.HasSuffix(s, "d") {
			s = fmt.Sprint(24*days, "h")
		}
		d, err := time.ParseDuration(s)
		return d, err == nil && from <= d && d <= to
	})
}

func choice[T any](name string, field *T, values ...T) key {
	var names []string
	for _, value := range values {
		names = append(names, strconv.Quote(strings.ToLower(fmt.Sprint(value))))
	}
	allowed := strings.Join(names[:len(names)-1], ", ") + " or " + names[len(names)-1]
	return text(name, field, allowed, func(s string) (T, bool) {
		i := slices.Index(names, strconv.Quote(strings.ToLower(s)))
		return values[max(i, 0)], i >= 0
	})
}

func token(field *string, source string) key {
	return text("token", field, "the token from "+source+", with no spaces in it", func(s string) (string, bool) {
		s = strings.TrimPrefix(s, "Bot ")
		return s, !strings.ContainsFunc(s, func(r rune) bool { return r <= ' ' || r > '~' })
	})
}

func parsePath(s string) (string, bool) {
	return s, s != "" && !strings.ContainsFunc(s, unicode.IsControl)
}

func parseOptionalPath(s string) (string, bool) {
	path, ok := parsePath(s)
	return path, ok || s == ""
}

func parseBool(s string) (bool, bool) {
	b, err := strconv.ParseBool(s)
	return b, err == nil && s != "0" && s != "1"
}

func parseSeed(s string) (uint64, bool) {
	n, err := strconv.ParseUint(s, 10, 63)
	return n, err == nil
}

func parseChance(s string) (float64, bool) {
	p, err := strconv.ParseFloat(s, 64)
	return p, err == nil && 0 <= p && p <= 1
}

func parseBaseURL(s string) (string, bool) {
	u, err := url.Parse(s)
	isBase := err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" && !strings.ContainsAny(s, "?# ")
	return strings.TrimRight(s, "/"), s == "" || isBase
}

// plainPath needs no escaping in a cookie or a chat.
var plainPath = regexp.MustCompile(`^(/[\w~-][\w.~-]*)*$`)

// parsePageURL allows http only where it leaves no machine, since a page's secrets travel over it.
func parsePageURL(s string) (string, bool) {
	const longest = 200 // with a secret added, it must fit in a button
	base, ok := parseBaseURL(s)
	u, err := url.Parse(base)
	if s == "" || !ok || err != nil {
		return "", s == ""
	}
	u.Host = strings.ToLower(u.Host)
	address, _ := netip.ParseAddr(u.Hostname())
	isLocal := u.Hostname() == "localhost" || address.IsLoopback()
	return u.String(), (u.Scheme == "https" || isLocal) && u.User == nil && plainPath.MatchString(u.EscapedPath()) && len(base) <= longest
}

func parsePort(s string) (string, bool) {
	address, ok := parseAddress(s)
	return address, ok && s != ""
}

// parseAddress takes a port alone to be on loopback, so that an oversight opens nothing to the world.
func parseAddress(s string) (string, bool) {
	host, port, err := net.SplitHostPort(s)
	if _, notPort := strconv.ParseUint(port, 10, 16); err != nil || notPort != nil {
		return "", s == ""
	}
	return net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port), true
}

func parseShards(s string) (shards []int, ok bool) {
	for part := range strings.FieldsSeq(strings.ReplaceAll(s, ",", " ")) {
		ends := strings.SplitN(part, "-", 2)
		first, badFirst := strconv.Atoi(ends[0])
		last, badLast := strconv.Atoi(ends[len(ends)-1])
		if badFirst != nil || badLast != nil || last < first || last >= maxShards {
			return nil, false
		}
		for shard := first; shard <= last; shard++ {
			shards = append(shards, shard)
		}
	}
	slices.Sort(shards)
	return slices.Compact(shards), true
}
