package discord

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	flagNoEmbeds  = 1 << 2
	flagEphemeral = 1 << 6
	flagLoading   = 1 << 7
	flagSilent    = 1 << 12
	flagV2        = 1 << 15
)

// payload is a message as the bot sends it, to create or to edit.
type payload struct {
	Content         optional[string]       `json:"content"`
	Embeds          optional[[]embed]      `json:"embeds"`
	Components      optional[[]component]  `json:"components"`
	Attachments     optional[[]attachment] `json:"attachments"`
	AllowedMentions *allowedMentions       `json:"allowed_mentions"`
	Flags           int                    `json:"flags"`
	TTS             bool                   `json:"tts"`
}

// isEmpty reports whether an edit leaves all that the message shows as it is.
func (p *payload) isEmpty() bool {
	return !p.Content.set && !p.Embeds.set && !p.Components.set && !p.Attachments.set
}

// optional tells an absent field, which an edit leaves alone, from a null or empty one.
type optional[T any] struct {
	value     T
	set, null bool
}

func (o *optional[T]) UnmarshalJSON(data []byte) error {
	o.set, o.null = true, string(data) == "null"
	return unmarshalStrictly(data, &o.value)
}

// unmarshalStrictly refuses unknown keys. Discord ignores them, which hides a misspelt one.
func unmarshalStrictly(data []byte, v any) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(v)
}

func decode(data []byte, v any) *refusal {
	if err := unmarshalStrictly(data, v); err != nil {
		return invalid("%v", err)
	}
	return nil
}

type attachment struct {
	ID          json.Number `json:"id"`
	Filename    *string     `json:"filename"`
	Description string      `json:"description"`
}

type allowedMentions struct {
	Parse       []string `json:"parse"`
	Users       []string `json:"users"`
	Roles       []string `json:"roles"`
	RepliedUser bool     `json:"replied_user"`
}

const (
	rowComponent     = 1
	buttonComponent  = 2
	menuComponent    = 3
	peopleComponent  = 5
	textComponent    = 10
	galleryComponent = 12
	fileComponent    = 13

	linkStyle = 5
)

type component struct {
	Type        int             `json:"type"`
	Components  []component     `json:"components,omitempty"`
	CustomID    string          `json:"custom_id,omitempty"`
	Disabled    bool            `json:"disabled,omitempty"`
	Style       int             `json:"style,omitempty"`
	Label       string          `json:"label,omitempty"`
	Emoji       json.RawMessage `json:"emoji,omitempty"`
	URL         string          `json:"url,omitempty"`
	Placeholder string          `json:"placeholder,omitempty"`
	Options     []menuOption    `json:"options,omitempty"`
	Content     string          `json:"content,omitempty"`
	Items       []galleryItem   `json:"items,omitempty"`
	File        media           `json:"file,omitzero"`
}

type menuOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Default     bool   `json:"default,omitempty"`
}

type embed struct {
	Title, Description, URL string
	Color                   int
	Author                  struct{ Name string }
	Footer                  struct{ Text string }
	Image                   struct{ URL string }
	Fields                  []struct {
		Name, Value string
		Inline      bool
	}
}

func (p *payload) check() *refusal {
	if p.Flags&^(flagNoEmbeds|flagEphemeral|flagSilent|flagV2) != 0 {
		return invalid("flags %d cannot be set", p.Flags)
	}
	for _, a := range p.Attachments.value {
		if r := length("an attachment's description", a.Description, 0, 1024); r != nil {
			return r
		}
	}
	return cmp.Or(length("content", p.Content.value, 0, 2000), p.AllowedMentions.check())
}

func (a *allowedMentions) check() *refusal {
	if a == nil {
		return nil
	}
	for _, kind := range a.Parse {
		switch {
		case kind != "users" && kind != "roles" && kind != "everyone":
			return invalid("allowed_mentions cannot parse %q", kind)
		case kind == "users" && len(a.Users) > 0, kind == "roles" && len(a.Roles) > 0:
			return invalid("allowed_mentions both parses and lists %s", kind)
		}
	}
	for _, id := range a.Users {
		if id == "" || strings.Trim(id, "0123456789") != "" {
			return invalid("allowed user %q is not an id", id)
		}
	}
	return cmp.Or(count("allowed users", len(a.Users), 0, 100), distinct("allowed user", a.Users))
}

