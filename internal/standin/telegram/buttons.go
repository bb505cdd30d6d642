package telegram

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// WebApp is a Mini App that a button opens.
type WebApp struct {
	URL string `json:"url"`
}

var startAppLink = regexp.MustCompile(`^https://t\.me/\w+\?startapp=[\w-]{1,512}$`)

// isWellFormed reports whether a button has a label, and does exactly one thing.
func (b Button) isWellFormed() bool {
	does := slices.DeleteFunc([]bool{b.Data != "", b.URL != "", b.WebApp != nil, b.SwitchInline != nil}, func(set bool) bool { return !set })
	return b.Text != "" && len(does) == 1 && len(b.Data) <= 64
}

// checkApps holds a message in a chat to the places from which a Mini App can be opened.
func (s *Server) checkApps(m *Message, r *room) *refusal {
	for _, b := range slices.Concat(m.Keyboard...) {
		if strings.Contains(b.URL, "?startapp") && (!s.settings.mainApp || !startAppLink.MatchString(b.URL)) {
			return violation("%s leads to no Mini App", b.URL)
		}
		if b.WebApp == nil {
			continue
		}
		if m.inline != "" || r.kind != "private" {
			return violation("BUTTON_TYPE_INVALID")
		}
		// An address on loopback stands for the host's proxy.
		if address, err := url.Parse(b.WebApp.URL); err != nil || s.refusesWebApps || address.Scheme != "https" && !isLoopback(address) {
			return badRequest("inline keyboard button Web App URL '" + b.WebApp.URL + "' is invalid: Only HTTPS links are allowed")
		}
	}
	return nil
}
