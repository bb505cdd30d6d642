package record

import (
	"errors"
	"iter"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"gomokubot/game"
)

var (
	// fence is Markdown's mark for code, with the language that may follow its opening.
	fence       = regexp.MustCompile("^\\s*```[A-Za-z]{2,}\\s|`")
	numberedOne = regexp.MustCompile(`^\s*1[.)]`)
	firstPoint  = regexp.MustCompile(`^\s*(\pL\d+)[^\pL]*\pL\d`)
)

func readLists(text string, d Defaults) iter.Seq2[transcript, *Error] {
	return func(yield func(transcript, *Error) bool) {
		for i, list := range splitLists(norm.NFKC.String(fence.ReplaceAllString(text, " "))) {
			// One stone more than any board holds is sure to be refused, so the rest is not read.
			t, bad := scanList(list, d.Size, game.MaxSize*game.MaxSize+1)
			t.rule = d.Rule
			var err *Error
			switch {
			case bad != nil && i == 0 && bad.move == 1 && !bad.pointLike:
				err = refuse(NotARecord, 0, list)
			case bad != nil && errors.Is(bad.reason, errNumbering):
				err = refuse(Malformed, 0, bad.text)
			case bad != nil:
				err = refuse(BadPoint, bad.move, bad.text)
			case len(t.moves) == 0 && !listResult.MatchString(list):
				err = refuse(NotARecord, 0, list)
			}
			if !yield(t, err) {
				return
			}
		}
	}
}

// splitLists parts games only where one game cannot go on, since a list may
// also be wrapped: after a result, at a new move 1, and between lines that all open alike.
func splitLists(text string) []string {
	lines := slices.DeleteFunc(strings.Split(text, "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
	if openAlike(lines) {
		return lines
	}
	var lists []string
	start := 0
	for i, line := range lines {
		if i+1 == len(lines) || listResult.MatchString(line) || numberedOne.MatchString(lines[i+1]) {
			lists = append(lists, strings.Join(lines[start:i+1], "\n"))
			start = i + 1
		}
	}
	return lists
}

// openAlike reports whether each line has several moves, and the same first one.
func openAlike(lines []string) bool {
	first := ""
	for _, line := range lines {
		m := firstPoint.FindStringSubmatch(line)
		if m == nil || first != "" && !strings.EqualFold(m[1], first) {
			return false
		}
		first = m[1]
	}
	return true
}
