package telegram

import (
	"encoding/json"
	"maps"
	"testing"
)

// answerNextQuery answers the next query with one result, in the background.
func (s *Server) answerNextQuery(more object) {
	go func() {
		var id string
		s.Wait("a query", func() bool {
			return read(s, func() bool {
				for key, q := range s.queries {
					if !q.answered {
						id = key
					}
				}
				return id != ""
			})
		})
		result := object{"type": "article", "id": "1", "title": id, "input_message_content": object{"message_text": "hello", "parse_mode": "HTML"}}
		maps.Copy(result, keyboard(1, 1, "x"))
		fields := object{"inline_query_id": id, "results": []object{result}}
		maps.Copy(fields, more)
		s.call("answerInlineQuery", fields)
	}()
}

func TestResultsAreSharedUnlessTheyArePersonal(t *testing.T) {
	s := New(t)
	s.EnableInline()
	ann, bob, chat := s.NewUser("Ann"), s.NewUser("Bob"), s.NewFriendsChat()
	s.answerNextQuery(nil)
	if anns, bobs := ann.Query(chat, "a"), bob.Query(chat, "a"); anns[0].Title != bobs[0].Title {
		t.Errorf("Ann got %v and Bob %v", anns, bobs)
	}
	s.answerNextQuery(object{"is_personal": true})
	anns := ann.Query(chat, "b")
	s.answerNextQuery(object{"is_personal": true})
	if bobs, again := bob.Query(chat, "b"), ann.Query(chat, "b"); anns[0].Title == bobs[0].Title || anns[0].Title != again[0].Title {
		t.Errorf("Ann got %v and %v, and Bob %v", anns, again, bobs)
	}
}

func TestAnInlineMessageCanOnlyBeEdited(t *testing.T) {
	tb := &lenient{TB: t}
	s := New(tb)
	s.EnableInline()
	ann, chat := s.NewUser("Ann"), s.NewFriendsChat()
	s.answerNextQuery(nil)
	sent := ann.Choose(chat, ann.Query(chat, "")[0])
	ann.Press(sent.Now(), "x")
	var updates []struct {
		Press map[string]any `json:"callback_query"`
	}
	if err := json.Unmarshal(s.call("getUpdates", object{"allowed_updates": []string{"callback_query"}}).Result, &updates); err != nil || updates[0].Press["message"] != nil {
		t.Fatalf("the tap came as %v: %v", updates, err)
	}
	id := updates[0].Press["inline_message_id"]
	if got := s.call("editMessageText", object{"inline_message_id": id, "text": "new", "parse_mode": "HTML"}); string(got.Result) != "true" || sent.Now().Text != "new" {
		t.Errorf("the edit gave %+v", got)
	}
	_, upload := s.edit(call{method: "editMessageMedia", fields: map[string]string{"inline_message_id": sent.Now().inline}, uploads: map[string]*File{"a": {}}})
	if upload == nil || !upload.violation || s.call("deleteMessage", object{"inline_message_id": id}).Description == "" || chat.post(nil) == "" {
		t.Error("an upload, a deletion or a new message went through")
	}
}

func TestAMiniAppOpensOnlyFromWhereTelegramAllows(t *testing.T) {
	s := New(&lenient{TB: t})
	ann, group := s.NewUser("Ann"), s.NewGroup()
	ann.Say(ann.Private, "/start")
	with := func(b Button) object { return object{"reply_markup": object{"inline_keyboard": [][]Button{{b}}}} }
	app, link := with(Button{Text: "x", WebApp: &WebApp{"https://example.org"}}), with(Button{Text: "x", URL: "https://t.me/GomokuTestBot?startapp=1"})
	if group.post(app) == "" || group.post(link) == "" || ann.Private.post(with(Button{Text: "x", WebApp: &WebApp{"http://example.org"}})) == "" {
		t.Error("a button that opens nothing went through")
	}
	s.EnableMainApp()
	if refused := ann.Private.post(app) + group.post(link); refused != "" {
		t.Error(refused)
	}
}
