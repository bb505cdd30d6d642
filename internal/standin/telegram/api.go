package telegram

import (
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"
)

// call is one request to a method. Values other than strings are in JSON, as in a form.
type call struct {
	method  string
	fields  map[string]string
	uploads map[string]*File
	// fetched is the picture that it names by a URL, if that could be had.
	fetched *File
}

func (c call) number(field string) int64 {
	n, _ := strconv.ParseInt(c.fields[field], 10, 64)
	return n
}

// decode reads a field that holds JSON, if it is there.
func (c call) decode(field string, into any) *refusal {
	if value, given := c.fields[field]; given && json.Unmarshal([]byte(value), into) != nil {
		return violation("can't parse %s JSON object", field)
	}
	return nil
}

// methods run under the server's lock.
var methods = map[string]func(*Server, call) (any, *refusal){
	"getMe":                  (*Server).getMe,
	"deleteWebhook":          (*Server).deleteWebhook,
	"setMyCommands":          (*Server).setMyCommands,
	"getChatMember":          (*Server).getChatMember,
	"getChatAdministrators":  (*Server).getChatAdministrators,
	"getChat":                (*Server).getChat,
	"getFile":                (*Server).getFile,
	"answerCallbackQuery":    (*Server).answerCallbackQuery,
	"answerInlineQuery":      (*Server).answerInlineQuery,
	"sendMessage":            (*Server).send,
	"sendPhoto":              (*Server).send,
	"sendAnimation":          (*Server).send,
	"sendDocument":           (*Server).send,
	"editMessageText":        (*Server).edit,
	"editMessageCaption":     (*Server).edit,
	"editMessageMedia":       (*Server).edit,
	"editMessageReplyMarkup": (*Server).edit,
	"deleteMessage":          (*Server).deleteMessage,

	"editEphemeralMessageText":    (*Server).edit,
	"editEphemeralMessageCaption": (*Server).edit,
	"editEphemeralMessageMedia":   (*Server).edit,
	"deleteEphemeralMessage":      (*Server).deleteMessage,
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("POST /{bot}/{method}", s.serveCall)
	mux.HandleFunc("GET /file/{bot}/documents/{id}", s.serveFile)
	return mux
}

func (s *Server) serveCall(w http.ResponseWriter, r *http.Request) {
	c, err := readCall(r)
	if err != nil { // the bot was killed halfway
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	result, refused := s.answer(r, c)
	response := object{"ok": true, "result": result}
	w.Header().Set("Content-Type", "application/json")
	if refused != nil {
		if refused.violation {
			s.tb.Errorf("telegramtest: %s: %s\n%v", c.method, refused.description, c.fields)
		}
		response = object{"ok": false, "error_code": refused.code, "description": refused.description, "parameters": refused.parameters}
		w.WriteHeader(refused.code)
	}
	_ = json.NewEncoder(w).Encode(response) // the bot may have gone
}

func (s *Server) answer(r *http.Request, c call) (result any, refused *refusal) {
	if r.PathValue("bot") != "bot"+s.Token {
		return nil, &refusal{code: http.StatusUnauthorized, description: "Unauthorized"}
	}
	if err := s.spec.checkCall(c); err != nil {
		return nil, violation("%v", err)
	}
	if refused := s.strike(r, c); refused != nil {
		return nil, refused
	}
	if c.method == "getUpdates" {
		return s.getUpdates(r, c)
	}
	method, known := methods[c.method]
	if !known {
		return nil, violation("the stand-in lacks this method")
	}
	c.fetched = s.fetch(c)
	s.update(func() {
		s.calls[c.method]++
		result, refused = method(s, c)
	})
	return result, refused
}

func readCall(r *http.Request) (call, error) {
	c := call{method: r.PathValue("method"), fields: map[string]string{}, uploads: map[string]*File{}}
	if r.ContentLength == 0 {
		return c, nil
	}
	if strings.HasPrefix(r.Header.Get("Content-Type"), "application/json") {
		var fields map[string]json.RawMessage
		body, _ := io.ReadAll(r.Body) // to its end, so that the server notices when the bot hangs up
		err := json.Unmarshal(body, &fields)
		for name, raw := range fields {
			value := string(raw)
			_ = json.Unmarshal(raw, &value) // only a string loses its quotes
			c.fields[name] = value
		}
		return c, err
	}
	form, err := r.MultipartReader()
	for err == nil {
		part, end := form.NextPart()
		if end == io.EOF { // a wrapped EOF means that the form was cut short
			_, err = io.Copy(io.Discard, r.Body)
			break
		} else if end != nil {
			return c, end
		}
		var data []byte
		if data, err = io.ReadAll(part); part.FileName() != "" {
			c.uploads[part.FormName()] = &File{Name: part.FileName(), Data: data}
		} else {
			c.fields[part.FormName()] = string(data)
		}
	}
	return c, err
}

func (s *Server) getMe(call) (any, *refusal) {
	me := s.Bot.wire()
	me["supports_inline_queries"], me["has_main_web_app"] = s.settings.inline, s.settings.mainApp
	return me, nil
}
