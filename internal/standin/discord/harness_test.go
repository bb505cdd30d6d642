package discord

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
)

// recorder counts violations instead of failing the test.
type recorder struct {
	testing.TB
	violations atomic.Int32
}

func (r *recorder) Errorf(format string, args ...any) {
	r.Logf(format, args...)
	r.violations.Add(1)
}

// client plays the bot, with bare HTTP.
type client struct {
	*Server
	t        *testing.T
	recorder *recorder
	alice    *User
	channel  *Channel
}

func newClient(t *testing.T) *client {
	t.Helper()
	t.Parallel()
	r := &recorder{TB: t}
	s := New(r)
	c := &client{Server: s, t: t, recorder: r, alice: s.NewUser("alice"), channel: s.NewTextChannel()}
	c.want(c.register(`[{"name":"go","description":"d"}]`), 0, false)
	return c
}

// outcome is a response, and whether the request counted as a violation.
type outcome struct {
	ID       string
	Code     int
	status   int
	violated bool
}

// send makes a request. With files, it is multipart.
func (c *client) send(method, path, payload string, files ...string) outcome {
	c.t.Helper()
	body, kind := bytes.NewBufferString(payload), "application/json"
	if len(files) > 0 {
		body.Reset()
		form := multipart.NewWriter(body)
		c.must(form.WriteField("payload_json", payload))
		for n, name := range files {
			file, err := form.CreateFormFile(fmt.Sprintf("files[%d]", n), name)
			c.must(err)
			fmt.Fprint(file, name)
		}
		c.must(form.Close())
		kind = form.FormDataContentType()
	}
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.URL+path, body)
	c.must(err)
	request.Header = http.Header{"Content-Type": {kind}, "Authorization": {"Bot " + c.Token}, "User-Agent": {"DiscordBot (test, 1)"}}
	response, err := http.DefaultClient.Do(request)
	c.must(err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	c.must(err)
	o := outcome{status: response.StatusCode, violated: c.recorder.violations.Swap(0) > 0}
	if bytes.HasPrefix(data, []byte("{")) {
		c.must(json.Unmarshal(data, &o))
	}
	return o
}

func (c *client) register(commands string) outcome {
	return c.send(http.MethodPut, "/applications/"+c.AppID+"/commands", commands)
}

func (c *client) post(payload string, files ...string) outcome {
	return c.send(http.MethodPost, "/channels/"+c.channel.ID+"/messages", payload, files...)
}

func (c *client) edit(id, payload string, files ...string) outcome {
	return c.send(http.MethodPatch, "/channels/"+c.channel.ID+"/messages/"+id, payload, files...)
}

func (c *client) respond(i *Interaction, payload string) outcome {
	return c.send(http.MethodPost, "/interactions/"+i.ID+"/"+i.Token+"/callback", payload)
}

func (c *client) followUp(i *Interaction, payload string) outcome {
	return c.send(http.MethodPost, "/webhooks/"+c.AppID+"/"+i.Token, payload)
}

// want checks the error code, which is 0 for success.
func (c *client) want(got outcome, code int, violated bool) {
	c.t.Helper()
	if got.Code != code || got.violated != violated || (code == 0) != (got.status < http.StatusBadRequest) {
		c.t.Errorf("got %+v, want code %d and violated %v", got, code, violated)
	}
}

func (c *client) equal(what string, got, want any) {
	c.t.Helper()
	if !reflect.DeepEqual(got, want) {
		c.t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func (c *client) must(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

// list joins n copies of a JSON value, numbering them at each #.
func list(n int, item string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = strings.ReplaceAll(item, "#", fmt.Sprint(i))
	}
	return strings.Join(items, ",")
}
