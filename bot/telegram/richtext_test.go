package telegram

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestCuttingLosesNothingAndKeepsToTheLimit(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "word", " ", "\n", "🏆", "五", "<&>"}
	for range 500 {
		var whole richText
		for range 1 + random.IntN(6) {
			r := run{tag: []string{"", "b", "pre"}[random.IntN(3)]}
			for range 1 + random.IntN(20) {
				r.text += pieces[random.IntN(len(pieces))]
			}
			whole = append(whole, r)
		}
		var joined richText
		for limit, rest := 2+random.IntN(40), whole; len(rest) > 0; {
			var head richText
			head, rest = rest.cut(limit)
			if n := head.length(); n == 0 || n > limit || !utf8.ValidString(head.html()) {
				t.Fatalf("%q is no piece of up to %d", head, limit)
			}
			joined = append(joined, head...)
		}
		if strings.TrimSpace(joined.plain()) != strings.TrimSpace(whole.plain()) {
			t.Fatalf("%q became %q", whole, joined)
		}
	}
}

func TestACutKeepsLinesWholeAndClosesItsTags(t *testing.T) {
	head, rest := richText{{text: "a<b "}, {text: "one two\nthree four", tag: "pre"}}.cut(20)
	if head.html() != "a&lt;b <pre>one two\n</pre>" || rest.html() != "<pre>three four</pre>" {
		t.Errorf("got %q and %q", head.html(), rest.html())
	}
}
