package discord

import (
	"bytes"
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

// spareIdentifies are left unused, because Discord resets the token of a bot
// that uses up its day's 1000, and one connection can spend several.
const spareIdentifies = 20

// fatalCloses says what to do about the close codes after which a bot must not reconnect.
var fatalCloses = map[int]string{
	4004: errWrongToken.Error(),
	4010: "the shard is invalid: update the bot",
	4011: "the bot is in too many servers for one connection: share them among several applications",
	4012: "the gateway version is no longer offered: update the bot",
	4013: "the intents are invalid: update the bot",
	4014: "an intent is not allowed: check the application's Bot page at https://discord.com/developers/applications",
}

// gateway keeps one connection to Discord's gateway up.
type gateway struct {
	platform      *Platform
	presence      *presence
	onInteraction func(data []byte)

	// session is nil when there is none to resume.
	session   *discordgo.Session
	logins    chan login
	resumeURL string
}

// login is a READY or a RESUMED.
type login struct {
	ResumeURL string `json:"resume_gateway_url"`
	resumed   bool
}

// run returns when ctx ends or the bot can never connect.
func (g *gateway) run(ctx context.Context) error {
	p := g.platform
	pauses := p.newBackoff()
	for {
		address, err := g.discover(ctx)
		if err != nil {
			return err
		}
		good, err := g.attend(ctx, address)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if closed, ok := errors.AsType[*websocket.CloseError](err); ok && fatalCloses[closed.Code] != "" {
			return fmt.Errorf("the gateway closed with code %d: %s", closed.Code, fatalCloses[closed.Code])
		}
		if good {
			pauses = p.newBackoff()
		}
		pause := pauses.next()
		p.log.Warn("not connected to Discord", "error", err, "retry_in", pause)
		if err := sleep(ctx, pause); err != nil {
			return err
		}
	}
}

// discover returns the gateway's address, once there are identifies to spare.
// A resume needs them too, since discordgo identifies at once if it fails.
func (g *gateway) discover(ctx context.Context) (string, error) {
	p := g.platform
	for {
		var found discordgo.GatewayBotResponse
		if err := p.insist(ctx, call{what: "find the gateway", method: http.MethodGet, path: "/gateway/bot"}, &found); err != nil {
			return "", err
		}
		limit := found.SessionStartLimit
		if limit.Remaining > spareIdentifies || limit.Total == 0 {
			return found.URL, nil
		}
		wait := max(time.Duration(limit.ResetAfter)*time.Millisecond, p.timings.firstBackoff)
		p.log.Warn("the bot has connected to Discord too often today, and waits so that its token is not reset", "retry_in", wait)
		if err := sleep(ctx, wait); err != nil {
			return "", err
		}
	}
}

// attend makes one connection, and returns when it ends. A good one resumed or
// lasted; any other cost an identify, so the next must wait longer.
func (g *gateway) attend(ctx context.Context, address string) (good bool, err error) {
	p := g.platform
	if g.session == nil {
		g.startSession()
	} else if g.resumeURL != "" {
		address = g.resumeURL
	}
	linkLife, cut := context.WithCancel(context.WithoutCancel(ctx))
	defer cut()
	g.presence.expect()
	defer g.presence.lose()
	l := newLink(p.timings.silence)
	dial := func(network, address string) (net.Conn, error) { return l.dial(linkLife, network, address) }

	// Open has no deadline, and deadlocks if op 7 or op 11 is among its first two
	// frames. Its session is then beyond repair, and is left behind.
	session, opened := g.session, make(chan error, 1)
	go func() { opened <- open(session, address, dial) }()
	timeout := time.After(p.timings.login)
	var (
		since    time.Time       // of the first login, which Open does not wait for
		logins   <-chan login    // heeded, like released, only once Open has returned
		released <-chan struct{} // for an error from Open tells more
		broken   = l.broken
	)
	for {
		select {
		case err = <-opened:
			logins, released = g.logins, l.released
		case in := <-logins:
			if since.IsZero() {
				since, timeout = time.Now(), nil
			}
			if good = in.resumed; !in.resumed {
				g.resumeURL = in.ResumeURL
			}
			g.presence.confirm()
			p.log.Info("connected to Discord", "resumed", in.resumed)
		case <-broken:
			g.presence.lose() // discordgo takes a second more to let go.
			broken = nil
		case <-released:
			err = l.err()
		case <-timeout:
			err = errors.New("the gateway did not become ready in time")
		case <-ctx.Done():
			g.presence.lose()
			if logins != nil {
				sayGoodbye(session, l)
			}
			err = ctx.Err()
		}
		if err != nil {
			if since.IsZero() {
				g.session = nil
				return false, err
			}
			return good || time.Since(since) >= p.timings.stable, err
		}
	}
}

func (g *gateway) startSession() {
	logins := make(chan login, writeBurst)
	g.session, g.logins, g.resumeURL = newSession(g.platform.rest.token), logins, ""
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
func open(session *discordgo.Session, address string, dial func(network, address string) (net.Conn, error)) error {
	session.Client = &http.Client{Transport: gatewayAddress(address)}
	session.Dialer = &websocket.Dialer{NetDial: func(string, string) (net.Conn, error) { return nil, errors.ErrUnsupported }}
	if err := session.Open(); !errors.Is(err, errors.ErrUnsupported) {
		return err
	}
	session.Dialer = &websocket.Dialer{NetDial: dial, Proxy: http.ProxyFromEnvironment}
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
