package storage

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
	"time"

	"gomokubot/game/match"
)

// Task is a kind of work that can be owed on a match.
type Task string

const (
	// Think makes the AI's move.
	Think Task = "think"
	// Deliver shows the latest state.
	Deliver Task = "deliver"
	// Call posts the board anew, with a ping, for a player who has not answered.
	Call Task = "call"
	// Tidy deletes the boards that a newer one has replaced.
	Tidy Task = "tidy"
	// Tick does what time brings about: a reminder, an expiry, a loss on time.
	Tick Task = "tick"
	// Exhibit makes the next move of an exhibition.
	Exhibit Task = "exhibit"
	// Review judges a game, on the platform "", or shows the result on a platform. Its Match is a Study's ID.
	Review Task = "review"
	// Prune deletes a Study that nobody has asked for in a long time.
	Prune Task = "prune"
)

// Job is work that is owed. A match has at most one job of each task.
type Job struct {
	Task Task `json:"task"`
	// Platform is the one whose queue holds the job, so that one that is down holds up no other.
	Platform string    `json:"platform,omitempty"`
	Match    match.ID  `json:"match"`
	Due      time.Time `json:"due"`
}

// On returns the job of doing the task on a match.
func (t Task) On(m match.Match, due time.Time) Job { return Job{t, m.Place.Platform, m.ID, due} }

func queuePrefix(task Task, platform string) string { return fields(string(task), platform) }

// dueKey sorts a queue's jobs by time.
func (j Job) dueKey() []byte {
	return slices.Concat([]byte(queuePrefix(j.Task, j.Platform)), timeKey(j.Due), idKey(j.Match))
}

// owed returns a match's jobs. They share a record, so that a turn adds no key beside
// those of other matches, which PostgreSQL would count as a conflict with their turns.
func (tx Tx) owed(id match.ID) ([]Job, error) { return orZero(tx.caches.jobs.get(tx, jobBucket, id)) }

func (tx Tx) putOwed(id match.ID, jobs []Job) error {
	if len(jobs) == 0 {
		return tx.delete(jobBucket, idKey(id))
	}
	return tx.caches.jobs.put(tx, jobBucket, id, jobs)
}

func (t Task) does(job Job) bool { return job.Task == t }

// Job returns a match's job of a task.
func (tx Tx) Job(task Task, id match.ID) (Job, error) {
	jobs, err := tx.owed(id)
	if i := slices.IndexFunc(jobs, task.does); i >= 0 && err == nil {
		return jobs[i], nil
	}
	return Job{}, cmp.Or(err, ErrNotFound)
}

// Schedule saves a job, in place of the match's earlier one of that task.
func (tx Tx) Schedule(job Job) error {
	jobs, err := tx.owed(job.Match)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(jobs, job.Task.does); i < 0 {
		jobs = append(jobs, job)
	} else {
		err = tx.delete(dueBucket, jobs[i].dueKey())
		jobs[i] = job
	}
	return errors.Join(err, tx.enqueue(job), tx.putOwed(job.Match, jobs))
}

func (tx Tx) enqueue(job Job) error {
	tx.afterCommit.scheduled = append(tx.afterCommit.scheduled, job)
	return tx.put(dueBucket, job.dueKey(), job)
}

// Cancel removes a match's job of a task, if it has one.
func (tx Tx) Cancel(task Task, id match.ID) error { return tx.cancel(id, task.does) }

func (tx Tx) cancel(id match.ID, selected func(Job) bool) error {
	jobs, err := tx.owed(id)
	if err != nil || !slices.ContainsFunc(jobs, selected) {
		return err
	}
	for _, job := range jobs {
		if selected(job) {
			err = errors.Join(err, tx.delete(dueBucket, job.dueKey()))
		}
	}
	return errors.Join(err, tx.putOwed(id, slices.DeleteFunc(jobs, selected)))
}

// Jobs returns up to limit jobs of a task on a platform, the earliest first, due or not.
func (tx Tx) Jobs(task Task, platform string, limit int) (jobs []Job, err error) {
	if limit <= 0 {
		return nil, nil
	}
	s := under(queuePrefix(task, platform))
	s.expect = limit
	err = tx.records.scan(dueBucket, s, func(key, record []byte) bool {
		if verify(dueBucket, key, record) != nil {
			tx.suspect(dueBucket, key)
			return true
		}
		// The key says it all, and is far quicker to read than the JSON.
		due := time.Unix(0, int64(binary.BigEndian.Uint64(key[len(s.from):]))).UTC()
		jobs = append(jobs, Job{task, platform, idAtEnd(key), due})
		return len(jobs) < limit
	})
	return jobs, err
}

// CountDue returns how many jobs of a task on a platform are due by a time.
func (tx Tx) CountDue(task Task, platform string, by time.Time) (int, error) {
	prefix := []byte(queuePrefix(task, platform))
	return tx.records.count(dueBucket, span{from: prefix, to: slices.Concat(prefix, timeKey(by.Add(1)))})
}
