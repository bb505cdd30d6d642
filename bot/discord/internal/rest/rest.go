// Package rest makes calls to Discord's REST API. It paces them, retries them
// briefly, and turns their failures into the errors of package chat.
package rest

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"iter"
	"log/slog"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/cenkalti/backoff/v5"
	lru "github.com/hashicorp/golang-lru/v2"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/remote"
)

const (
	// DefaultURL is Discord's own API.
	DefaultURL = "https://discord.com/api/v10"
	// MaxAttempts is the most times that Do sends a call.
	MaxAttempts = 3
	// globalBucket stands for every call that counts toward Discord's 50 a second.
	globalBucket = "global"
	// longWait is the longest rate limit that an Optional call waits for.
	longWait = 30 * time.Second
)

// Options configure a Client.
type Options struct {
	URL, Token string
	PerSecond  int
	// Count, unless nil, is told the class of each response's status.
	Count func(class string)
	Log   *slog.Logger
	Timings
}

// Timings are a Client's waits and deadlines.
type Timings struct {
	Attempt      time.Duration // for one HTTP round trip
	RetryPause   time.Duration // before the first retry of a call
	ShortWait    time.Duration // the longest rate limit that a call waits for
	FirstBackoff time.Duration // between attempts to connect
	FirstBanWait time.Duration // before a call finds out whether a ban of the address is over
}

// Client sends calls. Its methods may be called concurrently.
type Client struct {
	Options
	session *discordgo.Session
	pace    pace
	ban     *ban
	// reopens holds when the buckets that ran dry take calls again.
	reopens *lru.Cache[string, time.Time]
}

// New returns a client that has made no call yet.
func New(o Options) *Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 64
	session, _ := discordgo.New("Bot " + o.Token) // It never fails.
	session.Client = &http.Client{Transport: errorTransport{transport, o.Count}}
	return &Client{o, session, newPace(o.PerSecond, o.ShortWait), newBan(o.Log, o.FirstBanWait), remote.NewCache[string, time.Time]()}
}

// lastBackoff is the pause at which a day's attempts to connect fit in Discord's 1000 identifies.
const lastBackoff = 2 * time.Minute

// NewBackoff returns the pauses between attempts to connect.
func (c *Client) NewBackoff() backoff.BackOff { return remote.NewBackoff(c.FirstBackoff, lastBackoff) }

// Do makes a call, and decodes the response, if there is one, into result.
func (c *Client) Do(ctx context.Context, call Call, result any) error {
	response, unsure, err := c.retry(ctx, call)
	if err == nil && result != nil && len(response) > 0 && json.Unmarshal(response, result) != nil {
		unsure, err = true, errNotJSON
	}
	if err == nil {
		return nil
	}
	text := call.What + ": " + err.Error()
	for _, secret := range []string{c.Token, call.Token} {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, "[token]")
		}
	}
	return &callError{text: text, cause: err, unsure: unsure}
}

// DoOrExplain is Do for a call that the bot cannot run without. It explains a failure that will not pass.
func (c *Client) DoOrExplain(ctx context.Context, call Call, result any) error {
	err := c.Do(ctx, call, result)
	return cmp.Or(permanentError(err), err)
}

// RetryUntilDone is like DoOrExplain, but repeats the call until Discord accepts or refuses it.
func (c *Client) RetryUntilDone(ctx context.Context, call Call, result any) error {
	for pauses := c.NewBackoff(); ; {
		err := c.Do(ctx, call, result)
		if err == nil {
			return nil
		}
		if final := cmp.Or(ctx.Err(), permanentError(err)); final != nil {
			return final
		}
		if limit, _ := errors.AsType[chat.RateLimitError](err); call.Optional && limit.Wait > longWait {
			return err
		}
		pause := remote.NextPause(pauses, err)
		if !isBan(err) { // A ban has logged its own line.
			c.Log.Warn("Discord is unreachable", "error", err, "retry_in", pause)
		}
		if err := remote.Sleep(ctx, pause); err != nil {
			return err
		}
	}
}

