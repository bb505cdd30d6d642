package discord

import (
	"bytes"
	"crypto/rand"
	"strconv"
	"time"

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

// pauseUploads notes that Discord has limited a server's uploads, which may last for days. Trying
// a picture for every board would double its time, and each refusal counts toward a ban.
func (p *Platform) pauseUploads(server string) {
	if server != "" && p.uploadsRefused.put(server, time.Now()) {
		p.log.Info("Discord has limited uploads in a server, so boards there are text until it lifts that", "server", server)
	}
}

func (p *Platform) uploadsPaused(server string) bool {
	refused, ok := p.uploadsRefused.get(server)
	return ok && time.Since(refused) < p.timings.uploadPause
}
