package chat

// A place with Capabilities.OneMessage begins as an Offer, which a person sends into a chat where the bot need
// not be. Its Channel is that one message, and its Server the chat. Reply.Update and Messenger.Edit replace the
// message, a whisper shows at most 200 characters and no controls, and nothing can be posted or deleted.

// Offer is a game that a person can send into a chat. Nothing is stored of it: its controls carry all.
type Offer struct {
	// Title and Description show in the list from which the person picks.
	Title, Description string
	// Message is what they then send. A use of its controls comes with them as Request.Sender.
	Message Message
}

// Inline says how a person gets Offers on a platform that has them. The zero value is a platform that has none.
type Inline struct {
	// Name is what they type in any chat.
	Name string
	// On is set if the host has turned that on.
	On bool
}
