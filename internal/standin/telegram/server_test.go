package telegram

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"gomokubot/internal/refdata"
)

// lenient counts the violations instead of failing.
type lenient struct {
	testing.TB
	violations atomic.Int32
}

func (l *lenient) Errorf(string, ...any) { l.violations.Add(1) }

type response struct {
	Description string
	Result      json.RawMessage
}

func (s *Server) call(method string, fields object) (r response) {
	s.tb.Helper()
	body, _ := json.Marshal(fields)
	answer, err := http.Post(s.URL+"/bot"+s.Token+"/"+method, "application/json", bytes.NewReader(body))
	if err != nil {
		s.tb.Fatal(err)
	}
	defer answer.Body.Close()
	if err := json.NewDecoder(answer.Body).Decode(&r); err != nil {
		s.tb.Fatal(err)
	}
	return r
}

func (c *Chat) post(more object) string {
	fields := object{"chat_id": c.room.id, "text": "hello", "parse_mode": "HTML"}
	maps.Copy(fields, more)
	return c.server.call("sendMessage", fields).Description
}

func keyboard(rows, columns int, data string) object {
	row := slices.Repeat([]Button{{Text: "x", Data: data}}, columns)
	return object{"reply_markup": object{"inline_keyboard": slices.Repeat([][]Button{row}, rows)}}
}

func TestWhatNoBotShouldSendFailsTheTest(t *testing.T) {
	tb := &lenient{TB: t}
	group := New(tb).NewGroup()
	for i, fields := range []object{
		{"text": "a < b"}, {"text": "a & b"}, {"text": "<b>a"}, {"text": "<b><i>a</b></i>"}, {"text": "<br>"}, {"text": " "},
		{"text": `<tg-time unix="1" format="rt">a</tg-time>`}, {"text": strings.Repeat("🏆", 2049)},
		keyboard(1, 9, "x"), keyboard(13, 8, "x"), keyboard(1, 1, strings.Repeat("é", 33)), keyboard(1, 1, ""),
		{"reply_markup": object{"inline_keyboard": slices.Repeat([][]Button{{{Text: strings.Repeat("x", 100), Data: "x"}}}, 90)}},
	} {
		if group.post(fields) == "" || int(tb.violations.Load()) != i+1 {
			t.Fatalf("%.80v went through", fields)
		}
	}
	if refused := group.post(object{"text": "<b>" + strings.Repeat("&amp;", 4096) + "</b>"}) + group.post(keyboard(12, 8, "x")); refused != "" {
		t.Error(refused)
	}
}

func TestCallsAreCheckedAgainstTheListOfMethods(t *testing.T) {
	refdata.Read(t, "telegram/api.json")
	group := New(&lenient{TB: t}).NewGroup()
	for _, fields := range []object{{"txet": "a"}, {"protect_content": "maybe"}, {"reply_parameters": object{"id": 1}}} {
		if group.post(fields) == "" {
			t.Errorf("%v went through", fields)
		}
	}
}

func TestAGroupTakesTwentyMessagesAMinute(t *testing.T) {
	s := New(&lenient{TB: t})
	group := s.NewGroup()
	for i := range 21 {
		if refused := group.post(nil); (refused != "") != (i == 20) {
			t.Fatalf("message %d: %q", i+1, refused)
		}
		s.Advance(time.Second)
	}
}

func TestOnlyRecentMessagesCanBeDeleted(t *testing.T) {
	s := New(t)
	group := s.NewGroup()
	group.post(nil)
	s.Advance(48 * time.Hour)
	group.post(nil)
	for id := 1; id <= 2; id++ {
		s.call("deleteMessage", object{"chat_id": group.room.id, "message_id": id})
	}
	if left := group.Messages(); len(left) != 1 || left[0].ID != 1 {
		t.Errorf("left: %v", left)
	}
}

