package gateway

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

	"gomokubot/bot/discord/internal/rest"
	"gomokubot/bot/internal/remote"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// ErrTooFewShards means that Discord wants the bot to connect with more shards.
var ErrTooFewShards = errors.New("the bot is in too many servers for its number of shards: " +
	"raise discord.shards, or set it to 0 for the number that Discord recommends")

// FatalCloses says what to do about the close codes after which a bot must not reconnect.
var FatalCloses = map[int]error{
	4004: rest.ErrWrongToken,
	4010: errors.New("the number of shards is not one that Discord allows: set discord.shards to a multiple of the one that it gave you"),
	4011: ErrTooFewShards,
	4012: errors.New("the gateway version is no longer offered: update the bot"),
	4013: errors.New("the intents are invalid: update the bot"),
	4014: errors.New("an intent is not allowed: check the application's Bot page at https://discord.com/developers/applications"),
}

// sessionCloses are the close codes after which a session cannot be resumed.
var sessionCloses = []int{4003, 4007, 4009}

// stableAfter is how long a connection must last to count as good.
const stableAfter = time.Minute

// shard keeps one connection up.
type shard struct {
	gateway   *Gateway
	listener  Listener
	id, count int

	// session is nil when there is none to resume.
	session   *discordgo.Session
	link      *link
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
func (s *shard) run(ctx context.Context, next permit) error {
	client := s.gateway.client
	for pauses := client.NewBackoff(); ; {
		good, err := s.connect(ctx, next)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if closed, ok := errors.AsType[*websocket.CloseError](err); ok && FatalCloses[closed.Code] != nil {
			return fmt.Errorf("the gateway closed with code %d: %w", closed.Code, FatalCloses[closed.Code])
		}
		if good {
			pauses.Reset()
		}
		pause := remote.NextPause(pauses, err)
		client.Log.Warn("not connected to Discord", "shard", s.id, "error", err, "retry_in", pause)
		if err := remote.Sleep(ctx, pause); err != nil {
			return err
		}
		if s.session != nil { // A resume is free of the limits on identifying, and needs no REST call.
			next = permit{address: s.resumeURL, release: func() {}}
		} else if next, err = s.gateway.admit(ctx, s.id); err != nil {
			return err
		}
	}
}

// connect makes one connection, and returns when it ends. A good one resumed or
// lasted; after any other, the next must wait longer.
func (s *shard) connect(ctx context.Context, permit permit) (good bool, err error) {
	defer permit.release()
	if s.session == nil {
		s.startSession()
	}
	s.listener.Connecting(s.id)
	defer s.listener.Disconnected(s.id)
	s.link = newLink(s.gateway.Silence)
	defer s.link.fail(net.ErrClosed)

	// Defect: Open has no deadline, and deadlocks if op 7 or op 11 is among its first two frames.
	// Its session is then beyond repair, and is left behind (TestHangingOpenIsAbandoned).
	session, link, opened := s.session, s.link, make(chan error, 1)
	go func() { opened <- open(session, permit.address, link.dialer(session)) }()
	timeout := time.After(s.gateway.Login)
	var (
		since      time.Time       // of the login, which Open does not wait for
		logins     <-chan login    // heeded, like released, only once Open has returned,
		released   <-chan struct{} // because an error from Open tells more
		openFailed bool            // which, unlike a hang, leaves the session fit for another try
		broken     = link.life.Done()
	)
	for err == nil {
		select {
		case err = <-opened:
			logins, released, openFailed = s.logins, link.released, err != nil
		case in := <-logins:
			since, timeout, good = time.Now(), nil, in.resumed
			if !in.resumed {
				s.resumeURL = cmp.Or(in.ResumeURL, permit.address)
			}
			permit.release()
			s.listener.LoggedIn(s.id)
			s.gateway.client.Log.Info("connected to Discord", "shard", s.id, "shards", s.count, "resumed", in.resumed)
		case <-broken:
			// Defect: discordgo sleeps for a second before it lets go, and clocks would run on (TestBreakIsReportedAtOnce).
			s.listener.Disconnected(s.id)
			broken = nil
		case <-released:
			err = link.err()
		case <-timeout:
			err = errors.New("the gateway did not become ready in time")
		case <-ctx.Done():
			s.listener.Disconnected(s.id)
			if logins != nil {
				link.endSession(session)
			}
			err = ctx.Err()
		}
	}
	switch {
	case errors.Is(link.err(), ErrSessionLost), websocket.IsCloseError(err, sessionCloses...):
		s.session = nil
	case !since.IsZero():
		s.dropped = time.Now()
	case !openFailed, time.Since(s.dropped) >= s.gateway.ResumeLife:
		s.session = nil
	}
	return good || !since.IsZero() && time.Since(since) >= stableAfter, err
}

func (s *shard) startSession() {
	session, _ := discordgo.New("Bot " + s.gateway.client.Token) // It never fails.
	session.ShardID, session.ShardCount = s.id, s.count
	session.Identify.Intents = discordgo.IntentsGuilds // It tells of a new server. Interactions need none.
	session.StateEnabled = false
	// Defect: it reconnects for ever, even after a fatal close code (TestSessionDoesNotReconnectByItself).
	session.ShouldReconnectOnError = false
	// Defect: it logs through a global logger, past the host's. What matters comes back as errors (TestSessionLogsNothing).
	session.LogLevel = discordgo.LogError - 1
	// Defect: it starts a goroutine for each event, without a bound or an order (TestInteractionsComeInOrder).
	session.SyncEvents = true

	logins := make(chan login, 1)
	s.session, s.logins, s.dropped = session, logins, time.Time{}
	// Defect: its typed event is empty if the message has a component that it does not know (TestStrangeEventsAreSurvived).
	session.AddHandler(func(_ *discordgo.Session, event *discordgo.Event) {
		switch event.Type {
		case "INTERACTION_CREATE":
			s.listener.Interaction(s.id, event.RawData)
		case "GUILD_CREATE":
			s.listener.Server(event.RawData)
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

// open opens a session at an address.
//
// Defect: discordgo knows no resume URL. It asks REST for the address, and keeps it
// until a dial fails, so one is made to fail (TestResumeReplaysWhatWasMissed).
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
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(body))}, err
}
