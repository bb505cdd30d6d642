package storage

import (
	"regexp"
	"strings"
)

// mistypedURL matches one whose scheme has lost a slash, or is missing before user:password@host/.
var mistypedURL = regexp.MustCompile(`^(postgres(ql)?:/|[^/\\:]+:[^/\\]+@[^/]+/)`)

// IsURL reports whether a path names a PostgreSQL database rather than a file.
func IsURL(path string) bool {
	return strings.HasPrefix(path, "postgres://") || strings.HasPrefix(path, "postgresql://")
}

// isMistakenURL keeps another kind of connection string, and its password, from becoming a file's name.
func isMistakenURL(path string) bool {
	return !IsURL(path) && (strings.Contains(path, "://") || strings.Contains(path, "password=") || strings.Contains(path, "host=") || mistypedURL.MatchString(path))
}

// Redact returns a path as it may be shown: a URL loses its password and its parameters.
func Redact(path string) string {
	if isMistakenURL(path) {
		return "…"
	}
	if !IsURL(path) {
		return path
	}
	scheme, rest, _ := strings.Cut(path, "://")
	if isAmbiguous(path) {
		return scheme + "://…"
	}
	if credentials, address, found := strings.Cut(rest, "@"); found {
		user, _, _ := strings.Cut(credentials, ":")
		rest = user + "@" + address
	}
	rest, _, _ = strings.Cut(rest, "?")
	return scheme + "://" + rest
}

// isAmbiguous reports whether a password that is not percent-encoded could be taken
// for a host or a database, and so turn up in an error.
func isAmbiguous(url string) bool {
	_, rest, _ := strings.Cut(url, "://")
	at := strings.LastIndex(rest, "@")
	return at >= 0 && strings.ContainsAny(rest[:at], "@/?#")
}