func checkRows(rows []component, most int) *refusal {
	var ids []string
	for _, row := range rows {
		if row.Type != rowComponent {
			return invalid("a component of type %d is not in a row", row.Type)
		}
		if r := count("components in a row", len(row.Components), 1, 5); r != nil {
			return r
		}
		for _, c := range row.Components {
			if c.Type != buttonComponent && len(row.Components) > 1 {
				return invalid("a select shares its row")
			}
			if r := c.check(); r != nil {
				return r
			}
			if c.CustomID != "" {
				ids = append(ids, c.CustomID)
			}
		}
	}
	return cmp.Or(count("rows", len(rows), 0, most), distinct("custom_id", ids))
}

func (c component) check() *refusal {
	switch {
	case c.Type == menuComponent:
		return c.checkMenu()
	case c.Type == peopleComponent:
		return cmp.Or(length("custom_id", c.CustomID, 1, 100), length("placeholder", c.Placeholder, 0, 150), count("options in a user select", len(c.Options), 0, 0))
	case c.Type != buttonComponent:
		return invalid("the stand-in has no component of type %d", c.Type)
	case c.Style < 1 || c.Style > linkStyle:
		return invalid("a button has style %d", c.Style)
	case c.Label == "" && c.Emoji == nil:
		return invalid("a button has neither label nor emoji")
	case c.Style == linkStyle && !strings.HasPrefix(c.URL, "https://") && !strings.HasPrefix(c.URL, "http://"):
		return invalid("a link leads to no web address")
	case c.Style == linkStyle:
		return cmp.Or(length("a link's custom_id", c.CustomID, 0, 0), length("url", c.URL, 1, 512), length("label", c.Label, 0, 80))
	}
	return cmp.Or(length("custom_id", c.CustomID, 1, 100), length("url", c.URL, 0, 0), length("label", c.Label, 0, 80))
}

func (c component) checkMenu() *refusal {
	var values []string
	for _, o := range c.Options {
		if r := cmp.Or(
			length("an option's label", o.Label, 1, 100),
			length("an option's value", o.Value, 1, 100),
			length("an option's description", o.Description, 0, 100),
		); r != nil {
			return r
		}
		values = append(values, o.Value)
	}
	return cmp.Or(
		length("custom_id", c.CustomID, 1, 100),
		length("placeholder", c.Placeholder, 0, 150),
		count("options", len(values), 1, 25),
		distinct("option value", values),
	)
}

func checkEmbeds(embeds []embed, files []File) *refusal {
	var first *refusal
	total := 0
	text := func(what, value string, most int) {
		total += utf8.RuneCountInString(value)
		first = cmp.Or(first, length("an embed's "+what, value, 0, most))
	}
	for _, e := range embeds {
		text("title", e.Title, 256)
		text("description", e.Description, 4096)
		text("author", e.Author.Name, 256)
		text("footer", e.Footer.Text, 2048)
		for _, f := range e.Fields {
			text("field name", f.Name, 256)
			text("field value", f.Value, 1024)
		}
		first = cmp.Or(first, count("fields", len(e.Fields), 0, 25))
		name, uploaded := strings.CutPrefix(e.Image.URL, "attachment://")
		if uploaded && !slices.ContainsFunc(files, func(f File) bool { return f.Name == name }) {
			return invalid("%s names no attachment", e.Image.URL)
		}
	}
	return cmp.Or(first, count("embeds", len(embeds), 0, 10), count("characters in embeds", total, 0, 6000))
}

func length(what, value string, least, most int) *refusal {
	return count("characters in "+what, utf8.RuneCountInString(value), least, most)
}

func count(what string, n, least, most int) *refusal {
	if n < least || n > most {
		return invalid("%d %s, where %d to %d are allowed", n, what, least, most)
	}
	return nil
}

func distinct(what string, values []string) *refusal {
	for i, v := range values {
		if slices.Contains(values[:i], v) {
			return invalid("%s %q is repeated", what, v)
		}
	}
	return nil
}
