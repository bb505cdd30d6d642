package e2e

import (
	"errors"
	"regexp"
	"strings"
	"testing"
)

func runLoad(t *testing.T, args string) (string, error) {
	return outcome(call(t, "", strings.Fields("bench load "+args)...))
}

func TestLoadPlaysEveryMove(t *testing.T) {
	t.Parallel()
	out, err := runLoad(t, "--games 8 --rate 4 --time 1s")
	if err != nil || !regexp.MustCompile(`(?s)^8 live games.*on the pad +[1-9]\d* +[1-9].*commands without a board +0 +0\n`).MatchString(out) {
		t.Errorf("got %v:\n%s", err, out)
	}
}

func TestLoadRefusesWhatCannotBeMeasured(t *testing.T) {
	t.Parallel()
	for _, args := range []string{"--rate 0", "--time 0s", "--games 10", "--rush 0", "--pages 3", "--greedy sweets", "--greedy all --rush 5"} {
		if _, err := runLoad(t, args); !errors.Is(err, errWrongCall) {
			t.Errorf("%s: got %v", args, err)
		}
	}
}

func TestARushGivesEveryoneAGameOrARefusal(t *testing.T) {
	t.Parallel()
	out, err := runLoad(t, "--rush 25")
	if err != nil || !regexp.MustCompile(`(?s)got their game +25 .*told neither +0\n.*not stored +0\n.*no board +0\n`).MatchString(out) {
		t.Errorf("got %v:\n%s", err, out)
	}
}

func TestAGreedyMemberIsAnsweredAndTheOthersServed(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: it mostly computes")
	}
	t.Parallel()
	out, err := runLoad(t, "--greedy replays --time 1ms")
	if err != nil || !regexp.MustCompile(`another server( +\d+ \d+ [\d.]+×){3} +[1-9]\d* served, [1-9]\d* refused, 0 unanswered`).MatchString(out) {
		t.Errorf("got %v:\n%s", err, out)
	}
}

func TestLoadPlaysInTheChatAndOnOpenPages(t *testing.T) {
	t.Parallel()
	out, err := runLoad(t, "--pages 2 --time 1s")
	if err != nil || !regexp.MustCompile(`(?s)\nmoves +1 +1 +1\nmoves that failed +0 +0 +0\n.*other page.*max +- +\d`).MatchString(out) {
		t.Errorf("got %v:\n%s", err, out)
	}
}
