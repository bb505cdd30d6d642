package command

import (
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/storage"
)

// Withhold returns the first refusal of the engine's help with a game that a feature has.
func (t *Table) Withhold(c *Call, tx storage.Tx, g game.Game) (err error) {
	for _, feature := range t.features {
		if err == nil && feature.Withhold != nil {
			err = feature.Withhold(c, tx, g)
		}
	}
	return err
}

// Stats returns the lines that the features add to a member's stats.
func (t *Table) Stats(c *Call, user string) (lines chat.Text, _ error) {
	for _, feature := range t.features {
		if feature.Stats == nil {
			continue
		}
		added, err := Read(c, func(tx storage.Tx) (chat.Text, error) { return feature.Stats(c, tx, user) })
		if err != nil {
			return nil, err
		}
		lines = text.Join("\n", lines, added)
	}
	return lines, nil
}

// Warnings returns what the features have to tell the admins of the caller's server.
func (t *Table) Warnings(c *Call, tx storage.Tx) (lines chat.Text, _ error) {
	for _, feature := range t.features {
		if feature.Warnings == nil {
			continue
		}
		added, err := feature.Warnings(c, tx)
		if err != nil {
			return nil, err
		}
		lines = text.Join("\n", lines, added)
	}
	return lines, nil
}
