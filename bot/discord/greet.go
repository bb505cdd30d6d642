package discord

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"gomokubot/bot/internal/chat"
)

const (
	// latestGreeting is how long after it was added the bot still greets a server, as after a night offline.
	latestGreeting = 24 * time.Hour
	// mostGreetingTries bounds the channels that are tried, since Discord counts refusals against the address.
	mostGreetingTries = 3
)

// greeter tells the servers that have just added the bot from all the others that the gateway announces.
type greeter struct {
	*dispatcher
	// since is the first start of a bot that greets. The servers that it was in by then are not new.
	since time.Time
}

func newGreeter(d *dispatcher) greeter {
	const key = "greets since"
	notes := timeNotes{d.core}
	if since := notes.Time(key); !since.IsZero() {
		return greeter{d, since}
	}
	if err := notes.PutNow(key); err != nil {
		d.platform.log.Warn("cannot note from when on servers are new", "error", err)
	}
	return greeter{d, time.Now()}
}

// notice takes a GUILD_CREATE, which comes when the bot is added, at each login, and after an outage. It never waits.
func (g greeter) notice(data []byte) {
	var s server
	if err := json.Unmarshal(data, &s); err != nil {
		g.platform.log.Warn("ignored a malformed server", "error", err)
		return
	}
	// Only the event of being added lacks Unavailable, and that test depends on no clock.
	if isNew := s.Unavailable == nil || s.Joined.After(g.since); !isNew || time.Since(s.Joined) > latestGreeting {
		return
	}
	request := chat.Request{
		Platform: Name, Server: s.ID, ServerLanguage: s.Locale,
		Can: chat.Capabilities{SeatPeople: true, PostUnasked: true, Whisper: true, Ping: true, PickPeople: true},
	}
	channels := s.openChannels(g.platform.app.userID())
	greet := func() { g.guard(func() { g.greet(request, channels[:min(len(channels), mostGreetingTries)]) }) }
	g.intake.add(task{owner: request.Owner(), deferrable: true, run: greet, turnAway: func() {}, deferIt: func() {}})
}

// greet uses the first of the channels that lets it.
func (g greeter) greet(request chat.Request, channels []string) {
	ctx, cancel := context.WithTimeout(g.work, g.platform.timings.request)
	defer cancel()
	var err error
	for _, request.Channel = range channels {
		if err = g.core.Greet(ctx, request); !errors.Is(err, chat.ErrForbidden) {
			break
		}
	}
	if err != nil {
		g.platform.log.Warn("could not greet a server", "server", request.Server, "error", err)
	}
}
