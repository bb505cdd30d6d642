package discord

import (
	"context"
	"slices"
	"strconv"
	"time"

	"gomokubot/bot/internal/chat"
)

// missedPulses is how many in a row mean that another process's shard is down.
const missedPulses = 3

// watchPeers tells the processes that divide the shards of each other's, through the Core's notes.
// Any of them may run a game's clock, so all must know when its players are cut off.
func (p *Platform) watchPeers(ctx context.Context, core chat.Core, presence *presence) {
	for failed := false; ; {
		var failure error
		for shard := range p.sharding.count {
			key := "shard " + strconv.Itoa(shard)
			if !slices.Contains(p.sharding.own, shard) {
				note, _ := core.Note(Name, key) // one that cannot be read counts as old
				seen, _ := time.Parse(time.RFC3339Nano, note)
				presence.elsewhere(shard, time.Since(seen) < missedPulses*p.timings.shardPulse)
			} else if presence.isUp(shard) && failure == nil {
				failure = core.PutNote(Name, key, time.Now().UTC().Format(time.RFC3339Nano))
			}
		}
		if failure != nil && !failed {
			p.log.Warn("cannot tell the other processes that these shards are up", "error", failure)
		}
		if failed = failure != nil; sleep(ctx, p.timings.shardPulse) != nil {
			return
		}
	}
}
