package discord

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"gomokubot/bot/internal/chat"
)

const maxRedirects = 3

var (
	fileHosts = []string{"cdn.discordapp.com", "media.discordapp.net"}

	// contentTypes is fixed, since package mime answers differently from one system to the next.
	contentTypes = map[string]string{
		".png": "image/png", ".gif": "image/gif", ".sgf": "application/x-go-sgf", ".psq": "text/plain", ".txt": "text/plain",
	}

	errForeignHost = errors.New("the file is not on Discord's file host")
)

func contentTypeOf(name string) string {
	return cmp.Or(contentTypes[path.Ext(name)], "application/octet-stream")
}

// userFile is a file that a user gave to a command.
type userFile struct {
	Filename string `json:"filename"`
	Size     int64  `json:"size"`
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
		data, err := d.download(ctx, f, int64(limit))
		if withURL, ok := errors.AsType[*url.Error](err); ok {
			err = withURL.Err // The URL is signed: whoever reads it in a log can read the file.
		}
		if err != nil {
			return nil, fmt.Errorf("download a file: %w", err)
		}
		return data, nil
	}}
}

func (d *downloader) download(ctx context.Context, f userFile, limit int64) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, f.URL, nil)
	switch {
	case err != nil:
		return nil, err
	case !d.trusts(request.URL):
		return nil, errForeignHost
	case f.Size > limit:
		return nil, chat.ErrTooBig
	}
	response, err := d.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	switch {
	case response.StatusCode != http.StatusOK:
		return nil, fmt.Errorf("status %d", response.StatusCode)
	case response.ContentLength > limit:
		return nil, chat.ErrTooBig
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, limit+1))
	if int64(len(data)) > limit {
		return nil, chat.ErrTooBig
	}
	return data, err
}
