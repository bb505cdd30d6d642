// Package discord runs the bot on Discord. It translates interactions into
// requests and delivers the answers; it knows nothing about Gomoku.
package discord

import (
	"context"
	"errors"
	"log/slog"

	"gomokubot/bot/internal/chat"
)

// Name is the Platform of every request from Discord.
const Name = "discord"

// Options says how to reach Discord.
type Options struct {
	Token, APIURL string
	Logger        *slog.Logger
}

// Platform is a Discord application.
type Platform struct{ chat.Messenger }

// Connect checks the token.
func Connect(context.Context, Options) (*Platform, error) { return nil, errors.ErrUnsupported }

// Serve passes interactions to core until ctx ends.
func (p *Platform) Serve(context.Context, chat.Core) error { return errors.ErrUnsupported }
