package vote

import (
	"errors"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// The least time between two changes of a board: for a new count, and for other news. With the
// shortest clock they come to 15 edits a minute, of the 20 that a Telegram group is given.
const (
	countPace  = 5 * time.Second
	urgentPace = time.Second
)

// card is drawn in the starter's theme.
func card(tx storage.Tx, about subject.Subject) (delivery.Card, error) {
	p, err := games.Get(tx, about.ID)
	card := p.Card()
	card.Reader = p.State.Starter
	card.Compose = func(v view.View, options view.BoardOptions) (chat.Message, error) {
		return v.VoteBoard(shown(p), options)
	}
	card.Manner = func(at delivery.Situation) delivery.Manner {
		manner := delivery.Manner{AnswerInPlace: true, AnnounceInPlace: at.Display.Revision >= p.State.Posted, Pace: countPace}
		if at.Display.Revision < p.State.Urgent {
			manner.Pace = urgentPace
		}
		return manner
	}
	return card, err
}

// repost gives each of a server's live games a new message.
func repost(tx storage.Tx, server match.Place, now time.Time) error {
	live, err := liveInServer(tx, server)
	for _, p := range live {
		err = errors.Join(err, p.Repost(tx, now))
	}
	return err
}

func shown(p poll) view.Vote {
	s := p.State
	return view.Vote{
		Subject: p.Subject, Game: s.Game, Side: s.Side, Level: s.Level, Clock: s.Clock, IdleLimit: idleLimit,
		Tally: s.Tally, Closes: s.Deadline, Won: s.Won, Cast: s.Cast, Ending: s.Ending, Named: s.Named, Voters: s.Voters,
	}
}