// uploads holds the buffers of bodies with a file, which are the largest that a turn needs.
var uploads = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// retry also reports whether an attempt that failed may have taken effect.
func (c *Client) retry(ctx context.Context, call Call) (response []byte, unsure bool, err error) {
	buffer := new(bytes.Buffer)
	if call.File != nil {
		buffer = uploads.Get().(*bytes.Buffer)
		buffer.Reset()
	}
	contentType, err := call.Encode(buffer)
	if err != nil {
		return nil, false, err
	}
	body, pause := buffer.Bytes(), c.RetryPause
	for attempt := 1; ; attempt++ {
		if err := c.await(ctx, call); err != nil {
			return nil, unsure, err
		}
		response, err := c.ban.guard(ctx, func() ([]byte, error) { return c.send(ctx, call, contentType, body) })
		refusal, refused := errors.AsType[*apiError](err)
		switch {
		case err == nil:
			if call.File != nil && attempt == 1 { // After a failed attempt, net/http may still be reading the buffer.
				uploads.Put(buffer)
			}
			return response, false, nil
		case refused && refusal.isRateLimit():
			c.closeBucket(call.bucket(), refusal.retryAfter)
			if refusal.global {
				c.closeBucket(globalBucket, refusal.retryAfter)
			}
			if attempt < MaxAttempts {
				continue
			}
			return nil, unsure, err
		case refused && refusal.status == http.StatusUnauthorized && call.Token == "":
			// The bot's token has been reset. A 401 for each game would get the address banned.
			c.closeBucket(globalBucket, lastBackoff)
			return nil, unsure, err
		case refused && refusal.status < http.StatusInternalServerError, isBan(err):
			return nil, unsure, err
		case call.Once || attempt == MaxAttempts:
			return nil, true, err
		}
		unsure = true
		if err := remote.Sleep(ctx, pause); err != nil {
			return nil, true, err
		}
		pause *= 3
	}
}

// await waits for a call's turn, or returns a chat.RateLimitError if that is far off.
func (c *Client) await(ctx context.Context, call Call) error {
	reopens, _ := c.reopens.Get(call.bucket())
	if global, _ := c.reopens.Get(globalBucket); call.Token == "" && global.After(reopens) {
		reopens = global
	}
	switch err := c.pace.wait(ctx, time.Until(reopens)); {
	case err != nil || call.Token != "":
		return err
	case call.Method == http.MethodDelete: // Nobody is waiting for an old board to go.
		return c.pace.yield(ctx)
	}
	return c.pace.queue(ctx)
}

// Queue waits for a turn under the global limit, and returns a context whose first call has that turn.
// If the wait would be too long, it returns ctx at once.
func (c *Client) Queue(ctx context.Context) context.Context { return c.pace.queueAhead(ctx) }

func (c *Client) closeBucket(name string, d time.Duration) {
	now := time.Now()
	c.reopens.Add(name, now.Add(d))
	remote.DropExpired(c.reopens, now.After)
}

func (c *Client) send(ctx context.Context, call Call, contentType string, body []byte) ([]byte, error) {
	// The HTTP client's own timeout would cost a goroutine a call.
	ctx, cancel := context.WithTimeout(ctx, c.Attempt)
	defer cancel()
	// Defect: discordgo's buckets stay locked for a whole round trip, sleep without a context and are never
	// freed. So each call has its own, which only reads the response's headers (TestEditsDoNotWaitForEachOther).
	limiter := discordgo.NewRatelimiter()
	bucket := limiter.LockBucket("")
	response, err := c.session.RequestWithLockedBucket(call.Method, c.URL+call.Path, contentType, body, bucket, 0, discordgo.WithContext(ctx))
	if wait := limiter.GetWaitTime(bucket, 1); wait > 0 {
		c.closeBucket(call.bucket(), wait)
	}
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	if refusal, ok := errors.AsType[*apiError](err); ok {
		refusal.hadFile = call.File != nil
	}
	return response, err
}

// Locales returns the languages that Discord's client speaks.
func Locales() iter.Seq[discordgo.Locale] { return maps.Keys(discordgo.Locales) }
