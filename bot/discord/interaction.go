package discord

import (
	"cmp"
	"encoding/json"

	"gomokubot/bot/internal/chat"
)

// interactionType is Discord's number for a kind of interaction.
type interactionType int

const (
	pingInteraction interactionType = iota + 1
	commandInteraction
	controlInteraction
	completionInteraction
	modalInteraction
)

// interaction is what the bot reads of an INTERACTION_CREATE.
type interaction struct {
	ID             string          `json:"id"`
	Type           interactionType `json:"type"`
	Token          string          `json:"token"`
	GuildID        string          `json:"guild_id"`
	ChannelID      string          `json:"channel_id"`
	Channel        channel         `json:"channel"`
	Message        clickedMessage  `json:"message"`
	AppPermissions int64           `json:"app_permissions,string"`
	Locale         string          `json:"locale"`
	GuildLocale    string          `json:"guild_locale"`
	Context        int             `json:"context"`
	// Owners holds who has installed the application, by the way in which they did.
	Owners map[string]string `json:"authorizing_integration_owners"`
	// The actor is Member.User in a server, and User in a DM.
	User   user `json:"user"`
	Member struct {
		member
		User        user  `json:"user"`
		Permissions int64 `json:"permissions,string"`
	} `json:"member"`
	Data struct {
		Name     string     `json:"name"`
		Options  []argument `json:"options"`
		Resolved struct {
			Users       map[string]user     `json:"users"`
			Members     map[string]member   `json:"members"`
			Attachments map[string]userFile `json:"attachments"`
		} `json:"resolved"`
		CustomID string   `json:"custom_id"`
		Values   []string `json:"values"`
		// TargetID is the user whose context menu was used, and Fields what was submitted from a modal.
		TargetID string  `json:"target_id"`
		Fields   []label `json:"components"`
	} `json:"data"`

	// onResponse is called when Discord has taken the first response.
	onResponse func()
}

// clickedMessage is the message whose control was used.
type clickedMessage struct {
	ID       string    `json:"id"`
	Flags    int       `json:"flags"`
	Mentions []mention `json:"mentions"`
	// Metadata names the user whom the message answered.
	Metadata struct {
		User user `json:"user"`
	} `json:"interaction_metadata"`
}

type channel struct {
	ID       string      `json:"id"`
	Type     channelType `json:"type"`
	ParentID string      `json:"parent_id"`
}

// parent returns the channel that holds a thread. Any other channel's parent is a mere category.
func (c channel) parent() string {
	if c.Type == publicThread || c.Type == privateThread || c.Type == newsThread {
		return c.ParentID
	}
	return ""
}

type user struct {
	ID         string `json:"id"`
	Bot        bool   `json:"bot"`
	Username   string `json:"username"`
	GlobalName string `json:"global_name"`
}

// argument is an option that was given, or the subcommand that holds them.
type argument struct {
	Type    optionType      `json:"type"`
	Name    string          `json:"name"`
	Value   json.RawMessage `json:"value"`
	Focused bool            `json:"focused"`
	Options []argument      `json:"options"`
}

// text goes by the value and not by Type, since an integer that is being typed is a string.
func (a argument) text() string {
	var s string
	if json.Unmarshal(a.Value, &s) != nil {
		return string(a.Value)
	}
	return s
}

// command returns the innermost command's name, and its arguments.
func (i *interaction) command() (string, []argument) {
	name, arguments := i.Data.Name, i.Data.Options
	for len(arguments) == 1 && arguments[0].Type == subcommandOption {
		name, arguments = chat.NameUnder(name, arguments[0].Name), arguments[0].Options
	}
	return name, arguments
}

// focused returns the argument that is being typed.
func (i *interaction) focused() argument {
	_, arguments := i.command()
	for _, a := range arguments {
		if a.Focused {
			return a
		}
	}
	return argument{}
}

func (i *interaction) channel() string { return cmp.Or(i.ChannelID, i.Channel.ID) }

func (i *interaction) actor() string { return cmp.Or(i.Member.User.ID, i.User.ID) }

// isFromMessage includes a modal, since the bot opens those only from controls.
func (i *interaction) isFromMessage() bool {
	return i.Type == controlInteraction || i.Type == modalInteraction
}

func (i *interaction) clicked() target {
	return target{channel: i.channel(), id: i.Message.ID, private: i.Message.Flags&ephemeralFlag != 0}
}

// botMay reports whether the bot has all of some permissions in the interaction's channel.
func (i *interaction) botMay(permissions int64) bool {
	return i.AppPermissions&permissions == permissions || i.AppPermissions&mayAdminister != 0
}

func (i *interaction) capabilities() chat.Capabilities {
	private, answersOnly := i.server() == "", i.answersOnly()
	var send int64 = maySend
	if i.Channel.parent() != "" {
		send = maySendInThreads
	}
	return chat.Capabilities{
		SeatPeople:  !private,
		Attach:      i.GuildID == "" || i.botMay(mayAttach),
		OpenThreads: !answersOnly && i.allowsThreads(),
		PostUnasked: private || !answersOnly && i.botMay(mayView|send),
		AnswersOnly: answersOnly,
		NoCommands:  answersOnly && i.owner(userInstall) != i.actor(),
		Whisper:     true,
		Ping:        true,
		PickPeople:  !private,
		PadSize:     padSize,
	}
}

func (p *Platform) newRequest(i *interaction) chat.Request {
	r := chat.Request{
		ID:       i.ID,
		Platform: Name,
		Server:   i.server(),
		Channel:  i.channel(),
		Parent:   i.Channel.parent(),
		User:     i.actor(),
		Language: i.Locale, ServerLanguage: i.GuildLocale,
		Admin: i.Member.Permissions&(mayManageServer|mayAdminister) != 0,
		Names: i.names(),
		Can:   i.capabilities(),

		InstallLink: p.app.installLink(),
	}
	if p.padPaused(r.Channel) {
		r.Can.PadSize = 0
	}
	if i.isFromMessage() {
		r.Control, r.Message = i.Data.CustomID, i.Message.ID
		if len(i.Data.Values) > 0 {
			r.Choice = i.Data.Values[0]
		}
		if len(i.Data.Fields) > 0 {
			r.Choice = i.Data.Fields[0].Input.Value
		}
		if len(i.Data.Resolved.Users) > 0 {
			r.Accounts = i.accounts(p.app)
		}
		return r
	}

	name, arguments := i.command()
	r.Command, r.Options, r.Accounts = name, map[string]string{}, i.accounts(p.app)
	if i.Data.TargetID != "" {
		r.Command, r.Options[challengeOption] = challengeCommand, i.Data.TargetID
	}
	for _, a := range arguments {
		if a.Type != fileOption {
			r.Options[a.Name] = a.text()
			continue
		}
		if r.Files == nil {
			r.Files = map[string]chat.File{}
		}
		// A file that Discord has not resolved has no URL, and fails to be read.
		f := i.Data.Resolved.Attachments[a.text()]
		r.Options[a.Name], r.Files[a.Name] = f.Filename, p.files.offer(f)
	}
	return r
}

// accounts returns those of the users in the options, or picked from a menu, who are not people.
func (i *interaction) accounts(app application) map[string]chat.Account {
	accounts := map[string]chat.Account{}
	for id, u := range i.Data.Resolved.Users {
		switch {
		case id == app.userID():
			accounts[id] = chat.Self
		case u.Bot:
			accounts[id] = chat.OtherBot
		}
	}
	return accounts
}
