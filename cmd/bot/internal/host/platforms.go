package host

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	"gomokubot/bot"
	"gomokubot/bot/discord"
	"gomokubot/bot/telegram"
	"gomokubot/internal/config"
)

var errNoToken = errors.New("there is no token. Set one or both of these:\n" +
	"  DISCORD_TOKEN   from the Bot page of an application at https://discord.com/developers/applications\n" +
	"  TELEGRAM_TOKEN  from sending /newbot to https://t.me/BotFather")

// platform is a messaging service, as run and doctor see it.
type platform struct {
	name, token string
	// connect blocks while the platform is unreachable.
	connect func(context.Context) (bot.Platform, error)
	check   func(context.Context, *doctor)
}

// platforms lists those that have a token.
func (h *Host) platforms() []platform {
	return slices.DeleteFunc([]platform{
		{discord.Name, h.Settings.Discord.Token, h.connectDiscord, h.checkDiscord},
		{telegram.Name, h.Settings.Telegram.Token, h.connectTelegram, h.checkTelegram},
	}, func(p platform) bool { return p.token == "" })
}

// explainToken adds where a new token goes, if a platform has refused the old one.
func (h *Host) explainToken(err error) error {
	var token config.TokenSource
	switch {
	case discord.IsWrongToken(err):
		token = h.Settings.Sources.DiscordToken
	case telegram.IsWrongToken(err):
		token = h.Settings.Sources.TelegramToken
	default:
		return err
	}
	if token.NamesFile {
		return fmt.Errorf("%w. Put the result in the file named by %s", err, token.Source)
	}
	return fmt.Errorf("%w. Put the result in %s", err, token.Source)
}

// explainStop names the setting that has made a platform stop. Only Discord listens on a port.
func (h *Host) explainStop(err error) error {
	if failed, ok := errors.AsType[*net.OpError](err); ok && failed.Op == "listen" {
		return h.discordPort().explain(failed)
	}
	return h.explainToken(err)
}

func (h *Host) discordOptions() discord.Options {
	own := h.Settings.Discord
	return discord.Options{
		Token: own.Token, APIURL: own.APIURL, Clock: h.Clock, Logger: h.logger,
		Shards: own.Shards, OwnShards: own.OwnShards, Listen: own.Listen, RequestsPerSecond: own.RequestsPerSecond,
	}
}

func (h *Host) connectDiscord(ctx context.Context) (bot.Platform, error) {
	options := h.discordOptions()
	options.Metrics.Call = func(class string) { h.monitor.calls.WithLabelValues(discord.Name, class).Inc() }
	options.Metrics.FirstResponse = func(took time.Duration) { h.monitor.responses.WithLabelValues(discord.Name).Observe(took.Seconds()) }
	return discord.Connect(ctx, options)
}

func (h *Host) checkDiscord(ctx context.Context, d *doctor) {
	found, err := discord.Check(ctx, h.discordOptions(), bot.Catalog(h.Settings.AI.Levels))
	if d.report("Discord", "the token works. Invite link: "+found.Invite, h.explainToken(err)) {
		if found.Unregistered {
			d.advise("Discord's commands", "none are registered yet. The first start registers them, or its log says why not")
		} else {
			d.report("Discord's commands", "registered and current", found.Commands)
		}
		d.report("Discord's interactions", "sent the way that the bot expects", found.Delivery)
		if found.Install != "" {
			d.report("Discord's User Install", "on. Install link: "+found.Install, nil)
		} else {
			d.advise("Discord's User Install", "off. To let friends play in any DM, turn it on: see docs/hosts/discord.md")
		}
	}
}

func (h *Host) telegramOptions() telegram.Options {
	return telegram.Options{Token: h.Settings.Telegram.Token, APIURL: h.Settings.Telegram.APIURL, Clock: h.Clock, Logger: h.logger}
}

func (h *Host) connectTelegram(ctx context.Context) (bot.Platform, error) {
	return telegram.Connect(ctx, h.telegramOptions())
}

func (h *Host) checkTelegram(ctx context.Context, d *doctor) {
	account, err := telegram.Inspect(ctx, h.telegramOptions())
	if !d.report("Telegram", "the token works: "+account.Link, h.explainToken(err)) {
		return
	}
	if account.Inline {
		d.report("Telegram's inline mode", "on: type "+account.Name+" in any chat to offer a game", nil)
	} else {
		d.advise("Telegram's inline mode", "off. To let people play in any chat, send /setinline to https://t.me/BotFather, and restart the bot")
	}
	const app = "Telegram's Mini App"
	switch url := h.Settings.Web.URL; {
	case url == "" && account.MainApp:
		d.advise(app, "the bot has one, but web.url is not set, so the page is not served")
	case url == "":
	case !strings.HasPrefix(url, "https:"):
		d.advise(app, "Telegram opens one only over HTTPS, so give web.url an https address")
	case account.MainApp:
		d.report(app, "set. Telegram does not tell its address, so check in BotFather that it is "+url, nil)
	default:
		d.advise(app, "Open in a group goes by the private chat. To save that step, make web.url the bot's main Mini App in BotFather")
	}
}
