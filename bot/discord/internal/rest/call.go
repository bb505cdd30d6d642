package rest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"mime/multipart"
	"net/textproto"
	"path"
	"strings"

	"gomokubot/bot/internal/chat"
)

// Call is a request to the API.
type Call struct {
	// What names the call in errors, as the path may hold a token.
	What         string
	Method, Path string
	Body         any
	File         *chat.Attachment
	// Token is the interaction token in the path. Such calls are exempt from the global limit.
	Token string
	// Once is set if a repeat of a call that took effect would make a second message or thread.
	Once bool
	// Optional has RetryUntilDone return a long rate limit instead of waiting for its end.
	Optional bool
}

// bucket is the call's own rate limit: Discord keeps one for each route and channel or token.
func (c Call) bucket() string {
	route, _, _ := strings.Cut(c.Path, "/messages")
	return c.Method + route
}

// contentTypes is fixed, since package mime answers differently from one system to the next.
var contentTypes = map[string]string{
	".png": "image/png", ".gif": "image/gif", ".sgf": "application/x-go-sgf", ".psq": "text/plain", ".csv": "text/csv", ".txt": "text/plain",
}

// Encode writes the request's body: JSON, or a form with the JSON and the file.
func (c Call) Encode(buffer *bytes.Buffer) (contentType string, err error) {
	var body []byte
	if c.Body != nil {
		body, err = json.Marshal(c.Body)
	}
	if c.File == nil || err != nil {
		buffer.Write(body)
		return "application/json", err
	}
	const roomForHeaders = 1024
	buffer.Grow(len(body) + len(c.File.Data) + roomForHeaders)
	form := multipart.NewWriter(buffer)
	add := func(disposition, contentType string, data []byte) { // Writing to a buffer cannot fail.
		part, _ := form.CreatePart(textproto.MIMEHeader{"Content-Disposition": {disposition}, "Content-Type": {contentType}})
		_, _ = part.Write(data)
	}
	add(`form-data; name="payload_json"`, "application/json", body)
	add(multipart.FileContentDisposition("files[0]", c.File.Name), cmp.Or(contentTypes[path.Ext(c.File.Name)], "application/octet-stream"), c.File.Data)
	return form.FormDataContentType(), form.Close()
}
