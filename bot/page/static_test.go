package page

import (
	"io"
	"maps"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gomokubot/bot/internal/text"
)

// named returns what a pattern's group matches in any of the page's files, sorted.
func named(pattern string) (names []string) {
	for _, f := range append(slices.Collect(maps.Values(files().static)), files().shell) {
		for _, found := range regexp.MustCompile(pattern).FindAllSubmatch(f.plain, -1) {
			names = append(names, string(found[1]))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// It counts every file that there is, and the labels in two languages, as for a player whose browser has another.
func TestTheFirstLoadIsSmall(t *testing.T) {
	const most = 100_000
	s, total := newSite(t), 0
	routes := []string{"/g/1/", "/words?lang=ru", "/words?lang=ja"}
	for name := range files().static {
		routes = append(routes, "/static/"+name)
	}
	for _, route := range routes {
		request := must(http.NewRequestWithContext(t.Context(), http.MethodGet, s.url+route, nil))
		request.Header.Set("Accept-Encoding", "gzip")
		response, err := http.DefaultClient.Do(request)
		if err != nil || response.StatusCode != http.StatusOK {
			t.Fatalf("%s: %v, %v", route, response, err)
		}
		total += len(must(io.ReadAll(response.Body)))
		response.Body.Close()
	}
	if t.Logf("%d bytes in %d requests", total, len(routes)); total > most {
		t.Errorf("that is over %d", most)
	}
}

func TestTheShellAsksForEveryModuleAtOnce(t *testing.T) {
	imported, preloaded := named(`(?m)^import .* from "\./(.+)";`), named(`"modulepreload" href="../../static/(.+)"`)
	if len(imported) == 0 || !slices.Equal(imported, preloaded) {
		t.Errorf("%v are imported, and %v preloaded", imported, preloaded)
	}
}

func TestTheLabelsAreThoseThatThePageNames(t *testing.T) {
	used := slices.DeleteFunc(named(`"((?:alt|board|button|choice|color|page|web)\.[a-z.-]+)"`), func(name string) bool { return contentTypes[path.Ext(name)] != "" })
	if !slices.Equal(used, labelKeys) {
		t.Errorf("the page names %v, and gets %v", used, labelKeys)
	}
	for _, tag := range text.Languages() {
		for key, words := range labels(tag).Words {
			if words == key || strings.Contains(words, "<nil>") {
				t.Errorf("%s in %s is %q", key, tag, words)
			}
		}
	}
}
