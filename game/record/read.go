package record

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strings"

	"gomokubot/game"
	"gomokubot/internal/plaintext"
)

// Entry is one game of a file, or why it cannot be read.
type Entry struct {
	Record
	Err *Error
}

// Read is like ReadEach, except that one bad game refuses the file. The error is always an *Error.
func Read(data []byte, d Defaults) ([]Record, error) {
	var records []Record
	for _, e := range ReadEach(data, d) {
		if e.Err != nil {
			return nil, e.Err
		}
		records = append(records, e.Record)
	}
	return records, nil
}

// ReadEach returns the games in data, whatever its format. A file that holds none gives one Entry, with the reason.
func ReadEach(data []byte, d Defaults) []Entry {
	if len(data) > MaxBytes {
		return []Entry{{Err: &Error{Problem: TooLarge}}}
	}
	d.Size = cmp.Or(d.Size, game.DefaultSize)
	entries := readText(data, d)
	if slices.ContainsFunc(entries, func(e Entry) bool { return e.Err == nil }) {
		return entries
	}
	if isPos(data) { // only now, since a short text can have its shape
		return []Entry{entry(readPos(data, d)).numbered(1)}
	}
	if first := entries[0].Err.Problem; first == NotARecord || first == Link {
		return entries[:1]
	}
	return entries
}

func entry(r Record, err *Error) Entry {
	if err != nil {
		return Entry{Err: err}
	}
	return Entry{Record: r}
}

func (e Entry) numbered(n int) Entry {
	if e.Err != nil && e.Err.Problem != TooLarge && e.Err.Problem != NotARecord {
		e.Err.Game = n
	}
	return e
}

var (
	// tidy evens out pasted spaces, and drops the byte order marks that joined files have throughout.
	tidy = strings.NewReplacer("\u00a0", " ", "\ufeff", "")
	// fence is Markdown's mark for code, with the language that may follow its opening.
	fence = regexp.MustCompile("^\\s*```[A-Za-z]{2,}\\s")
)

// readText returns at least one Entry.
func readText(data []byte, d Defaults) []Entry {
	text := strings.TrimRight(tidy.Replace(plaintext.Decode(data)), "\x00\x1a") // padding, and the DOS end of file
	if err := checkText(data, text); err != nil {
		return []Entry{{Err: err}}
	}
	bare := unfence(text)
	var entries []Entry
	for r, err := range readerOf(bare)(bare, d) {
		if len(entries) == MaxGames {
			return append(entries, Entry{Err: &Error{Problem: TooLarge}})
		}
		entries = append(entries, entry(r, err).numbered(len(entries)+1))
	}
	if entries == nil {
		return []Entry{{Err: refuse(NotARecord, 0, text)}}
	}
	return entries
}

func unfence(text string) string {
	if opening := fence.FindString(text); !strings.Contains(strings.ToLower(opening), "piskvorky") { // PSQ's header, and not a language's name
		text = text[len(opening):]
	}
	return strings.ReplaceAll(text, "`", " ")
}

// A reader yields each game of a text that has its format's mark.
type reader func(text string, d Defaults) iter.Seq2[Record, *Error]

var formats = []struct {
	mark *regexp.Regexp
	read reader
}{{sgfStart, readSGF}, {psqHeader, readPSQ}, {c5Start, readC5}, {rifStart, readRIF}, {playOKStart, readPlayOK}}

// readerOf goes by the format that starts first, as a comment may quote another. Any of them may cite a link.
func readerOf(text string) reader {
	var first reader
	start := len(text)
	for _, f := range formats {
		if at := f.mark.FindStringIndex(text); at != nil && at[0] < start {
			first, start = f.read, at[0]
		}
	}
	switch {
	case first != nil:
		return first
	case link.MatchString(text):
		return readLinks
	default:
		return readLists
	}
}

// readSections reads a format whose games each run from one mark to the next.
func readSections(text string, mark *regexp.Regexp, d Defaults, read func(string) (transcript, *Error)) iter.Seq2[Record, *Error] {
	return func(yield func(Record, *Error) bool) {
		starts := append(mark.FindAllStringIndex(text, MaxGames+1), []int{len(text)})
		title := text[:starts[0][0]]
		if err := checkNoGame(title); err != nil {
			if !yield(Record{}, err) {
				return
			}
			title = ""
		}
		for i, next := range starts[1:] {
			t, err := read(text[starts[i][0]:next[0]])
			if err != nil {
				if !yield(Record{}, err) {
					return
				}
				continue
			}
			if i == 0 {
				t.skip(title)
			}
			if !yield(t.replay(d)) {
				return
			}
		}
	}
}

// strayMove finds what is left of PSQ's or C5's moves.
var strayMove = regexp.MustCompile(`\d+["' ]*[,;]["' ]*(?:-?\d|$)|\b\d+[ \t|]+\d+[ \t|]+\d|[BW]\([A-Z],`)

// checkNoGame guards a title or a trailer, which is skipped: moves there would be lost.
func checkNoGame(text string) *Error {
	if strayMove.MatchString(strings.TrimSpace(text)) || sgfStart.MatchString(text) {
		return refuse(Malformed, 0, text)
	}
	return nil
}
