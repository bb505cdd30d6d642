package load

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"gomokubot/game"
	discordtest "gomokubot/internal/standin/discord"
)

const (
	// gamesPerServer keeps a server far below its limits.
	gamesPerServer = 10
	// aiGamesPerCPU keeps a queue before the AI's workers, of which there is at most one a CPU.
	aiGamesPerCPU = 16
	// setUpAtOnce lets the bot commit in groups, and yet answer in time.
	setUpAtOnce = 32
)

// hall holds every table. Each has players of its own, and moves go round them in
// turn, so that nobody comes near a player's limits.
type hall struct {
	members, withAI []*table
	servers         int
	// idle holds the members' tables at which no move is under way, the longest idle first.
	idle chan *table
}

// newHall keeps some of the games for the AI.
func newHall(discord *discordtest.Server, games int) *hall {
	withAI := min(aiGamesPerCPU*runtime.NumCPU(), games/2)
	return newHallOf(discord, games-withAI, withAI)
}

func newHallOf(discord *discordtest.Server, betweenMembers, withAI int) *hall {
	h := &hall{idle: make(chan *table, betweenMembers)}
	seat := func(count, players int) (tables []*table) {
		servers := make([][]*discordtest.Channel, (count+gamesPerServer-1)/gamesPerServer)
		for n := range servers {
			servers[n] = discord.NewGuild(gamesPerServer)
		}
		h.servers += len(servers)
		for n := range count {
			tables = append(tables, newTable(discord, servers[n%len(servers)][n/len(servers)], players, n))
		}
		return tables
	}
	h.members, h.withAI = seat(betweenMembers, 2), seat(withAI, 1)
	watch(discord, slices.Concat(h.members, h.withAI))
	return h
}

func (h *hall) setUp(ctx context.Context) error {
	starts, ctx := errgroup.WithContext(ctx)
	starts.SetLimit(setUpAtOnce)
	for _, t := range h.members {
		if ctx.Err() == nil {
			starts.Go(func() error { return t.start(ctx) })
			h.idle <- t
		}
	}
	if err := starts.Wait(); err != nil {
		return fmt.Errorf("set up a game: %w", err)
	}
	return nil
}

func (h *hall) positions() (all []game.Game) {
	for _, t := range h.members {
		all = append(all, t.position)
	}
	return all
}

// playMembers makes moves by the clock, whether or not the bot keeps up, as long as a table is idle.
func (h *hall) playMembers(ctx context.Context, p *phase, rate int, length time.Duration) {
	var playing sync.WaitGroup
	var moves atomic.Int64
	start := time.Now()
	for n := 0; time.Since(start) < length; n++ {
		if !pause(ctx, time.Until(start.Add(time.Duration(n)*time.Second/time.Duration(rate)))) {
			break
		}
		t := <-h.idle
		playing.Go(func() {
			defer func() { h.idle <- t }()
			o := t.move(ctx)
			p.note(o)
			if o.err == nil {
				moves.Add(1)
			}
		})
	}
	playing.Wait()
	p.Moves, p.Elapsed = int(moves.Load()), time.Since(start)
}

// playAll is playMembers while the AI is kept busy.
func (h *hall) playAll(ctx context.Context, p *phase, rate int, length time.Duration) {
	var playing sync.WaitGroup
	stop, cancel := context.WithCancel(ctx)
	for _, t := range h.withAI {
		playing.Go(func() { t.keepAIBusy(ctx, stop, p) })
	}
	h.playMembers(ctx, p, rate, length)
	cancel()
	playing.Wait()
}
