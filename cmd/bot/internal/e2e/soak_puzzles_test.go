package e2e

import (
	"errors"
	"regexp"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

// puzzleTable is a channel that gets a puzzle every day. Its members only read.
type puzzleTable struct {
	channel *discordtest.Channel
	// first is when the first is due.
	first time.Time
	posts []puzzlePost
	known map[string]bool
}

// puzzlePost is a message, when it first appeared.
type puzzlePost struct {
	number int
	at     time.Time
	// inDoubt is set if Discord may have taken it and said that it failed.
	inDoubt bool
}

// nonceLife is how long Discord recognises a post that is sent again.
const nonceLife = 3 * time.Minute

var puzzleWords = regexp.MustCompile(`Club puzzle ([0-9]+)`)

func newPuzzleTable(s *soak) *puzzleTable {
	t := &puzzleTable{channel: s.newChannel(), first: s.began.UTC().Add(time.Hour).Truncate(time.Minute), known: map[string]bool{}}
	s.readers[t.channel] = t.note
	admin := s.newUsers(1)[0]
	admin.SetAdmin(true)
	s.private(admin.Run(t.channel, "/gomoku-admin puzzles difficulty:easy time:"+t.first.Format("15:04")), "One a day")
	return t
}

func (t *puzzleTable) String() string { return describe("puzzles", t.channel.Messages()) }

func (t *puzzleTable) note(s *soak, m discordtest.Message) {
	if number := numberOrZero(groups(puzzleWords, m.Text())[0]); number > 0 && !t.known[m.ID] {
		t.known[m.ID], t.posts = true, append(t.posts, puzzlePost{number, s.now(), s.postsInDoubt()})
		s.done["scheduled puzzles"]++
	}
}

// mayRepeat reports whether Discord would still recognise the latest post if it came again.
func (t *puzzleTable) mayRepeat(now time.Time) bool {
	return len(t.posts) > 0 && now.Sub(t.posts[len(t.posts)-1].at) < nonceLife
}

// slots counts the times at which a post has been due.
func (t *puzzleTable) slots(by time.Time) int { return int(by.Add(day).Sub(t.first) / day) }

func (s *soak) untilPuzzles() time.Duration {
	t, now := s.puzzles[0], s.now()
	return t.first.Add(time.Duration(t.slots(now)) * day).Sub(now)
}

// awaitPuzzles lets a quiet day pass, which must bring a post. No game may be going. A second day
// could begin before the bot has noted that post, and it rightly makes no other until it has.
func (s *soak) awaitPuzzles() {
	s.Helper()
	s.jump(s.untilPuzzles())
	today := s.puzzles[0].slots(s.now().Add(time.Minute))
	await(s, "stuck without a puzzle", func() (left []*puzzleTable) {
		for _, t := range s.puzzles {
			if len(t.posts) == 0 || t.slots(t.posts[len(t.posts)-1].at) < today {
				left = append(left, t)
			}
		}
		return left
	})
}

// judge wants each puzzle in one message, and each at a time of its own. A kill or an outage may cost a post.
func (t *puzzleTable) judge() error {
	var v verdict
	var last puzzlePost
	slot := 0
	for _, post := range t.posts {
		// A post that is late may share its day with the next.
		slot = max(slot+post.number-last.number, t.slots(last.at))
		switch {
		case post.number == last.number && (last.inDoubt || post.inDoubt) && post.at.Sub(last.at) >= nonceLife-soakLeap:
			// No bot could tell that from a failure, which it must try again. The first may have been seen a leap late.
		case post.number <= last.number:
			v.add("doubled: puzzle %d came at %v, after puzzle %d at %v", post.number, post.at, last.number, last.at)
		case slot > t.slots(post.at):
			v.add("doubled: puzzle %d came on day %d, when none was due", post.number, t.slots(post.at))
		}
		last = post
	}
	return errors.Join(v...)
}
