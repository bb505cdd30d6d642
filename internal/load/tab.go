package load

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"strings"
	"time"

	"gomokubot/game"
)

// tab is a player's open board page. Only one goroutine at a time uses it.
type tab struct {
	client *http.Client
	// url is the page's, and address the one that a proxy would say that the player has.
	url, address string
	// arrivals gets each state of the page, and position is that of the last one taken from it.
	arrivals chan arrival
	position uint32
}

// arrival is what the load needs of a page's state.
type arrival struct {
	Position uint32
	Moves    []string
	at       time.Time
}

// openTab follows a player's link as a browser would, and keeps the page open until ctx ends.
func openTab(ctx context.Context, transport http.RoundTripper, link, address string) (*tab, error) {
	jar, _ := cookiejar.New(nil) // it never fails
	url, secret, _ := strings.Cut(link, "#t=")
	t := &tab{client: &http.Client{Transport: transport, Jar: jar}, url: url, address: address, arrivals: make(chan arrival, 8)}
	if err := t.post(ctx, "enter", map[string]string{"link": secret}, new(any)); err != nil {
		return nil, err
	}
	events, err := t.request(ctx, http.MethodGet, "events", nil)
	if err != nil {
		return nil, err
	}
	go t.listen(events)
	_, err = t.await(ctx, 0)
	return t, err
}

func (t *tab) request(ctx context.Context, method, path string, body []byte) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, method, t.url+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("X-Forwarded-For", t.address)
	response, err := t.client.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode != http.StatusOK {
		return nil, errors.Join(fmt.Errorf("a page's %s got %s", path, response.Status), response.Body.Close())
	}
	return response.Body, nil
}

func (t *tab) post(ctx context.Context, path string, question, answer any) error {
	body, err := json.Marshal(question)
	if err != nil {
		return err
	}
	response, err := t.request(ctx, http.MethodPost, path, body)
	if err != nil {
		return err
	}
	defer response.Close()
	return json.NewDecoder(response).Decode(answer)
}

func (t *tab) listen(events io.ReadCloser) {
	defer close(t.arrivals)
	defer events.Close()
	for lines := bufio.NewScanner(events); lines.Scan(); {
		state := arrival{at: time.Now()}
		if data, ok := bytes.CutPrefix(lines.Bytes(), []byte("data: ")); ok && json.Unmarshal(data, &state) == nil {
			select {
			case t.arrivals <- state:
			default: // nobody is playing at this table
			}
		}
	}
}

// await returns when the page first showed so many moves.
func (t *tab) await(ctx context.Context, moves int) (time.Time, error) {
	for timeout := time.After(patience); ; {
		select {
		case state, open := <-t.arrivals:
			if !open {
				return time.Time{}, errors.New("the bot closed a page")
			}
			if t.position = state.Position; len(state.Moves) >= moves {
				return state.at, nil
			}
		case <-timeout:
			return time.Time{}, fmt.Errorf("no page came in %v", patience)
		case <-ctx.Done():
			return time.Time{}, ctx.Err()
		}
	}
}

func (t *tab) play(ctx context.Context, point game.Point) error {
	var answer struct {
		Refused bool
		Words   []struct{ Text string }
	}
	err := t.post(ctx, "act", map[string]any{"id": rand.Text(), "action": "move", "point": point, "position": t.position}, &answer)
	if err == nil && answer.Refused {
		err = fmt.Errorf("the bot refused a page's move: %v", answer.Words)
	}
	return err
}
