package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"
)

// Health asks the running bot's /healthz, for where there is no shell or curl. It fails unless the bot is well.
func (h *Host) Health(ctx context.Context, out io.Writer) error {
	host, port, err := net.SplitHostPort(h.Settings.Monitor.Listen)
	if err != nil {
		return errors.New("the bot serves no health check: set GOMOKU_MONITOR=:9090, or monitor.listen, for it and for this command")
	}
	if net.ParseIP(host).IsUnspecified() {
		host = "localhost"
	}
	address := net.JoinHostPort(host, port)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+"/healthz", nil)
	if err != nil {
		return err
	}
	client := http.Client{Timeout: 5 * time.Second, Transport: &http.Transport{}} // with no proxy
	response, err := client.Do(request)
	if err != nil {
		return fmt.Errorf("no bot answers at %s (%w): it is stopped, or no platform has accepted its token yet. Read its log", address, errors.Unwrap(err))
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(response.Body, 1000))
	answer := strings.TrimSpace(string(body))
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the bot is not well: %s", answer)
	}
	fmt.Fprintln(out, answer)
	return nil
}
