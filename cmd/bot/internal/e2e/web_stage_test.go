package e2e

import (
	"bufio"
	"bytes"
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
)

type webStage struct {
	*world
	url    string
	events [2]*bufio.Reader
	// shown holds every message that each member has been sent, the latest last.
	shown [2][]webMessage
}

type webMessage struct {
	ID      json.RawMessage
	Text    []struct{ Text string }
	Buttons []struct{ Label, Control string }
}

var webMembers = [2]string{"ann", "bob"}

func newWebStage(t *testing.T) stage {
	s := &webStage{world: newWorld(t)}
	s.crash()
	return s
}

func (s *webStage) crash() {
	s.kill()
	_, out := s.launch("demo", "--listen", "127.0.0.1:0")
	line, _ := out.ReadString('\n')
	s.url = regexp.MustCompile(`http://\S+`).FindString(line)
	for who, name := range webMembers {
		response, err := http.Get(s.url + "/api/events?member=" + name)
		if err != nil {
			s.Fatal(err)
		}
		s.Cleanup(func() { response.Body.Close() })
		s.events[who] = bufio.NewReader(response.Body)
	}
}

func (s *webStage) post(who member, path string, body map[string]any) {
	body["member"] = webMembers[who]
	data, _ := json.Marshal(body)
	response, err := http.Post(s.url+path, "application/json", bytes.NewReader(data))
	if err != nil {
		s.Fatal(err)
	}
	if response.Body.Close(); response.StatusCode != http.StatusOK {
		s.Fatalf("%s got %s", data, response.Status)
	}
}

func (s *webStage) command(who member, name string, options ...string) {
	s.post(who, "/api/send", map[string]any{"line": slashLine(name, options, webMembers[1-who])})
}

// until reads a member's events until a message, the newest first, is taken.
func (s *webStage) until(who member, what string, take func(webMessage) bool) {
	for {
		for _, m := range slices.Backward(s.shown[who]) {
			if take(m) {
				return
			}
		}
		line, err := s.events[who].ReadString('\n')
		var event struct{ Messages []webMessage }
		if data, ok := strings.CutPrefix(line, "data: "); ok {
			err = json.Unmarshal([]byte(data), &event)
		}
		if s.shown[who] = append(s.shown[who], event.Messages...); err != nil {
			s.Fatalf("%q is not in %s: %v", what, s.shown[who], err)
		}
	}
}

func (s *webStage) press(who member, label string) {
	s.until(who, label, func(m webMessage) bool {
		for _, b := range m.Buttons {
			if b.Label == label {
				s.post(who, "/api/press", map[string]any{"message": m.ID, "control": b.Control})
				return true
			}
		}
		return false
	})
}

func (s *webStage) sees(who member, words string) {
	s.until(who, words, func(m webMessage) bool {
		var text strings.Builder
		for _, span := range m.Text {
			text.WriteString(span.Text)
		}
		return strings.Contains(text.String(), words)
	})
}
