package discord

import (
	"bytes"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"regexp"
)

var fileField = regexp.MustCompile(`^files\[([0-9]+)\]$`)

// parse splits a body into its JSON and its uploads.
func (r *request) parse(body []byte) *refusal {
	kind, params, err := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch {
	case err == nil && kind == "application/json":
		r.json = bytes.Clone(body)
		return nil
	case err != nil || kind != "multipart/form-data":
		return invalid("Content-Type is %q", r.Header.Get("Content-Type"))
	}
	parts := multipart.NewReader(bytes.NewReader(body), params["boundary"])
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return invalid("%v", err)
		}
		var data bytes.Buffer
		var keep io.Writer = &data
		if r.dropsUploads && part.FileName() != "" {
			keep = io.Discard
		}
		size, err := io.Copy(keep, part)
		field := fileField.FindStringSubmatch(part.FormName())
		switch {
		case err != nil:
			return invalid("%v", err)
		case part.FormName() == "payload_json":
			r.json = data.Bytes()
		case field == nil || part.FileName() == "" || size == 0:
			return invalid("part %q is not a files[n] with a name and content", part.FormName())
		case size > maxFileSize:
			return refuse(http.StatusRequestEntityTooLarge, 40005, "Request entity too large")
		default:
			r.uploads = append(r.uploads, upload{field[1], part.FileName(), part.Header.Get("Content-Type"), data.Bytes()})
		}
	}
}
