package command

import (
	"context"
	"errors"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/service"
	"gomokubot/bot/internal/subject"
	"gomokubot/game/match"
	"gomokubot/storage"
)

// ShowLateNews shows what has happened to a match while none of its messages was within
// reach, now that a control of it has been used. It reports whether there was any such news.
func (c *Call) ShowLateNews(ctx context.Context) (bool, error) {
	if !c.Can.AnswersOnly || c.Pressed.Subject.Kind != subject.Match || c.Message == "" {
		return false, nil
	}
	behind, err := Read(c, c.behind)
	for _, id := range behind {
		occasion := delivery.Occasion{Reply: c.Reply, User: c.User, Can: c.Can, Late: true, FirstLanguage: c.Public.Language()}
		if subject.OfMatch(id) == c.Pressed.Subject && !c.Pressed.Private {
			occasion.Pressed = c.Message
		}
		err = errors.Join(err, c.Delivery.Show(ctx, subject.OfMatch(id), occasion))
	}
	return len(behind) > 0, err
}

// behind returns the control's match and its latest rematch, each if it has news that no worker is about to show.
// The rematch is included because one that began on a board page may have no message to click on.
func (c *Call) behind(tx storage.Tx) (ids []match.ID, _ error) {
	m, err := c.Match(tx)
	if errors.Is(err, match.Stale) || m.Private {
		return nil, nil
	}
	for first := m.ID; err == nil && m.ID != 0; {
		var next match.Match
		display, unread := tx.Display(m.ID)
		next, err = service.Rematch(tx, display)
		err = errors.Join(err, unread)
		job, none := tx.Job(storage.Deliver, m.ID)
		coming := none == nil && job.Due.After(c.Clock.Now())
		if (m.ID == first || next.ID == 0) && m.Place == c.Place() && display.Revision < m.Revision && !coming {
			ids = append(ids, m.ID)
		}
		m = next
	}
	return ids, err
}

// explainHidden tells the caller if the platform has shown a changed match to them alone.
func (c *Call) explainHidden(ctx context.Context, m match.Match) error {
	hidden := chat.HiddenPost(c.Reply)
	switch {
	case hidden == "":
	case m.Phase == match.Challenged:
		return c.dropHiddenChallenge(ctx, m, hidden)
	case m.Revision == 1:
		c.Whisper(ctx, c.View.Say("friends.hidden", nil))
	case m.Kind() == match.BetweenPeople && (c.Message == "" || c.Pressed.Private): // a board that was pressed shows it
		c.Whisper(ctx, c.View.Say("friends.hidden-news", nil))
	}
	return nil
}

// dropHiddenChallenge deletes a challenge that nobody could answer, and which would keep its host from playing the AI.
func (c *Call) dropHiddenChallenge(ctx context.Context, m match.Match, message string) error {
	unanswered := false
	err := c.Store.Update(func(tx storage.Tx) error {
		stored, err := tx.Match(m.ID)
		if unanswered = err == nil && stored.Revision == m.Revision; unanswered {
			return tx.DeleteMatch(stored)
		}
		return err
	})
	if err != nil || !unanswered {
		return err
	}
	explanation := c.View.HiddenChallenge()
	if messenger, err := c.Delivery.Messenger(c.Platform); err != nil || delivery.Answers(messenger, "").Edit(ctx, c.Channel, message, explanation) != nil {
		c.Whisper(ctx, explanation)
	}
	return nil
}
