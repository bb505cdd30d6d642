package discord

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"gomokubot/bot/internal/chat"
)

const (
	maxAttempts = 3
	// globalBucket stands for every call that counts toward Discord's 50 a second.
	globalBucket = "global"
)

// call is a request to the REST API.
type call struct {
	// what names the call in errors, as the path may hold a token.
	what         string
	method, path string
	body         any
	file         *chat.Attachment
	// token is the interaction token in the path. Such calls are exempt from the global limit.
	token string
	// once is set if a repeat of a call that took effect would make a second message or thread.
	once bool
	// dispensable has insist return a long rate limit instead of sitting it out.
	dispensable bool
}

// bucket is the call's own rate limit: Discord keeps one for each route and channel or token.
func (c call) bucket() string {
	route, _, _ := strings.Cut(c.path, "/messages")
	return c.method + route
}

// rest sends calls, paced, and retries them briefly.
type rest struct {
	base, token string
	timings     timings
	session     *discordgo.Session
	pace        pace
	ban         *ban
	// reopens holds when the buckets that ran dry take calls again.
	reopens *recent[time.Time]
}

func newREST(base, token string, perSecond int, count func(class string), log *slog.Logger, t timings) *rest {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 64
	session := newSession(token)
	session.Client = &http.Client{Transport: errorTransport{transport, count}}
	return &rest{
		base: base, token: token, timings: t, session: session,
		pace:    newPace(perSecond, t.shortWait),
		ban:     newBan(log, t),
		reopens: newRecent[time.Time](1 << 12),
	}
}

// newSession makes a session that retries, caches and logs nothing by itself.
func newSession(token string) *discordgo.Session {
	s, _ := discordgo.New("Bot " + token) // It never fails.
	s.ShouldReconnectOnError = false
	s.ShouldRetryOnRateLimit = false
	s.MaxRestRetries = 0
	s.StateEnabled = false
	s.Identify.Intents = discordgo.IntentsNone // Interactions need none.
	// Its logger is global and prints tokens. What matters comes back as errors.
	s.LogLevel = discordgo.LogError - 1
	return s
}

// errorTransport turns error responses into errors before discordgo sees them,
// since it would drop the status of a 502 and the code of a 429.
type errorTransport struct {
	next  http.RoundTripper
	count func(class string)
}

func (t errorTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.next.RoundTrip(request)
	report(t.count, statusClass(response))
	if err != nil || response.StatusCode < http.StatusMultipleChoices {
		return response, err
	}
	defer response.Body.Close()
	return nil, readError(response)
}

// do makes a call, and decodes the response, if there is one, into result.
func (r *rest) do(ctx context.Context, c call, result any) error {
	response, unsure, err := r.retry(ctx, c)
	if err == nil && result != nil && len(response) > 0 && json.Unmarshal(response, result) != nil {
		unsure, err = true, errNotJSON
	}
	if err == nil {
		return nil
	}
	text := c.what + ": " + err.Error()
	for _, secret := range []string{r.token, c.token} {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "[token]")
		}
	}
	return &callError{text: text, cause: err, unsure: unsure}
}

func (r *rest) retry(ctx context.Context, c call) (response []byte, unsure bool, err error) {
	contentType, body, err := c.encode()
	if err != nil {
		return nil, false, err
	}
	pause := r.timings.retryPause
	for attempt := 1; ; attempt++ {
		if err := r.await(ctx, c); err != nil {
			return nil, unsure, err
		}
		response, err := r.ban.guard(ctx, func() ([]byte, error) { return r.send(ctx, c, contentType, body) })
		refusal, refused := errors.AsType[*apiError](err)
		switch {
		case err == nil:
			return response, false, nil
		case refused && refusal.isRateLimit():
			r.noteLimit(c, refusal)
			if attempt < maxAttempts {
				continue
			}
			return nil, unsure, err
		case refused && refusal.status == http.StatusUnauthorized && c.token == "":
			// The bot's token has been reset. A 401 for each game would get the address banned.
			r.reopens.put(globalBucket, time.Now().Add(r.timings.lastBackoff))
			return nil, unsure, err
		case refused && refusal.status < http.StatusInternalServerError, isBan(err):
			return nil, unsure, err
		case c.once || attempt == maxAttempts:
			return nil, true, err
		}
		unsure = true
		if err := sleep(ctx, pause); err != nil {
			return nil, true, err
		}
		pause *= 3
	}
}

// encode makes the body once, so that every attempt sends the same bytes.
func (c call) encode() (contentType string, body []byte, err error) {
	if c.body != nil {
		body, err = json.Marshal(c.body)
	}
	if c.file != nil && err == nil {
		return uploadType, uploadBody(body, c.file), nil
	}
	return "application/json", body, err
}

// await waits for a call's turn, or returns a chat.RateLimitError if that is far off.
func (r *rest) await(ctx context.Context, c call) error {
	reopens, _ := r.reopens.get(c.bucket())
	if global, _ := r.reopens.get(globalBucket); c.token == "" && global.After(reopens) {
		reopens = global
	}
	switch err := r.pace.sitOut(ctx, time.Until(reopens)); {
	case err != nil || c.token != "":
		return err
	case c.method == http.MethodDelete: // Nobody is waiting for an old board to go.
		return r.pace.yield(ctx)
	}
	return r.pace.queue(ctx)
}

func (r *rest) noteLimit(c call, limit *apiError) {
	reopens := time.Now().Add(limit.retryAfter)
	r.reopens.put(c.bucket(), reopens)
	if limit.global {
		r.reopens.put(globalBucket, reopens)
	}
}

func (r *rest) send(ctx context.Context, c call, contentType string, body []byte) ([]byte, error) {
	// The client's own timeout would cost a goroutine a call.
	ctx, cancel := context.WithTimeout(ctx, r.timings.attempt)
	defer cancel()
	// discordgo's own buckets are never freed, stay locked for a whole round trip
	// and sleep without a context. This one only reads the response's headers.
	limiter := discordgo.NewRatelimiter()
	bucket := limiter.LockBucket("")
	response, err := r.session.RequestWithLockedBucket(c.method, r.base+c.path, contentType, body, bucket, 0, discordgo.WithContext(ctx))
	if wait := limiter.GetWaitTime(bucket, 1); wait > 0 {
		r.reopens.put(c.bucket(), time.Now().Add(wait))
	}
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	if unexpected, ok := errors.AsType[*discordgo.RESTError](err); ok {
		err = &apiError{status: unexpected.Response.StatusCode}
	}
	if refusal, ok := errors.AsType[*apiError](err); ok {
		refusal.hadFile = c.file != nil
	}
	return response, err
}
