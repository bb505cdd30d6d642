package storage

import (
	"encoding/binary"
	"encoding/json"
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

var allTasks = []Task{Think, Deliver, Tidy, Tick, Exhibit, Review}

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

// jobKey starts with the match, so that a turn finds all its jobs on one page.
func jobKey(task Task, id match.ID) []byte { return append(idKey(id), task...) }

func jobKeys(id match.ID) [][]byte {
	keys := make([][]byte, len(allTasks))
	for i, task := range allTasks {
		keys[i] = jobKey(task, id)
	}
	return keys
}

// dueKey sorts a queue's jobs by time.
func (j Job) dueKey() []byte {
	return slices.Concat([]byte(queuePrefix(j.Task, j.Platform)), timeKey(j.Due), idKey(j.Match))
}

// Job returns a match's job of a task.
func (tx Tx) Job(task Task, id match.ID) (Job, error) {
	tx.records.prefetch(jobBucket, jobKeys(id)...) // a change to a match touches several
	return get[Job](tx, jobBucket, jobKey(task, id))
}

// Schedule saves a job, in place of the match's earlier one of that task.
func (tx Tx) Schedule(job Job) error {
	if err := tx.Cancel(job.Task, job.Match); err != nil {
		return err
	}
	payload, err := json.Marshal(job)
	if err != nil {
		return err
	}
	tx.trail.scheduled = append(tx.trail.scheduled, job)
	key, dueKey := jobKey(job.Task, job.Match), job.dueKey()
	return errors.Join(tx.records.set(jobBucket, key, seal(key, payload)), tx.records.set(dueBucket, dueKey, seal(dueKey, payload)))
}

// Cancel removes a match's job of a task, if it has one.
func (tx Tx) Cancel(task Task, id match.ID) error {
	job, err := tx.Job(task, id)
	if errors.Is(err, ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	return errors.Join(tx.delete(dueBucket, job.dueKey()), tx.delete(jobBucket, jobKey(task, id)))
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

// CountDue returns how many jobs of a task on a platform are due by a time. Reviews are on the platform "".
func (tx Tx) CountDue(task Task, platform string, by time.Time) (int, error) {
	prefix := []byte(queuePrefix(task, platform))
	return tx.records.count(dueBucket, span{from: prefix, to: slices.Concat(prefix, timeKey(by.Add(1)))})
}
