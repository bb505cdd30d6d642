package discord

import (
	"bytes"
	"crypto/ed25519"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"slices"
	"strconv"
	"time"
)

// endpoints are the processes behind the application's interactions URL.
type endpoints struct {
	urls []string
	next int
}

// endpointClient follows no redirect and uses no proxy, so that nothing leaves loopback.
var endpointClient = &http.Client{
	Transport:     &http.Transport{DisableKeepAlives: true},
	Timeout:       patience,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// DeliverTo sends interactions by HTTP instead of over the gateway, to addresses on
// loopback such as 127.0.0.1:8080. Like a load balancer it takes them in turn, and
// tries the next when one fails or answers 5xx. With none, the gateway is used again.
func (s *Server) DeliverTo(addresses ...string) {
	s.reporter.Helper()
	var urls []string
	for _, address := range addresses {
		urls = append(urls, s.endpointURL(address))
	}
	s.update(func() { s.endpoints = endpoints{urls: urls} })
}

func (s *Server) endpointURL(address string) string {
	s.reporter.Helper()
	if at, err := netip.ParseAddrPort(address); err != nil || !at.Addr().IsLoopback() {
		s.reporter.Fatalf("discordtest: %q is not an address on loopback", address)
	}
	return "http://" + address + "/interactions"
}

// Sign returns the headers with which Discord would send a body at a time.
func (s *Server) Sign(body []byte, at time.Time) http.Header {
	timestamp := strconv.FormatInt(at.Unix(), 10)
	return http.Header{
		"Content-Type":          {"application/json"},
		"X-Signature-Timestamp": {timestamp},
		"X-Signature-Ed25519":   {hex.EncodeToString(ed25519.Sign(s.key, append([]byte(timestamp), body...)))},
	}
}

// VerifyEndpoint does what Discord does before it accepts an interactions URL:
// a ping must get a pong, and one with a wrong signature must get 401.
func (s *Server) VerifyEndpoint(address string) error {
	s.reporter.Helper()
	url, ping := s.endpointURL(address), []byte(`{"id":"1","token":"ping","type":1,"version":1}`)
	got, err := s.knock(url, ping, s.Sign(ping, time.Now()))
	if err != nil {
		return err
	}
	var pong struct{ Type int }
	if got.status != http.StatusOK || got.contentType != "application/json" || json.Unmarshal(got.body, &pong) != nil || pong.Type != 1 {
		return fmt.Errorf("a ping got status %d and %q of type %q", got.status, got.body, got.contentType)
	}
	if got, err = s.knock(url, ping, s.Sign(nil, time.Now())); err == nil && got.status != http.StatusUnauthorized {
		err = fmt.Errorf("a wrong signature got status %d", got.status)
	}
	return err
}

// post starts to deliver an interaction. It needs the lock. The stand-in takes
// answers on the callback route only, after which the endpoint must say 202.
func (s *Server) post(i *Interaction) {
	e := &s.endpoints
	urls := slices.Concat(e.urls[e.next:], e.urls[:e.next])
	e.next = (e.next + 1) % len(e.urls)
	if !s.enter() {
		return
	}
	go func() {
		defer s.busy.Done()
		body, _ := json.Marshal(i.event) // It always encodes.
		header := s.Sign(body, time.Now())
		for _, url := range urls {
			got, err := s.knock(url, body, header)
			if err != nil || got.status >= http.StatusInternalServerError {
				i.Excuse() // The process may have answered before it failed.
				continue
			}
			if got.status != http.StatusAccepted || len(got.body) > 0 {
				s.violation("the interactions endpoint", fmt.Sprintf("it answered %d %q instead of an empty 202", got.status, got.body))
			}
			return
		}
	}()
}

type endpointAnswer struct {
	status      int
	contentType string
	body        []byte
}

func (s *Server) knock(url string, body []byte, header http.Header) (endpointAnswer, error) {
	request, err := http.NewRequestWithContext(s.life, http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return endpointAnswer{}, err
	}
	request.Header = header
	response, err := endpointClient.Do(request)
	if err != nil {
		return endpointAnswer{}, err
	}
	defer response.Body.Close()
	body, err = io.ReadAll(response.Body)
	return endpointAnswer{response.StatusCode, response.Header.Get("Content-Type"), body}, err
}
