package host

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"gomokubot/bot"
	"gomokubot/bot/page"
	"gomokubot/bot/telegram"
)

// servePage opens the board page's port, if the page has an address.
func (h *Host) servePage(ctx context.Context, b *bot.Bot) error {
	web := h.Settings.Web
	if web.URL == "" {
		return nil
	}
	server, err := page.New(b, page.Options{
		URL: web.URL, Telegram: page.MiniApp{Platform: telegram.Name, Token: h.Settings.Telegram.Token}, Clock: h.Clock, Logger: h.logger,
	})
	if err != nil {
		return err
	}
	listener, err := h.pagePort().listen()
	if err != nil {
		return err
	}
	h.monitor.addGauge("open_pages", "Board pages that this process keeps up to date.", func() float64 { return float64(server.Streams()) })
	h.logger.Info("serving the board page", "address", listener.Addr().String(), "url", web.URL)
	if _, port, _ := net.SplitHostPort(listener.Addr().String()); isOtherLocalPort(web.URL, port) {
		h.logger.Warn("web.url and web.listen name different ports of this machine. Unless a proxy joins them, Open leads nowhere")
	}
	h.runUntilStop(ctx, func(ctx context.Context) {
		if err := server.Serve(ctx, listener); err != nil {
			h.logger.Error("the board page has stopped until the bot is restarted", "error", err)
		}
	})
	return nil
}

// isOtherLocalPort reports whether a URL is on loopback, at another port. The settings allow plain HTTP only there.
func isOtherLocalPort(address, port string) bool {
	u, err := url.Parse(address)
	return err == nil && u.Scheme == "http" && u.Port() != port
}

// checkPage only advises if the page does not answer, since the bot need not be running.
func (d *doctor) checkPage(ctx context.Context, h *Host) {
	const subject = "board page"
	web := h.Settings.Web
	if web.URL == "" {
		d.advise(subject, "off. Set web.url to give each board an Open button: see docs/hosts/page.md")
		return
	}
	if err := fetchPage(ctx, web.URL); err != nil {
		d.advise(subject, fmt.Sprintf("%v. The bot must be running, and your proxy must pass %s to %s", err, web.URL, web.Listen))
	} else {
		d.report(subject, "it answers at "+web.URL, nil)
	}
	if !strings.HasPrefix(web.URL, "https:") {
		d.advise(subject, "web.url is on loopback, so its links work only on this machine")
	}
}

func fetchPage(ctx context.Context, address string) error {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	// Only the page refuses this with its own headers. Any web server would answer for the root.
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address+"/g/0/events", nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return fmt.Errorf("it does not answer (%w)", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusForbidden || response.Header.Get("Content-Security-Policy") == "" {
		return fmt.Errorf("something else answers there, with %s", response.Status)
	}
	return nil
}
