//go:build unix

package service

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/bot/internal/work"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// quiet is a platform that takes no time.
type quiet struct {
	chat.Messenger
	messages atomic.Int64
}

func (*quiet) Delete(context.Context, string, string) error { return nil }

type quietReply struct {
	chat.Reply
	platform *quiet
}

func (r quietReply) Post(context.Context, chat.Message) (string, error) {
	return strconv.FormatInt(r.platform.messages.Add(1), 10), nil
}

// cpuEach starts 1,000 calls at random times, 200 a second, and returns the process's CPU time for each, in ms.
func cpuEach(b *testing.B, call func(i int) error) float64 {
	const calls, perSecond = 1000, 200
	used := func() int64 {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		return usage.Utime.Nano() + usage.Stime.Nano()
	}
	var all sync.WaitGroup
	random, next, before := rand.New(rand.NewPCG(1, 2)), time.Now(), used()
	for i := range calls {
		next = next.Add(time.Duration(random.ExpFloat64() * float64(time.Second/perSecond)))
		time.Sleep(time.Until(next))
		all.Go(func() {
			if err := call(i); err != nil {
				b.Error(err)
			}
		})
	}
	all.Wait()
	return float64(used()-before) / calls / 1e6
}

// BenchmarkTurn compares the CPU of a turn between members, from the move to the
// tidying, at 10,000 live games, with that of one picture plus one plain bbolt commit.
func BenchmarkTurn(b *testing.B) {
	const games = 10_000
	platform, store := new(quiet), open(b, filepath.Join(b.TempDir(), "games.db"))
	s := New(Options{Work: work.New(work.Options{}), Store: store, Logger: slog.New(slog.DiscardHandler)})
	s.Attach("test", platform)
	var sample match.Match
	err := s.update(func(tx storage.Tx, now time.Time) (err error) {
		for id := match.ID(1); id <= games && err == nil; id++ {
			sample = duel(b, id, now)
			for i := range 30 {
				sample, _ = sample.Apply(match.Action{Verb: match.Move, By: sample.ToMove(), Point: game.Point{Col: i * 7 % 15, Row: 4 + i%7}}, now)
			}
			err = errors.Join(put(tx, sample), tx.PutDisplay(id, storage.Display{Board: storage.Post{Channel: sample.Place.Channel, Message: "0"}, Revision: sample.Revision}))
		}
		return err
	})
	plain, openErr := bolt.Open(filepath.Join(b.TempDir(), "plain.db"), 0o600, nil)
	if err := errors.Join(err, openErr); err != nil || sample.Game.Len() != 30 {
		b.Fatal(err, sample.Game.Len())
	}
	defer plain.Close()
	defer run(b, s)()

	var turns atomic.Int64
	for b.Loop() {
		picture := cpuEach(b, func(int) error {
			_, err := view.New("test").Board(sample, view.BoardOptions{Painter: s.Work.Painter(b.Context(), fair.Owner{}, fair.Live)})
			return err
		})
		commit := cpuEach(b, func(i int) error {
			return plain.Update(func(tx *bolt.Tx) error {
				matches, err := tx.CreateBucketIfNotExists([]byte("matches"))
				return errors.Join(err, matches.Put([]byte(strconv.Itoa(i)), make([]byte, 600)))
			})
		})
		turn := cpuEach(b, func(int) error {
			n := int(turns.Add(1))
			id := match.ID(1 + n*7919%games)
			_, err := s.Commit(Event{"test", strconv.Itoa(1e9 + n)}, func(tx storage.Tx, now time.Time) (match.Match, error) {
				m, err := tx.Match(id)
				if err != nil {
					return m, err
				}
				return m.Apply(match.Action{Verb: match.Move, By: m.ToMove(), Point: game.Point{Col: n / games}}, now)
			})
			return errors.Join(err, s.Delivery.Show(b.Context(), subject.OfMatch(id), delivery.Occasion{Reply: quietReply{platform: platform}, Can: chat.Capabilities{Attach: true}}))
		})
		b.ReportMetric(picture, "ms-picture")
		b.ReportMetric(commit, "ms-commit")
		b.ReportMetric(turn, "ms-turn")
		b.ReportMetric(turn/(picture+commit), "x-turn")
	}
}
