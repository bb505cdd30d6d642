package record

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var (
	numberedOne = regexp.MustCompile(`^\s*1[.)]`)
	firstPoint  = regexp.MustCompile(`^\s*(\pL\d+)[^\pL]*\pL\d`)
)

func readLists(text string, d Defaults) iter.Seq2[Record, *Error] {
	return func(yield func(Record, *Error) bool) {
		lines := slices.DeleteFunc(strings.Split(norm.NFKC.String(text), "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
		first := true
		for list := range splitLists(lines) {
			for _, e := range readWrapped(list, first, d) {
				if !yield(e.Record, e.Err) {
					return
				}
			}
			first = false
		}
	}
}

// splitLists parts games where the text does: after a result, and at a new move 1.
func splitLists(lines []string) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		start := 0
		for i, line := range lines {
			if i+1 == len(lines) || listResult.MatchString(line) || numberedOne.MatchString(lines[i+1]) {
				if !yield(lines[start : i+1]) {
					return
				}
				start = i + 1
			}
		}
	}
}

// readWrapped reads lines that may be one game or a position each. They are one game if they can be, and a note says which.
func readWrapped(lines []string, first bool, d Defaults) []Entry {
	joined := entry(readList(strings.Join(lines, "\n"), first, d))
	if len(lines) == 1 || numberedOne.MatchString(lines[0]) || !slices.ContainsFunc(lines, firstPoint.MatchString) {
		return []Entry{joined}
	}
	if joined.Err == nil {
		return []Entry{joined.noting(linesJoined)}
	}
	var parted []Entry
	alike := openAlike(lines)
	for _, line := range lines[:min(len(lines), MaxGames+1)] {
		e := entry(readList(line, false, d))
		if !alike && (e.Err != nil || e.Game.Len() < 2) {
			return []Entry{joined}
		}
		parted = append(parted, e.noting(linesParted))
	}
	return parted
}

func (e Entry) noting(kind NoteKind) Entry {
	if e.Err == nil {
		e.Notes = append(e.Notes, Note{Kind: kind, Rule: e.Game.Rule()})
	}
	return e
}

// readList reads one game. If it is the first of its file, it also decides whether that is a record at all.
func readList(list string, first bool, d Defaults) (Record, *Error) {
	t, bad := scanList(list, d.Size, mostStones)
	switch {
	case bad != nil && first && bad.move == 1 && !bad.pointLike, bad == nil && len(t.moves) == 0 && !listResult.MatchString(list):
		return Record{}, refuse(NotARecord, 0, list)
	case bad != nil:
		return Record{}, bad.refusal()
	default:
		return t.replay(d)
	}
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
