package cli

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"gomokubot/ai"
	"gomokubot/bot"
)

var (
	checkout = os.DirFS("../../../..")

	codeBlock = regexp.MustCompile("(?s)```.*?```")
	heading   = regexp.MustCompile(`(?m)^#+ (.*)`)
	link      = regexp.MustCompile(`(?:\]\(|src=")([^)"\s]+)`)
	// notInAnchor is what GitHub drops from a heading.
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
	programCall = regexp.MustCompile("(?m)(?:[`/]|^|[|$] |=\\S+ )(?:gomoku-bot|go run \\./cmd/bot) ([a-z-][^`\"#|>;\n]*)")
	chatCall    = regexp.MustCompile("`/(gomoku[a-z-]*) ([a-z-]+)([^`]*)`")
	chatOption  = regexp.MustCompile(` ([a-z-]+):`)
	namedPage   = regexp.MustCompile(`docs/[\w/-]+\.md`)
)

func readFile(t *testing.T, name string) string {
	t.Helper()
	data, err := fs.ReadFile(checkout, name)
	if err != nil {
		t.Error(err)
	}
	return string(data)
}

// manual returns each page's text, by its path in the checkout.
func manual(t *testing.T) map[string]string {
	t.Helper()
	names, _ := fs.Glob(checkout, "docs/*/*.md")
	if len(names) == 0 {
		t.Fatal("the manual has no pages")
	}
	pages := map[string]string{}
	for _, name := range append(names, "README.md") {
		pages[name] = readFile(t, name)
	}
	return pages
}

func hasAnchor(page, anchor string) bool {
	return slices.ContainsFunc(heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1), func(h []string) bool {
		return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(h[1]), ""), " ", "-") == anchor
	})
}

func TestTheManualsLinksLeadSomewhereAndEverywhere(t *testing.T) {
	pages, linked := manual(t), map[string]bool{}
	for name, page := range pages {
		for _, found := range link.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
			if strings.Contains(found[1], "://") {
				continue
			}
			target, anchor, _ := strings.Cut(found[1], "#")
			if target = path.Join(path.Dir(name), target); strings.HasPrefix(found[1], "#") {
				target = name
			}
			linked[target] = linked[target] || target != name
			if _, err := fs.Stat(checkout, target); err != nil || anchor != "" && !hasAnchor(pages[target], anchor) {
				t.Errorf("%s links to %s, which does not exist", name, found[1])
			}
		}
	}
	files, _ := fs.Glob(checkout, "docs/*/*")
	for _, name := range files {
		if !linked[name] {
			t.Errorf("nothing links to %s", name)
		}
	}
}

func TestThePagesThatCodeAndRecipesNameExist(t *testing.T) {
	pages := manual(t)
	err := fs.WalkDir(checkout, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case slices.Contains([]string{".git", "node_modules", "testdata", "dist"}, entry.Name()):
			return map[bool]error{true: fs.SkipDir}[entry.IsDir()]
		case entry.IsDir() || !strings.HasPrefix(name, "deploy/") && !slices.Contains([]string{".go", ".toml", ".yml"}, path.Ext(name)):
			return nil
		}
		for _, page := range namedPage.FindAllString(readFile(t, name), -1) {
			if _, ok := pages[page]; !ok {
				t.Errorf("%s names %s, which does not exist", name, page)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheManualHasTheCommandLineAsItIs(t *testing.T) {
	root, shown := Program{}.rootCommand(), map[*cobra.Command]bool{}
	root.InitDefaultHelpCmd()
	for name, page := range manual(t) {
		for _, call := range programCall.FindAllStringSubmatch(page, -1) {
			words := strings.Fields(strings.NewReplacer("[", "", "]", "").Replace(call[1]))
			cmd, rest, err := root.Find(words)
			if err != nil {
				t.Errorf("%s has %q: %v", name, call[0], err)
				continue
			}
			shown[cmd] = true
			cmd.InitDefaultHelpFlag()
			cmd.InitDefaultVersionFlag()
			for _, word := range rest {
				if flag, isLong := strings.CutPrefix(word, "--"); isLong && flag != "" && cmd.Flag(strings.Split(flag, "=")[0]) == nil {
					t.Errorf("%s has %q, but there is no %s", name, call[0], word)
				}
			}
		}
	}
	for left := slices.Clone(root.Commands()); len(left) > 0; left = append(left[1:], left[0].Commands()...) {
		if left[0].IsAvailableCommand() && !shown[left[0]] {
			t.Errorf("the manual never shows `%s`", left[0].CommandPath())
		}
	}
}

func TestTheManualHasTheChatCommandsAsTheyAre(t *testing.T) {
	options := map[string][]string{}
	reference := readFile(t, "docs/players/commands.md")
	for _, c := range bot.Catalog(ai.Levels()).Commands("discord", "en") {
		typed := strings.TrimSpace(c.Group.Name + " " + c.Word())
		options[typed] = []string{}
		for _, option := range c.Options {
			options[typed] = append(options[typed], option.Name)
		}
		if !strings.Contains(reference, "`/"+typed) {
			t.Errorf("the list of commands lacks /%s", typed)
		}
	}
	for name, page := range manual(t) {
		for _, call := range chatCall.FindAllStringSubmatch(page, -1) {
			known, ok := options[call[1]+" "+call[2]]
			for _, option := range chatOption.FindAllStringSubmatch(call[3], -1) {
				ok = ok && slices.Contains(known, option[1])
			}
			if !ok {
				t.Errorf("%s has %s, which the bot does not take", name, call[0])
			}
		}
	}
}
