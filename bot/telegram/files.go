package telegram

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	tg "github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/remote"
)

var errOutsideFiles = errors.New("its path leads out of the bot's files")

// file offers a document to the core, which downloads it only if it needs it.
func (a *api) file(document *models.Document) chat.File {
	return chat.File{Read: func(ctx context.Context, limit int) ([]byte, error) {
		if document.FileSize > int64(limit) {
			return nil, chat.ErrTooBig
		}
		ctx, cancel := context.WithTimeout(ctx, roundTrip)
		defer cancel()
		data, err := a.download(ctx, document.FileID, limit)
		if len(data) > limit || errors.Is(err, chat.ErrTooBig) { // Telegram need not tell the size.
			return nil, chat.ErrTooBig
		}
		return data, a.explain("download a file", err)
	}}
}

func (a *api) download(ctx context.Context, id string, limit int) ([]byte, error) {
	file, err := a.bot.GetFile(ctx, &tg.GetFileParams{FileID: id})
	switch {
	case err != nil:
		return nil, err
	case filepath.IsAbs(file.FilePath) && a.base != defaultAPIURL:
		return a.readLocal(file.FilePath, int64(limit)+1)
	case !fs.ValidPath(file.FilePath):
		return nil, errOutsideFiles
	}
	return remote.Download(ctx, a.client, a.base+"/file/bot"+a.token+(&url.URL{Path: "/" + file.FilePath}).EscapedPath(), limit)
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
