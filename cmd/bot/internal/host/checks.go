package host

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"gomokubot/internal/config"
	"gomokubot/storage"
)

// portWait lets a bot that is just stopping give up its ports.
const portWait = 2 * time.Second

// checkBeforeStart finds the settings that cannot work, while nothing has been changed and no platform called.
func (h *Host) checkBeforeStart() error {
	settings := h.Settings
	switch {
	case settings.TokenError != nil:
		return settings.TokenError
	case len(h.platforms()) == 0:
		return errNoToken
	case len(settings.Discord.OwnShards) > 0 && !storage.IsURL(settings.Storage.Path):
		return fmt.Errorf("%s is for processes that share a database: remove it, or put a postgres:// URL in %s", settings.Sources.OwnShards, settings.Sources.Database)
	}
	if err := errors.Join(h.checkDataPath(), h.checkPorts()); err != nil {
		return err
	}
	if settings.Backup.Every > 0 {
		if err := h.checkBackupFolder(); err != nil { // games matter more than their backups, and the folder may be mended meanwhile
			h.logger.Warn("the bot starts, but its backups will fail", "error", err)
		}
	}
	return nil
}

// checkDataPath fails unless the data file is there or can be made. It leaves URLs and the file's contents to storage.
func (h *Host) checkDataPath() error {
	path, source := h.Settings.Storage.Path, h.Settings.Sources.Database
	if !isFilePath(path) {
		return nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return checkFolder(source, filepath.Dir(storage.LinkTarget(path)))
	}
	if info.IsDir() {
		return fmt.Errorf("%s names %s, but it is a folder: name a file, such as %s", source, path, filepath.Join(path, "gomoku.db"))
	}
	return nil
}

// checkBackupFolder fails unless the folder can be written, or made.
func (h *Host) checkBackupFolder() error {
	folder := h.Settings.Backup.Folder
	for isMissing(folder) && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
	}
	return checkFolder(h.Settings.Sources.BackupFolder, folder)
}

func isMissing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, os.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// checkFolder fails unless a file can be made in a folder that a setting needs.
func checkFolder(source config.Source, folder string) error {
	const remedy = "correct the setting, or make the folder and give it to the bot's user"
	switch info, err := os.Stat(folder); {
	case errors.Is(err, os.ErrNotExist):
		return fmt.Errorf("%s needs the folder %s, which does not exist: %s", source, folder, remedy)
	case err == nil && !info.IsDir():
		return fmt.Errorf("%s needs the folder %s, but that is a file: correct the setting, or move the file away", source, folder)
	}
	probe, err := os.CreateTemp(folder, ".probe-")
	if err != nil {
		return fmt.Errorf("%s needs the folder %s, where the bot cannot write (%w): %s", source, folder, errors.Unwrap(err), remedy)
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// port is an address to listen on, with the setting that gave it.
type port struct {
	address string
	source  config.Source
}

func (p port) listen() (net.Listener, error) {
	listener, err := net.Listen("tcp", p.address)
	if err != nil {
		return nil, p.explain(err)
	}
	return listener, nil
}

// explain adds the setting and the way out to a failure to listen.
func (p port) explain(err error) error {
	return fmt.Errorf("%s cannot be used (%w): give %s a free port of this machine, or stop the bot or other program that has it", p.source, err, p.source.Name)
}

func (h *Host) discordPort() port {
	return port{h.Settings.Discord.Listen, h.Settings.Sources.DiscordListen}
}

func (h *Host) monitorPort() port {
	return port{h.Settings.Monitor.Listen, h.Settings.Sources.MonitorListen}
}

func (h *Host) pagePort() port { return port{h.Settings.Web.Listen, h.Settings.Sources.WebListen} }

// checkPorts closes the ports again, or callers would hang on them for as long as no platform is reached.
func (h *Host) checkPorts() error {
	var ports []port
	if h.Settings.Monitor.Listen != "" {
		ports = append(ports, h.monitorPort())
	}
	if h.Settings.Web.URL != "" {
		ports = append(ports, h.pagePort())
	}
	if err := awaitPorts(ports); err != nil || h.Settings.Discord.Listen == "" {
		return err
	}
	err := awaitPorts(append(ports, h.discordPort()))
	if err == nil || h.Settings.Telegram.Token == "" {
		return err
	}
	if h.Settings.Discord.Token != "" { // Telegram is served even if this port stops Discord
		h.logger.Error("the bot starts, but will serve only Telegram", "error", err)
	}
	return nil
}

func awaitPorts(ports []port) error {
	for end := time.Now().Add(portWait); ; time.Sleep(portWait / 20) {
		if err := tryPorts(ports); err == nil || time.Now().After(end) {
			return err
		}
	}
}

// tryPorts holds all at once, to find two settings that name the same.
func tryPorts(ports []port) error {
	for _, p := range ports {
		listener, err := p.listen()
		if err != nil {
			return err
		}
		defer listener.Close()
	}
	return nil
}
