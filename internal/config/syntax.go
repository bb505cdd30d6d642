package config

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"
)

var (
	errBackslash = errors.New(`in double quotes a backslash starts an escape such as \t or \n: ` +
		`write a Windows path in single quotes, 'C:\bots\gomoku.db', or with forward slashes`)
	errCurlyQuotes = errors.New(`curly quotes (“ ” ‘ ’) do not work here: retype them as straight quotes (") in a plain text editor`)
	errInvisible   = errors.New("the line has an unusual space or an invisible character, as pasting can bring: retype it")
	errFence       = errors.New("a line that starts with ``` is Markdown, copied along with the settings: delete it")
	errRepeated    = errors.New("this key or table already appears above: keep only one")
	errNotTOML     = errors.New(`this is not TOML: a line is [table], key = "text", key = 3, or a # comment`)
)

var (
	// A curly quote inside straight ones, as in "Ann’s games", is only text.
	curlyQuoted = regexp.MustCompile(`^[^"'#]*[“”„‘’‚«»＂]|^[^"'#]*["'][^"'#]*[“”‘’]\s*(#.*)?$`)
	assignment  = regexp.MustCompile(`^\s*([\w.-]+)\s*=\s*(.*)$`)
)

// explainSyntax words a decoding error anew, since go-toml's words can quote the file.
func (s *schema) explainSyntax(err error, text string, entries []entry) error {
	decodeErr, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return errNotTOML
	}
	number, _ := decodeErr.Position()
	line := strings.Split(text, "\n")[number-1]
	code, _, _ := strings.Cut(line, "#")
	switch {
	case strings.Contains(decodeErr.Error(), " already "):
		return atLine(number, errRepeated)
	case strings.HasPrefix(line, "```"):
		return atLine(number, errFence)
	case curlyQuoted.MatchString(line):
		return atLine(number, errCurlyQuotes)
	case strings.ContainsFunc(code, func(r rune) bool { return r != '\t' && !unicode.IsPrint(r) }):
		return atLine(number, errInvisible)
	default:
		return atLine(number, s.explainAssignment(tableAbove(entries, number), line))
	}
}

// explainAssignment says what the key on a broken line takes, if the line has a key.
func (s *schema) explainAssignment(table []string, line string) error {
	parts := assignment.FindStringSubmatch(line)
	if parts == nil {
		return errNotTOML
	}
	path, written := slices.Concat(table, strings.Split(parts[1], ".")), parts[2]
	k, err := s.find(path)
	switch {
	case err != nil:
		return err
	case hasLoneBackslash(written):
		return errBackslash
	case k.isTable():
		return k.refuse(path)
	default:
		return fmt.Errorf("%w (text goes between a pair of straight quotes, and only a # comment may follow a value)", k.refuse(path))
	}
}

func tableAbove(entries []entry, line int) []string {
	for _, e := range slices.Backward(entries) {
		if e.header && e.line < line {
			return e.path
		}
	}
	return nil
}

// hasLoneBackslash reports whether a string, as written, has an escape other
// than \\. No setting needs one, and "C:\temp\new.db" would hold a tab and a newline.
func hasLoneBackslash(written string) bool {
	return strings.HasPrefix(written, `"`) && strings.Contains(strings.ReplaceAll(written, `\\`, ""), `\`)
}

// quotingHint helps with a refused value that looks right but for its quotes.
func quotingHint(value any) string {
	s, _ := value.(string)
	if _, err := strconv.ParseFloat(s, 64); err == nil {
		return " (a number in quotes counts as text)"
	}
	if strings.ContainsAny(s, "“”‘’") {
		return " (remove the curly quotes)"
	}
	return ""
}
