package chat

import (
	"context"
	"errors"
	"strings"

	"gomokubot/bot/internal/fair"
	"gomokubot/game/match"
)

// Request is a command, or the use of a control.
type Request struct {
	// ID is the platform's id of the event, by which a repeat is recognised.
	ID       string
	Platform string
	// Server is empty in a private chat with the bot.
	Server string
	// Channel is where the request was made. A thread is a channel of its own.
	Channel string
	// Parent is the channel that holds Channel, if that is a thread.
	Parent string
	User   string
	// PrivateChannel is the bot's private chat with the user, if a Button can lead there from this place.
	PrivateChannel string
	// InstallLink, if set, is where people add the bot to their own account, to have its commands in any chat.
	InstallLink string
	// Language is the user's and ServerLanguage the server's, as BCP 47 tags, if the platform knows them.
	Language, ServerLanguage string
	// Admin is set if the user may manage the server.
	Admin bool
	// Can is what the bot can do in this place.
	Can Capabilities

	// FromPage is set if the request comes from a game's board page. It has the game's place, but cannot answer there.
	FromPage bool

	// Inline is the platform's, for the help. Sender is who sent the Offer whose control was used.
	Inline Inline
	Sender string

	// Command is a Command's Name. It is empty when a control was used.
	Command string
	// Options holds the options that were given, by name: numbers in decimal, users and channels by id.
	Options map[string]string
	// Files holds the FileOptions that were given, by name.
	Files map[string]File
	// Accounts says which of the users in Options are not people.
	Accounts map[string]Account
	// Names holds what the caller, and the users whom the request or its message mentions, are
	// called, by id, as far as the platform says. They are never stored.
	Names map[string]string
	// Quoted is the Data of a menu of points on the message that a typed move replies to.
	// The move is then for that game or puzzle.
	Quoted string
	// RepliedTo is the Data of any control on the message that a command replies to. It tells which of several games is meant.
	RepliedTo string
	// Invitation is the code of the challenge link that the user has followed. It comes with the command start, and is never logged.
	Invitation string
	// MayReplace lets a new game take the place of one against the AI in which
	// the user has not moved. It is for platforms that start a game unasked.
	MayReplace bool

	// Control is the Data of the button or menu that was used.
	Control string
	// Choice is the Value that was picked from a menu.
	Choice string
	// Message is the id of the message that holds the control.
	Message string
}

// Place returns where the request was made.
func (r Request) Place() match.Place {
	return match.Place{Platform: r.Platform, Server: r.Server, Channel: r.Channel}
}

// Owner returns whose turn the request takes, wherever work queues.
func (r Request) Owner() fair.Owner { return fair.OwnerAt(r.Place(), r.User) }

// Capabilities are what the bot can do in a place. The platform states them, so that the bot need not guess.
type Capabilities struct {
	// SeatPeople is set where other people than the requester can play.
	SeatPeople bool
	// Invite is set in a private chat with the bot to which a link can lead, so that two people can play each in their own.
	Invite bool
	// Attach is set where it can show pictures and files.
	Attach bool
	// AttachByURL is set, beside Attach, where nothing can be uploaded. A board there has an Attachment.URL and no Data, or else is text.
	AttachByURL bool
	// OpenThreads is set where it can open a thread and post in it.
	OpenThreads bool
	// PostUnasked is set where it can post when there is no request to answer.
	PostUnasked bool
	// AnswersOnly is set where it is no member, and can only answer requests. See Answerer.
	AnswersOnly bool
	// NoCommands is set where the requester can use controls, but has no commands.
	NoCommands bool
	// Whisper is set where a whisper stays secret. Elsewhere Reply.Whisper still works, but others may see it.
	Whisper bool
	// Ping is set where a Message's Ping notifies its user.
	Ping bool
	// OneMessage is set where the bot has a single message, which it can only edit. A picture there needs a URL.
	OneMessage bool
	// NoMenus is set where a Message's Menus are not shown.
	NoMenus bool
	// PickPeople is set where a Menu can list the place's members.
	PickPeople bool
	// PadSize is the side of the largest square of buttons that fits under a board, or zero if none does.
	PadSize int
}

// File is an attachment that has not been downloaded yet.
type File struct {
	// Read downloads it, from the platform's own file host only. It fails with
	// ErrTooBig, before downloading if it can, rather than return more than limit bytes.
	Read func(ctx context.Context, limit int) ([]byte, error)
}

// ErrTooBig means that a File is larger than the caller allows.
var ErrTooBig = errors.New("the file is too big")

// Account is a kind of user.
type Account uint8

// The kinds of user. Self is this bot.
const (
	Person Account = iota
	Self
	OtherBot
)

// Command describes something that players can ask for.
type Command struct {
	// Name is unique among all commands.
	Name string
	// Group is the command that this one stands under, on platforms that nest
	// commands: "gomoku" for /gomoku start, and empty for /move.
	Group Group
	// Description has at most 100 characters, as do those of groups and options.
	Description string
	// Live is set if the command acts in a game that is going on. Where requests queue, it goes first, as controls do.
	Live bool
	// HeedsAdmin is set if a command that anyone is offered depends on Request.Admin, which a platform may have to look up.
	HeedsAdmin bool
	// Options come required ones first.
	Options []Option
}

// Word returns what is typed after the command's group. Names are unique, so
// "start" under the group "gomoku-tournament" has the name "tournament-start".
func (c Command) Word() string { return strings.TrimPrefix(c.Name, namePrefix(c.Group.Name)) }

// NameUnder returns the Name of the command that is typed as a group and a word.
func NameUnder(group, word string) string { return namePrefix(group) + word }

func namePrefix(group string) string {
	if group == "gomoku-tournament" {
		return "tournament-"
	}
	return ""
}

// Group is a parent of commands.
type Group struct {
	Name, Description string
	// Admin asks the platform to offer the commands only in servers, to those who manage them.
	Admin bool
	// InServers asks it to offer them only in servers that have the bot. Admin implies that.
	InServers bool
}

// Option is a command's argument.
type Option struct {
	Name        string
	Description string
	Kind        OptionKind
	Required    bool
	// Choices, if there are any, are the only values. With Completes they are too many to register, and the core also takes other spellings.
	Choices []Choice
	// Min and Max bound an IntegerOption.
	Min, Max int
	// Completes is set when Core.Complete has suggestions for the option.
	Completes bool
}

// OptionKind is the type of an option's value.
type OptionKind uint8

// The kinds of option.
const (
	TextOption OptionKind = iota
	IntegerOption
	UserOption
	ChannelOption
	// FileOption's value in Request.Options is the file's name.
	FileOption
	// PassageOption is text that may have spaces in it.
	PassageOption
	// BooleanOption's value is "true" or "false".
	BooleanOption
)

// MaxChoices is the most choices that an option, a completion or a menu has.
const MaxChoices = 25

// Choice is a value and the words that show it, each of at most 100 characters.
type Choice struct{ Label, Value string }
