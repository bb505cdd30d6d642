package discord

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"gomokubot/bot/internal/chat"
	discordtest "gomokubot/internal/standin/discord"
)

func TestEveryKindOfFileGoesOutEveryWay(t *testing.T) {
	for name, contentType := range map[string]string{
		"board.png": "image/png", "replay.gif": "image/gif", "game.sgf": "application/x-go-sgf", "game.psq": "text/plain",
	} {
		t.Run(name, func(t *testing.T) {
			r := serving(t)
			with := func(way string) chat.Message {
				return chat.Message{File: &chat.Attachment{Name: name, Data: []byte(way)}}
			}
			want := func(m discordtest.Message, way string) {
				t.Helper()
				equal(t, way, m.Files, []discordtest.File{{ID: m.Image().ID, Name: name, ContentType: contentType, Data: []byte(way)}})
			}

			i, command := r.run("/undo")
			id, err := command.Post(command.ctx, with("reply"))
			r.must(err)
			r.must(command.Whisper(command.ctx, with("whisper")))
			want(i.Answers()[0], "reply")
			want(i.Answers()[1], "whisper")
			r.must(r.Edit(t.Context(), r.channel.ID, id, with("edit of a reply")))
			want(r.last(), "edit of a reply")

			_, click := r.press()
			for _, way := range []string{"update", "second update"} {
				r.must(click.Update(click.ctx, with(way)))
				want(r.last(), way)
			}

			id = r.post(with("post"))
			want(r.last(), "post")
			r.must(r.Edit(t.Context(), r.channel.ID, id, with("edit of a post")))
			want(r.last(), "edit of a post")
		})
	}
}

func TestAttachedFileIsDownloadedOnDemand(t *testing.T) {
	r := serving(t)
	const name, content = "第1局 #2.sgf", "(;B[hh])"
	r.alice.RunWithFile(r.channel, "/gomoku help", "file", name, []byte(content))
	request := receive(t, r.core.turns).request
	equal(t, "options", request.Options, map[string]string{"file": name})

	_, err := request.Files["file"].Read(t.Context(), len(content)-1)
	wantError(t, err, chat.ErrTooBig)
	equal(t, "downloads", r.discord.Downloads(), 0)

	data, err := request.Files["file"].Read(t.Context(), len(content))
	r.must(err)
	equal(t, "content", string(data), content)
}

func parseURL(t *testing.T, text string) *url.URL {
	t.Helper()
	u, err := url.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

// This test compares URLs and opens no connection.
func TestTrustedHosts(t *testing.T) {
	plain, proxied := newDownloader(nil, 0), newDownloader(parseURL(t, "https://proxy.test:8443/api/v10"), 0)
	for text, want := range map[string][2]bool{
		"https://cdn.discordapp.com/a?ex=1":       {true, true},
		"https://MEDIA.discordapp.net/a":          {true, true},
		"https://proxy.test:8443/a":               {false, true},
		"https://proxy.test/a":                    {},
		"http://proxy.test:8443/a":                {},
		"http://cdn.discordapp.com/a":             {},
		"https://cdn.discordapp.com:8443/a":       {},
		"https://cdn.discordapp.com.other.test/a": {},
		"https://cdn.discordapp.com@other.test/a": {},
		"https://user@cdn.discordapp.com/a":       {},
		"https://other.test/cdn.discordapp.com":   {},
		"":                                        {},
	} {
		u := parseURL(t, text)
		equal(t, text, [2]bool{plain.trusts(u), proxied.trusts(u)}, want)
	}
}

func TestDownloadsThatGoWrong(t *testing.T) {
	const limit = 8
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("another host was reached") }))
	defer other.Close()
	mux := http.NewServeMux()
	mux.Handle("/away", http.RedirectHandler(other.URL, http.StatusFound))
	mux.Handle("/loop", http.RedirectHandler("/loop", http.StatusFound))
	mux.HandleFunc("/announced", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "9") })
	mux.HandleFunc("/cut", func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "8") })
	mux.HandleFunc("/stalled", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	mux.HandleFunc("/endless", func(w http.ResponseWriter, _ *http.Request) {
		for err := error(nil); err == nil; {
			_, err = io.WriteString(w, "h8 i9 ")
		}
	})
	host := httptest.NewServer(mux)
	defer host.Close()

	read := func(address string, timeout time.Duration) error {
		t.Helper()
		file := newDownloader(parseURL(t, host.URL), timeout).offer(userFile{URL: address + "?hm=signature", Size: 1})
		data, err := file.Read(t.Context(), limit)
		if data != nil || err == nil || strings.Contains(err.Error(), "signature") {
			t.Errorf("%s: got %q, %v", address, data, err)
		}
		return err
	}
	for address, want := range map[string]error{
		other.URL:               errForeignHost,
		host.URL + "/away":      errForeignHost,
		host.URL + "/announced": chat.ErrTooBig,
		host.URL + "/endless":   chat.ErrTooBig,
		host.URL + "/cut":       io.ErrUnexpectedEOF,
	} {
		wantError(t, read(address, patience), want)
	}
	wantError(t, read(host.URL+"/stalled", time.Millisecond), context.DeadlineExceeded)
	equal(t, "a loop", read(host.URL+"/loop", patience).Error(), "download a file: too many redirects")
	equal(t, "an expired link", read(host.URL+"/gone", patience).Error(), "download a file: status 404")
}
