package discord

import (
	"slices"
	"strings"
	"testing"
	"time"

	"gomokubot/bot/discord/internal/gateway"
	discordtest "gomokubot/internal/standin/discord"
)

// oneChannelAShard returns channels of guilds with consecutive ids, which fall to different shards.
func (r *rig) oneChannelAShard(shards int) (channels []*discordtest.Channel) {
	for range shards {
		channels = append(channels, r.discord.NewGuild(shards)[0])
	}
	return channels
}

func TestShardsFollowDiscordsAdvice(t *testing.T) {
	for _, concurrency := range []int{1, 2} {
		t.Run("", func(t *testing.T) {
			r := newRig(t)
			r.discord.SetSharding(discordtest.Sharding{Recommended: 4, Concurrency: concurrency, Gap: r.settings.gateway.IdentifyGap})
			r.online().wantOnline(true)
			started := r.discord.Gateway().Started
			for shard := concurrency; shard < 4; shard++ {
				if slices.Index(started, shard) < slices.Index(started, shard-concurrency) {
					t.Errorf("the shards started in the order %v", started)
				}
			}
			for _, r.channel = range append(r.oneChannelAShard(4), r.alice.DM()) {
				r.answer()
			}

			r.discord.InvalidateSession() // The stand-in objects if they all identify at once.
			r.wantOnline(false, true)
			equal(t, "identifies", r.discord.Gateway().Identifies, 8)
		})
	}
}

func TestShardsGrowWhenDiscordAsks(t *testing.T) {
	r := serving(t)
	r.discord.CloseGateway(4011)
	r.wantOnline(true, false, true)
	equal(t, "shards", r.discord.Gateway().Shards, 2)
	r.answer()
}

func TestProcessesDivideTheShards(t *testing.T) {
	first := newRig(t)
	second := rigOn(t, first.discord)
	second.core.notes = first.core.notes
	for r, own := range map[*rig][]int{first: {2, 0}, second: {1}} {
		r.given, r.settings.shardPulse = Options{Shards: 3, OwnShards: own}, 200*time.Millisecond
		r.connect().serve()
	}
	first.wantOnline(true)
	second.wantOnline(true)
	for _, c := range first.oneChannelAShard(3) {
		first.alice.Run(c, "/undo")
	}
	for _, r := range []*rig{first, first, second} {
		receive(t, r.core.turns)
	}
}

func TestOtherShardsServeWhileOneIsDown(t *testing.T) {
	r := newRig(t)
	r.given.Shards, r.settings.catchUp = 2, time.Hour
	channels := r.oneChannelAShard(2)
	r.online().wantOnline(true)
	held := r.discord.Inject(discordtest.Fault{Route: discordtest.OpenSocket, Hold: true})
	channels[0].CutShard()
	r.wantOnline(false)

	r.channel = channels[1]
	for _, changes := range []int{2, 2} {
		r.answer()
		equal(t, "changes", len(r.core.told), changes)
	}
	held.Release()
	r.wantOnline(true, false, true)
}

func TestShardsShareTheIdentifyBudget(t *testing.T) {
	r := newRig(t)
	r.discord.SetSharding(discordtest.Sharding{Recommended: 8, Concurrency: 4})
	r.discord.SetIdentifyBudget(gateway.SpareIdentifies+5, time.Hour)
	r.connect().serve()
	r.waitLog("too often today")
	r.shutDown()
	if got := r.discord.Gateway().Identifies; got > 5 {
		t.Errorf("%d identifies", got)
	}
	equal(t, "changes", len(r.core.told), 0)
}

func TestImpossibleOptionsAreRefused(t *testing.T) {
	r := newRig(t)
	for _, r.given = range []Options{
		{Shards: -1}, {OwnShards: []int{0}}, {Shards: 2, OwnShards: []int{2}}, {Shards: 2, OwnShards: []int{1, -1}},
		{Shards: 2, Listen: "127.0.0.1:0"}, {RequestsPerSecond: -1},
	} {
		if _, err := Connect(t.Context(), r.options()); err == nil || !strings.Contains(err.Error(), "discord.") {
			t.Errorf("%+v: got %v", r.given, err)
		}
	}
	r.wantRequests(discordtest.GetApplication, 0)
}
