package discord

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"
	"time"

	"gomokubot/bot/discord/internal/gateway"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/remote"
)

// serveGateway runs this process's shards until ctx ends or the bot can never connect.
// Unless the count is fixed, it starts them anew when Discord asks for more.
func (p *Platform) serveGateway(ctx context.Context, d *dispatcher) error {
	defer func() {
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), p.timings.drain)
		defer cancel()
		d.drain(grace)
	}()
	g := gateway.New(p.rest, timeNotes{d.core}, p.timings.gateway)
	for count, pauses := 0, p.rest.NewBackoff(); ; {
		recommended, err := g.RecommendedShards(ctx)
		if err != nil {
			return err
		}
		count = cmp.Or(p.options.Shards, max(recommended, count+1))
		err = p.runShards(ctx, d, g, count)
		if p.options.Shards != 0 || !errors.Is(err, gateway.ErrTooFewShards) {
			return err
		}
		pause := remote.NextPause(pauses, err)
		p.log.Warn("Discord asks for more shards", "had", count, "retry_in", pause)
		if err := remote.Sleep(ctx, pause); err != nil {
			return err
		}
	}
}

func (p *Platform) runShards(ctx context.Context, d *dispatcher, g *gateway.Gateway, count int) error {
	own := p.options.OwnShards
	if len(own) == 0 {
		for shard := range count {
			own = append(own, shard)
		}
	}
	presence := newPresence(count, p.timings.catchUp, d.setOnline)
	var watchers sync.WaitGroup
	defer watchers.Wait()
	watching, stop := context.WithCancel(ctx)
	defer stop()
	watchers.Go(func() { p.rest.WatchBan(watching, presence.setBanned) })
	if len(own) < count {
		watchers.Go(func() { p.watchPeers(watching, timeNotes{d.core}, presence) })
	}
	return g.Run(ctx, own, count, gateway.Listener{
		Connecting: presence.expect, LoggedIn: presence.login, Disconnected: presence.lose,
		Server: newGreeter(d).notice,
		Interaction: func(shard int, data []byte) {
			if ctx.Err() == nil {
				presence.confirm(shard)
				d.dispatch(data)
			}
		},
	})
}

// watchPeers tells the processes that divide the shards of each other's, through notes.
// Any of them may run a game's clock, so all must know when its players are cut off.
func (p *Platform) watchPeers(ctx context.Context, notes timeNotes, presence *presence) {
	const missedPulses = 3 // in a row mean that a shard is down
	for failed := false; ctx.Err() == nil; {
		var failure error
		for shard := range p.options.Shards {
			key := "shard " + strconv.Itoa(shard)
			if !slices.Contains(p.options.OwnShards, shard) {
				presence.elsewhere(shard, time.Since(notes.Time(key)) < missedPulses*p.timings.shardPulse)
			} else if presence.isUp(shard) && failure == nil {
				failure = notes.PutNow(key)
			}
		}
		if failure != nil && !failed {
			p.log.Warn("cannot tell the other processes that these shards are up", "error", failure)
		}
		failed = failure != nil
		_ = remote.Sleep(ctx, p.timings.shardPulse) // The loop sees whether ctx has ended.
	}
}

// timeNotes implements gateway.Notes with the Core's.
type timeNotes struct{ core chat.Core }

func (n timeNotes) Time(key string) time.Time {
	note, _ := n.core.Note(Name, key)
	when, _ := time.Parse(time.RFC3339Nano, note)
	return when
}

func (n timeNotes) PutNow(key string) error {
	return n.core.PutNote(Name, key, time.Now().UTC().Format(time.RFC3339Nano))
}
