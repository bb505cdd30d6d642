// Package discord runs the bot on Discord. It translates interactions into
// requests and delivers the answers; it knows nothing about Gomoku.
//
// Packages gateway and rest use discordgo to reach Discord. The wire types are
// this package's own, because discordgo's lack alt text and nonces.
package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"gomokubot/bot/discord/internal/rest"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/remote"
	"gomokubot/internal/clock"
)

// Name is the Platform of every request from Discord.
const Name = "discord"

// defaultRate leaves room under Discord's 50, since a second can hold the rate plus the burst.
const defaultRate = 40

var errNoToken = errors.New("there is no Discord token: " + rest.TokenHelp)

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
	// Clock tells the age of tokens. It is nil, except in tests.
	Clock *clock.Clock
	// Logger defaults to slog.Default. No token is ever logged.
	Logger *slog.Logger
}

// Platform is a Discord application. It is a chat.Messenger from Connect on,
// whether or not Serve is running.
type Platform struct {
	options Options
	log     *slog.Logger
	timings timings
	rest    *rest.Client
	files   *downloader
	app     application
	links   atomic.Pointer[commandLinks]
	// webhooks holds, by message id, the ways to reach recent messages. It is never stored.
	webhooks *lru.Cache[string, webhookMessage]
	// keeping is held while one is added, so that a renewed one is not dropped as expired.
	keeping sync.Mutex
	// privateChats holds channel ids by user, since Discord throttles the opening of DMs.
	privateChats *lru.Cache[string, string]
	// threadTypes holds, by channel, the type of thread that it takes, as its latest interaction told.
	threadTypes *lru.Cache[string, channelType]
	// uploadsRefused holds, by server, when Discord last refused a file because uploads are limited there.
	uploadsRefused *lru.Cache[string, time.Time]
	// padsRefused holds, by channel, when Discord last refused a pad there.
	padsRefused *lru.Cache[string, time.Time]
	// conversionRefused is set once Discord has refused to make a classic message V2.
	conversionRefused atomic.Bool
	// layouts holds those of recent messages, by id.
	layouts *lru.Cache[string, layout]
	// names holds what recent players are called. It is never stored.
	names *lru.Cache[nameKey, knownName]
}

var _ chat.Messenger = (*Platform)(nil)

type application struct {
	ID        string `json:"id"`
	Bot       user   `json:"bot"`
	VerifyKey string `json:"verify_key"`
	Endpoint  string `json:"interactions_endpoint_url"`
	// Installs has a key for each way in which the application can be installed.
	Installs map[string]any `json:"integration_types_config"`
}

func (a application) userID() string { return cmp.Or(a.Bot.ID, a.ID) }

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
	if err := p.learnApplication(ctx, p.rest.RetryUntilDone); err != nil {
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
	options.OwnShards = slices.Compact(slices.Sorted(slices.Values(options.OwnShards)))
	if err := options.check(); err != nil {
		return nil, err
	}
	api, err := remote.APIURL("Discord", options.APIURL, rest.DefaultURL)
	if err != nil {
		return nil, err
	}
	log := cmp.Or(options.Logger, slog.Default())
	client := rest.New(rest.Options{
		URL: api.String(), Token: token, PerSecond: cmp.Or(options.RequestsPerSecond, defaultRate), Count: options.Metrics.Call, Log: log, Timings: t.rest,
	})
	if client.URL == rest.DefaultURL {
		api = nil // Discord keeps its files on other hosts.
	}
	return &Platform{
		options:        options,
		log:            log,
		timings:        t,
		rest:           client,
		files:          newDownloader(api, t.rest.Attempt),
		webhooks:       remote.NewCache[string, webhookMessage](),
		privateChats:   remote.NewCache[string, string](),
		threadTypes:    remote.NewCache[string, channelType](),
		uploadsRefused: remote.NewCache[string, time.Time](),
		padsRefused:    remote.NewCache[string, time.Time](),
		layouts:        remote.NewCache[string, layout](),
		names:          remote.NewCache[nameKey, knownName](),
	}, nil
}

// check expects OwnShards in order.
func (o Options) check() error {
	switch own := o.OwnShards; {
	case o.Shards < 0:
		return errors.New("discord.shards cannot be negative")
	case o.Listen != "" && (o.Shards > 0 || len(own) > 0):
		return errors.New("with discord.listen there is no gateway: remove discord.shards and discord.own_shards")
	case len(own) > 0 && o.Shards == 0:
		return errors.New("discord.own_shards needs discord.shards, so that every process counts the same")
	case len(own) > 0 && (own[0] < 0 || own[len(own)-1] >= o.Shards):
		return fmt.Errorf("discord.own_shards must lie between 0 and %d", o.Shards-1)
	case o.RequestsPerSecond < 0:
		return errors.New("discord.requests_per_second cannot be negative")
	}
	return nil
}

func (p *Platform) learnApplication(ctx context.Context, do doFunc) error {
	err := do(ctx, rest.Call{What: "check the token", Method: http.MethodGet, Path: "/applications/@me"}, &p.app)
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
		return "", rest.ErrWrongToken
	}
	return token, nil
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
	if link := p.app.installLink(); link != "" {
		p.log.Info("add the bot to your account, to play in any chat", "link", link)
	}
	if err := p.checkDelivery(); err != nil {
		p.log.Warn("the bot will get no commands", "reason", err)
	}
	if p.options.Listen != "" {
		return p.serveEndpoint(ctx, newDispatcher(p, core))
	}
	return p.serveGateway(ctx, newDispatcher(p, core))
}

func (p *Platform) invite() string {
	const invitePermissions = threadPermissions | maySend | mayEmbedLinks | mayAttach | mayReadHistory
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d",
		p.app.ID, invitePermissions)
}
