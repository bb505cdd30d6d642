package tournament

import (
	"errors"
	"slices"
	"time"

	"gomokubot/bot/internal/activity"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/tourney"
	"gomokubot/game/match"
	"gomokubot/storage"
)

const (
	day = 24 * time.Hour
	// startWithin is how long a tournament that has no time waits to be started.
	startWithin = 7 * day
	// keptFor is how long one that is over can be read, corrected and exported.
	keptFor = 90 * day
	// roundBreak lets the last players see their result before the next board calls them.
	roundBreak = 30 * time.Second
)

// kind has an empty entry for the organiser and for each player.
var kind = activity.Kind[state, struct{}]{Subject: subject.Tournament}

// state is a tournament as it is stored.
type state struct {
	Name string `json:"name,omitempty"`
	// Organiser is empty once they have deleted their data.
	Organiser string `json:"organiser,omitempty"`
	// Terms are its games' options, by name.
	Terms map[string]string `json:"terms"`
	Event tourney.Event     `json:"event"`
	// Users has who sits in each seat, from the first. One who has deleted their data is the empty string.
	Users []string `json:"users,omitempty"`

	// Next is when the next round is paired by itself. While the organiser must start it, Lapses says when the tournament is dropped.
	Next   time.Time `json:"next,omitzero"`
	Lapses time.Time `json:"lapses,omitzero"`
	// Missed is set while the organiser must start the round because the bot was down at Next.
	Missed  bool      `json:"missed,omitzero"`
	Stopped stop      `json:"stopped,omitempty"`
	Ended   time.Time `json:"ended,omitzero"`

	// Tables has one for each of the event's open games.
	Tables []table `json:"tables,omitempty"`
	// Checked is when their games were last found to be stored.
	Checked time.Time `json:"checked,omitzero"`
	// Matches lists all that it has opened, for export.
	Matches []match.ID `json:"matches,omitempty"`
	// MayThread is set if the bot may open threads in the channel, and NoThreads once that has failed in this round.
	MayThread bool `json:"may_thread,omitzero"`
	NoThreads bool `json:"no_threads,omitzero"`
	// Repost is the latest revision that is worth a new message. Others are edits.
	Repost uint32 `json:"repost,omitzero"`
}

// stop is why a tournament has ended before its last round.
type stop string

const (
	cancelled   stop = "cancelled"
	lapsed      stop = "lapsed"
	tooFew      stop = "too-few"
	unreachable stop = "unreachable"
)

// table is where one game of the round stands.
type table struct {
	Game tourney.GameID `json:"game"`
	// Match is zero until the game has been opened.
	Match match.ID `json:"match,omitzero"`
	// Unseen counts the times that the game, or the word to its busy players, could not be shown.
	Unseen int  `json:"unseen,omitzero"`
	Wait   wait `json:"wait,omitzero"`
}

// tournament is one that has been read in a transaction.
type tournament struct{ activity.Activity[state] }

func load(tx storage.Tx, id uint64) (tournament, error) {
	a, err := kind.Get(tx, id)
	return tournament{a}, err
}

func latest(tx storage.Tx, place match.Place) (tournament, error) {
	a, err := kind.Latest(tx, place)
	return tournament{a}, err
}

func (s *state) isOver() bool { return s.Stopped != "" || s.Event.Stage == tourney.Over }

func (s *state) round() int { return len(s.Event.Rounds) }

func (s *state) inLastRound() bool { return s.round() > 0 && s.round() == s.Event.Planned }

// seatOf returns tourney.Nobody for a user who has not entered.
func (s *state) seatOf(user string) tourney.Seat {
	return tourney.Seat(slices.Index(s.Users, user) + 1)
}

func (s *state) player(seat tourney.Seat) match.Player { return match.Player{User: s.Users[seat-1]} }

// playersAt returns a table's, the opener first.
func (s *state) playersAt(at table) [2]match.Player {
	g, _ := s.Event.Game(at.Game)
	return [2]match.Player{s.player(g.Opener), s.player(g.Other)}
}

// tableOf returns nil if the game is not open.
func (s *state) tableOf(game tourney.GameID) *table {
	if i := slices.IndexFunc(s.Tables, func(at table) bool { return at.Game == game }); i >= 0 {
		return &s.Tables[i]
	}
	return nil
}

// moveTime is zero if the games have a clock for the whole game.
func (s *state) moveTime() time.Duration {
	p, _ := newgame.OnTerms(s.Terms) // they were checked when they were given
	return p.Clock
}

// repost has the next revision posted as a new message.
func (t *tournament) repost() { t.State.Repost = t.Revision + 1 }

// unblock has the card tried again where it was refused. No request shows it, so nothing else would.
func (t *tournament) unblock(tx storage.Tx) error {
	display, err := tx.Display(t.Subject.Key())
	if err != nil || !display.Blocked {
		return err
	}
	display.Blocked = false
	return tx.PutDisplay(t.Subject.Key(), display)
}

// nextRound pairs the next round, or ends the event.
func (t *tournament) nextRound() error {
	s := &t.State
	s.Next, s.Lapses, s.Missed, s.NoThreads = time.Time{}, time.Time{}, false, false
	t.repost()
	return s.Event.Advance()
}

// save brings all that follows from the event up to date, and stores it. The card's delivery and the director's job are scheduled for due.
func (t *tournament) save(tx storage.Tx, now, due time.Time) error {
	s := &t.State
	if err := s.forfeitUnopened(); err != nil {
		return err
	}
	s.layTables()
	switch {
	case s.isOver() || s.Event.Stage == tourney.Entering:
	case len(s.Tables) > 0: // a correction can bring a replay in the break
		s.Next, s.Lapses, s.Missed = time.Time{}, time.Time{}, false
	case s.inLastRound():
		if err := t.nextRound(); err != nil {
			return err
		}
	case s.Next.IsZero() && !s.Missed:
		s.Next = now.Add(roundBreak)
	}
	if s.isOver() && s.Ended.IsZero() {
		s.Ended = now
	}
	return errors.Join(t.unblock(tx), t.Announce(tx, due), t.Schedule(tx, direct, due))
}

func (s *state) layTables() {
	var tables []table
	for _, g := range s.Event.Open() {
		if at := s.tableOf(g.ID); at != nil {
			tables = append(tables, *at)
		} else if s.Stopped == "" {
			tables = append(tables, table{Game: g.ID})
		}
	}
	s.Tables = tables
}
