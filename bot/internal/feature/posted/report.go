package posted

import (
	"cmp"
	"context"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/daytime"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/storage"
)

// stoppedSeries names the server's channels whose schedule was dropped, since the bot could not say so there.
func stoppedSeries(c *command.Call, tx storage.Tx) (chat.Text, error) {
	all, err := allSeries.InServer(tx, c.Place())
	var channels []string
	for _, s := range all {
		if s.State.Stopped && len(channels) < mostChannels {
			channels = append(channels, s.Place.Channel)
		}
	}
	if len(channels) == 0 {
		return nil, err
	}
	return c.View.Text("posted.admin.stopped-in", text.Args{"Channels": view.Channels(channels...)}), nil
}

func describe(v view.View, s seriesState) chat.Text {
	if !s.Schedule.isOn() {
		return v.Text("posted.admin.unscheduled", nil)
	}
	words := v.PuzzleSchedule(view.PuzzleSchedule{
		Every: string(s.Schedule.Every), Time: s.Schedule.String(), Difficulty: string(cmp.Or(s.Difficulty, defaultDifficulty)), Next: s.Next,
	})
	if s.Schedule.Zone == daytime.UTC {
		words = text.Join("\n", words, v.Text("posted.admin.zone", nil))
	}
	return words
}

func report(ctx context.Context, c *command.Call, o order, lines ...chat.Text) {
	c.TurnPage(ctx, reportOf(c, o, lines...))
}

func reportOf(c *command.Call, o order, lines ...chat.Text) chat.Message {
	heading := c.View.Text("posted.admin.heading", nil)
	if o.place != c.Place() {
		heading = text.Join(" · ", heading, view.Channels(o.place.Channel))
	}
	return chat.Message{Text: text.Join("\n", heading, text.Join("\n", lines...))}
}
