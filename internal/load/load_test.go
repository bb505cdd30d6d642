package load

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

func TestTheBotGetsNothingOfTheHosts(t *testing.T) {
	for _, name := range []string{"DISCORD_TOKEN", "DISCORD_API_URL", "DISCORD_LISTEN", "TELEGRAM_TOKEN", "GOMOKU_DB", "GOMOKU_MONITOR", "HTTP_PROXY"} {
		t.Setenv(name, "the host's")
	}
	discord, folder := discordtest.New(t), t.TempDir()
	cmd := botCommand(Options{Program: "gomoku-bot"}, discord, folder)
	env := cmd.Environ()
	if strings.Contains(strings.Join(env, "\n"), "the host's") || !slices.Contains(env, "DISCORD_API_URL="+discord.URL) || cmd.Dir != folder {
		t.Errorf("it would run in %s with %q", cmd.Dir, env)
	}
}

func TestPercentiles(t *testing.T) {
	var times []time.Duration
	for n := 200; n > 0; n-- {
		times = append(times, time.Duration(n)*time.Millisecond)
	}
	for want, of := range map[string][]time.Duration{"100 180 198 200": times, "200 200 200 200": times[:1], "-": nil} {
		if got := percentiles(of); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestProcessIsRead(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("skipped: only Linux has these readings")
	}
	self := process(os.Getpid())
	for deadline := time.Now().Add(time.Minute); self.cpu() == 0 && time.Now().Before(deadline); {
		runtime.GC()
	}
	if self.cpu() == 0 || self.memory() == 0 || process(-1).cpu() != 0 || process(-1).memory() != 0 {
		t.Errorf("got %v and %d bytes", self.cpu(), self.memory())
	}
}
