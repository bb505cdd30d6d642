package discord

import (
	"bytes"
	"crypto/rand"
	"strconv"

	"gomokubot/bot/internal/chat"
)

// boundary parts an upload. No player can put it in a message or a file, since none can know it.
var (
	boundary   = rand.Text()
	uploadType = "multipart/form-data; boundary=" + boundary
)

// uploadBody joins a message's JSON and its file in one allocation. Package
// multipart would grow a buffer step by step, for every board.
func uploadBody(payload []byte, file *chat.Attachment) []byte {
	part := func(disposition, contentType string) []byte {
		return []byte("--" + boundary + "\r\nContent-Disposition: form-data; " + disposition + "\r\nContent-Type: " + contentType + "\r\n\r\n")
	}
	return bytes.Join([][]byte{
		part(`name="payload_json"`, "application/json"), payload, []byte("\r\n"),
		part(`name="files[0]"; filename=`+strconv.Quote(file.Name), contentTypeOf(file.Name)), file.Data,
		[]byte("\r\n--" + boundary + "--\r\n"),
	}, nil)
}
