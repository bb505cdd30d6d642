package play

import (
	"context"

	"gomokubot/bot/internal/command"
	"gomokubot/game/match"
)

func undo(ctx context.Context, c *command.Call) error { return acts(match.Undo)(ctx, c) }
