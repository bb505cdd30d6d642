package page

import (
	"context"
	"net/http"

	"gomokubot/bot/internal/chat"
)

func (s *Server) act(w http.ResponseWriter, r *http.Request, held chat.Pass) error {
	var action chat.PageAction
	if err := readJSON(r, &action); err != nil {
		return err
	}
	// An action that has arrived is carried out, whatever becomes of its connection.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), workTime)
	defer cancel()
	answer, err := s.pages.Act(ctx, held.Viewer, action)
	if err != nil {
		return err
	}
	return writeJSON(w, answer)
}

// share answers with the watchers' link. A watcher gets their own back, so that they cannot prolong it.
func (s *Server) share(w http.ResponseWriter, _ *http.Request, held chat.Pass) (err error) {
	if held.Viewer.User != "" {
		if held, err = s.passes.Issue(chat.Viewer{Game: held.Viewer.Game}); err != nil {
			return err
		}
	}
	return writeJSON(w, map[string]string{"url": held.URL})
}

func (s *Server) servePicture(w http.ResponseWriter, r *http.Request) error {
	png, err := s.passes.Picture(r.Context(), r.PathValue("name"))
	if err != nil {
		return err
	}
	// Telegram fetches every game's pictures from a few addresses, so the address gets this request back. Each game has a limit instead.
	s.limits.byAddress.Spend(addressOf(r), -1, s.options.Clock.Now())
	w.Header().Set("Cache-Control", "private, max-age=86400")
	writeFile(w, "image/png", png)
	return nil
}
