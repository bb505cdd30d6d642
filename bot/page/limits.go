package page

import (
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/fair"
)

// The limits of one process. docs/hosts/page.md states them.
const (
	maxHeaders, maxBody = 16 << 10, 8 << 10

	readTime, workTime, writeTime = 10 * time.Second, 10 * time.Second, 10 * time.Second
	idleTime, stopTime            = time.Minute, 3 * time.Second

	// Requests in a minute.
	addressRate, memberRate = 600, 240
	// Requests under way. A first load asks for all its files at once.
	addressInHand, allInHand = 64, 1024
	// Connections other than streams.
	addressConnections, allConnections = 128, 2048
	// Open streams. Watchers are counted apart, so that they cannot keep a player out.
	addressStreams, memberStreams, gameWatchers = 64, 16, 200
	allPlayers, allWatchers                     = 5000, 3000
)

type limits struct {
	byAddress, byMember, logLines *fair.Meter
	inHand                        *fair.Gate
}

func newLimits() limits {
	return limits{
		byAddress: fair.NewMeter(addressRate, time.Minute), byMember: fair.NewMeter(memberRate, time.Minute),
		logLines: fair.NewMeter(10, time.Minute), inHand: newGate(addressInHand, allInHand),
	}
}

// newGate bounds what each Owner.Member has, and what all have.
func newGate(each, all int) *fair.Gate {
	return fair.NewGate(fair.Bounds{Member: each, Server: all, All: all})
}

// take counts a request, or refuses it.
func (s *Server) take(meter *fair.Meter, key string) error {
	if wait := meter.Take(key, 1, s.options.Clock.Now()); wait > 0 {
		return refusal{errTooMany.status, errTooMany.why, wait}
	}
	return nil
}

func memberOf(viewer chat.Viewer) string { return viewer.Platform + " " + viewer.User }

// addressOf returns whom a request's limits are counted for. Of X-Forwarded-For
// only the last entry is the proxy's own word: the sender can write the others.
func addressOf(r *http.Request) string {
	address := parseAddress(r.RemoteAddr)
	if forwarded := r.Header.Values("X-Forwarded-For"); len(forwarded) > 0 && mayBeProxy(address) {
		last := forwarded[len(forwarded)-1]
		if client := parseAddress(last[strings.LastIndexByte(last, ',')+1:]); client.IsValid() {
			address = client
		}
	}
	return networkOf(address)
}

// parseAddress takes an address with or without a port.
func parseAddress(s string) netip.Addr {
	s = strings.TrimSpace(s)
	if withPort, err := netip.ParseAddrPort(s); err == nil {
		return withPort.Addr().Unmap()
	}
	address, _ := netip.ParseAddr(s)
	return address.Unmap()
}

func mayBeProxy(peer netip.Addr) bool { return peer.IsLoopback() || peer.IsPrivate() }

// networkOf counts an IPv6 network as one address, since one subscriber has all of it.
func networkOf(address netip.Addr) string {
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

// connections closes any connection beyond the limits. One that becomes a stream counts against the streams' limits instead.
type connections struct {
	gate *fair.Gate
	// owners holds a fair.Owner for each net.Conn that has passed the gate.
	owners sync.Map
}

func newConnections() *connections {
	return &connections{gate: newGate(addressConnections, allConnections)}
}

func (c *connections) note(conn net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		owner := fair.Owner{Member: conn.RemoteAddr().String()} // a proxy connects for everyone, so only the total limits it
		if peer := parseAddress(owner.Member); !mayBeProxy(peer) {
			owner.Member = networkOf(peer)
		}
		if c.gate.Enter(owner) {
			c.owners.Store(conn, owner)
		} else {
			conn.Close()
		}
	case http.StateHijacked, http.StateClosed:
		if owner, ok := c.owners.LoadAndDelete(conn); ok {
			c.gate.Leave(owner.(fair.Owner))
		}
	}
}
