package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

var errTooFewShards = errors.New("the bot is in too many servers for its number of shards: " +
	"raise discord.shards, or set it to 0 for the number that Discord recommends")

// sharding is Options.Shards and Options.OwnShards, the latter in order.
type sharding struct {
	count int
	own   []int
}

func newSharding(o Options) (sharding, error) {
	own := slices.Compact(slices.Sorted(slices.Values(o.OwnShards)))
	switch {
	case o.Shards < 0:
		return sharding{}, errors.New("discord.shards cannot be negative")
	case o.Listen != "" && (o.Shards > 0 || len(own) > 0):
		return sharding{}, errors.New("with discord.listen there is no gateway: remove discord.shards and discord.own_shards")
	case len(own) > 0 && o.Shards == 0:
		return sharding{}, errors.New("discord.own_shards needs discord.shards, so that every process counts the same")
	case len(own) > 0 && (own[0] < 0 || own[len(own)-1] >= o.Shards):
		return sharding{}, fmt.Errorf("discord.own_shards must lie between 0 and %d", o.Shards-1)
	}
	return sharding{o.Shards, own}, nil
}

// serveGateway runs this process's shards until ctx ends or the bot can never connect.
// Unless the count is fixed, it starts them anew when Discord asks for more.
func (p *Platform) serveGateway(ctx context.Context, d *dispatcher) error {
	defer func() {
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), p.timings.drain)
		defer cancel()
		d.drain(grace)
	}()
	gate, pauses := &gate{platform: p, core: d.core, lanes: map[int]chan time.Time{}}, p.newBackoff()
	for count := 0; ; {
		advice, err := gate.ask(ctx)
		if err != nil {
			return err
		}
		count = cmp.Or(p.sharding.count, max(advice.Shards, count+1))
		err = p.runShards(ctx, d, gate, count)
		if p.sharding.count != 0 || !errors.Is(err, errTooFewShards) {
			return err
		}
		pause := pauses.next()
		p.log.Warn("Discord asks for more shards", "had", count, "retry_in", pause)
		if err := sleep(ctx, pause); err != nil {
			return err
		}
	}
}

func (p *Platform) runShards(ctx context.Context, d *dispatcher, gate *gate, count int) error {
	own := p.sharding.own
	if len(own) == 0 {
		for shard := range count {
			own = append(own, shard)
		}
	}
	presence := newPresence(count, p.timings.catchUp, d.setOnline)
	shards, running := errgroup.WithContext(ctx)
	shards.Go(func() error {
		p.watchBan(running, presence)
		return nil
	})
	if len(own) < count {
		shards.Go(func() error {
			p.watchPeers(running, d.core, presence)
			return nil
		})
	}
	// The permits are taken here, one after another, so that the shards start in order.
	shards.Go(func() error {
		for _, shard := range own {
			first, err := gate.admit(running, shard)
			if err != nil {
				return err
			}
			g := &gateway{platform: p, gate: gate, presence: presence, shard: shard, shards: count}
			g.onInteraction = func(data []byte) {
				if ctx.Err() == nil {
					presence.confirm(shard)
					d.dispatch(data)
				}
			}
			shards.Go(func() error { return g.run(running, first) })
		}
		return nil
	})
	return shards.Wait()
}
