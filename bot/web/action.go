package web

import (
	"context"
	"encoding/json"
	"errors"
	"mime"
	"net/http"

	"gomokubot/bot/internal/text"
)

const noSuchMember = "There is no such member."

// sender is the part that every action's body has.
type sender struct {
	Member   string `json:"member"`
	Language string `json:"language"`
}

func (s sender) visitor() (visitor, bool) {
	m, ok := findMember(s.Member)
	return visitor{m, text.For(s.Language).On(Name)}, ok
}

// action turns a function of a visitor and a JSON body into a handler. The function's error is a fault in the call.
func action[Body interface{ visitor() (visitor, bool) }, Result any](do func(context.Context, visitor, Body) (Result, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		// A form on another site cannot send this type.
		if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
			http.Error(w, "The body must be application/json.", http.StatusUnsupportedMediaType)
			return
		}
		var body Body
		if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
			status := http.StatusBadRequest
			if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
				status = http.StatusRequestEntityTooLarge
			}
			http.Error(w, err.Error(), status)
			return
		}
		v, ok := body.visitor()
		if !ok {
			http.Error(w, noSuchMember, http.StatusBadRequest)
			return
		}
		// The answer goes to the room, so it is still wanted after a reload.
		result, err := do(context.WithoutCancel(r.Context()), v, body)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		writeJSON(w, result)
	}
}

func writeJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // fails only if the page has gone
}
