package discord

import (
	"slices"
	"strconv"
	"strings"

	"gomokubot/bot/discord/internal/rest"
	"gomokubot/bot/internal/text"
)

// Discord's numbers for where a command is offered, and for the ways in which an application is installed.
const (
	contextGuild, contextBotDM, contextFriends = 0, 1, 2
	guildInstall, userInstall                  = 0, 1
)

// friendsPrefix and a channel's id name the server that a DM or a group DM between people counts as.
const friendsPrefix = "dm-"

// The context menu's one command stands for this command of the Core's, with its target as this option.
const challengeCommand, challengeOption = "start", "opponent"

func (a application) supports(install int) bool {
	_, ok := a.Installs[strconv.Itoa(install)]
	return ok
}

// installLink returns the link that adds the application to a person's account, or nothing while User Install is off.
func (a application) installLink() string {
	if !a.supports(userInstall) {
		return ""
	}
	return "https://discord.com/oauth2/authorize?client_id=" + a.ID + "&scope=applications.commands&integration_type=1"
}

// offer adapts commands to the ways in which the application is installed. Discord refuses one that names any other.
func (a application) offer(commands []command, translated bool) []command {
	if !a.supports(userInstall) {
		return commands
	}
	installs := []int{guildInstall, userInstall}
	if !a.supports(guildInstall) {
		installs = []int{userInstall}
		commands = slices.DeleteFunc(commands, command.needsServer)
	}
	for i, c := range commands {
		if !c.needsServer() {
			commands[i].Contexts, commands[i].IntegrationTypes = []int{contextGuild, contextBotDM, contextFriends}, installs
		}
	}
	const name = "friends.context-menu"
	challenge := command{
		Type: userCommand, Name: text.English().String(name, nil), Names: translations{},
		Contexts: []int{contextGuild, contextFriends}, IntegrationTypes: installs,
	}
	for locale := range rest.Locales() {
		if local := text.For(string(locale)); translated && local != text.English() {
			challenge.Names[string(locale)] = local.String(name, nil)
		}
	}
	return append(commands, challenge)
}

func (c command) needsServer() bool { return !slices.Contains(c.Contexts, contextBotDM) }

func (i *interaction) owner(install int) string { return i.Owners[strconv.Itoa(install)] }

// betweenFriends reports whether the interaction is from a DM or a group DM that the bot is not in.
func (i *interaction) betweenFriends() bool { return i.GuildID == "" && i.Context == contextFriends }

// answersOnly reports whether the application is in the channel only as someone's own, and so may call no channel route.
func (i *interaction) answersOnly() bool {
	return i.betweenFriends() || i.GuildID != "" && i.owner(userInstall) != "" && i.owner(guildInstall) == ""
}

// server returns the Request's. A chat between friends is a server of its own, so its ratings stay with it.
func (i *interaction) server() string {
	if i.betweenFriends() {
		return friendsPrefix + i.channel()
	}
	return i.GuildID
}

// guildOf returns Discord's id of a Request's server, or nothing for any kind of DM.
func guildOf(server string) string {
	if strings.HasPrefix(server, friendsPrefix) {
		return ""
	}
	return server
}
