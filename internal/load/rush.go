package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"gomokubot/game/match"
	discordtest "gomokubot/internal/standin/discord"
	"gomokubot/storage"
)

// rushPatience is how long a rush may take to clear.
const rushPatience = 2 * time.Minute

// rushReport is what became of members who all started a game at once.
type rushReport struct {
	Members int
	// Shown got a board, and Busy were told that the bot is busy.
	Shown, Busy int
	// Lost got a board of a game that is not stored. Unaware have a stored game, but got no board.
	Lost, Unaware int
	phase
}

// Rush has so many members, ten to a server, start a game at once, and then compares what each was told with what is stored.
func Rush(ctx context.Context, options Options, members int) error {
	r := rushReport{Members: members}
	broken, err := withBot(ctx, options, func(ctx context.Context, discord *discordtest.Server, bot *bot) error {
		var tables []*table
		for len(tables) < members {
			for _, channel := range discord.NewGuild(min(gamesPerServer, members-len(tables))) {
				tables = append(tables, newTable(discord, channel, 1, 0))
			}
		}
		watch(discord, tables)
		var shown []bool
		bot.measure(&r.phase, func() { shown = r.rush(ctx, tables) })
		bot.kill()
		return r.compare(filepath.Join(bot.cmd.Dir, database), tables, shown)
	})
	if err != nil {
		return err
	}
	return r.write(options.Out, broken)
}

// rush returns which of the tables got a board.
func (r *rushReport) rush(ctx context.Context, tables []*table) (shown []bool) {
	start, sent := time.Now(), make([]*discordtest.Interaction, len(tables))
	for n, t := range tables {
		sent[n] = t.players[0].Run(t.channel, "/gomoku start")
	}
	for n, t := range tables {
		answer, err := t.await(ctx, max(rushPatience-time.Since(start), time.Millisecond))
		shown = append(shown, err == nil)
		if err == nil {
			r.Shown++
		} else if strings.Contains(answer.Content, "too busy") {
			r.Busy++
		}
		if response, inTime := sent[n].Latency(); inTime {
			r.Responses = append(r.Responses, response)
		}
	}
	r.Elapsed = time.Since(start)
	return shown
}

func (r *rushReport) compare(path string, tables []*table, shown []bool) error {
	store, err := storage.Open(path)
	if err != nil {
		return err
	}
	defer store.Close()
	return store.View(func(tx storage.Tx) error {
		for n, t := range tables {
			_, err := tx.Current(match.Place{Platform: "discord", Channel: t.channel.ID}, t.players[0].ID)
			switch stored := err == nil; {
			case !stored && !errors.Is(err, storage.ErrNotFound):
				return err
			case shown[n] && !stored:
				r.Lost++
			case !shown[n] && stored:
				r.Unaware++
			}
		}
		return nil
	})
}

func (r *rushReport) write(out io.Writer, broken string) error {
	share := func(n int) string { return fmt.Sprintf("%d (%.1f%%)", n, 100*float64(n)/float64(r.Members)) }
	fmt.Fprintf(out, "%d members start a game at once\n\n", r.Members)
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	for _, row := range [][2]any{
		{"first response within 3 s", share(len(r.Responses))},
		{"first response, ms: p50 p90 p99 max", percentiles(r.Responses)},
		{"got their game", share(r.Shown)},
		{"told that the bot is busy", share(r.Busy)},
		{"told neither", r.Members - r.Shown - r.Busy},
		{"shown a game that is not stored", r.Lost},
		{"have a game, but got no board", r.Unaware},
		{"the last answer came after", r.Elapsed.Round(100 * time.Millisecond)},
		{"most memory apart from files", megabytes(r.Memory)},
	} {
		fmt.Fprintf(table, "%s\t%v\n", row[0], row[1])
	}
	err := table.Flush()
	fmt.Fprint(out, broken)
	return err
}
