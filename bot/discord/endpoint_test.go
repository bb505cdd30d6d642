package discord

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

// listening serves by HTTP, and returns the address.
func (r *rig) listening() string {
	r.t.Helper()
	r.given.Listen = "127.0.0.1:0"
	r.connect().serve()
	r.waitLog("listening for interactions")
	return regexp.MustCompile(`address=(\S+)`).FindStringSubmatch(r.logs.String())[1]
}

func TestEndpointAnswersWithFiles(t *testing.T) {
	r := newRig(t)
	address := r.listening()
	r.must(r.discord.VerifyEndpoint(address))
	r.discord.DeliverTo(address)

	i, got := r.run("/undo")
	equal(t, "online at the request", got.online, true)
	_, err := got.Post(got.ctx, board("first"))
	r.must(err)
	equal(t, "picture", string(i.Wait().Image().Data), "PNG of first")
	_, got = r.press()
	r.must(got.Update(got.ctx, board("second")))
	r.wantShown("first", "second")
	equal(t, "gateway connections", r.discord.Gateway().Connections, 0)
}

func TestEndpointRefusesWhatDiscordDidNotJustSend(t *testing.T) {
	r := newRig(t)
	address, now := r.listening(), time.Now()
	event := []byte(`{"id":"1","token":"t","type":2,"data":{"name":"undo"}}`)
	huge := append(bytes.Repeat([]byte(" "), maxInteraction), event...)
	with := func(key, value string) http.Header {
		header := r.discord.Sign(event, now)
		header.Set(key, value)
		return header
	}
	for name, test := range map[string]struct {
		method string
		body   []byte
		header http.Header
		want   int
	}{
		"unsigned":        {"POST", event, http.Header{}, 401},
		"another body":    {"POST", event, r.discord.Sign(huge, now), 401},
		"another time":    {"POST", event, with("X-Signature-Timestamp", fmt.Sprint(now.Unix()+1)), 401},
		"short signature": {"POST", event, with("X-Signature-Ed25519", "00"), 401},
		"old":             {"POST", event, r.discord.Sign(event, now.Add(-2*maxSignatureAge)), 401},
		"early":           {"POST", event, r.discord.Sign(event, now.Add(2*maxSignatureAge)), 401},
		"huge":            {"POST", huge, r.discord.Sign(huge, now), 413},
		"not JSON":        {"POST", event[1:], r.discord.Sign(event[1:], now), 400},
		"GET":             {"GET", nil, http.Header{}, 405},
	} {
		request, err := http.NewRequestWithContext(t.Context(), test.method, "http://"+address, bytes.NewReader(test.body))
		r.must(err)
		request.Header, request.Close = test.header, true
		response, err := http.DefaultClient.Do(request)
		r.must(err)
		response.Body.Close()
		equal(t, name, response.StatusCode, test.want)
	}
	r.shutDown()
	equal(t, "requests", len(r.core.turns), 0)
}

func TestEndpointHangsUpOnASlowClient(t *testing.T) {
	r := newRig(t)
	r.settings.upload = 10 * time.Millisecond
	conn, err := net.Dial("tcp", r.listening())
	r.must(err)
	defer conn.Close()
	r.must(conn.SetDeadline(time.Now().Add(patience)))
	_, err = io.ReadAll(conn)
	r.must(err)
}

func TestEndpointStopsGracefullyAndAnotherTakesOver(t *testing.T) {
	first := newRig(t)
	second := rigOn(t, first.discord)
	second.alice, second.channel = first.alice, first.channel
	first.discord.DeliverTo(first.listening(), second.listening())

	_, slow := first.run("/undo")
	first.stop()
	first.wantOnline(true, false)
	id, err := slow.Post(slow.ctx, board("in flight"))
	first.must(err)
	slow.end()
	first.shutDown()

	for range 2 { // One of them is meant for the first process.
		second.answer()
	}
	second.must(second.Delete(t.Context(), second.channel.ID, id))
	second.wantShown("answer", "answer")
}

func TestInteractionOfADeadProcessReachesAnother(t *testing.T) {
	first := newRig(t)
	first.settings.drain = 0
	second := rigOn(t, first.discord)
	first.discord.DeliverTo(first.listening(), second.listening())
	i, _ := first.run("/undo")
	first.shutDown()
	equal(t, "request", receive(t, second.core.turns).request.ID, i.ID)
}

func TestTakenPortEndsServe(t *testing.T) {
	first := newRig(t)
	second := rigOn(t, first.discord)
	second.given.Listen = first.listening()
	second.connect().serve()
	if err := receive(t, second.served); err == nil || !strings.Contains(err.Error(), "discord.listen") {
		t.Errorf("got %v", err)
	}
	equal(t, "changes", len(second.core.told), 0)
	second.wantRequests(discordtest.GetGatewayBot, 0)
}
