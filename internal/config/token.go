package config

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"gomokubot/internal/plaintext"
)

const maxTokenBytes = 4096

// readToken fills in a platform's token from its file, if it has one.
func (r *reader) readToken(table string, p *Platform) error {
	name, fileName := table+".token", table+".token_file"
	tokenIsVariable, fileIsVariable := r.variables[name] != "", r.variables[fileName] != ""
	switch {
	case p.TokenFile == "":
		return nil
	case tokenIsVariable && fileIsVariable: // no error, since a host's start script may fill the one from the other
		r.noteOverridden(r.variables[fileName], r.variables[name])
		return nil
	case tokenIsVariable:
		return nil
	case p.Token != "" && !fileIsVariable:
		return fmt.Errorf("%s is set, and so is %s: keep only one", r.source(name), r.source(fileName))
	}
	content, err := readStart(p.TokenFile, maxTokenBytes+1)
	if err != nil { // Without the path, which may be the token itself.
		return fmt.Errorf("%s names a file that cannot be read (%w): give its path, and let the bot's user read it", r.source(fileName), errors.Unwrap(err))
	}
	text := strings.TrimSpace(plaintext.Decode(content))
	if len(content) > maxTokenBytes || text == "" || strings.ContainsAny(text, `="'`) || !token(&p.Token, "").set(text) {
		return fmt.Errorf("%s names a file that holds no token: put the token in it, with no name, quotes or other words", r.source(fileName))
	}
	return nil
}

func readStart(path string, most int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, most))
}
