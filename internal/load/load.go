// Package load measures the real program under load, against the stand-in for Discord on loopback.
package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"gomokubot/internal/discordtest"
)

// Options describe a run.
type Options struct {
	// Program is the bot's executable, and Env what it needs in its environment besides its settings.
	Program string
	Env     []string
	// Games is how many are live, and Rate how many moves a second members make in them.
	Games, Rate int
	// Time is how long each of the two phases lasts.
	Time time.Duration
	// Progress is told of each step.
	Progress io.Writer
}

// Run starts the bot in a temporary folder, sets the games up, and plays: first
// between members alone, then with the AI's workers kept busy as well.
func Run(ctx context.Context, options Options) (report Report, err error) {
	folder, err := os.MkdirTemp("", "gomoku-load-")
	if err != nil {
		return Report{}, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()

	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	referee := &referee{fail: fail}
	defer referee.cleanUp()

	// The referee ends a goroutine that cannot go on, so it must not be the caller's.
	var running sync.WaitGroup
	running.Go(func() {
		discord := discordtest.New(referee)
		var err error
		if report, err = run(ctx, options, discord, folder, fail); err != nil {
			fail(err)
		}
	})
	running.Wait()
	report.BrokenRules, report.FirstBrokenRule = referee.verdict()
	return report, context.Cause(ctx)
}

func run(ctx context.Context, options Options, discord *discordtest.Server, folder string, fail func(error)) (r Report, err error) {
	hall := newHall(discord, options.Games)
	bot, err := startBot(options, discord, folder, fail)
	if err != nil {
		return r, err
	}
	defer bot.kill()
	for !discord.Gateway().Connected {
		if !pause(ctx, 10*time.Millisecond) {
			return r, ctx.Err()
		}
	}
	r.Games, r.Servers, r.IdleMemory = options.Games, hall.servers, bot.memory()

	fmt.Fprintf(options.Progress, "Setting up %d games…\n", options.Games)
	if err := hall.setUp(ctx); err != nil {
		return r, err
	}

	fmt.Fprintf(options.Progress, "Playing between members for %v…\n", options.Time)
	r.Members = bot.measure(func() Phase { return hall.playMembers(ctx, options.Rate, options.Time) })
	if r.PictureCPU, r.CommitCPU, err = baseline(ctx, folder, hall.positions()); err != nil {
		return r, err
	}

	fmt.Fprintf(options.Progress, "Playing with the AI busy too for %v…\n", options.Time)
	r.WithAI = bot.measure(func() Phase { return hall.playAll(ctx, options.Rate, options.Time) })
	return r, nil
}

// pause reports whether the time passed before ctx ended.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
