package discord

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// fatalCloses says what to do about the close codes after which a bot must not reconnect.
var fatalCloses = map[int]error{
	4004: errWrongToken,
	4010: errors.New("the number of shards is not one that Discord allows: set discord.shards to a multiple of the one that it gave you"),
	4011: errTooFewShards,
	4012: errors.New("the gateway version is no longer offered: update the bot"),
	4013: errors.New("the intents are invalid: update the bot"),
	4014: errors.New("an intent is not allowed: check the application's Bot page at https://discord.com/developers/applications"),
}

// sessionCloses are the close codes after which a session cannot be resumed.
var sessionCloses = []int{4003, 4007, 4009}

// gateway keeps one shard's connection to Discord's gateway up.
type gateway struct {
	platform      *Platform
	gate          *gate
	presence      *presence
	shard, shards int
	onInteraction func(data []byte)

	// session is nil when there is none to resume.
	session   *discordgo.Session
	logins    chan login
	resumeURL string
	// dropped is when the session was last connected, or zero if it never was.
	dropped time.Time
}

// login is a READY or a RESUMED.
type login struct {
	ResumeURL string `json:"resume_gateway_url"`
	resumed   bool
}

// run returns when ctx ends or the bot can never connect.
func (g *gateway) run(ctx context.Context, leave permit) error {
	p := g.platform
	pauses := p.newBackoff()
	for {
		good, err := g.attend(ctx, leave)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if closed, ok := errors.AsType[*websocket.CloseError](err); ok && fatalCloses[closed.Code] != nil {
			return fmt.Errorf("the gateway closed with code %d: %w", closed.Code, fatalCloses[closed.Code])
		}
		if good {
			pauses = p.newBackoff()
		}
		pause := pauses.next()
		p.log.Warn("not connected to Discord", "shard", g.shard, "error", err, "retry_in", pause)
		if err := sleep(ctx, pause); err != nil {
			return err
		}
		if leave, err = g.nextPermit(ctx); err != nil {
			return err
		}
	}
}

// nextPermit waits until the shard may connect. A resume is free of the gate's limits, and needs no REST call.
func (g *gateway) nextPermit(ctx context.Context) (permit, error) {
	if g.session == nil {
		return g.gate.admit(ctx, g.shard)
	}
	return permit{address: g.resumeURL, end: func() {}}, nil
}

// attend makes one connection, and returns when it ends. A good one resumed or
// lasted; after any other, the next must wait longer.
func (g *gateway) attend(ctx context.Context, leave permit) (good bool, err error) {
	defer leave.end()
	p := g.platform
	if g.session == nil {
		g.startSession()
	}
	linkLife, cut := context.WithCancel(context.WithoutCancel(ctx))
	defer cut()
	g.presence.expect(g.shard)
	defer g.presence.lose(g.shard)
	l := newLink(p.timings.silence)

	// Open has no deadline, and deadlocks if op 7 or op 11 is among its first two
	// frames. Its session is then beyond repair, and is left behind.
	session, opened := g.session, make(chan error, 1)
	go func() { opened <- open(session, leave.address, l.dialer(linkLife, session)) }()
	timeout := time.After(p.timings.login)
	var (
		since      time.Time       // of the login, which Open does not wait for
		logins     <-chan login    // heeded, like released, only once Open has returned
		released   <-chan struct{} // for an error from Open tells more
		openFailed bool            // which, unlike a hang, leaves the session fit for another try
		broken     = l.broken
	)
	for {
		select {
		case err = <-opened:
			logins, released, openFailed = g.logins, l.released, err != nil
		case in := <-logins:
			since, timeout = time.Now(), nil
			if good = in.resumed; !in.resumed {
				g.resumeURL = cmp.Or(in.ResumeURL, leave.address)
			}
			leave.end()
			g.presence.login(g.shard)
			p.log.Info("connected to Discord", "shard", g.shard, "shards", g.shards, "resumed", in.resumed)
		case <-broken:
			g.presence.lose(g.shard) // discordgo takes a second more to let go.
			broken = nil
		case <-released:
			err = l.err()
		case <-timeout:
			err = errors.New("the gateway did not become ready in time")
		case <-ctx.Done():
			g.presence.lose(g.shard)
			if logins != nil {
				sayGoodbye(session, l)
			}
			err = ctx.Err()
		}
		if err != nil {
			switch {
			case errors.Is(l.err(), errSessionLost), websocket.IsCloseError(err, sessionCloses...):
				g.session = nil
			case !since.IsZero():
				g.dropped = time.Now()
			case !openFailed, time.Since(g.dropped) >= p.timings.resumeLife:
				g.session = nil
			}
			return good || !since.IsZero() && time.Since(since) >= p.timings.stable, err
		}
	}
}

func (g *gateway) startSession() {
	logins := make(chan login, 1)
	g.session, g.logins, g.dropped = newSession(g.platform.rest.token), logins, time.Time{}
	g.session.ShardID, g.session.ShardCount = g.shard, g.shards
	// By default discordgo starts a goroutine for each event, without a bound. This handler only queues.
	g.session.SyncEvents = true
	g.session.AddHandler(func(_ *discordgo.Session, event *discordgo.Event) {
		switch event.Type {
		case "INTERACTION_CREATE":
			g.onInteraction(event.RawData)
		case "READY", "RESUMED":
			in := login{resumed: event.Type == "RESUMED"}
			_ = json.Unmarshal(event.RawData, &in) // Without a resume URL, the usual one serves.
			select {
			case logins <- in:
			default:
			}
		}
	})
}

// open opens a session at an address. discordgo knows no resume URL: it asks
// REST for the address, and keeps it until a dial fails. So one is made to fail.
func open(session *discordgo.Session, address string, dialer *websocket.Dialer) error {
	session.Client = &http.Client{Transport: gatewayAddress(address)}
	session.Dialer = &websocket.Dialer{NetDial: func(string, string) (net.Conn, error) { return nil, errors.ErrUnsupported }}
	if err := session.Open(); !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	session.Dialer = dialer
	return session.Open()
}

// gatewayAddress answers discordgo's request for the gateway's address, without the network.
type gatewayAddress string

func (a gatewayAddress) RoundTrip(*http.Request) (*http.Response, error) {
	body, err := json.Marshal(discordgo.GatewayBotResponse{URL: string(a)})
	if err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(body))}, nil
}

// sayGoodbye ends the session, so that the bot shows as offline at once. It waits
// for the close frame, but not for the second that discordgo sleeps after it.
func sayGoodbye(session *discordgo.Session, l *link) {
	select {
	case <-l.wrote:
	default:
	}
	go session.Close()
	select {
	case <-l.wrote:
	case <-l.released:
	case <-time.After(time.Second):
	}
}
