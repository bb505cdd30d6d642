package play

import (
	"maps"
	"testing"
	"time"

	"gomokubot/bot/internal/view"
)

// A value that fails here has the code of another, and needs one of its own in valueCode.
func TestAnOffersButtonHoldsEveryTerm(t *testing.T) {
	lapses := time.Date(2060, 1, 2, 3, 4, 0, 0, time.UTC)
	for _, varied := range offerFields {
		for _, value := range valuesOf(varied) {
			terms := map[string]string{}
			for _, option := range offerFields {
				terms[option.Name] = valuesOf(option)[0]
			}
			terms[varied.Name] = value
			if len(value)%2 == 0 {
				terms["rated"] = "false"
			}
			encoded := encodeOffer(terms, lapses)
			if got, when, ok := decodeOffer(encoded); !ok || !maps.Equal(got, terms) || !when.Equal(lapses) {
				t.Errorf("%v came back as %v, until %v", terms, got, when)
			}
			if data := (view.Control{Intent: view.Join, Arg: encoded}).Encode(); len(data) > 32 {
				t.Errorf("%s leaves the platform less than half of a button", data)
			}
		}
	}
	for _, bad := range []string{"", ".", "zz.", "zz.0000000000", "-.", "zzzzzzzzzzzzzzzz.00"} {
		if terms, _, ok := decodeOffer(bad); ok {
			t.Errorf("%q was read as %v", bad, terms)
		}
	}
}
