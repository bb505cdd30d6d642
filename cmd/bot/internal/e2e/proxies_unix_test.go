//go:build unix

package e2e

import (
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// testCertificate writes one for 127.0.0.1, and returns a client that trusts it.
func testCertificate(t *testing.T, folder string) *http.Client {
	server := httptest.NewUnstartedServer(nil)
	server.EnableHTTP2 = true
	server.StartTLS()
	defer server.Close()
	own := server.TLS.Certificates[0]
	key, err := x509.MarshalPKCS8PrivateKey(own.PrivateKey)
	for name, block := range map[string]pem.Block{"fullchain.pem": {Type: "CERTIFICATE", Bytes: own.Certificate[0]}, "privkey.pem": {Type: "PRIVATE KEY", Bytes: key}} {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), pem.EncodeToMemory(&block), 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}
	return &http.Client{Transport: server.Client().Transport, Timeout: time.Minute}
}

// Each proxy has the block from the docs, moved to loopback, and inside what keeps it to a folder of its own.
func TestTheDocumentedProxiesCarryThePage(t *testing.T) {
	t.Parallel()
	docs, err := os.ReadFile("../../../../docs/hosts/page.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, proxy := range []struct{ name, args, site, onLoopback, around string }{
		{
			"caddy", "run --adapter caddyfile --config proxy.conf",
			"gomoku.example.org {", "https://%s {\nbind 127.0.0.1\ntls fullchain.pem privkey.pem",
			"{\nadmin off\nauto_https off\n}\n%s",
		},
		{
			"nginx", "-p . -c proxy.conf -e stderr",
			"listen 443", "listen %s",
			"daemon off; master_process off; pid nginx.pid; events {}\nhttp { access_log off; client_body_temp_path .; proxy_temp_path .;\n" +
				"fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;\n%s}",
		},
	} {
		t.Run(proxy.name, func(t *testing.T) {
			if _, err := exec.LookPath(proxy.name); err != nil {
				t.Skip("skipped: it is not installed")
			}
			w := newWorld(t)
			w.configure(pageSettings + testConfig)
			w.start()
			board, port, folder, ann := w.duel(w.channel, "", ""), heldPort(t), t.TempDir(), w.visitor()
			front := port.Addr().String()
			block := regexp.MustCompile("(?s)```" + proxy.name + `\w*(.*?)` + "```").FindSubmatch(docs)[1]
			moved := strings.NewReplacer(
				proxy.site, fmt.Sprintf(proxy.onLoopback, front), "/etc/ssl/gomoku", folder, "127.0.0.1:8516", strings.TrimPrefix(w.pageAt(1), "http://"),
			).Replace(string(block))
			if !strings.Contains(moved, front) {
				t.Fatalf("the docs no longer have %q", proxy.site)
			}
			ann.client = testCertificate(t, folder)
			cmd := exec.Command(proxy.name, strings.Fields(proxy.args)...)
			cmd.Dir, cmd.Env, cmd.Stderr = folder, []string{"HOME=" + folder}, t.Output()
			if err := errors.Join(os.WriteFile(filepath.Join(folder, "proxy.conf"), fmt.Appendf(nil, proxy.around, moved), 0o600), port.Close(), cmd.Start()); err != nil {
				t.Fatal(err)
			}
			defer func() {
				_ = cmd.Process.Kill()
				_ = cmd.Wait()
			}()
			awaitPort(t, front)

			site := "https://" + front
			ann.header.Set("Origin", publicPage)
			ann.enter(site, w.opened(w.ann, board, "Play"), http.StatusOK)
			stream := ann.follow(site)
			ann.play(site, "first", "h8", stream.shows(""))
			w.public(w.bob.Run(w.channel, "/move point:h9"))
			stream.shows("h8 h9")

			for n := 0; ; n++ { // the proxy must not pass on an address that the sender made up
				request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, site+"/words", nil)
				request.Header.Set("X-Forwarded-For", fmt.Sprintf("198.18.%d.%d", n>>8, n&255))
				response, err := ann.client.Do(request)
				if err != nil || n > 5000 {
					t.Fatalf("request %d: %v", n, err)
				}
				if response.Body.Close(); response.StatusCode == http.StatusTooManyRequests {
					break
				}
			}
		})
	}
}

func awaitPort(t *testing.T, address string) {
	t.Helper()
	for end, polls := time.Now().Add(30*time.Second), time.Tick(20*time.Millisecond); time.Now().Before(end); <-polls {
		if conn, err := net.Dial("tcp", address); err == nil {
			conn.Close()
			return
		}
	}
	t.Fatalf("nothing listens at %s", address)
}
