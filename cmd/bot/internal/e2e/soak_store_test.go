package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	pgtest "gomokubot/internal/standin/postgres"
)

// faultyStore is where the bot keeps its games, and how that fails.
type faultyStore interface {
	settings() string
	// fail lasts until mend is called. Unless it is total, some writes succeed.
	fail() (mend func(), total bool)
	// explains reports whether such a failure may be the cause of a line in the log.
	explains(line string) bool
	// deeds names the ways in which it fails.
	deeds() []string
}

// troubleStore now and then makes the store fail. It goes by moves, so that the shortest run has a failure too.
func (s *soak) troubleStore() {
	if _, busy := s.mishaps[s.store]; busy || s.moves < s.troubleAt || !s.discord.Gateway().Connected {
		return
	}
	longest := time.Second
	if isFullSoak() {
		longest = 5 * time.Second // A transaction waits 2 s for PostgreSQL.
	}
	s.troubled.Store(true)
	mend, total := s.store.fail()
	s.storeIsDown = total
	s.begin(s.store, longest, func() {
		s.storeIsDown = false
		mend()
	})
	longestGap := min(s.goal, 600)
	if isFullSoak() && s.done["long failures of the store"] == 0 { // Most end before the bot has noticed.
		longestGap = 100
	}
	s.troubleAt = s.moves + 2*movesPerKill + s.random.IntN(longestGap)
}

// prolongTrouble follows the bot's word that its clocks stand still. That time must be given back, as a dead bot's is.
func (s *soak) prolongTrouble() {
	const long = 40 * time.Minute
	if s.storeIsDown {
		s.done["long failures of the store"]++
		// A post that could not be recorded is sent again for a while. All that time cannot pass while one request is on its way.
		for slices.ContainsFunc(s.puzzles, func(t *puzzleTable) bool { return t.mayRepeat(s.now()) }) {
			for range soakRetry / soakTick {
				<-s.ticks
			}
			s.down += soakLeap
			s.jump(soakLeap)
		}
		s.down += long
		s.jump(long)
	}
}

// fullDisk is a bbolt file under a limit on the size of files.
type fullDisk struct{ *soak }

func newFullDisk(s *soak) faultyStore { return fullDisk{s} }

func (fullDisk) settings() string          { return "" }
func (fullDisk) explains(line string) bool { return strings.Contains(line, "the disk is full") }
func (fullDisk) deeds() []string           { return []string{"full disks"} }

// fail leaves room for no page of a commit, or for some. The two header pages are always in place already.
func (d fullDisk) fail() (mend func(), total bool) {
	file, err := os.Stat(filepath.Join(d.folder, "gomoku.db"))
	d.must(err)
	d.done["full disks"]++
	room := pick(d.random, 0, d.random.Int64N(file.Size()/2))
	d.question(fmt.Sprint("limit ", 2*int64(os.Getpagesize())+room))
	return func() {
		if d.life.Err() == nil { // The limit went with its process.
			d.question("limit 0")
		}
	}, room == 0
}

// restartingServer is a PostgreSQL that stops, in turn as in a crash and in order.
type restartingServer struct {
	*soak
	server *pgtest.Server
	stops  int
}

func newRestartingServer(s *soak) faultyStore {
	return &restartingServer{soak: s, server: pgtest.NewServer(s.T)}
}

var lostServer = regexp.MustCompile(`failed to connect|SQLSTATE 57P0|connection broke|unexpected EOF|broken pipe|connection reset|conn closed`)

func (r *restartingServer) settings() string {
	return fmt.Sprintf("[storage]\npath = %q\n", r.server.URL)
}

func (*restartingServer) explains(line string) bool { return lostServer.MatchString(line) }

func (*restartingServer) deeds() []string {
	return []string{"immediate stops of PostgreSQL", "fast stops of PostgreSQL"}
}

func (r *restartingServer) fail() (mend func(), total bool) {
	turn := r.stops % 2
	r.stops++
	r.done[r.deeds()[turn]]++
	r.server.Stop([]pgtest.Mode{pgtest.Immediate, pgtest.Fast}[turn])
	return r.server.Start, true
}
