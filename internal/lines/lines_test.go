package lines

import (
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func TestALongLineIsReportedOnceAndSkipped(t *testing.T) {
	const limit = 20
	full := strings.Repeat("x", limit)
	for length := limit + 1; length < 4*limit; length++ {
		for _, end := range []string{"\n", "\r\n"} {
			long := strings.Repeat("y", length)
			var got []string
			for line, err := range Read(strings.NewReader(strings.Join([]string{full, long, "", "a", long}, end)), limit) {
				if err != nil {
					line = err.Error()
				}
				got = append(got, line)
			}
			if want := []string{full, ErrTooLong.Error(), "", "a", ErrTooLong.Error()}; !slices.Equal(got, want) {
				t.Errorf("with %d bytes and %q, got %q", length, end, got)
			}
		}
	}
}

func TestABrokenInputEndsWithItsError(t *testing.T) {
	var got []error
	for _, err := range Read(io.MultiReader(strings.NewReader("a\n"), iotest.ErrReader(io.ErrClosedPipe)), 20) {
		got = append(got, err)
	}
	if len(got) != 2 || got[0] != nil || !errors.Is(got[1], io.ErrClosedPipe) {
		t.Errorf("got %v", got)
	}
}
