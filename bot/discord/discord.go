// Package discord runs the bot on Discord. It translates interactions into
// requests and delivers the answers; it knows nothing about Gomoku.
//
// It uses discordgo for the gateway and to send requests, but has wire types,
// retries and reconnection of its own: discordgo's lack alt text and nonces,
// ignore contexts, and can repeat a message.
package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"

	"gomokubot/bot/internal/chat"
)

// Name is the Platform of every request from Discord.
const Name = "discord"

const (
	defaultAPIURL = "https://discord.com/api/v10"
	tokenHelp     = "open https://discord.com/developers/applications, pick or create an application, " +
		"press Reset Token on its Bot page, and set DISCORD_TOKEN to the result"

	invitePermissions = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages |
		discordgo.PermissionEmbedLinks | discordgo.PermissionAttachFiles |
		discordgo.PermissionReadMessageHistory | discordgo.PermissionSendMessagesInThreads |
		discordgo.PermissionCreatePublicThreads
)

var (
	errNoToken    = errors.New("there is no Discord token: " + tokenHelp)
	errWrongToken = errors.New("the Discord token is wrong: " + tokenHelp)
)

// Options says how to reach Discord.
type Options struct {
	// Token is the bot's token. Spaces, quotes and a "Bot " prefix are ignored.
	Token string
	// APIURL is the base of every REST call, gateway discovery included, such
	// as http://127.0.0.1:8080/api/v10. Empty means Discord's own.
	// Users' files are downloaded from its host and from Discord's file hosts only.
	APIURL string
	// Shards is the number of gateway connections among all processes. Zero follows Discord's advice.
	Shards int
	// OwnShards are those of them, counted from 0, that this process runs. Empty means all.
	OwnShards []int
	// Listen is an address, such as 127.0.0.1:8080, at which to take interactions by HTTP instead of the gateway.
	Listen string
	// RequestsPerSecond is this process's share of Discord's global limit. Zero means 40.
	RequestsPerSecond int
	Metrics           Metrics
	// Logger defaults to slog.Default. No token is ever logged.
	Logger *slog.Logger
}

// Platform is a Discord application. It is a chat.Messenger from Connect on,
// whether or not Serve is running.
type Platform struct {
	log      *slog.Logger
	timings  timings
	metrics  Metrics
	sharding sharding
	listen   string
	rest     *rest
	files    *downloader
	app      application
	links    atomic.Pointer[commandLinks]
	// webhooks holds, by message id, the ways to reach recent messages. It is never stored.
	webhooks *recent[webhookMessage]
	// privateChats holds channel ids by user, since Discord throttles the opening of DMs.
	privateChats *recent[string]
	// threadTypes holds, by channel, the type of thread that it takes, as its latest interaction told.
	threadTypes *recent[discordgo.ChannelType]
	// uploadsRefused holds, by server, when Discord last refused a file because uploads are limited there.
	uploadsRefused *recent[time.Time]
}

var _ chat.Messenger = (*Platform)(nil)

type application struct {
	ID        string `json:"id"`
	Bot       user   `json:"bot"`
	VerifyKey string `json:"verify_key"`
	Endpoint  string `json:"interactions_endpoint_url"`
}

// Connect checks the token and learns the application's id. While Discord is
// unreachable it keeps trying, until ctx ends.
func Connect(ctx context.Context, options Options) (*Platform, error) {
	return connect(ctx, options, defaultTimings)
}

func connect(ctx context.Context, options Options, t timings) (*Platform, error) {
	p, err := newPlatform(options, t)
	if err != nil {
		return nil, err
	}
	if err := p.learnApplication(ctx, p.insist); err != nil {
		return nil, err
	}
	// The commands of the last run let a message that is sent before Serve link to them.
	if _, err := p.learnCommands(ctx, p.listCommands()); err != nil {
		return nil, err
	}
	return p, nil
}

