package e2e

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheDemoListensOnlyOnLoopback(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, address := range []string{":0", "0.0.0.0:0", "[::]:0", "demo.example:0", "127.0.0.1", "localhost:http"} {
		if status, _, stderr := call(t, "", "demo", "--listen", address); status != 2 || !strings.Contains(stderr, "loopback") {
			t.Errorf("%s: got %d, %s", address, status, stderr)
		}
	}
}

func TestTheDemoServesAtTheAddressThatItPrints(t *testing.T) {
	t.Chdir(t.TempDir())
	ctx, interrupt := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	ended := make(chan int)
	go func() {
		status := program.Execute(ctx, []string{"demo", "--listen", "localhost:0"}, nil, stdout, t.Output())
		stdout.Close()
		ended <- status
	}()
	defer func() {
		interrupt()
		if status := <-ended; status != 0 {
			t.Errorf("it ended with %d", status)
		}
	}()

	line, _ := bufio.NewReader(printed).ReadString('\n')
	url := regexp.MustCompile(`http://\S+`).FindString(line)
	response, err := http.Get(url)
	if err != nil {
		t.Fatalf("after %q: %v", line, err)
	}
	defer response.Body.Close()
	if _, err := os.Stat("gomoku-demo.db"); err != nil || response.StatusCode != http.StatusOK {
		t.Errorf("got %s, and for its database %v", response.Status, err)
	}
	if status, _, stderr := call(t, "", "demo", "--listen", strings.TrimPrefix(url, "http://")); status != 1 || !strings.Contains(stderr, "is in use") {
		t.Errorf("a second demo got %d, %s", status, stderr)
	}
}
