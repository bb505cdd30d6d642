package discord

type wireMessage struct {
	ID          string           `json:"id"`
	ChannelID   string           `json:"channel_id"`
	Author      wireUser         `json:"author"`
	Content     string           `json:"content"`
	Flags       int              `json:"flags"`
	Attachments []wireAttachment `json:"attachments"`
	Components  []component      `json:"components"`
	Mentions    []wireMention    `json:"mentions"`
	// Metadata is set if the message answers an interaction.
	Metadata *wireMetadata `json:"interaction_metadata,omitempty"`
}

type wireMention struct {
	wireUser
	Member *wireNick `json:"member,omitempty"`
}

type wireMetadata struct {
	User wireUser `json:"user"`
}

type wireAttachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
	Size        int    `json:"size"`
}

func (m Message) wire() *wireMessage {
	w := &wireMessage{
		ID: m.ID, ChannelID: m.Channel.ID, Author: m.Channel.server.Bot.wire(), Content: m.Content,
		Attachments: []wireAttachment{}, Components: append([]component{}, m.rows...), Mentions: m.wireMentions(),
	}
	if m.requester != nil {
		w.Metadata = &wireMetadata{m.requester.wire()}
	}
	if m.Ephemeral {
		w.Flags |= flagEphemeral
	}
	if m.V2 {
		w.Content, w.Flags = "", w.Flags|flagV2
	}
	if m.Thinking {
		w.Flags |= flagLoading
	}
	for _, f := range m.Files {
		w.Attachments = append(w.Attachments, wireAttachment{f.ID, f.Name, f.Alt, len(f.Data)})
	}
	return w
}

func (m Message) wireMentions() []wireMention {
	mentions := []wireMention{}
	for _, id := range m.mentions {
		u := m.Channel.server.users[id]
		if u == nil {
			continue
		}
		mentioned := wireMention{wireUser: u.wire()}
		if m.Channel.guildID != "" {
			mentioned.Member = new(u.nick())
		}
		mentions = append(mentions, mentioned)
	}
	return mentions
}
