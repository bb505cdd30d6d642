package main

import (
	"errors"
	"io"
	"regexp"
	"strings"
	"testing"
)

func init() { loadEnv = []string{asProgram + "=0s"} }

func runLoad(t *testing.T, args string) (string, error) {
	var out strings.Builder
	cmd := loadCommand()
	cmd.SetArgs(strings.Fields(args))
	cmd.SetOut(&out)
	cmd.SetErr(io.Discard)
	err := cmd.ExecuteContext(t.Context())
	return out.String(), err
}

func TestLoadPlaysEveryMove(t *testing.T) {
	t.Parallel()
	out, err := runLoad(t, "--games 8 --rate 4 --time 1s")
	if err != nil || !regexp.MustCompile(`(?s)^8 live games.*commands without a board +0 +0\n`).MatchString(out) {
		t.Errorf("got %v:\n%s", err, out)
	}
}

func TestLoadRefusesWhatCannotBeMeasured(t *testing.T) {
	t.Parallel()
	for _, args := range []string{"--rate 0", "--time 0s", "--games 10"} {
		if _, err := runLoad(t, args); !errors.As(err, new(usageError)) {
			t.Errorf("%s: got %v", args, err)
		}
	}
}
