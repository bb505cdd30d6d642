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

	discordtest "gomokubot/internal/standin/discord"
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
	report.Broken, err = withBot(ctx, options, func(ctx context.Context, discord *discordtest.Server, bot *bot) (err error) {
		report, err = run(ctx, options, discord, bot)
		return err
	})
	return report, err
}

// withBot calls play with a new bot that is connected to a new stand-in, and removes both afterwards.
func withBot(ctx context.Context, options Options, play func(context.Context, *discordtest.Server, *bot) error) (_ BrokenRules, err error) {
	folder, err := os.MkdirTemp("", "gomoku-load-")
	if err != nil {
		return BrokenRules{}, err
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
		discord.DropUploads()
		bot, err := startBot(options, discord, folder, fail)
		if err != nil {
			fail(err)
			return
		}
		defer bot.kill()
		for !discord.Gateway().Connected || len(discord.Commands()) == 0 {
			if !pause(ctx, 10*time.Millisecond) {
				return
			}
		}
		if err := play(ctx, discord, bot); err != nil {
			fail(err)
		}
	})
	running.Wait()
	return referee.verdict(), context.Cause(ctx)
}

func run(ctx context.Context, options Options, discord *discordtest.Server, bot *bot) (r Report, err error) {
	hall := newHall(discord, options.Games)
	r.Games, r.Servers, r.IdleMemory = options.Games, hall.servers, bot.memory()

	fmt.Fprintf(options.Progress, "Setting up %d games…\n", options.Games)
	if err := hall.setUp(ctx); err != nil {
		return r, err
	}

	fmt.Fprintf(options.Progress, "Playing between members for %v…\n", options.Time)
	r.Members = bot.measure(func() Phase { return hall.playMembers(ctx, options.Rate, options.Time) })
	if r.PictureCPU, r.CommitCPU, err = baseline(ctx, bot.cmd.Dir, hall.positions()); err != nil {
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
