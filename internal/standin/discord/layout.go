package discord

import (
	"cmp"
	"net/http"
	"slices"
	"strings"
)

// The limits of a message with flagV2, which has its words and files among its components.
const (
	maxV2Components = 40
	maxV2Text       = 4000
)

// V2Fault is a way in which Discord may turn out to refuse Components V2.
type V2Fault int

const (
	// NoV2Fault takes all that the documentation allows.
	NoV2Fault V2Fault = iota
	// RefuseV2 refuses every message and edit in that layout.
	RefuseV2
	// RefuseV2Uploads refuses those that upload a file, with a code that blames the file.
	RefuseV2Uploads
	// RefuseV2Conversions refuses to give the layout to a message that has words or files without it.
	RefuseV2Conversions
)

// SetV2Fault puts a fault in force, in place of the last.
func (s *Server) SetV2Fault(f V2Fault) { s.update(func() { s.v2Fault = f }) }

// V2Refusals counts the requests that a V2Fault has struck, and the edits that took a V2 message for a classic one.
func (s *Server) V2Refusals() int { return read(s, func() int { return s.v2Refusals }) }

type media struct {
	URL string `json:"url"`
}

type galleryItem struct {
	Media       media  `json:"media"`
	Description string `json:"description,omitempty"`
}

// admitLayout decides whether a message, as it is, takes a payload's layout.
func (s *Server) admitLayout(m *Message, p *payload, uploads []upload) (refused *refusal) {
	flagged := p.Flags&flagV2 != 0
	classicFields := p.Content.value != "" || len(p.Embeds.value) > 0
	switch {
	case !flagged && !m.V2:
		return nil
	case flagged && classicFields:
		return invalid("content and embeds cannot be used with Components V2")
	case !m.V2 && (m.Content != "" && !p.Content.null || len(m.embeds) > 0 && !p.Embeds.set):
		return invalid("a message takes Components V2 only if its content is set to null and its embeds to none")
	case classicFields: // A bot cannot always know a message's flags. See Interaction.edit.
		refused = staysV2
	case p.isEmpty():
		return nil
	case s.v2Fault == RefuseV2, s.v2Fault == RefuseV2Conversions && !m.V2 && (m.Content != "" || len(m.Files) > 0):
		refused = refuse(http.StatusBadRequest, 50035, "Invalid Form Body")
	case s.v2Fault == RefuseV2Uploads && len(uploads) > 0:
		refused = refuse(http.StatusBadRequest, 50046, "Invalid file uploaded")
	default:
		return nil
	}
	s.v2Refusals++
	return refused
}

// showV2 checks a V2 message's components, and reads its words and the descriptions of its pictures from them.
func (m *Message) showV2() *refusal {
	var (
		texts []string
		rows  []component
		items []galleryItem
	)
	total := len(m.rows)
	for _, c := range m.rows {
		var refused *refusal
		switch c.Type {
		case textComponent:
			texts, refused = append(texts, c.Content), length("a text display", c.Content, 1, maxV2Text)
		case galleryComponent:
			items, refused = append(items, c.Items...), count("items in a gallery", len(c.Items), 1, 10)
		case fileComponent:
			items = append(items, galleryItem{Media: c.File})
		default:
			rows, total = append(rows, c), total+len(c.Components)
		}
		if refused != nil {
			return refused
		}
	}
	m.Content = strings.TrimSpace(strings.Join(texts, "\n"))
	return cmp.Or(
		count("components", total, 1, maxV2Components),
		length("the text displays", strings.Join(texts, ""), 0, maxV2Text),
		checkRows(rows, maxV2Components),
		m.showFiles(items),
	)
}

// showFiles wants each file shown by a component, since Discord would hide any other.
func (m *Message) showFiles(items []galleryItem) *refusal {
	files := slices.Clone(m.Files)
	for _, item := range items {
		i := slices.IndexFunc(files, func(f File) bool { return "attachment://"+f.Name == item.Media.URL })
		if i < 0 {
			return invalid("%q names no attachment", item.Media.URL)
		}
		if refused := length("a picture's description", item.Description, 0, 1024); refused != nil {
			return refused
		}
		files[i].Alt = item.Description
	}
	for _, f := range files {
		if !slices.ContainsFunc(items, func(item galleryItem) bool { return item.Media.URL == "attachment://"+f.Name }) {
			return invalid("no component shows the attachment %q", f.Name)
		}
	}
	m.Files = files
	return nil
}
