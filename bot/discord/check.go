package discord

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
)

// Report is what Check found. Each error says how to mend it, and is nil if all is well.
type Report struct {
	// Invite is the link that adds the bot to a server.
	Invite string
	// Commands is set if the registered commands are not the current ones.
	Commands error
	// Delivery is set if Discord sends interactions one way, and the options expect them the other.
	Delivery error
}

// Check looks at the application, and changes nothing. Unlike Connect it does not outlast
// an outage. An error means that the options or the token are wrong, or Discord unreachable.
func Check(ctx context.Context, options Options, current CommandSource) (Report, error) {
	p, err := newPlatform(options, defaultTimings)
	if err != nil {
		return Report{}, err
	}
	once := func(ctx context.Context, c call, result any) error {
		err := p.rest.do(ctx, c, result)
		if final := hopeless(err); final != nil {
			return final
		}
		return err
	}
	if err := p.learnApplication(ctx, once); err != nil {
		return Report{}, err
	}
	var registered []command
	list := call{what: "list the commands", method: http.MethodGet, path: p.commandsPath() + "?with_localizations=true"}
	if err := once(ctx, list, &registered); err != nil {
		return Report{}, err
	}
	return Report{Invite: p.invite(), Commands: compareCommands(registered, localizedCommands(current)), Delivery: p.checkDelivery()}, nil
}

func compareCommands(registered, current []command) error {
	encode := func(commands []command) map[string][]byte {
		byName := map[string][]byte{}
		for _, c := range commands {
			c.ID = ""
			byName["/"+c.Name], _ = json.Marshal(c) // It has been, or come from, JSON before.
		}
		return byName
	}
	have, want := encode(registered), encode(current)
	all := maps.Clone(have)
	maps.Copy(all, want)
	differing := slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool { return bytes.Equal(have[name], want[name]) })
	if len(differing) == 0 {
		return nil
	}
	return fmt.Errorf("the commands on Discord differ from this version's in %s: start the bot, which registers them", strings.Join(differing, ", "))
}

func (p *Platform) checkDelivery() error {
	const field = "Interactions Endpoint URL on the application's General Information page"
	switch {
	case p.listen == "" && p.app.Endpoint != "":
		return errors.New("interactions go to a URL, and not to the gateway: set discord.listen, or clear " + field)
	case p.listen != "" && p.app.Endpoint == "":
		return errors.New("interactions go to the gateway, and not to discord.listen: while the bot runs, enter its public address as " + field)
	}
	return nil
}
