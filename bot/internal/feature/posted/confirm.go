package posted

import (
	"context"
	"strconv"

	"gomokubot/bot/internal/activity"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// postNext replaces the open puzzle whose number is its Arg.
const postNext view.Intent = "post-next"

// askToReplace answers an admin who may only have come to look, since a new puzzle gives the open one's solution away.
func askToReplace(ctx context.Context, c *command.Call, o order, s series) {
	control := view.Control{Intent: postNext, Subject: s.Subject, Private: true, Arg: strconv.Itoa(s.State.Count)}
	message := reportOf(c, o, describe(c.View, s.State), c.View.Text("posted.admin.replace", text.Args{"Number": s.State.Count}))
	message.Buttons = []chat.Button{{Label: c.View.String("posted.button.post-now", nil), Data: control.Encode()}}
	c.Whisper(ctx, message)
}

func (f feature) replace(ctx context.Context, c *command.Call) error {
	s, err := command.Read(c, func(tx storage.Tx) (series, error) { return allSeries.Get(tx, c.Pressed.Subject.ID) })
	switch {
	case activity.IsLost(err) || err == nil && (!s.Place.SharesServer(c.Place()) || c.Pressed.Arg != strconv.Itoa(s.State.Count)):
		return match.Stale
	case err != nil:
		return err
	}
	return f.carryOut(ctx, c, order{place: s.Place, confirmed: true})
}
