package discord

import (
	"bytes"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Route is a method and a path of the REST API, as Discord's OpenAPI description writes them.
type Route string

// The routes that the stand-in serves. The webhook routes include @original.
const (
	GetApplication Route = "GET /applications/@me"
	GetGateway     Route = "GET /gateway"
	GetGatewayBot  Route = "GET /gateway/bot"
	GetCommands    Route = "GET /applications/{application_id}/commands"
	PutCommands    Route = "PUT /applications/{application_id}/commands"
	Callback       Route = "POST /interactions/{interaction_id}/{interaction_token}/callback"
	FollowUp       Route = "POST /webhooks/{webhook_id}/{webhook_token}"
	WebhookGet     Route = "GET /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"
	WebhookEdit    Route = "PATCH /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"
	WebhookDelete  Route = "DELETE /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}"
	ChannelPost    Route = "POST /channels/{channel_id}/messages"
	ChannelEdit    Route = "PATCH /channels/{channel_id}/messages/{message_id}"
	ChannelDelete  Route = "DELETE /channels/{channel_id}/messages/{message_id}"
	CreateThread   Route = "POST /channels/{channel_id}/threads"
	OpenDM         Route = "POST /users/@me/channels"
	GetUser        Route = "GET /users/{user_id}"
)

// OpenSocket is the Route of a Fault that strikes new gateway connections, before their handshake.
const OpenSocket Route = "GET the gateway's socket"

const (
	requestsPerSecond = 50
	maxFileSize       = 10 << 20
)

// A handler runs under the lock. It returns the body of the response, or nil for 204.
type handler func(*Server, *request) (any, *refusal)

var handlers = map[Route]handler{
	GetApplication: (*Server).getApplication,
	GetGateway:     (*Server).getGateway,
	GetGatewayBot:  (*Server).getGatewayBot,
	GetCommands:    (*Server).getCommands,
	PutCommands:    (*Server).putCommands,
	Callback:       (*Server).callback,
	FollowUp:       (*Server).followUp,
	WebhookGet:     (*Server).webhookGet,
	WebhookEdit:    (*Server).webhookEdit,
	WebhookDelete:  (*Server).webhookDelete,
	ChannelPost:    (*Server).channelPost,
	ChannelEdit:    (*Server).channelEdit,
	ChannelDelete:  (*Server).channelDelete,
	CreateThread:   (*Server).createThread,
	OpenDM:         (*Server).openDM,
	GetUser:        (*Server).getUser,
}

// created is the body of a response with status 201.
type created struct{ wireChannel }

// Requests counts the requests that have arrived on a route, whatever became of them.
func (s *Server) Requests(route Route) int {
	return read(s, func() int { return s.requests[route] })
}

// AllRequests is the sum of Requests over the routes.
func (s *Server) AllRequests() int {
	return read(s, func() (total int) {
		for _, n := range s.requests {
			total += n
		}
		return total
	})
}

// RoutesWithBodies lists the routes that CheckBodies applies to.
func RoutesWithBodies() (routes []Route) {
	for route := range handlers {
		if route.hasBody() {
			routes = append(routes, route)
		}
	}
	return routes
}

func (r Route) split() (method, path string) {
	method, path, _ = strings.Cut(string(r), " ")
	return method, path
}

func (r Route) hasBody() bool {
	method, _ := r.split()
	return method != http.MethodGet && method != http.MethodDelete
}

type request struct {
	*http.Request
	route        Route
	json         []byte
	uploads      []upload
	dropsUploads bool
}

// upload is the part files[index] of a multipart body.
type upload struct {
	index, name, contentType string
	data                     []byte
}

// token returns the interaction token in the path, if there is one.
func (r *request) token() string {
	return r.PathValue("interaction_token") + r.PathValue("webhook_token")
}

func (s *Server) routes() *http.ServeMux {
	mux := http.NewServeMux()
	for route := range handlers {
		method, path := route.split()
		for _, base := range []string{"/api/v9", "/api/v10"} {
			mux.HandleFunc(method+" "+base+path, func(w http.ResponseWriter, r *http.Request) {
				s.serve(w, &request{Request: r, route: route})
			})
		}
	}
	for _, path := range []string{gatewayPath, resumePath} {
		mux.HandleFunc("GET "+path, s.serveGateway)
		mux.HandleFunc("GET "+path+"/{$}", s.serveGateway)
	}
	mux.HandleFunc("GET "+filesPath+"{id}/{name}", s.serveFile)
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		s.violation(r.Method+" "+r.URL.Path, "the stand-in has no such route")
		respond(w, nil, refuse(http.StatusNotFound, 0, "404: Not Found"))
	})
	return mux
}

