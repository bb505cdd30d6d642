package chat

// Message is what the bot shows. Editing a message replaces all of it.
type Message struct {
	Text Text
	// Language is the message's, for the words that a platform adds, such as dates.
	Language string
	// In, if set, returns the message for a reader of another language, without its Ping. It is for
	// platforms that show each reader their own copy. A language that an admin has set still comes first.
	In func(language string) (Message, error)
	// File is a picture, or a game record to download.
	File *Attachment
	// Pad is rows of buttons under the picture, laid out as its points or regions are. Neither side is longer
	// than Capabilities.PadSize. Under it stand at most one menu and one row of Buttons.
	Pad [][]Button
	// Menus stand one to a row, above the Buttons, which stand up to five to a row. Together they have at most five rows.
	Menus   []Menu
	Buttons []Button
	// Ping is the user, if any, whom a new message notifies. Text mentions them.
	Ping string
	// PingToo is a second one, for a message that calls both players to a game.
	PingToo string
	// Quiet asks that without a Ping it make no sound, even in a private chat.
	Quiet bool

	// Targets is set if the message takes a move.
	Targets *Targets
	// Turn is the user, if any, whose move the message asks for.
	Turn string
	// Thinking is set when the bot will follow the message up by itself.
	Thinking bool

	// Minor and Unnamed are for a platform that cannot name the people whom an edit mentions, although the old
	// message does. It leaves a Minor edit out, and puts Unnamed, if there are any, under the old words.
	Minor   bool
	Unnamed []Button
}

// Targets lets a platform take a move in a way of its own, such as a click on the picture.
type Targets struct {
	// Control plays the point in Request.Choice, however it is written.
	Control string
	// Spots lists every point of the board.
	Spots func() []Spot
	// Spacing is the distance between neighbours, as a fraction of the picture's width.
	Spacing float64
	// Light is set if the stone would be a white one.
	Light bool
}

// Spot is a Choice's value, and where it is from the picture's top left, as fractions of its width.
type Spot struct {
	Value string
	X, Y  float64
	// Refused is set if the point is taken or forbidden. A move there is answered with the reason.
	Refused bool
}

// Attachment is a file that the bot sends.
type Attachment struct {
	// Name is in ASCII. Its extension tells the type: png, gif, sgf, psq, csv or txt.
	Name string
	Data []byte
	// URL, if set, is where anyone can fetch the same picture, for a platform that cannot upload it.
	URL string
	// Alt describes a picture in at most 1024 characters.
	Alt string
}

// MaxControlData is the most bytes that a control's Data has: Telegram's limit.
const MaxControlData = 64

// Button is a control that is pressed.
type Button struct {
	Label string
	// Data comes back as Request.Control. It is unique within a message.
	Data  string
	Style Style
	// For is the user whom the button is meant for, if it is only one. The bot
	// checks who pressed; this is for platforms where users share a keyboard.
	For string
	// NewRow puts the button, and those after it, in another row.
	NewRow bool
	// Opens, in place of Data, is a Command's Name. The button leads to Request.PrivateChannel, and runs the command there.
	Opens string
	// URL, in place of Data, is a web address that the button opens.
	URL string
	// Page is set, beside Data, on the button that opens a game's board page. A platform
	// that can prove to the page who its user is opens it directly. Any other sends Data.
	Page *PageLink
	// Share, in place of Data, lets the user pick a chat to send a challenge link to.
	Share *Share
}

// Share is a challenge link, and the plain words that go with it. Code is as in a Span of the format Invitation.
type Share struct{ Code, Words string }

// PageLink is a game's board page. It grants nothing.
type PageLink struct {
	Game uint64
	URL  string
}

// ButtonRows returns the Buttons, row by row.
func (m Message) ButtonRows() (rows [][]Button) {
	for i, button := range m.Buttons {
		if i == 0 || button.NewRow {
			rows = append(rows, nil)
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], button)
	}
	return rows
}

// Style is how much a button stands out.
type Style uint8

// The styles of a button.
const (
	Quiet Style = iota
	Suggested
	Destructive
)

// Menu is a control from which one of 1 to MaxChoices values is picked.
type Menu struct {
	// Label shows while nothing is picked.
	Label string
	// Data comes back as Request.Control. It is unique within a message.
	Data    string
	Choices []Choice
	// People is set, in place of Choices, on a menu of the place's members. It needs Capabilities.PickPeople.
	// The pick is a user's id, and Request.Accounts says if that is no person.
	People bool
	// Open lets a platform that would lay all the Choices out show one button instead. That has
	// the Label, and sends Open as Request.Control. The answer has the menu with Back set.
	Open string
	// Back is set on a menu that was opened, or follows from a pick in another. Where room is short it may be
	// shown alone, with a button that sends Back as Request.Control and so brings back the others.
	Back string
}

// Text is formatted text that each platform writes in its own markup.
type Text []Span

// Span is a stretch of text in one format. Its Value holds no markup: a
// platform must escape it, for it may be what a player typed.
type Span struct {
	Format Format
	Value  string
}

// Format is how a Span's Value is shown.
type Format uint8

const (
	// Plain is ordinary text, line breaks included.
	Plain Format = iota
	// Bold is emphasised text within a line.
	Bold
	// Code is fixed-width text within a line.
	Code
	// Block is fixed-width lines that stand apart.
	Block
	// Mention is a user, by id.
	Mention
	// CommandName is a Command, by Name, written as players call it.
	CommandName
	// ChannelName is a channel or a thread, by id.
	ChannelName
	// Time is a moment, in Unix seconds. It shows in the reader's own zone, with how far off it is.
	Time
	// Date is a moment too, of which only the day shows.
	Date
	// Link leads to a message. Its Value is the ids of the server (empty in a private
	// chat), the channel and the message, with a slash between them.
	Link
	// Invitation is the address of a challenge link. Its Value is a secret code of at most 64 letters, digits
	// and hyphens, which comes back as Request.Invitation. It needs Capabilities.Invite.
	Invitation
)
