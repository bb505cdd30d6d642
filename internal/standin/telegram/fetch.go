package telegram

import (
	"io"
	"net"
	"net/http"
	"net/url"
	"time"
)

// RefuseURLs makes Telegram fail to fetch any picture, or lets it again.
func (s *Server) RefuseURLs(refuse bool) { s.update(func() { s.refusesURLs = refuse }) }

// RefuseWebApps has Telegram take no Mini App's address, as when that is not public HTTPS.
func (s *Server) RefuseWebApps() { s.update(func() { s.refusesWebApps = true }) }

func isLoopback(address *url.URL) bool { return net.ParseIP(address.Hostname()).IsLoopback() }

// fetch downloads the picture that an edit names by its URL, if that is on loopback. The stand-in reaches nothing else.
func (s *Server) fetch(c call) *File {
	var media struct{ Media string }
	_ = c.decode("media", &media) // the method refuses what cannot be read
	address, err := url.Parse(media.Media)
	if err != nil || !isLoopback(address) || read(s, func() bool { return s.refusesURLs }) {
		return nil
	}
	client := http.Client{Timeout: 5 * time.Second, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Get(media.Media)
	if err != nil {
		return nil
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, 5<<20))
	if err != nil || response.StatusCode != http.StatusOK {
		return nil
	}
	return &File{Name: media.Media, Data: data}
}
