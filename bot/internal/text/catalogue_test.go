package text

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"
)

// wording is a language's files: the text of each key, by plural form. What has no plural is "other".
type wording map[string]map[string]string

func parseWording(t *testing.T, tag, source string) wording {
	t.Helper()
	file, err := i18n.ParseMessageFileBytes([]byte(source), tag+".toml", map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
	if err != nil {
		t.Fatal(err)
	}
	all := wording{}
	for _, m := range file.Messages {
		all[m.ID] = map[string]string{"zero": m.Zero, "one": m.One, "two": m.Two, "few": m.Few, "many": m.Many, "other": m.Other}
		maps.DeleteFunc(all[m.ID], func(_, words string) bool { return strings.TrimSpace(words) == "" })
	}
	return all
}

func shippedWording(t *testing.T, tag string) wording {
	t.Helper()
	all := wording{}
	names, _ := fs.Glob(files, tag+"/*.toml")
	for _, name := range names {
		source, err := files.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for key, forms := range parseWording(t, tag, string(source)) {
			if all[key] != nil {
				t.Errorf("%s has %s, which another file has too", name, key)
			}
			all[key] = forms
		}
	}
	return all
}

// pluralForms asks the library that picks them which forms a language has, and how many of the sample counts take each.
func pluralForms(t *testing.T, tag string) map[string]int {
	t.Helper()
	localizer := i18n.NewLocalizer(i18n.NewBundle(language.MustParse(tag)))
	probe := &i18n.Message{ID: "probe", Zero: "zero", One: "one", Two: "two", Few: "few", Many: "many", Other: "other"}
	counts := []any{"1.5", 1_000_000}
	for n := range 200 {
		counts = append(counts, n)
	}
	forms := map[string]int{}
	for _, count := range counts {
		form, err := localizer.Localize(&i18n.LocalizeConfig{DefaultMessage: probe, PluralCount: count})
		if err != nil {
			t.Fatal(err)
		}
		forms[form]++
	}
	return forms
}

const countPlaceholder = "{{.Count}}"

var (
	placeholderMark = regexp.MustCompile(`\{\{\.\w+\}\}`)
	commandMark     = regexp.MustCompile(`\[/[^\]]*\]`)
	codeMark        = regexp.MustCompile("`[^`]*`")
	formatMark      = regexp.MustCompile("\\*\\*|`")
	platformPrefix  = regexp.MustCompile(`^on\.[^.]+\.`)
)

func distinctMarks(mark *regexp.Regexp, words string) []string {
	return slices.Compact(slices.Sorted(slices.Values(mark.FindAllString(words, -1))))
}

// wellFormed reports whether every mark is whole, and bold and code close on their line without overlapping.
func wellFormed(words string) bool {
	for line := range strings.Lines(words) {
		open := ""
		for _, mark := range formatMark.FindAllString(line, -1) {
			switch open {
			case "":
				open = mark
			case mark:
				open = ""
			default:
				return false
			}
		}
		rest := markup.ReplaceAllString(placeholderMark.ReplaceAllString(line, ""), "")
		if open != "" || strings.ContainsAny(rest, "*{}") || strings.Contains(rest, "[/") {
			return false
		}
	}
	return true
}

// argumentWidths allow for a mention or a name, a time, and an Excerpt. Other arguments are short.
var argumentWidths = map[string]int{
	"Player": 32, "Opponent": 32, "Host": 32, "Guest": 32, "Winner": 32, "Loser": 32, "Channel": 32, "Channels": 32,
	"Deadline": 36, "When": 36, "Typed": 21, "Word": 21, "Option": 16, "Allowed": 64, "Link": 88,
}

// width is the length of a message as it is sent, if each command grows by so many characters.
func width(words string, commandGrowth int) int {
	n := utf8.RuneCountInString(words) + commandGrowth*len(commandMark.FindAllString(words, -1))
	for _, mark := range placeholderMark.FindAllString(words, -1) {
		n += cmp.Or(argumentWidths[strings.Trim(mark, "{.}")], 4) - len(mark)
	}
	return n
}

// fit returns a message's length and its limit. The limits on what several messages
// make together, a page or a Discord command, are tested end to end in cmd/bot/internal/e2e.
func fit(key, words, inEnglish string) (length, limit int) {
	const alert, link = 200, len("</gomoku-admin :12345678901234567890>") - len("[/]")
	key = platformPrefix.ReplaceAllString(key, "")
	switch section, _, _ := strings.Cut(key, "."); {
	case section == "command", section == "option", section == "choice", section == "language", key == "board.thread":
		return width(words, 0), 100
	case section == "button", strings.HasPrefix(key, "help.page."):
		return width(words, 0), 80
	case section == "menu":
		return width(words, 0), 150
	case (section == "refusal" || section == "telegram") && width(inEnglish, 0) <= alert: // Telegram shows these as alerts
		return width(words, 0), alert
	default:
		return width(words, link), 2000
	}
}

// faults lists what is wrong with a language's file, each as "key: fault".
func faults(source, translated wording, forms map[string]int) (found []string) {
	for key := range translated {
		if source[key] == nil {
			found = append(found, key+": English has no such key")
		}
	}
	for key, original := range source {
		report := func(format string, args ...any) { found = append(found, key+": "+fmt.Sprintf(format, args...)) }
		if len(translated[key]) == 0 {
			report("missing")
			continue
		}
		inEnglish, wanted := original["other"], []string{"other"}
		if strings.Contains(inEnglish, countPlaceholder) {
			wanted = slices.Sorted(maps.Keys(forms))
		}
		if got := slices.Sorted(maps.Keys(translated[key])); !slices.Equal(got, wanted) {
			report("plural forms %v, want %v", got, wanted)
		}
		for form, words := range translated[key] {
			compared := words
			if len(wanted) > 1 && form != "other" && forms[form] == 1 { // a form for one number alone need not say it
				compared += countPlaceholder
			}
			for name, mark := range map[string]*regexp.Regexp{"placeholders": placeholderMark, "commands": commandMark, "code": codeMark} {
				if got, want := distinctMarks(mark, compared), distinctMarks(mark, inEnglish); !slices.Equal(got, want) {
					report("%s %v, want %v", name, got, want)
				}
			}
			for _, mark := range distinctMarks(commandMark, words) {
				if source["command."+strings.Trim(mark, "[/]")] == nil {
					report("unknown command %s", mark)
				}
			}
			if !wellFormed(words) {
				report("unbalanced markup")
			} else if strings.Contains(words, "**") != strings.Contains(inEnglish, "**") {
				report("bold in only one of the languages")
			}
			if length, limit := fit(key, words, inEnglish); length > limit {
				report("too long: the limit is %d, and it has %d characters", limit, length)
			}
		}
	}
	slices.Sort(found)
	return found
}

func TestEveryLanguageIsWholeAndFits(t *testing.T) {
	source, names := shippedWording(t, english), map[string]string{}
	for _, tag := range Languages() {
		for _, fault := range faults(source, shippedWording(t, tag), pluralForms(t, tag)) {
			t.Errorf("%s: %s", tag, fault)
		}
		name := For(tag).String("language.name", nil)
		if other, taken := names[name]; taken {
			t.Errorf("%s and %s are both called %s", other, tag, name)
		}
		names[name] = tag
	}
}

func TestEachFaultOfACatalogueIsFound(t *testing.T) {
	long := func(n int) string { return strings.Repeat("я", n) }
	plural := func(key, one string) string {
		return key + ` = {one = "` + one + `", few = "{{.Count}}", many = "{{.Count}}", other = "{{.Count}}"}`
	}
	const counted, commands = `a = {one = "a move", other = "{{.Count}} moves"}`, "\ncommand.move = 'm'\ncommand.undo = 'u'"
	for name, c := range map[string]struct{ source, translated, want string }{
		"nothing wrong":           {"a = '**{{.A}}** `h8` [/move]'", "a = '[/move] `h8` **{{.A}}**'", ""},
		"all plural forms":        {counted, plural("a", "{{.Count}}"), ""},
		"missing key":             {"a = 'x'", "", "a: missing"},
		"empty text":              {"a = 'x'", "a = ' '", "a: missing"},
		"missing override":        {"on.telegram.a = 'x'", "", "on.telegram.a: missing"},
		"surplus key":             {"", "a = 'x'", "a: English has no such key"},
		"lost placeholder":        {"a = '{{.A}} {{.B}}'", "a = '{{.A}}'", "a: placeholders"},
		"renamed placeholder":     {"a = '{{.A}}'", "a = '{{.B}}'", "a: placeholders"},
		"21 without its number":   {counted, plural("a", "ход"), "a: placeholders"},
		"another command":         {"a = '[/move]'", "a = '[/undo]'", "a: commands"},
		"unknown command":         {"a = '[/jump]'", "a = '[/jump]'", "a: unknown command"},
		"translated code":         {"a = '`size`'", "a = '`размер`'", "a: code"},
		"lost bold":               {"a = '**x**'", "a = 'x'", "a: bold"},
		"open bold":               {"a = '**x**'", "a = '**x'", "a: unbalanced"},
		"bold across lines":       {"a = '**x**'", `a = "**x\ny**"`, "a: unbalanced"},
		"single stars":            {"a = '**x**'", "a = '*x*'", "a: unbalanced"},
		"open code":               {"a = 'x'", "a = '`x'", "a: unbalanced"},
		"code in bold":            {"a = '**x** `y`'", "a = '**x `y`**'", "a: unbalanced"},
		"open placeholder":        {"a = 'x'", "a = '{{.A}'", "a: unbalanced"},
		"open command":            {"a = 'x'", "a = '[/move'", "a: unbalanced"},
		"missing plural form":     {counted, `a = {one = "{{.Count}}", other = "{{.Count}}"}`, "a: plural forms"},
		"plural without a count":  {"a = 'x'", `a = {one = "x", other = "x"}`, "a: plural forms"},
		"description at limit":    {"option.a = 'x'", "option.a = '" + long(100) + "'", ""},
		"long description":        {"option.a = 'x'", "option.a = '" + long(101) + "'", "option.a: too long: the limit is 100"},
		"long choice":             {"choice.a.b = 'x'", "choice.a.b = '" + long(101) + "'", "choice.a.b: too long: the limit is 100"},
		"long button":             {"button.a = 'x'", "button.a = '" + long(81) + "'", "button.a: too long: the limit is 80"},
		"long menu":               {"menu.a = 'x'", "menu.a = '" + long(151) + "'", "menu.a: too long: the limit is 150"},
		"long alert":              {"on.x.refusal.a = '{{.Typed}}'", "on.x.refusal.a = '{{.Typed}}" + long(180) + "'", "on.x.refusal.a: too long: the limit is 200,"},
		"long in English too":     {"refusal.a = '" + long(201) + "'", "refusal.a = '" + long(300) + "'", ""},
		"long once links are put": {"a = '[/move]'", "a = '[/move]" + long(1970) + "'", "a: too long: the limit is 2000"},
	} {
		found := faults(parseWording(t, english, c.source+commands), parseWording(t, "ru", c.translated+commands), pluralForms(t, "ru"))
		if c.want == "" && len(found) > 0 || c.want != "" && (len(found) != 1 || !strings.HasPrefix(found[0], c.want)) {
			t.Errorf("%s: got %q, want %q", name, found, c.want)
		}
	}
}

func TestForPicksTheFirstLanguageThatItSpeaks(t *testing.T) {
	for tags, want := range map[string]string{
		"zh-CN": "zh-CN", "zh-cn": "zh-CN", "zh": "zh-CN", "zh-TW": "zh-CN", "zh-hans": "zh-CN",
		"ru-RU": "ru", "JA": "ja", "ko": "ko", "vi": "vi", "en-GB": "en",
		"": "en", "tlh": "en", "auto": "en", "rus": "en",
		"auto,ko": "ko", ",tlh,vi,ja": "vi", "en-US,ru": "en", "zh-TW,ja": "zh-CN",
	} {
		if got := For(strings.Split(tags, ",")...).Language(); got != want {
			t.Errorf("%q gives %s, want %s", tags, got, want)
		}
	}
}

func TestPluralsFollowTheLanguage(t *testing.T) {
	for count, word := range map[int]string{0: "ходов", 1: "ход", 2: "хода", 4: "хода", 5: "ходов", 11: "ходов", 12: "ходов", 21: "ход", 22: "хода", 111: "ходов"} {
		if got, want := For("ru").String("board.moves", Args{"Count": count}), fmt.Sprint(count, " ", word); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := For("ja").String("board.moves", Args{"Count": 1}); got != "1手" {
		t.Errorf("got %q", got)
	}
}

func TestAPlatformsOwnWordsAreTranslatedToo(t *testing.T) {
	for platform, want := range map[string]string{"discord": "Управлять сервером", "telegram": "администраторы группы"} {
		if got := For("ru").On(platform).String("refusal.not-admin", nil); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q in it", platform, got, want)
		}
	}
}
