package record

import (
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"gomokubot/game"
)

const portalSize = 15

var (
	link = regexp.MustCompile(`(?i)(?:https?://|\b(?:\w+\.)?(?:gomocalc|renjuportal)\.com/)[^\s<>"\]]*`)
	// These take a link in lower case.
	linkHost     = regexp.MustCompile(`^(?:https?://)?([^/?#]*)`)
	gomocalcList = regexp.MustCompile(`#/?([a-z]\d[^/?]*)`)
	portalDigits = regexp.MustCompile(`[?&]mvs?=([^&#]+)`)
)

// readLinks reads the moves in each link's own text. It opens none.
func readLinks(text string, d Defaults) iter.Seq2[Record, *Error] {
	return func(yield func(Record, *Error) bool) {
		words := link.ReplaceAllString(text, " ")
		for _, address := range link.FindAllString(text, MaxGames+1) {
			var r Record
			t, err := linkGame(strings.TrimRight(address, ".,;!)'"), d.Size)
			if err == nil {
				t.skip(words)
				words = ""
				r, err = t.replay(d)
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

func linkGame(address string, size int) (transcript, *Error) {
	address = strings.ToLower(address)
	host := linkHost.FindStringSubmatch(address)[1]
	list, digits := gomocalcList.FindStringSubmatch(address), portalDigits.FindStringSubmatch(address)
	switch {
	case strings.HasSuffix("."+host, ".gomocalc.com") && list != nil:
		t, bad := scanList(list[1], size, mostStones)
		t.ruleSource = omitted
		t.note(sizeAssumed, fmt.Sprintf("%dx%[1]d", size))
		return t, bad.refusal()
	case strings.HasSuffix("."+host, ".renjuportal.com") && digits != nil:
		return portalGame(digits[1])
	default:
		return transcript{}, refuse(Link, 0, host)
	}
}

// portalGame reads two hex digits for each move: the column, then the row from the top.
func portalGame(digits string) (transcript, *Error) {
	t := transcript{rule: game.Renju, ruleSource: customary, size: portalSize}
	for ; len(digits) >= 2; digits = digits[2:] {
		n, err := strconv.ParseUint(digits[:2], 16, 8)
		if err != nil {
			return t, refuse(BadPoint, len(t.moves)+1, digits[:2])
		}
		t.moves = append(t.moves, move{fromTop(int(n>>4), int(n&15), portalSize), digits[:2]})
	}
	if digits != "" {
		return t, refuse(Malformed, 0, digits)
	}
	return t, nil
}
