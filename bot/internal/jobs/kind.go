// Package jobs does the work that is stored as owed. It knows no kind of job by name.
package jobs

import (
	"context"
	"errors"

	"gomokubot/bot/internal/subject"
	"gomokubot/storage"
)

// ErrNotNow rests a job without a word in the log.
var ErrNotNow = errors.New("the job cannot be done yet")

// Kind is a kind of job, and how it is done. Owe one with storage.Tx.Schedule and subject.Subject.Job.
type Kind struct {
	Task storage.Task
	// PerPlatform gives each attached platform a queue and workers of its own.
	// Otherwise there is one queue, whose platform is the empty string.
	PerPlatform bool
	// Workers is the most jobs of a queue that run at once.
	Workers int
	// Work must cancel or reschedule its job, or fail. A job whose subject is gone is then dropped.
	Work func(context.Context, Job) error
	// Optional work is not started during a shutdown.
	Optional bool
	// Behind names a kind that was registered earlier and goes first: each of its busy workers idles one of these.
	Behind storage.Task
	// Backfill is for subjects that an older release stored without this job.
	Backfill *Backfill
}

// Job is one that is due.
type Job struct {
	Subject  subject.Subject
	Platform string
}
