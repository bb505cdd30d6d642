package cli

import (
	"log/slog"
	"net"
	"net/http"
	"time"

	"gomokubot/storage"
)

// database is the store of a bot that runs. It answers backup and doctor, and says when its file fails.
type database struct {
	*storage.Store
	stopControl func()
	// watched is closed once the store is, or has halted and saved what it could. halt then says which.
	watched chan struct{}
	halt    error
	logger  *slog.Logger
}

func openDatabase(path string, logger *slog.Logger) (*database, error) {
	store, err := storage.Open(path)
	if err != nil {
		return nil, err
	}
	d := &database{Store: store, stopControl: func() {}, watched: make(chan struct{}), logger: logger}
	if n := store.DamagedAtOpen(); n > 0 {
		logger.Warn("the database holds damaged records. Restore a backup, or each is set aside when the bot meets it", "records", n)
	}
	if !store.Shared() {
		if stop, err := serveControl(store, path); err != nil {
			logger.Warn("backup and doctor will work only while the bot is stopped", "error", err)
		} else {
			d.stopControl = stop
		}
	}
	go func() {
		defer close(d.watched)
		if d.halt = store.Watch(); d.halt != nil {
			logger.Error("no game can go on until the bot is restarted", "error", d.halt)
		}
	}()
	return d, nil
}

func (d *database) hasHalted() bool {
	select {
	case <-d.watched:
		return d.halt != nil
	default:
		return false
	}
}

// close reports a file that was lost at the last moment, or saved only now.
func (d *database) close() {
	d.stopControl()
	err := d.Close()
	<-d.watched
	if err != nil && (d.halt == nil || err.Error() != d.halt.Error()) {
		d.logger.Error("the database was not closed as usual", "error", err)
	}
}

func serveHTTP(listener net.Listener, handler http.Handler) (stop func()) {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 5 * time.Second, IdleTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // it ends when it is closed
	return func() {
		server.Close()
		listener.Close()
	}
}
