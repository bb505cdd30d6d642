// Package load measures the real program under load, against the stand-in for Discord on loopback.
package load

import (
	"cmp"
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
	// Program is the bot's executable, or empty for this one. Env is what it needs in its environment besides its settings.
	Program string
	Env     []string
	// Games is how many are live, and Rate how many moves a second members make in them.
	Games, Rate int
	// Typed has the members type their moves, as they must in a build without the pad.
	Typed bool
	// Profile, unless it is empty, is the file for the bot's CPU profile.
	Profile string
	// Time is how long each of the two phases lasts.
	Time time.Duration
	// Out gets the report, and Progress is told of each step.
	Out, Progress io.Writer
}

// Run starts the bot in a temporary folder, sets the games up, and plays: first
// between members alone, then with the AI's workers kept busy as well.
func Run(ctx context.Context, options Options) error {
	_, err := run(ctx, options)
	return err
}

// Against is Run for another build and then for this one, and compares their CPU for a turn.
func Against(ctx context.Context, options Options, other string) error {
	theirs := options
	theirs.Program, theirs.Profile = other, ""
	fmt.Fprintf(options.Out, "%s: ", other)
	before, err := run(ctx, theirs)
	if err != nil {
		return err
	}
	fmt.Fprintf(options.Out, "\n%s: ", cmp.Or(options.Program, "this build"))
	now, err := run(ctx, options)
	if err == nil && before.turnCPU() > 0 {
		fmt.Fprintf(options.Out, "\nCPU for a turn, against %s: %.2f times\n", other, float64(now.turnCPU())/float64(before.turnCPU()))
	}
	return err
}

func run(ctx context.Context, options Options) (*report, error) {
	r := &report{Games: options.Games}
	broken, err := withBot(ctx, options, func(ctx context.Context, discord *discordtest.Server, bot *bot) (err error) {
		hall := newHall(discord, options.Games)
		r.Servers, r.IdleMemory = hall.servers, bot.memory()
		for _, t := range hall.members {
			t.types = options.Typed
		}

		fmt.Fprintf(options.Progress, "Setting up %d games…\n", options.Games)
		if err := hall.setUp(ctx); err != nil {
			return err
		}

		fmt.Fprintf(options.Progress, "Playing between members for %v…\n", options.Time)
		bot.measure(&r.Members, func() { hall.playMembers(ctx, &r.Members, options.Rate, options.Time) })
		if r.PictureCPU, r.CommitCPU, err = baseline(ctx, bot.cmd.Dir, hall.positions()); err != nil {
			return err
		}

		fmt.Fprintf(options.Progress, "Playing with the AI busy too for %v…\n", options.Time)
		bot.measure(&r.WithAI, func() { hall.playAll(ctx, &r.WithAI, options.Rate, options.Time) })
		return nil
	})
	if err != nil {
		return nil, err
	}
	return r, r.write(options.Out, broken)
}

// withBot calls play with a new bot that is connected to a new stand-in, and removes both afterwards.
// It returns a line about any requests that broke Discord's rules.
func withBot(ctx context.Context, options Options, play func(context.Context, *discordtest.Server, *bot) error) (broken string, err error) {
	folder, err := os.MkdirTemp("", "gomoku-load-")
	if err != nil {
		return "", err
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
	return referee.brokenRules(), context.Cause(ctx)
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
