// Package service runs matches: it commits actions, and owes the work that follows
// from them, which is the AI's moves, deadlines and the delivery of boards.
package service

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"gomokubot/ai"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/jobs"
	"gomokubot/bot/internal/pass"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/work"
	"gomokubot/game/match"
	"gomokubot/internal/clock"
	"gomokubot/storage"
)

// HeadStart is how long a request has to show what it has changed. The
// jobs that it stores fall due only after that, in case it fails or the process dies.
const HeadStart = 3 * time.Second

// ErrRepeated means that the event has been handled before.
var ErrRepeated = errors.New("the event is a repeat")

// Options are a Service's parts.
type Options struct {
	Store *storage.Store
	Work  *work.Workers
	// Level returns the level of a name, or a stand-in if there is none any more.
	Level func(name string) ai.Level
	// Ladder names the levels that are steps of the ladder, the weakest first.
	Ladder []string
	// PageURL is the board page's address, if there is one.
	PageURL string
	// KeepGames is how long a finished game is kept. Zero is for ever.
	KeepGames time.Duration
	Clock     *clock.Clock
	Logger    *slog.Logger
}

// Service owns every change to the store. Its methods may be called concurrently.
type Service struct {
	Options
	Jobs     *jobs.Scheduler
	Delivery *delivery.Deliverer
	Passes   *pass.Keeper
	// Ended is called in the transaction that ends a match, once, and may add to the match. Set it before Run.
	Ended []func(storage.Tx, match.Match) (match.Match, error)
	// Reposts are called in the transaction of Repost. Set it before Run.
	Reposts []Repost
	// Forgetters has the kinds of activity whose state can name a user. Set it before Run.
	Forgetters map[subject.Kind]ForgetIn
	// Credits has those of the kinds of activity that have deadlines. Set it before Run.
	Credits []Credit

	searches searches
	presence presence
	watchers *watchers
}

// New returns a service. Owed work is carried out only while Run runs.
func New(options Options) *Service {
	s := &Service{Options: options, Jobs: jobs.NewScheduler(options.Store, options.Clock, options.Logger)}
	s.watchers, s.Forgetters = newWatchers(), map[subject.Kind]ForgetIn{}
	s.Delivery = &delivery.Deliverer{
		Store: s.Store, Work: s.Work, Clock: s.Clock, Logger: s.Logger,
		Cards: map[subject.Kind]func(storage.Tx, subject.Subject) (delivery.Card, error){subject.Match: s.board, subject.GuestBoard: s.board},
	}
	s.Passes = pass.New(pass.Options{URL: s.PageURL, Store: s.Store, Work: s.Work, Messenger: s.Delivery.Messenger, Clock: s.Clock, Logger: s.Logger})
	s.Jobs.Register(s.Delivery.Jobs()...)
	s.Jobs.Register(jobs.Kind{
		Task: storage.Tick, PerPlatform: true, Workers: 4, Work: s.tick,
		Backfill: &jobs.Backfill{List: storage.Tx.DeadChallenges, Schedule: schedulePruning},
	})
	s.Store.Observe(storage.Observer{Scheduled: s.notice, Damaged: s.logDamage})
	return s
}

func (s *Service) logDamage(d storage.Damage) {
	if d.Match != 0 {
		s.Logger.Error("a damaged game was set aside", "match", d.Match, "bucket", d.Bucket)
	} else { // the key can name a user
		s.Logger.Error("a damaged record was set aside", "bucket", d.Bucket)
	}
}

// Attach has the service work for a platform. What is owed on others waits.
func (s *Service) Attach(platform string, messenger chat.Messenger) {
	s.Delivery.Attach(platform, messenger)
	s.Jobs.Attach(platform)
}

// Run carries out owed work as it falls due. Once ctx ends it finishes what is
// running or due, and returns.
func (s *Service) Run(ctx context.Context) {
	var beside sync.WaitGroup
	beside.Go(func() { s.pulse(ctx) })
	beside.Go(func() { s.tellWatchers(ctx) })
	beside.Go(func() { s.pollWatched(ctx) })
	beside.Go(func() { s.Passes.Run(ctx) })
	beside.Go(func() { s.expireGames(ctx) })
	s.Jobs.Run(ctx)
	beside.Wait()
}

// Event names the platform event behind a change, so that it takes effect once.
type Event struct{ Platform, ID string }

// Update runs an event's transaction, unless the event is a repeat.
func (s *Service) Update(event Event, write func(tx storage.Tx, now time.Time) error) error {
	s.catchUp()
	now := s.Clock.Now()
	note := func(tx storage.Tx) error {
		isNew, err := tx.NoteEvent(event.Platform, event.ID, now)
		if err == nil && !isNew {
			err = ErrRepeated
		}
		return err
	}
	err := s.Store.UpdateTogether(func(tx storage.Tx) error {
		if err := note(tx); err != nil {
			return err
		}
		return write(tx, now)
	})
	if err != nil && !errors.Is(err, ErrRepeated) {
		// The player is told no, so a repeat must not succeed once the game has moved on.
		// If this fails too, the first error says why.
		_ = s.Store.Update(note)
	}
	return err
}

// Change reads what it needs and returns the match to save. It must have no
// side effects outside the transaction.
type Change func(tx storage.Tx, now time.Time) (match.Match, error)

// Commit makes an event's change in one transaction, and returns the match as it is now
// on disk. The caller should then Show it; if it does not, the board is posted later.
func (s *Service) Commit(event Event, change Change) (match.Match, error) {
	return s.commit(func(write func(storage.Tx, time.Time) error) error { return s.Update(event, write) }, change, HeadStart)
}

// CommitFromPage is Commit for an event that cannot show the match in its chat, and so leaves that to a worker.
func (s *Service) CommitFromPage(event Event, change Change) (match.Match, error) {
	noted := func(tx storage.Tx, now time.Time) (match.Match, error) {
		m, err := change(tx, now)
		if err != nil {
			return m, err
		}
		display, err := tx.Display(doersKey(m))
		display.PageActed = now
		noteDeed(m, &display) // the chat's board may skip this revision
		return m, errors.Join(err, tx.PutDisplay(doersKey(m), display))
	}
	return s.commit(func(write func(storage.Tx, time.Time) error) error { return s.Update(event, write) }, noted, 0)
}

// Amend changes a match on the bot's own account, and leaves the showing to a worker.
func (s *Service) Amend(id match.ID, amend func(m match.Match, now time.Time) (match.Match, error)) (match.Match, error) {
	return s.commit(s.update, func(tx storage.Tx, now time.Time) (match.Match, error) {
		m, err := tx.Match(id)
		if err != nil {
			return m, err
		}
		return amend(m, now)
	}, 0)
}

func (s *Service) update(write func(storage.Tx, time.Time) error) error {
	now := s.Clock.Now()
	return s.Store.Update(func(tx storage.Tx) error { return write(tx, now) })
}

func (s *Service) commit(transact func(func(storage.Tx, time.Time) error) error, change Change, delay time.Duration) (m match.Match, err error) {
	err = transact(func(tx storage.Tx, now time.Time) (err error) {
		if m, err = change(tx, now); err == nil {
			m, err = s.Save(tx, m, now.Add(delay))
		}
		return err
	})
	if err == nil {
		s.searches.cancelOutdated(m)
		s.watchers.tell(m.RematchOf)
	}
	return m, err
}
