package config

import "fmt"

// Source says how the host gave a setting, so that a message can name what to change.
type Source struct {
	Name  string // the flag, the variable or the key
	Line  string // for a key in the file, such as "config.toml, line 3"
	Given bool   // false for a default
}

func (s Source) String() string {
	if s.Line == "" {
		return s.Name
	}
	return s.Line + ": " + s.Name
}

// TokenSource is the setting that holds a token, or that names its file.
type TokenSource struct {
	Source    Source
	NamesFile bool
}

// Sources has those of the settings that can prove wrong only when they are used.
type Sources struct {
	DiscordToken, TelegramToken             TokenSource
	OwnShards, Database, BackupFolder       Source
	DiscordListen, MonitorListen, WebListen Source
}

func (r *reader) source(name string) Source {
	if variable := r.variables[name]; variable != "" {
		return Source{Name: variable, Given: true}
	}
	if line := r.lines[name]; line > 0 {
		return Source{Name: name, Line: fmt.Sprintf("%s, line %d", r.file, line), Given: true}
	}
	return Source{Name: name}
}

func (r *reader) sources() Sources {
	return Sources{
		DiscordToken:  r.tokenSource("discord", r.config.Discord.Platform),
		TelegramToken: r.tokenSource("telegram", r.config.Telegram),
		OwnShards:     r.source("discord.own_shards"),
		Database:      r.source("storage.path"),
		BackupFolder:  r.source("backup.folder"),
		DiscordListen: r.source("discord.listen"),
		MonitorListen: r.source("monitor.listen"),
		WebListen:     r.source("web.listen"),
	}
}

// tokenSource follows readToken: a token's file is read unless the token itself is in a variable.
func (r *reader) tokenSource(table string, p Platform) TokenSource {
	if p.TokenFile == "" || r.variables[table+".token"] != "" {
		return TokenSource{Source: r.source(table + ".token")}
	}
	return TokenSource{Source: r.source(table + ".token_file"), NamesFile: true}
}
