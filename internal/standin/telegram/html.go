package telegram

import (
	"fmt"
	"html"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
)

var (
	// token is a tag, one of the entities that Telegram knows, or plain text.
	token = regexp.MustCompile(`^(?:<(/?)([a-z-]+)([^<>]*)>|&(?:lt|gt|amp|quot|#\d+);|[^<>&]+)`)
	// attributes says which tags there are, and what may follow each one's name.
	attributes = map[string]*regexp.Regexp{
		"b": bare, "i": bare, "u": bare, "s": bare, "code": bare, "pre": bare, "blockquote": bare,
		"a":       regexp.MustCompile(`^ href="(https://[^"\s]+|tg://user\?id=(\d+))"$`),
		"tg-time": regexp.MustCompile(`^ unix="\d+"(?: format="(?:r|w?[dD]?[tT]?)")?$`),
	}
	bare = regexp.MustCompile(`^$`)
)

// link is a stretch of text that leads to an address, or mentions a user.
type link struct {
	offset, length int
	address        string
	user           int64
}

// parseHTML returns the text that markup shows, and its links.
func parseHTML(markup string) (text string, links []link, err error) {
	var out strings.Builder
	var open []string
	for rest := markup; rest != ""; {
		t := token.FindStringSubmatch(rest)
		if t == nil {
			return "", nil, fmt.Errorf("unescaped %q at byte offset %d", rest[0], len(markup)-len(rest))
		}
		rest = rest[len(t[0]):]
		switch closing, tag := t[1] != "", t[2]; {
		case tag == "":
			out.WriteString(html.UnescapeString(t[0]))
		case closing && len(open) > 0 && open[len(open)-1] == tag:
			open = open[:len(open)-1]
			if tag == "a" {
				last := &links[len(links)-1]
				last.length = units(out.String()) - last.offset
			}
		case closing || attributes[tag] == nil || !attributes[tag].MatchString(t[3]):
			return "", nil, fmt.Errorf("unexpected tag %s", t[0])
		default:
			open = append(open, tag)
			if found := attributes[tag].FindStringSubmatch(t[3]); tag == "a" {
				user, _ := strconv.ParseInt(found[2], 10, 64)
				links = append(links, link{offset: units(out.String()), address: html.UnescapeString(found[1]), user: user})
			}
		}
	}
	if len(open) > 0 {
		return "", nil, fmt.Errorf("can't find end tag corresponding to start tag %q", open[0])
	}
	return out.String(), links, nil
}

// units measures text as Telegram does.
func units(text string) int { return len(utf16.Encode([]rune(text))) }