func TestPrivacyModeAndOffsets(t *testing.T) {
	s := New(t)
	group, ann := s.NewGroup(), s.NewUser("Ann")
	ann.Say(group, "/unheard")
	ann.Say(group, "/first@gomokutestbot")
	group.post(nil)
	ann.Say(group, "unheard")
	ann.Say(group, "/unheard@OtherBot")
	ann.Say(group, "/second")
	ann.Reply(group.Wait("hello"), "third")
	for _, poll := range []struct {
		offset int
		want   string
	}{{0, "[{{/first@gomokutestbot}} {{/second}} {{third}}]"}, {1002, "[{{third}}]"}, {0, "[{{third}}]"}} {
		var got []struct{ Message struct{ Text string } }
		err := json.Unmarshal(s.call("getUpdates", object{"offset": poll.offset, "allowed_updates": []string{"message"}}).Result, &got)
		if err != nil || fmt.Sprint(got) != poll.want {
			t.Errorf("from %d: %v, %v", poll.offset, got, err)
		}
	}
}

func TestAnOffsetThatIsSoonRepeatedGetsOneUpdate(t *testing.T) {
	for _, c := range []struct {
		offset  string
		ago     time.Duration
		limit   int
		timeout time.Duration
	}{{"7", 0, 1, 3 * time.Second}, {"7", 500 * time.Millisecond, 100, 3 * time.Second}, {"7", 3 * time.Second, 100, 0}, {"8", 0, 100, 0}} {
		synctest.Test(t, func(t *testing.T) {
			q := queue{lastOffset: 7, lastPoll: time.Now().Add(-c.ago)}
			if limit, timeout := q.throttle(call{fields: map[string]string{"offset": c.offset}}); limit != c.limit || timeout != c.timeout {
				t.Errorf("%+v: got %d and %v", c, limit, timeout)
			}
		})
	}
}

func TestOnlyAReplyLandsInTheComments(t *testing.T) {
	group := New(t).NewSupergroup()
	comments := group.NewPost()
	group.post(object{"text": "by id", "message_thread_id": comments.under})
	group.post(object{"text": "by reply", "reply_parameters": object{"message_id": comments.under}})
	if feed, under := group.Messages(), comments.Messages(); len(feed) != 1 || len(under) != 1 || under[0].Text != "by reply" {
		t.Errorf("got %v and %v", feed, under)
	}
}

func TestAnEphemeralMessageNeedsARecentOccasionOrAnAdmin(t *testing.T) {
	s := New(t)
	group, ann, bob := s.NewSupergroup(), s.NewUser("Ann"), s.NewUser("Bob")
	s.call("setMyCommands", object{"scope": object{"type": "all_group_chats"}, "commands": []object{{"command": "hint", "description": "a", "is_ephemeral": true}}})
	group.post(keyboard(1, 1, "x"))
	ann.Press(group.Wait(), "x")
	toAnn := object{"receiver_user_id": ann.ID}
	unasked := object{"ephemeral_message_parameters": toAnn}
	pressed := object{"ephemeral_message_parameters": object{"receiver_user_id": ann.ID, "callback_query_id": fmt.Sprint(s.lastID)}}
	commanded := object{"ephemeral_message_parameters": toAnn, "reply_parameters": object{"ephemeral_message_id": ann.Say(group, "/hint").ID}}
	accepted := func() [3]bool {
		return [3]bool{group.post(unasked) == "", group.post(pressed) == "", group.post(commanded) == ""}
	}
	if got := accepted(); got != [3]bool{false, true, true} {
		t.Errorf("at once: %v", got)
	}
	s.Advance(16 * time.Second)
	group.Promote(s.Bot)
	if got := accepted(); got != [3]bool{true, false, false} {
		t.Errorf("later, as an admin: %v", got)
	}
	if hers, his := group.SeenBy(ann).Messages(), group.SeenBy(bob).Messages(); len(hers) != 4 || len(his) != 1 {
		t.Errorf("Ann sees %v, and Bob %v", hers, his)
	}
	if s.call("deleteMessage", object{"chat_id": group.ID(), "message_id": group.SeenBy(ann).Wait().ID}).Description == "" {
		t.Error("the method for public messages reached an ephemeral one")
	}
}
