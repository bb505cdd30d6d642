package telegram

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net/http"
	"net/url"

	tg "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
)

// file offers a document to the core, which downloads it only if it needs it.
func (a *api) file(document *models.Document) chat.File {
	return chat.File{Read: func(ctx context.Context, limit int) (data []byte, err error) {
		if document.FileSize > int64(limit) {
			return nil, chat.ErrTooBig
		}
		err = a.do(ctx, "download a file", func(ctx context.Context) error {
			file, err := a.bot.GetFile(ctx, &tg.GetFileParams{FileID: document.FileID})
			if err == nil {
				data, err = a.download(ctx, file.FilePath, int64(limit)+1)
			}
			return err
		})
		if len(data) > limit { // the size is optional
			return nil, chat.ErrTooBig
		}
		return data, err
	}}
}

// download reads the start of a file from the API's host.
func (a *api) download(ctx context.Context, path string, most int64) ([]byte, error) {
	if !fs.ValidPath(path) {
		return nil, errors.New("its path leads out of the bot's files")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.base+"/file/bot"+a.token+(&url.URL{Path: "/" + path}).EscapedPath(), nil)
	if err != nil {
		return nil, err
	}
	response, err := a.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, errors.New(response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, most))
}
