package e2e

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	pgtest "gomokubot/internal/standin/postgres"
)

var releasedProgram = flag.String("release", "", "a `build` of the last release, for the test that replaces it")

// The fixtures show that a release's records are read. This shows that its own binary can be replaced in the middle of its games.
func TestAllGoesOnWhenTheReleasesBinaryIsReplaced(t *testing.T) {
	if *releasedProgram == "" {
		t.Skip("skipped: name a build of the last release with -release")
	}
	example, err := os.ReadFile("testdata/b739d07/config.example.toml")
	if err != nil {
		t.Fatal(err)
	}
	everyKey := regexp.MustCompile(`(?m)^#(\S)`).ReplaceAllString(string(example), "$1")
	for name, database := range map[string]func(testing.TB) string{"file": func(testing.TB) string { return "gomoku.db" }, "PostgreSQL": pgtest.New} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			useNewDatabase := func() {
				w.configure(strings.Replace(everyKey, `path = "gomoku.db"`, fmt.Sprintf("path = %q", database(t)), 1))
			}
			useNewDatabase()
			w.program = *releasedProgram
			w.start()
			other := w.discord.NewTextChannel()
			w.duel(other, "", "h8 a1 i8 a3 j8 a5 k8 a7 l8")
			ratings := regexp.MustCompile(`\b\d{3,4}\b`)
			before := ratings.FindAllString(w.eve.Run(other, "/gomoku leaderboard").Wait().Text(), -1)
			w.duel(w.channel, "", "h8 i9 g7")
			w.public(w.eve.Run(other, "/gomoku start difficulty:casual"))
			w.public(w.eve.Run(other, "/move point:h8"))
			other.WaitMessage("the AI's answer", says("Move 2"))
			w.tool("", 0, "backup", "-o", "release.db")
			w.stop()

			goOn := func() {
				w.start()
				w.public(w.bob.Run(w.channel, "/move point:a1"), "Move 4")
				w.exchange(w.eve, other, "a1")
				now := ratings.FindAllString(w.eve.Run(other, "/gomoku leaderboard").Wait().Text(), -1)
				if live, ended := w.moves(w.ann, w.channel), w.moves(w.ann, other); len(live) != 4 || len(ended) != 9 || len(now) < 2 || !slices.Equal(now, before) {
					t.Errorf("the games are %v and %v, and the ratings %v, from %v", live, ended, now, before)
				}
				inOrder(t, w.tool(w.discord.Token, 0, "doctor"), "2 live and 1 finished games, all sound")
				w.stop()
			}
			w.program = ""
			goOn()
			w.program = *releasedProgram
			inOrder(t, w.tool(w.discord.Token, 1, "run"), "a newer version of the bot")

			w.program = ""
			useNewDatabase()
			w.tool("", 0, "restore", filepath.Join(w.folder, "release.db"))
			goOn()
		})
	}
}
