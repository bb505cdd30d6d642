package vote

import (
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/activity"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/render"
	"gomokubot/storage"
)

const (
	// idleLimit is how long a game waits for a first vote.
	idleLimit = 3 * 24 * time.Hour
	// keepTime is how long a finished game can be reviewed.
	keepTime = 30 * 24 * time.Hour
)

var games = activity.Kind[state, ballot]{Subject: subject.Vote}

// poll is one stored game.
type poll = activity.Activity[state]

// terms are what a game is started with, besides its board.
type terms struct {
	Side  game.Color `json:"side"`
	Level string     `json:"level"`
	// Clock is a key of clocks.
	Clock string `json:"clock"`
}

// state is a game. Most votes only read it, so that on PostgreSQL they do not conflict with each other.
type state struct {
	terms
	Game game.Game `json:"game"`
	Seed uint64    `json:"seed"`
	// Starter is empty once they have deleted their data.
	Starter string `json:"starter,omitempty"`

	// Voting is set from a move's first vote, which starts the clock. Deadline is
	// then when the move is played, and otherwise when the game is put away.
	Voting   bool      `json:"voting,omitempty"`
	Deadline time.Time `json:"deadline"`
	// Recount, unless zero, is when the votes that Tally lacks will be counted.
	Recount time.Time      `json:"recount,omitzero"`
	Tally   []render.Votes `json:"tally,omitempty"`
	// Won is how many votes the channel's last move had, of Cast.
	Won  int `json:"won,omitempty"`
	Cast int `json:"cast,omitempty"`
	// Voters is how many have voted in the game, as of the last count.
	Voters int `json:"voters,omitempty"`

	// Ending is empty while the game is live. Named are those whom its last board names.
	Ending view.VoteEnding `json:"ending,omitempty"`
	Named  []string        `json:"named,omitempty"`

	// Posted is the last revision that needs a new message, and Urgent the last that is more than a new count.
	Posted uint32 `json:"posted,omitempty"`
	Urgent uint32 `json:"urgent,omitempty"`
}

// ballot is a member's latest vote. The starter has an empty one until they vote.
type ballot struct {
	// Move is the number of the move that it is for.
	Move  int        `json:"move,omitempty"`
	Point game.Point `json:"point"`
	At    time.Time  `json:"at,omitzero"`
	// Moves is how many moves the member has voted on.
	Moves int `json:"moves,omitempty"`
}

func (s state) isLive() bool { return s.Ending == "" }

func (s state) aiToMove() bool { return s.isLive() && s.Game.Turn() != s.Side }

// move is the number of the next move. Nothing is ever taken back, so it also serves controls as their position.
func (s state) move() int { return s.Game.Len() + 1 }

// wait is the length of the time that ends at the Deadline.
func (s state) wait() time.Duration {
	if s.Voting {
		return clocks[s.Clock]
	}
	return idleLimit
}

// scheduleTick schedules the next count or the deadline, whichever comes first.
func scheduleTick(tx storage.Tx, p poll) error {
	due := p.State.Deadline
	if recount := p.State.Recount; !recount.IsZero() && recount.Before(due) {
		due = recount
	}
	return p.Schedule(tx, tickTask, due)
}

// announceSoon announces a change that is shown at urgentPace, unlike a new count.
func announceSoon(tx storage.Tx, p *poll, due time.Time) error {
	p.State.Urgent = p.Revision + 1
	return p.Announce(tx, due)
}

// beginTurn hands the move to the channel or to the AI, and has that shown from a time.
func beginTurn(tx storage.Tx, p *poll, now, shown time.Time) error {
	s := &p.State
	s.Voting, s.Tally, s.Recount, s.Deadline = false, nil, time.Time{}, now.Add(idleLimit)
	return errors.Join(announceSoon(tx, p, shown), scheduleTick(tx, *p))
}

// end names who took part, in a new message, and leaves the game to be pruned.
func end(tx storage.Tx, p *poll, ending view.VoteEnding, now time.Time) error {
	ballots, err := games.Entries(tx, *p)
	if err != nil {
		return err
	}
	s, all := &p.State, voters(ballots)
	s.Ending, s.Voters, s.Named = ending, len(all), all[:min(len(all), mostNamed)]
	s.Voting, s.Tally, s.Recount, s.Posted = false, nil, time.Time{}, p.Revision+1
	return errors.Join(
		announceSoon(tx, p, now), tx.Cancel(tickTask, p.Subject.Key()), tx.Cancel(thinkTask, p.Subject.Key()),
		tx.Schedule(p.Subject.Job(pruneTask, "", now.Add(keepTime))),
	)
}

func played(tx storage.Tx, s subject.Subject) (command.ActivityGame, error) {
	p, err := games.Get(tx, s.ID)
	return command.ActivityGame{Game: p.State.Game, Place: p.Place, Live: p.State.isLive()}, err
}

// forget has the user's vote, which goes with their entry, taken off the picture too.
func forget(tx storage.Tx, about subject.Subject, user string, now time.Time) error {
	p, err := games.Get(tx, about.ID)
	if err != nil {
		return err
	}
	s := &p.State
	if s.Starter == user {
		s.Starter = ""
	}
	s.Named = slices.DeleteFunc(s.Named, func(named string) bool { return named == user })
	if !s.Voting {
		return p.Save(tx)
	}
	s.Recount = now
	return errors.Join(p.Save(tx), scheduleTick(tx, p))
}
