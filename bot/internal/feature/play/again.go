package play

import (
	"context"
	"time"

	"gomokubot/bot/internal/command"
	"gomokubot/bot/internal/newgame"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// rematch proposes the game again, or accepts if the opponent already has.
func (s starter) rematch(ctx context.Context, c *command.Call) error {
	var finished match.Match
	err := change(ctx, c, func(tx storage.Tx, m match.Match, now time.Time) (match.Match, error) {
		finished = m
		proposal, err := repeat(c, tx, finished)
		if err != nil {
			return finished, err
		}
		switch theirs, found, err := proposedRematch(c, tx, finished, proposal.Guest); {
		case err != nil:
			return finished, err
		case found:
			return accept(c, tx, theirs, 0, now)
		}
		return s.propose(c, tx, proposal, now)
	})
	if err == nil {
		remarkOnPosition(ctx, c, finished)
	}
	return err
}

// playAgain starts a game like a finished one against the AI, at its level or the next.
// It replaces an untouched game, so that a player can change their mind.
func (s starter) playAgain(ctx context.Context, c *command.Call) error {
	var finished match.Match
	err := s.begin(ctx, c, true, func(tx storage.Tx) (p match.Proposal, err error) {
		if finished, err = c.Match(tx); err != nil {
			return p, err
		}
		if p, err = repeat(c, tx, finished); err != nil {
			return p, err
		}
		level, ok := view.NextLevel(c.Ladder, p.Guest.Level, c.Pressed.Arg)
		if !ok || !p.Guest.IsAI() {
			return p, match.Stale
		}
		// Unlike a rematch it keeps the colors: white is the harder side, and only the level is to change.
		p.Guest.Level, p.Color = level, p.Color.Opponent()
		return p, nil
	})
	if err == nil {
		remarkOnPosition(ctx, c, finished)
	}
	return err
}

// repeat returns a finished match's rematch, if a game may start here.
func repeat(c *command.Call, tx storage.Tx, finished match.Match) (match.Proposal, error) {
	p, err := finished.Rematch(c.Player())
	if err == nil {
		_, err = newgame.AllowedSettings(c, tx)
	}
	return p, err
}

func remarkOnPosition(ctx context.Context, c *command.Call, finished match.Match) {
	if finished.BeganFromPosition() {
		c.Whisper(ctx, c.View.Say("private.empty-rematch", nil))
	}
}
