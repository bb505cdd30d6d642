package vote

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/storage"
)

const (
	// mostVoters bounds the ballots that a count reads. It goes by the last count, so a few more can slip in.
	mostVoters = 10_000
	// countDelay gathers a crowd's votes into one count.
	countDelay = 2 * time.Second
)

// pointOption is a passage so that platforms where options are plain words read "h8" without its name.
var pointOption = command.Option{Name: "point", About: "vote-point", Kind: chat.PassageOption, Completes: true}

// ballotBox takes votes.
type ballotBox struct {
	mu   sync.Mutex
	last time.Time
}

// stamp returns the time, and never the same one twice, so that even a coarse clock tells which vote was earlier.
func (b *ballotBox) stamp(now time.Time) time.Time {
	b.mu.Lock()
	defer b.mu.Unlock()
	if now = now.Round(0); !now.After(b.last) { // the wall clock is what is stored
		now = b.last.Add(time.Nanosecond)
	}
	b.last = now
	return now
}

func (b *ballotBox) voteByCommand(ctx context.Context, c *command.Call) error {
	if len(c.Options) > 1 {
		return command.Refuse("vote.point-alone", nil)
	}
	return b.vote(ctx, c, liveHere, c.Options[pointOption.Name])
}

func (b *ballotBox) voteByControl(ctx context.Context, c *command.Call) error {
	return b.vote(ctx, c, pressedOpen, cmp.Or(c.Pressed.Arg, c.Choice))
}

// vote stores a ballot. One that comes after the deadline still counts if the move has not been played. A worker updates the board.
func (b *ballotBox) vote(ctx context.Context, c *command.Call, find func(*command.Call, storage.Tx) (poll, error), typed string) error {
	var receipt view.VoteReceipt
	at := b.stamp(c.Clock.Now())
	err := c.Commit(func(tx storage.Tx, now time.Time) error {
		p, err := find(c, tx)
		if err != nil {
			return err
		}
		point, err := legalPoint(p.State, typed)
		if err != nil {
			return err
		}
		receipt, err = cast(tx, p, c.User, ballot{Move: p.State.move(), Point: point, At: at}, now)
		return err
	})
	if err != nil {
		return err
	}
	// Where whispers are not secret, an edit would take from the allowance that the board needs.
	if c.Pressed.Private && c.Can.Whisper {
		c.Update(ctx, c.View.VoteReceipt(receipt))
	} else {
		c.Whisper(ctx, c.View.VoteReceipt(receipt))
	}
	return nil
}

func legalPoint(s state, typed string) (game.Point, error) {
	if s.aiToMove() {
		return game.Point{}, errThinking
	}
	point, err := game.ParsePoint(typed, s.Game.Size())
	if err == nil {
		_, err = s.Game.Play(point)
	}
	return point, command.RefuseMove(err, s.Game, typed, point)
}

// cast puts a vote in place of the user's earlier one. The same vote again keeps its place in a tie.
func cast(tx storage.Tx, p poll, user string, vote ballot, now time.Time) (view.VoteReceipt, error) {
	s, receipt := &p.State, view.VoteReceipt{Point: vote.Point}
	earlier, err := games.Entry(tx, p, user)
	switch isNew := errors.Is(err, storage.ErrNotFound); {
	case isNew && s.Voters >= mostVoters:
		return receipt, command.Refuse("vote.full", text.Args{"Max": mostVoters})
	case !isNew && err != nil:
		return receipt, err
	case earlier.Move != vote.Move:
		vote.Moves = earlier.Moves + 1
	default:
		vote.Moves, receipt.Before = earlier.Moves, &earlier.Point
	}
	if receipt.Before == nil || *receipt.Before != vote.Point {
		err = errors.Join(games.PutEntry(tx, p, user, vote), oweCount(tx, &p, now))
	}
	return receipt, err
}

// oweCount starts the clock if it is not running. It writes nothing if a count is owed already.
func oweCount(tx storage.Tx, p *poll, now time.Time) error {
	switch s := &p.State; {
	case !s.Voting:
		s.Voting, s.Deadline, s.Recount = true, now.Add(clocks[s.Clock]), now
	case s.Recount.IsZero():
		s.Recount = now.Add(countDelay)
	default:
		return nil
	}
	return errors.Join(p.Save(tx), scheduleTick(tx, *p))
}

// look gives a member a pad of their own to turn, so that the channel's does not move while others tap it.
// One that is left from an earlier move catches up.
func look(ctx context.Context, c *command.Call) error {
	p, err := command.Find(c, pressedLive)
	switch turned := view.LookOf(c.Pressed, c.Choice); {
	case err != nil:
		return err
	case !c.Pressed.Private && turned == view.Look{}: // the demo has changed the pad's size
		return show(ctx, c, p, c.Message)
	case p.State.aiToMove():
		return errThinking
	default:
		return showOwnPad(ctx, c, p, turned)
	}
}

func showOwnPad(ctx context.Context, c *command.Call, p poll, turned view.Look) error {
	return c.Draw(ctx, c.Turn, func(options view.BoardOptions) (chat.Message, error) {
		options.Look = turned
		return c.View.OwnVotePad(shown(p), options)
	})
}
