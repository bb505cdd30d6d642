package host

import (
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"gomokubot/internal/config"
)

func TestALinkIntoAMissingFolderIsNamedBeforeAStart(t *testing.T) {
	var h Host
	h.Settings.Storage.Path = filepath.Join(t.TempDir(), "gomoku.db")
	if err := os.Symlink(filepath.Join("volume", "games.db"), h.Settings.Storage.Path); err != nil {
		t.Skip("skipped: this system makes no links:", err)
	}
	if err := h.checkDataPath(); err == nil || !strings.Contains(err.Error(), "volume, which does not exist") {
		t.Errorf("got %v", err)
	}
}

// withTakenDiscordPort returns a host of both platforms. Its tests only check settings, and call neither.
func withTakenDiscordPort(t *testing.T) *Host {
	t.Helper()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { taken.Close() })
	var h Host
	h.Settings.Storage.Path = filepath.Join(t.TempDir(), "gomoku.db")
	h.Settings.Discord.Token, h.Settings.Telegram.Token = "unused", "unused"
	h.Settings.Discord.Listen, h.Settings.Sources.DiscordListen = taken.Addr().String(), config.Source{Name: "DISCORD_LISTEN", Given: true}
	return &h
}

func TestATakenDiscordPortIsNamedBeforeAStartAndDoesNotStopTelegram(t *testing.T) {
	h := withTakenDiscordPort(t)
	var log strings.Builder
	h.logger = slog.New(slog.NewTextHandler(&log, nil))
	synctest.Test(t, func(t *testing.T) { // skips the wait for the port
		if err := h.checkBeforeStart(); err != nil || !strings.Contains(log.String(), "give DISCORD_LISTEN a free port") {
			t.Errorf("got %v, and the log %q", err, log.String())
		}
	})
}

func TestADiscordPortThatProvesTakenLaterIsNamedByItsSource(t *testing.T) {
	h := withTakenDiscordPort(t)
	_, taken := net.Listen("tcp", h.Settings.Discord.Listen)
	got := h.explainStop(fmt.Errorf("discord.listen: %w", taken)).Error()
	if !strings.Contains(got, "give DISCORD_LISTEN a free port") || strings.Contains(got, "discord.listen") {
		t.Errorf("got %s", got)
	}
}
