package text

import (
	"embed"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"
)

// files has a folder for each language, named by its BCP 47 tag, with a file for each topic.
//
//go:embed */*.toml
var files embed.FS

const english = "en"

// catalogue is the messages of one language.
type catalogue struct {
	// localizer holds only those with plural forms. Its templates take five times the room of their words.
	localizer *i18n.Localizer
	// sources holds every message, in its most general form.
	sources map[string]string
}

// catalogues are read when first needed.
var catalogues = func() map[string]func() catalogue {
	all := map[string]func() catalogue{}
	tags, _ := fs.Glob(files, "*")
	for _, tag := range tags {
		all[tag] = sync.OnceValue(func() catalogue { return load(tag) })
	}
	return all
}()

var languages = slices.Sorted(maps.Keys(catalogues))

func load(tag string) catalogue {
	bundle := i18n.NewBundle(language.MustParse(tag))
	c := catalogue{i18n.NewLocalizer(bundle), map[string]string{}}
	names, _ := fs.Glob(files, tag+"/*.toml")
	for _, name := range names {
		source, _ := files.ReadFile(name)
		file, err := i18n.ParseMessageFileBytes(source, tag+".toml", map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
		if err != nil {
			panic(err) // the file is part of the binary
		}
		for _, message := range file.Messages {
			c.sources[message.ID] = message.Other
			if message.One != "" {
				bundle.MustAddMessages(file.Tag, message)
			}
		}
	}
	return c
}

// Languages lists the tags of those that the bot speaks.
func Languages() []string { return slices.Clone(languages) }

// Printer says things in one language.
type Printer struct {
	language, platform string
	noCommands         bool
}

// English returns the printer for English.
func English() Printer { return Printer{language: english} }

// For returns the printer for the first of the tags that names a language of the bot's,
// in any region if not in its own, or else for English.
func For(tags ...string) Printer {
	base := func(tag string) string {
		base, _, _ := strings.Cut(tag, "-")
		return base
	}
	for _, tag := range tags {
		i := slices.IndexFunc(languages, func(own string) bool { return strings.EqualFold(own, tag) })
		if i < 0 {
			i = slices.IndexFunc(languages, func(own string) bool { return strings.EqualFold(base(own), base(tag)) })
		}
		if i >= 0 {
			return Printer{language: languages[i]}
		}
	}
	return English()
}

// On returns a printer that prefers the messages under [on.PLATFORM].
func (p Printer) On(platform string) Printer {
	p.platform = platform
	return p
}

// Platform returns the one that On has named.
func (p Printer) Platform() string { return p.platform }

// Language returns the printer's, as one of Languages.
func (p Printer) Language() string { return p.language }

// Has reports whether the catalogue holds a message.
func (Printer) Has(key string) bool {
	_, ok := catalogues[english]().sources[key]
	return ok
}

// lookUp falls back on English for a message that a language lacks.
func (p Printer) lookUp(key string, slots map[string]string, count any) (string, bool) {
	if own := "on." + p.platform + "." + key; p.Has(own) {
		key = own
	}
	for _, tag := range []string{p.language, english} {
		c := catalogues[tag]()
		if source, ok := c.sources[key]; ok {
			message, err := c.localizer.Localize(&i18n.LocalizeConfig{
				DefaultMessage: &i18n.Message{ID: key, Other: source}, TemplateData: slots, PluralCount: count,
			})
			if err == nil {
				return message, true
			}
		}
	}
	return "", false
}
