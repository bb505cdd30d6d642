package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"text/tabwriter"
	"time"

	"golang.org/x/sync/errgroup"

	"gomokubot/game"
	discordtest "gomokubot/internal/standin/discord"
)

const (
	// bystanderShifts are kept for the reviews of two bystanders in two phases.
	bystanderShifts = 4
	// ordinaryGame names its level, so that every build plays the same one, past its opening book.
	ordinaryGame = "/gomoku start difficulty:medium moves:e7g7j10i6g9i7f8h10"
)

// The bystanders, and what each of them times.
var (
	bystanderNames = [...]string{"another server", "a neighbour"}
	probeNames     = [...]string{"board", "AI move", "review"}
)

// waits holds the time of each answer, by bystander and probe.
type waits [len(bystanderNames)][len(probeNames)][]time.Duration

// comparison is how bystanders fared without a greedy member, and then beside one.
type comparison struct {
	way           string
	without, with waits
	// requests says what became of the greedy member's, and broken which of the bot's broke Discord's rules.
	requests, broken string
}

// Compare measures some of the Ways, each on a bot of its own, in two phases that last options.Time each.
func Compare(ctx context.Context, options Options, names []string) (err error) {
	all := make([]comparison, len(names))
	for i, name := range names {
		if all[i], err = compare(ctx, options, name); err != nil {
			return err
		}
	}
	return writeComparisons(options.Out, all)
}

func compare(ctx context.Context, options Options, name string) (c comparison, err error) {
	c.way = name
	samples, err := sampleGames(ctx, 16)
	if err != nil {
		return c, err
	}
	fmt.Fprintf(options.Progress, "Playing for %v without, and then with, a member who is greedy for %s…\n", options.Time, name)
	c.broken, err = withBot(ctx, options, func(ctx context.Context, discord *discordtest.Server, _ *bot) (err error) {
		home := discord.NewGuild(len(probeNames) + greedyChannels)
		g := &greedy{user: discord.NewUser("greedy"), channels: home[len(probeNames):], samples: samples}
		b := bystanders{discord: discord, samples: samples}
		if err := b.seat(ctx, discord.NewGuild(len(probeNames)), home); err != nil {
			return err
		}
		if c.without, err = b.measure(ctx, options.Time, 0); err != nil {
			return err
		}
		g.prepare(ctx, ways[name])
		stop, cancel := context.WithCancel(ctx)
		var pressing sync.WaitGroup
		pressing.Go(func() { g.press(ctx, stop, ways[name]) })
		c.with, err = b.measure(ctx, options.Time, 1)
		cancel()
		pressing.Wait()
		c.requests = fmt.Sprintf("%d served, %d refused, %d unanswered", g.served.Load(), g.refused.Load(), g.unanswered.Load())
		return err
	})
	return c, err
}

// bystanders play as ordinary members do. Each has a table for each probe.
type bystanders struct {
	discord *discordtest.Server
	samples [][]game.Point
	tables  [len(bystanderNames)][len(probeNames)]*table
}

func (b *bystanders) seat(ctx context.Context, servers ...[]*discordtest.Channel) error {
	var all []*table
	for n, channels := range servers {
		for probe := range probeNames {
			b.tables[n][probe] = newTable(b.discord, channels[probe], 2, probe)
		}
		all = append(all, b.tables[n][:]...)
	}
	watch(b.discord, all)
	for _, tables := range b.tables {
		_, o := tables[1].run(ctx, 0, ordinaryGame)
		if err := errors.Join(o.err, tables[0].start(ctx)); err != nil {
			return err
		}
	}
	return nil
}

// measure runs the probes side by side, each for one bystander after the other.
func (b *bystanders) measure(ctx context.Context, length time.Duration, phase int) (all waits, _ error) {
	probes := [len(probeNames)]func(t *table, round, bystander int) (time.Duration, error){
		func(t *table, _, _ int) (time.Duration, error) {
			o := t.move(ctx)
			return o.board, o.err
		},
		func(t *table, _, _ int) (time.Duration, error) { return t.timeAIMove(ctx) },
		func(t *table, round, bystander int) (time.Duration, error) {
			t.players[0] = b.discord.NewUser("player") // nobody asks for a review every few seconds
			return t.timeReview(ctx, reviewOf(b.samples[round%len(b.samples)], phase*len(bystanderNames)+bystander))
		},
	}
	// The pauses have no common beat, so that the probes meet each other at random.
	pauses := [len(probeNames)]time.Duration{170 * time.Millisecond, 290 * time.Millisecond, max(length/time.Duration(2*len(b.samples)), 530*time.Millisecond)}
	var probing errgroup.Group
	start := time.Now()
	for probe, run := range probes {
		probing.Go(func() error {
			for round := 0; round == 0 || time.Since(start) < length && ctx.Err() == nil; round++ {
				for bystander, tables := range b.tables {
					took, err := run(tables[probe], round, bystander)
					if err != nil {
						return fmt.Errorf("%s's %s: %w", bystanderNames[bystander], probeNames[probe], err)
					}
					all[bystander][probe] = append(all[bystander][probe], took)
					pause(ctx, pauses[probe])
				}
			}
			return nil
		})
	}
	err := probing.Wait()
	return all, err
}

// timeAIMove returns the time from a move to the AI's reply, and takes both back.
func (t *table) timeAIMove(ctx context.Context) (time.Duration, error) {
	start := time.Now()
	if _, o := t.run(ctx, 0, "/move point:g8"); o.err != nil {
		return 0, o.err
	}
	if _, err := t.await(ctx, 2*patience); err != nil {
		return 0, err
	}
	took := time.Since(start)
	_, o := t.run(ctx, 0, "/undo")
	return took, o.err
}

// timeReview returns the time from the command to the card with its picture.
func (t *table) timeReview(ctx context.Context, command string) (time.Duration, error) {
	start := time.Now()
	card, o := t.run(ctx, 0, command)
	for o.err == nil && len(card.Files) == 0 {
		card, o.err = t.await(ctx, 4*patience)
	}
	return time.Since(start), o.err
}

// writeComparisons prints the mean times, and their ratios.
func writeComparisons(out io.Writer, all []comparison) error {
	fmt.Fprint(out, "Mean times in ms, without and with the greedy member, and their ratio\n\n")
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "greedy for\twho\t%s\tthe member's requests\n", strings.Join(probeNames[:], "\t"))
	for _, c := range all {
		notes := [len(bystanderNames)]string{c.requests}
		for bystander, name := range bystanderNames {
			fmt.Fprintf(table, "%s\t%s", c.way, name)
			for probe := range probeNames {
				without, with := c.without[bystander][probe], c.with[bystander][probe]
				fmt.Fprintf(table, "\t%.0f %.0f %.1f×", mean(without), mean(with), mean(with)/mean(without))
			}
			fmt.Fprintf(table, "\t%s\n", notes[bystander])
		}
	}
	err := table.Flush()
	for _, c := range all {
		fmt.Fprint(out, c.broken)
	}
	return err
}

func mean(times []time.Duration) (ms float64) {
	for _, t := range times {
		ms += milliseconds(t) / float64(len(times))
	}
	return ms
}
