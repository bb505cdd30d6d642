package page

import "gomokubot/bot/internal/text"

// labelSet is what the page says by itself, in one language.
type labelSet struct {
	Language string            `json:"language"`
	Words    map[string]string `json:"words"`
}

// labelKeys are the catalogue's messages that the files in static name.
var labelKeys = []string{
	"alt.board", "alt.empty", "alt.forbidden", "alt.forbidden-white", "alt.last", "alt.line", "alt.stones", "board.last-move", "board.number",
	"board.passed", "button.cancel", "button.keep-playing", "button.pass", "button.point",
	"choice.theme.contrast", "choice.theme.dark", "choice.theme.paper", "choice.theme.wood",
	"color.black", "color.white", "page.choose-first", "page.close", "page.color-open", "page.copied", "page.copy",
	"page.copy-by-hand", "page.first", "page.ghost", "page.gone-player", "page.gone-title", "page.gone-watcher", "page.gone-why",
	"page.keys", "page.last", "page.looking-back", "page.moves", "page.next", "page.no-link", "page.no-point", "page.offline", "page.offline-pending",
	"page.only-watching", "page.outside", "page.plan", "page.plan-add", "page.plan-clear", "page.plan-line",
	"page.previous", "page.settings", "page.share", "page.share-why", "page.sound",
	"page.taken", "page.tap-again", "page.theme", "page.theme-own", "page.theme-text", "page.to-present", "page.to-rematch", "page.wait",
	"page.watching", "page.you", "page.your-turn", "web.board", "web.key-black", "web.key-closed", "web.key-forbidden",
	"web.key-offer", "web.key-white", "web.working",
}

// labels returns the labels of one language. Each argument is left for the script to fill in, as {Name}.
func labels(tag string) labelSet {
	slots := text.Args{}
	for _, name := range []string{"Arg", "Color", "From", "Number", "Point", "Points", "Size", "To"} {
		slots[name] = "{" + name + "}"
	}
	printer := text.For(tag)
	set := labelSet{printer.Language(), map[string]string{}}
	for _, key := range labelKeys {
		set.Words[key] = printer.String(key, slots)
	}
	return set
}
