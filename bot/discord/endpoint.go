package discord

import (
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"time"
)

const (
	// maxInteraction is many times the size of a click, which carries its whole message.
	maxInteraction = 256 << 10
	// maxSignatureAge allows for a clock that is off. The Core recognises a replay within it.
	maxSignatureAge = 5 * time.Minute
)

// endpoint takes interactions by HTTP. Their answers go by REST, as with the
// gateway, since that is the one documented way to send a file.
type endpoint struct {
	key        ed25519.PublicKey
	dispatcher *dispatcher
	// presence counts the listener as the one shard.
	presence *presence
}

// serveEndpoint listens until ctx ends, and then lets the requests in flight finish.
func (p *Platform) serveEndpoint(ctx context.Context, d *dispatcher) error {
	key, err := hex.DecodeString(p.app.VerifyKey)
	if err != nil || len(key) != ed25519.PublicKeySize {
		return errors.New("the application has no valid public key, so interactions cannot be verified")
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", p.options.Listen)
	if err != nil {
		return fmt.Errorf("discord.listen: %w", err)
	}
	presence := newPresence(1, p.timings.catchUp, d.setOnline)
	server := &http.Server{
		Handler:        endpoint{key, d, presence},
		ReadTimeout:    p.timings.upload,
		WriteTimeout:   p.timings.upload + p.timings.request,
		IdleTimeout:    2 * time.Minute, // longer than a load balancer's, so that it is the one to hang up
		MaxHeaderBytes: 16 << 10,
		ErrorLog:       slog.NewLogLogger(p.log.Handler(), slog.LevelDebug),
	}
	defer server.Close()
	presence.expect(0)
	presence.login(0)
	watching, stopWatching := context.WithCancel(ctx)
	defer stopWatching()
	go p.rest.WatchBan(watching, presence.setBanned)
	p.log.Info("listening for interactions", "address", listener.Addr().String())
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err = <-failed:
	case <-ctx.Done():
	}
	presence.lose(0)

	// The connections and the requests behind them drain in the same time.
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), p.timings.drain)
	defer cancel()
	_ = server.Shutdown(grace) // drain says so if any is left.
	d.drain(grace)
	return err
}

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		w.WriteHeader(http.StatusMethodNotAllowed)
		return
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxInteraction))
	_, tooBig := errors.AsType[*http.MaxBytesError](err)
	var event struct {
		Type interactionType `json:"type"`
	}
	switch {
	case tooBig:
		w.WriteHeader(http.StatusRequestEntityTooLarge)
	case err != nil:
		w.WriteHeader(http.StatusBadRequest)
	case !e.isSigned(r.Header, body):
		w.WriteHeader(http.StatusUnauthorized)
	case json.Unmarshal(body, &event) != nil:
		w.WriteHeader(http.StatusBadRequest)
	case event.Type == pingInteraction:
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"type":%d}`, pongResponse)
	default:
		w.WriteHeader(e.pass(r.Context(), body))
	}
}

// pass returns the status once the interaction has had its first response. Until then
// the request stays open, so that a load balancer can try elsewhere if this process dies.
func (e endpoint) pass(ctx context.Context, body []byte) int {
	e.presence.confirm(0)
	responded, taken := e.dispatcher.dispatch(body)
	if !taken {
		return http.StatusServiceUnavailable
	}
	select {
	case <-responded:
	case <-ctx.Done():
	}
	return http.StatusAccepted
}

func (e endpoint) isSigned(header http.Header, body []byte) bool {
	timestamp := header.Get("X-Signature-Timestamp")
	signature, err := hex.DecodeString(header.Get("X-Signature-Ed25519"))
	if err != nil || !ed25519.Verify(e.key, append([]byte(timestamp), body...), signature) {
		return false
	}
	seconds, err := strconv.ParseInt(timestamp, 10, 64)
	if age := time.Since(time.Unix(seconds, 0)); err != nil || age.Abs() > maxSignatureAge {
		e.dispatcher.platform.log.Warn("refused an interaction that was signed at another time: is the clock right?", "age", age.Round(time.Second))
		return false
	}
	return true
}
