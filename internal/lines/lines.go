// Package lines reads input a line at a time, in bounded memory.
package lines

import (
	"bufio"
	"errors"
	"io"
	"iter"
)

// ErrTooLong stands for a line that has been skipped.
var ErrTooLong = errors.New("the line is too long")

// Read yields each line without its end. For one of more than limit bytes it yields ErrTooLong,
// without waiting for the rest, and goes on with the next. Any other error is the last thing yielded.
func Read(in io.Reader, limit int) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		reader := bufio.NewReaderSize(in, limit+len("\r\n"))
		for skipping, more := false, true; more; {
			line, unfinished, err := reader.ReadLine()
			switch {
			case errors.Is(err, io.EOF):
				return
			case err != nil:
				yield("", err)
				return
			case skipping:
			case len(line) > limit:
				more = yield("", ErrTooLong)
			default:
				more = yield(string(line), nil)
			}
			skipping = unfinished
		}
	}
}
