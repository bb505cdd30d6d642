package discord

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gomokubot/bot/discord/internal/rest"
)

// IsWrongToken reports whether an error ends by saying how to get a new token. The caller adds which setting it goes in.
func IsWrongToken(err error) bool {
	return errors.Is(err, rest.ErrWrongToken) || errors.Is(err, errNoToken)
}

// Report is what Check found. Each error says how to mend it, and is nil if all is well.
type Report struct {
	// Invite is the link that adds the bot to a server.
	Invite string
	// Install is the link that adds it to a person's account. It is empty while User Install is off.
	Install string
	// Unregistered is set if there are no commands on Discord, as before the first start.
	Unregistered bool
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
	if err := p.learnApplication(ctx, p.rest.DoOrExplain); err != nil {
		return Report{}, err
	}
	var registered []registeredCommand
	if err := p.rest.DoOrExplain(ctx, p.listCommands(), &registered); err != nil {
		return Report{}, err
	}
	report := Report{Invite: p.invite(), Install: p.app.installLink(), Delivery: p.checkDelivery()}
	if !slices.ContainsFunc(registered, func(r registeredCommand) bool { return r.Type != entryPointCommand }) {
		report.Unregistered = true
		return report, nil
	}
	// The bot leaves out translations that Discord refuses, and starting it again would not change that.
	if compareCommands(registered, p.app.offer(newCommands(current.Commands(Name, "")), false)) != nil {
		report.Commands = compareCommands(registered, p.app.offer(localizedCommands(current), true))
	}
	return report, nil
}

func compareCommands(registered []registeredCommand, current []command) error {
	have, want := map[string][]byte{}, map[string][]byte{}
	for _, r := range registered {
		if r.Type == entryPointCommand {
			continue
		}
		var c command
		_ = json.Unmarshal(r.whole, &c)       // One that does not fit is another program's, and differs.
		have["/"+r.Name], _ = json.Marshal(c) // It came from JSON.
	}
	for _, c := range current {
		want["/"+c.Name], _ = json.Marshal(c) // It always encodes.
	}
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
	case p.options.Listen == "" && p.app.Endpoint != "":
		return errors.New("interactions go to a URL, and not to the gateway: set discord.listen, or clear " + field)
	case p.options.Listen != "" && p.app.Endpoint == "":
		return errors.New("interactions go to the gateway, and not to discord.listen: while the bot runs, enter its public address as " + field)
	}
	return nil
}
