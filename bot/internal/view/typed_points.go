package view

import (
	"regexp"

	"golang.org/x/text/unicode/norm"
)

var (
	pointName = regexp.MustCompile(`\pL ?\d+`)
	pointList = regexp.MustCompile(`^[^\pL\d]*(\pL ?\d+[^\pL\d]*){2,}$`)
)

// TypedPoints splits a line that names several points, such as "f6 f7" or "f6f7". It returns any other line whole.
func TypedPoints(line string) []string {
	if plain := norm.NFKC.String(line); pointList.MatchString(plain) {
		return pointName.FindAllString(plain, -1)
	}
	return []string{line}
}