// bodies holds buffers, since most requests carry a picture.
var bodies = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (s *Server) serve(w http.ResponseWriter, r *request) {
	body := bodies.Get().(*bytes.Buffer)
	defer bodies.Put(body)
	body.Reset()
	if _, err := body.ReadFrom(r.Body); err != nil {
		return // The client died while it was sending.
	}
	var (
		fault   *Injection
		result  any
		refused *refusal
		check   func(Route, []byte) error
	)
	s.update(func() { refused, check, r.dropsUploads = s.admit(r), s.checkBody, s.dropsUploads })
	if refused == nil && r.route.hasBody() {
		if refused = r.parse(body.Bytes()); refused == nil {
			if err := check(r.route, r.json); err != nil {
				refused = invalid("%v", err)
			}
		}
	}
	run := func() { result, refused = handlers[r.route](s, r) }
	s.update(func() {
		s.requests[r.route]++
		if refused != nil {
			return
		}
		if fault = s.takeFault(r); fault == nil || fault.AfterEffect {
			run()
		}
	})
	defer func() {
		if refused != nil && refused.violation {
			s.violation(string(r.route), refused.Message)
		}
	}()
	if fault != nil {
		if fault.strike(w, r) {
			return
		}
		if !fault.AfterEffect {
			s.update(run)
		}
	}
	respond(w, result, refused)
}

// RateLimited counts the requests that the global limit has answered with a 429.
func (s *Server) RateLimited() int { return read(s, func() int { return s.rateLimited }) }

// admit checks the headers and the global rate limit, from which interactions are exempt.
func (s *Server) admit(r *request) *refusal {
	if s.banned {
		if i := s.interactions[r.token()]; i != nil {
			i.excused = true
		}
		return addressBanned
	}
	if !strings.HasPrefix(r.UserAgent(), "DiscordBot (") {
		return broken(http.StatusForbidden, 40333, "the User-Agent must start with DiscordBot")
	}
	if r.token() != "" || r.route == GetGateway {
		return nil
	}
	if s.revoked || r.Header.Get("Authorization") != "Bot "+s.Token {
		return unauthorized
	}
	if id := r.PathValue("application_id"); id != "" && id != s.AppID {
		return broken(http.StatusNotFound, 10002, "Unknown Application")
	}
	now := time.Now()
	s.lastSecond = slices.DeleteFunc(s.lastSecond, func(t time.Time) bool { return now.Sub(t) >= time.Second })
	if len(s.lastSecond) >= requestsPerSecond {
		s.rateLimited++
		wait := time.Second - now.Sub(s.lastSecond[0])
		return &refusal{status: http.StatusTooManyRequests, Message: "You are being rate limited.", RetryAfter: wait.Seconds(), Global: true}
	}
	s.lastSecond = append(s.lastSecond, now)
	return nil
}

func respond(w http.ResponseWriter, result any, refused *refusal) {
	status := http.StatusOK
	if _, ok := result.(created); ok {
		status = http.StatusCreated
	}
	switch {
	case refused != nil:
		status, result = refused.status, refused
		setRetryAfter(w, refused.RetryAfter)
	case result == nil:
		w.WriteHeader(http.StatusNoContent)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(result) // It fails only if the client has gone.
}

func setRetryAfter(w http.ResponseWriter, seconds float64) {
	if seconds > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(seconds))))
	}
}

func (s *Server) getApplication(*request) (any, *refusal) {
	application := struct {
		ID        string              `json:"id"`
		Name      string              `json:"name"`
		Bot       wireUser            `json:"bot"`
		VerifyKey string              `json:"verify_key"`
		Endpoint  *string             `json:"interactions_endpoint_url"`
		Installs  map[string]struct{} `json:"integration_types_config"`
	}{s.AppID, s.Bot.Name, s.Bot.wire(), hex.EncodeToString(s.key.Public().(ed25519.PublicKey)), nil, s.installTypes()}
	if len(s.endpoints.urls) > 0 {
		application.Endpoint = &s.endpoints.urls[0]
	}
	return application, nil
}