func newPlatform(options Options, t timings) (*Platform, error) {
	token, err := cleanToken(options.Token)
	if err != nil {
		return nil, err
	}
	sharding, err := newSharding(options)
	if err != nil {
		return nil, err
	}
	if options.RequestsPerSecond < 0 {
		return nil, errors.New("discord.requests_per_second cannot be negative")
	}
	base := strings.TrimRight(cmp.Or(options.APIURL, defaultAPIURL), "/")
	api, err := url.Parse(base)
	if err != nil || api.Host == "" || api.Scheme != "http" && api.Scheme != "https" {
		return nil, errors.New("the Discord API URL must look like " + defaultAPIURL)
	}
	if base == defaultAPIURL {
		api = nil // Discord keeps its files on other hosts.
	}
	log := cmp.Or(options.Logger, slog.Default())
	return &Platform{
		log:            log,
		timings:        t,
		metrics:        options.Metrics,
		sharding:       sharding,
		listen:         options.Listen,
		rest:           newREST(base, token, cmp.Or(options.RequestsPerSecond, defaultRate), options.Metrics.Call, log, t),
		files:          newDownloader(api, t.attempt),
		webhooks:       newRecent[webhookMessage](1 << 14),
		privateChats:   newRecent[string](1 << 12),
		threadTypes:    newRecent[discordgo.ChannelType](1 << 12),
		uploadsRefused: newRecent[time.Time](1 << 10),
	}, nil
}

func (p *Platform) learnApplication(ctx context.Context, do func(context.Context, call, any) error) error {
	err := do(ctx, call{what: "check the token", method: http.MethodGet, path: "/applications/@me"}, &p.app)
	if err == nil && p.app.ID == "" {
		err = errors.New("the Discord API URL leads to something other than Discord")
	}
	return err
}

// cleanToken removes what tends to be pasted along with a token.
func cleanToken(token string) (string, error) {
	const wrapping = " \t\r\n\"'`"
	token = strings.TrimLeft(token, wrapping)
	if prefix, rest, ok := strings.Cut(token, " "); ok && strings.EqualFold(prefix, "Bot") {
		token = rest
	}
	switch token = strings.Trim(token, wrapping); {
	case token == "":
		return "", errNoToken
	case strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }):
		return "", errWrongToken
	}
	return token, nil
}

// insist repeats a call that the bot cannot run without, until Discord accepts or refuses it.
func (p *Platform) insist(ctx context.Context, c call, result any) error {
	pauses := p.newBackoff()
	for {
		err := p.rest.do(ctx, c, result)
		if err == nil {
			return nil
		}
		if final := cmp.Or(ctx.Err(), hopeless(err)); final != nil {
			return final
		}
		pause := pauses.next()
		if limit, ok := errors.AsType[chat.RateLimitError](err); ok {
			if c.dispensable && limit.Wait > p.timings.longWait {
				return err
			}
			pause = max(pause, limit.Wait)
		}
		if !isBan(err) { // A ban has logged its own line.
			p.log.Warn("Discord is unreachable", "error", err, "retry_in", pause)
		}
		if err := sleep(ctx, pause); err != nil {
			return err
		}
	}
}

// hopeless explains the failure of a call that the bot cannot run without, or returns nil if it may pass.
func hopeless(err error) error {
	refusal, refused := errors.AsType[*apiError](err)
	switch {
	case refused && refusal.status == http.StatusUnauthorized:
		return errWrongToken
	case refused && (refusal.status == http.StatusTooManyRequests || refusal.status >= http.StatusInternalServerError):
		return nil
	case refused && refusal.code != 0: // It is Discord's own, so the URL is right.
		return err
	case refused, errors.Is(err, errNotJSON):
		return fmt.Errorf("%w (if a Discord API URL is set, check that it looks like %s)", err, defaultAPIURL)
	}
	return nil
}

// Serve registers core's commands, logs the invite link, and passes interactions
// to core, reconnecting as needed. When ctx ends it lets the requests in flight
// finish and returns nil. An error is one that trying again would not mend.
func (p *Platform) Serve(ctx context.Context, core chat.Core) error {
	if err := p.serve(ctx, core); ctx.Err() == nil {
		return err
	}
	return nil
}

func (p *Platform) serve(ctx context.Context, core chat.Core) error {
	if err := p.register(ctx, core); err != nil {
		return err
	}
	p.log.Info("invite the bot to a server", "link", p.invite())
	if err := p.checkDelivery(); err != nil {
		p.log.Warn("the bot will get no commands", "reason", err)
	}
	if p.listen != "" {
		return p.serveEndpoint(ctx, newDispatcher(p, core))
	}
	return p.serveGateway(ctx, newDispatcher(p, core))
}

func (p *Platform) invite() string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d",
		p.app.ID, int64(invitePermissions))
}
