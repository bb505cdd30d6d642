package load

import (
	"cmp"
	"context"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"gomokubot/game"
	discordtest "gomokubot/internal/standin/discord"
)

const (
	// greedyBurst is all the commands that the default limits allow at once, and greedyChannels all the games.
	greedyBurst, greedyChannels = 120, 50
	// After the burst, greedyLoops requests are kept under way. One that is refused is followed by another after refusedPause.
	greedyLoops, refusedPause = 8, 100 * time.Millisecond
)

const masterGame = "/gomoku start difficulty:master moves:e7g7j10i6g9i7f8h10"

// way is one way to use all that the limits allow.
type way struct {
	// game, unless empty, is started in so many channels beforehand.
	game  string
	games int
	// atOnce, unless zero, is as many as the bot takes at once. More would waste commands on refusals.
	atOnce int
	// act makes request number n, and any that belong with it.
	act func(ctx context.Context, g *greedy, n int)
}

var ways = map[string]way{
	"replays": {atOnce: 2, act: func(ctx context.Context, g *greedy, n int) { g.run(ctx, n, longestReplay()) }},
	"exhibitions": {act: func(ctx context.Context, g *greedy, n int) {
		g.run(ctx, n, "/gomoku exhibition black:master white:master")
	}},
	"reviews": {atOnce: 2, act: func(ctx context.Context, g *greedy, n int) {
		card := g.run(ctx, n, reviewOf(g.samples[n%len(g.samples)], bystanderShifts+n/len(g.samples)%(shifts-bystanderShifts)))
		isDone := func(m discordtest.Message) bool { return m.ID == card.ID && len(m.Files) > 0 }
		for start := time.Now(); len(card.Buttons) > 0 && !slices.ContainsFunc(card.Channel.Messages(), isDone) && time.Since(start) < patience; {
			pause(ctx, 10*time.Millisecond)
		}
	}},
	"hints": {game: aiGame, games: 1, atOnce: 1, act: func(ctx context.Context, g *greedy, _ int) { g.run(ctx, 0, "/gomoku hint") }},
	"challenges": {act: func(ctx context.Context, g *greedy, n int) {
		if challenge := g.run(ctx, n, "/gomoku find"); len(challenge.Buttons) > 0 {
			g.await(ctx, g.user.Press(challenge, "Withdraw"))
		}
	}},
	"autocomplete": {game: aiGame, games: greedyChannels, act: func(ctx context.Context, g *greedy, _ int) {
		g.note(ctx, len(g.user.Complete(g.channels[0], "/gomoku review game:e")) > 0)
	}},
	"games": {game: masterGame, games: 20, act: func(ctx context.Context, g *greedy, n int) {
		n %= 20
		if !g.run(ctx, n, "/move point:g8").Ephemeral {
			return
		}
		if shown := g.channels[n].Messages(); len(shown) > 0 && strings.Contains(shown[len(shown)-1].Content, "Your move") {
			g.run(ctx, n, "/undo")
		}
	}},
}

// Ways lists those in which a member can be greedy.
func Ways() []string { return slices.Sorted(maps.Keys(ways)) }

// greedy is a member who asks for all that they can get.
type greedy struct {
	user     *discordtest.User
	channels []*discordtest.Channel
	samples  [][]game.Point
	// The counts of requests by what became of them.
	served, refused, unanswered atomic.Int64
}

var refusal = regexp.MustCompile(`too busy|more than I can take|as long as it may|as I allow|already has|not your turn`)

func (g *greedy) prepare(ctx context.Context, w way) {
	for n := range w.games {
		g.run(ctx, n, w.game)
	}
	g.served.Store(0)
}

// press begins requests until stop ends, and returns once all have had their answer.
func (g *greedy) press(ctx, stop context.Context, w way) {
	var running sync.WaitGroup
	var requests atomic.Int64
	act := func() { w.act(ctx, g, int(requests.Add(1))) }
	for range greedyBurst {
		running.Go(act)
	}
	for range cmp.Or(w.atOnce, greedyLoops) {
		running.Go(func() {
			for stop.Err() == nil {
				act()
			}
		})
	}
	running.Wait()
}

func (g *greedy) run(ctx context.Context, channel int, line string) discordtest.Message {
	return g.await(ctx, g.user.Run(g.channels[channel%len(g.channels)], line))
}

func (g *greedy) await(ctx context.Context, i *discordtest.Interaction) discordtest.Message {
	for start := time.Now(); time.Since(start) < patience && pause(ctx, 10*time.Millisecond); {
		if answers := i.Answers(); len(answers) > 0 {
			g.note(ctx, !refusal.MatchString(answers[0].Content))
			return answers[0]
		}
	}
	g.unanswered.Add(1)
	return discordtest.Message{}
}

func (g *greedy) note(ctx context.Context, served bool) {
	if served {
		g.served.Add(1)
		return
	}
	g.refused.Add(1)
	pause(ctx, refusedPause)
}
