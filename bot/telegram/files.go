package telegram

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	tg "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
)

var errOutsideFiles = errors.New("its path leads out of the bot's files")

// file offers a document to the core, which downloads it only if it needs it.
func (a *api) file(document *models.Document) chat.File {
	return chat.File{Read: func(ctx context.Context, limit int) (data []byte, err error) {
		if document.FileSize > int64(limit) {
			return nil, chat.ErrTooBig
		}
		err = a.do(ctx, "download a file", func(ctx context.Context) error {
			file, err := a.bot.GetFile(ctx, &tg.GetFileParams{FileID: document.FileID})
			switch {
			case err != nil:
			case filepath.IsAbs(file.FilePath) && a.base != defaultAPIURL:
				data, err = a.readLocal(file.FilePath, int64(limit)+1)
			default:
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

// readLocal reads the start of a file that an API server in --local mode has saved, since that serves
// no downloads. The server keeps a bot's files in a folder named by its token, and no other is read.
func (a *api) readLocal(path string, most int64) ([]byte, error) {
	before, name, ok := strings.Cut(filepath.ToSlash(filepath.Clean(path)), a.secret+"/")
	if !ok {
		return nil, errOutsideFiles
	}
	file, err := os.OpenInRoot(before+a.secret, name)
	if err != nil {
		return nil, fmt.Errorf("with a Bot API server in --local mode, the bot must be able to read its folder at the same path: %w", err)
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, most))
}

// download reads the start of a file from the API's host.
func (a *api) download(ctx context.Context, path string, most int64) ([]byte, error) {
	if !fs.ValidPath(path) {
		return nil, errOutsideFiles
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
