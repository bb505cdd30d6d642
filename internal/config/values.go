package config

import (
	"cmp"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"gomokubot/ai"
)

// setting makes a key that takes a value of type V, and stores it if parse allows it.
func setting[V, T any](name string, field *T, allowed string, parse func(V) (T, bool)) key {
	return key{name: name, allowed: allowed, set: func(value any) bool {
		typed, ok := value.(V)
		if !ok {
			return false
		}
		parsed, ok := parse(typed)
		if ok {
			*field = parsed
		}
		return ok
	}}
}

// text is a setting whose value is a string. Spaces around it are a slip of pasting.
func text[T any](name string, field *T, allowed string, parse func(string) (T, bool)) key {
	return setting(name, field, allowed, func(s string) (T, bool) { return parse(strings.TrimSpace(s)) })
}

func integer(name string, field *int, least, most int64) key {
	allowed := fmt.Sprintf("a whole number from %d to %d", least, most)
	return setting(name, field, allowed, func(n int64) (int, bool) { return int(n), least <= n && n <= most })
}

func boolean(name string, field *bool) key {
	return setting(name, field, "true or false, with no quotes", func(b bool) (bool, bool) { return b, true })
}

func algorithm(name string, field *ai.Algorithm) key {
	return text(name, field, fmt.Sprintf("%q or %q", ai.AlphaBeta, ai.MCTS), func(s string) (ai.Algorithm, bool) {
		a := ai.Algorithm(strings.ToLower(s))
		return a, a == ai.AlphaBeta || a == ai.MCTS
	})
}

func seed(name string, field *uint64) key {
	const allowed = "a whole number of up to 18 digits, or 0 for random games"
	return setting(name, field, allowed, func(n int64) (uint64, bool) { return uint64(n), n >= 0 })
}

func chance(name string, field *float64) key {
	return setting(name, field, "a number from 0 to 1, such as 0.3", func(value any) (float64, bool) {
		if n, whole := value.(int64); whole {
			value = float64(n)
		}
		p, ok := value.(float64)
		return p, ok && 0 <= p && p <= 1
	})
}

func duration(name string, field *time.Duration, least, most time.Duration) key {
	allowed := fmt.Sprintf(`a time with its unit, from "%v" to "%gs", such as "1s" or "250ms"`, least, most.Seconds())
	if most > time.Hour {
		allowed = fmt.Sprintf(`a time with its unit, from "%v" to "%gh", such as "30m" or "24h"`, least, most.Hours())
	}
	return text(name, field, allowed, func(s string) (time.Duration, bool) {
		d, err := time.ParseDuration(strings.ReplaceAll(s, " ", ""))
		return d, err == nil && least <= d && d <= most
	})
}

func token(name string, field *string, source string) key {
	allowed := "the token from " + source + ", with no spaces in it"
	return text(name, field, allowed, func(s string) (string, bool) {
		s = strings.TrimPrefix(s, "Bot ")
		return s, !strings.ContainsFunc(s, func(r rune) bool { return r <= ' ' || r > '~' })
	})
}

func baseURL(name string, field *string) key {
	const allowed = `an http or https URL with no query, such as "http://127.0.0.1:8080/api/v10"`
	return text(name, field, allowed, func(s string) (string, bool) {
		u, err := url.Parse(s)
		isBase := err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" && !strings.ContainsAny(s, "?# ")
		return strings.TrimRight(s, "/"), s == "" || isBase
	})
}

func filePath(name string, field *string) key {
	return text(name, field, `the path of a file, such as "gomoku.db"`, func(s string) (string, bool) {
		return s, s != "" && !strings.ContainsFunc(s, unicode.IsControl)
	})
}

// levelChoice takes any name, because the level's table may come later in the file.
func levelChoice(name string, field *string) key {
	return text(name, field, `the name of a level, such as "medium"`, func(s string) (string, bool) {
		return strings.ToLower(s), true
	})
}

func logLevel(name string, field *slog.Level) key {
	levels := map[string]slog.Level{"debug": slog.LevelDebug, "info": slog.LevelInfo, "warn": slog.LevelWarn, "error": slog.LevelError}
	return text(name, field, `"debug", "info", "warn" or "error"`, func(s string) (slog.Level, bool) {
		level, ok := levels[strings.ToLower(s)]
		return level, ok
	})
}

func logFormat(name string, field *string) key {
	return text(name, field, `"text" or "json"`, func(s string) (string, bool) {
		s = strings.ToLower(s)
		return s, s == "text" || s == "json"
	})
}

// address takes a port alone to be on loopback, so that nothing is opened to the world by an oversight.
func address(name string, field *string) key {
	const allowed = `a port on loopback such as ":9090", an address such as "0.0.0.0:9090", or "" for none`
	return text(name, field, allowed, func(s string) (string, bool) {
		host, port, err := net.SplitHostPort(s)
		if _, notPort := strconv.ParseUint(port, 10, 16); err != nil || notPort != nil {
			return "", s == ""
		}
		return net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port), true
	})
}

func shardList(name string, field *[]int) key {
	return text(name, field, `numbers and ranges in quotes, such as "0-3" or "0,2", or "" for all`, func(s string) (shards []int, ok bool) {
		for part := range strings.FieldsSeq(strings.ReplaceAll(s, ",", " ")) {
			from, to, isRange := strings.Cut(part, "-")
			if !isRange {
				to = from
			}
			first, badFirst := strconv.Atoi(from)
			last, badLast := strconv.Atoi(to)
			if badFirst != nil || badLast != nil || last < first || last >= maxShards {
				return nil, false
			}
			for shard := first; shard <= last; shard++ {
				shards = append(shards, shard)
			}
		}
		slices.Sort(shards)
		return slices.Compact(shards), true
	})
}
