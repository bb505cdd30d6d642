package storage

import (
	"bytes"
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
	// Tidy deletes the boards that a newer one has replaced.
	Tidy Task = "tidy"
	// Tick does what time brings about: a reminder, an expiry, a loss on time.
	Tick Task = "tick"
	// Exhibit makes the next move of an exhibition.
	Exhibit Task = "exhibit"
	// Review judges a game and shows the result. Its Match is a Study's ID.
	Review Task = "review"
)

var allTasks = []Task{Think, Deliver, Tidy, Tick, Exhibit}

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

func queuePrefix(task Task, platform string) []byte { return []byte(fields(string(task), platform)) }

func jobKey(task Task, id match.ID) []byte { return append([]byte(fields(string(task))), idKey(id)...) }

// dueKey sorts a queue's jobs by time.
func (j Job) dueKey() []byte {
	return slices.Concat(queuePrefix(j.Task, j.Platform), timeKey(j.Due), idKey(j.Match))
}

// Schedule saves a job, in place of the match's earlier one of that task.
func (tx Tx) Schedule(job Job) error {
	if err := tx.Cancel(job.Task, job.Match); err != nil {
		return err
	}
	if err := tx.put(jobBucket, jobKey(job.Task, job.Match), job); err != nil {
		return err
	}
	return tx.put(dueBucket, job.dueKey(), job)
}

// Cancel removes a match's job of a task, if it has one.
func (tx Tx) Cancel(task Task, id match.ID) error {
	job, err := get[Job](tx, jobBucket, jobKey(task, id))
	if errors.Is(err, ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	if err := tx.delete(dueBucket, job.dueKey()); err != nil {
		return err
	}
	return tx.delete(jobBucket, jobKey(task, id))
}

// Jobs returns up to limit jobs of a task on a platform, the earliest first, due or not.
func (tx Tx) Jobs(task Task, platform string, limit int) ([]Job, error) {
	var jobs []Job
	prefix := queuePrefix(task, platform)
	cursor := tx.bolt.Bucket([]byte(dueBucket)).Cursor()
	for key, record := cursor.Seek(prefix); bytes.HasPrefix(key, prefix) && len(jobs) < limit; key, record = cursor.Next() {
		job, err := decode[Job](dueBucket, key, record)
		if err != nil {
			return nil, err
		}
		jobs = append(jobs, job)
	}
	return jobs, nil
}
