package discord

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/remote"
)

const maxRedirects = 3

var (
	fileHosts      = []string{"cdn.discordapp.com", "media.discordapp.net"}
	errForeignHost = errors.New("the file is not on Discord's file host")
)

// userFile is a file that a user gave to a command.
type userFile struct {
	Filename string `json:"filename"`
	Size     int    `json:"size"`
	URL      string `json:"url"`
}

// downloader fetches users' files. It has a client of its own, which never sees the token.
type downloader struct {
	// api is the configured API URL, whose host may serve files too, or nil.
	api    *url.URL
	client *http.Client
}

func newDownloader(api *url.URL, timeout time.Duration) *downloader {
	d := &downloader{api: api}
	d.client = &http.Client{
		Transport: http.DefaultTransport.(*http.Transport).Clone(),
		Timeout:   timeout,
		CheckRedirect: func(next *http.Request, via []*http.Request) error {
			switch {
			case !d.trusts(next.URL):
				return errForeignHost
			case len(via) > maxRedirects:
				return errors.New("too many redirects")
			}
			return nil
		},
	}
	return d
}

// trusts compares hosts with their ports, so that no other service on a trusted machine is reached.
func (d *downloader) trusts(u *url.URL) bool {
	host := strings.ToLower(u.Host)
	isDiscord := u.Scheme == "https" && slices.Contains(fileHosts, host)
	isAPI := d.api != nil && u.Scheme == d.api.Scheme && host == strings.ToLower(d.api.Host)
	return u.User == nil && (isDiscord || isAPI)
}

// offer lets the Core decide whether, and up to what size, f is downloaded.
func (d *downloader) offer(f userFile) chat.File {
	return chat.File{Read: func(ctx context.Context, limit int) ([]byte, error) {
		data, err := d.download(ctx, f, limit)
		if withURL, ok := errors.AsType[*url.Error](err); ok {
			err = withURL.Err // The URL is signed: whoever reads it in a log can read the file.
		}
		if err != nil {
			return nil, fmt.Errorf("download a file: %w", err)
		}
		return data, nil
	}}
}

func (d *downloader) download(ctx context.Context, f userFile, limit int) ([]byte, error) {
	switch address, err := url.Parse(f.URL); {
	case err != nil:
		return nil, err
	case !d.trusts(address):
		return nil, errForeignHost
	case f.Size > limit:
		return nil, chat.ErrTooBig
	}
	return remote.Download(ctx, d.client, f.URL, limit)
}

// pauseUploads notes that Discord has limited a server's uploads, which may last for days. Trying
// a picture for every board would double its time, and each refusal counts toward a ban.
func (p *Platform) pauseUploads(server string) {
	if server == "" {
		return
	}
	if !p.uploadsRefused.Contains(server) {
		p.log.Info("Discord has limited uploads in a server, so boards there are text until it lifts that", "server", server)
	}
	p.uploadsRefused.Add(server, time.Now())
}

func (p *Platform) uploadsPaused(server string) bool {
	refused, ok := p.uploadsRefused.Get(server)
	return ok && time.Since(refused) < p.timings.uploadPause
}
