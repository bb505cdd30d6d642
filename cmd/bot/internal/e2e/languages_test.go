package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	discordtest "gomokubot/internal/standin/discord"
)

// phrasebook is the files of a language, so that a new one is tested without a change here.
type phrasebook struct {
	tag      string
	messages map[string]string
}

func phrasebooks(t *testing.T) (books []phrasebook) {
	t.Helper()
	commons, _ := filepath.Glob("../../../../bot/internal/text/*/common.toml")
	if len(commons) < 6 {
		t.Fatalf("found only %v", commons)
	}
	for _, common := range commons {
		book := phrasebook{filepath.Base(filepath.Dir(common)), map[string]string{}}
		paths, _ := filepath.Glob(filepath.Join(filepath.Dir(common), "*.toml"))
		for _, path := range paths {
			var table map[string]any
			source, err := os.ReadFile(path)
			if err == nil {
				err = toml.Unmarshal(source, &table)
			}
			if err != nil {
				t.Fatal(err)
			}
			book.add("", table)
		}
		books = append(books, book)
	}
	return books
}

func (b phrasebook) add(prefix string, table map[string]any) {
	for name, entry := range table {
		if words, ok := entry.(string); ok {
			b.messages[prefix+name] = words
		} else {
			b.add(prefix+name+".", entry.(map[string]any))
		}
	}
}

// phrase returns the longest stretch of a message that has no argument or markup in it.
func (b phrasebook) phrase(key string) string {
	words, ok := b.messages[key]
	if !ok {
		panic("no message is called " + key)
	}
	var longest string
	for stretch := range strings.FieldsFuncSeq(words, func(r rune) bool { return strings.ContainsRune("*`[]{}\n", r) }) {
		if stretch[0] != '.' && stretch[0] != '/' && len(stretch) > len(longest) {
			longest = stretch
		}
	}
	return longest
}

func TestPrivateRepliesFollowThePlayer(t *testing.T) {
	w := running(t)
	w.discord.SetGuildLocale("ko")
	w.ann.SetLocale("ja")
	w.bob.SetLocale("zh-TW")
	w.eve.SetLocale("hr")
	w.private(w.ann.Run(w.channel, "/undo"), "進行中の対局はありません", "/gomoku start")
	w.private(w.bob.Run(w.channel, "/undo"), "没有进行中的对局")
	w.private(w.eve.Run(w.channel, "/undo"), "진행 중인 내 대국이 없습니다") // the bot lacks hers, so the server's

	w.private(w.ann.Run(w.channel, "/gomoku preferences language:ru"), "Ваши настройки", "language: ru")
	w.private(w.bob.Run(w.channel, "/gomoku preferences language:en"), "Your preferences")
	w.stop()
	w.start()
	w.private(w.ann.Run(w.discord.NewOtherGuildChannel(), "/undo"), "нет текущей партии")
	board := w.public(w.ann.Run(w.channel, "/gomoku start"), "차례입니다")
	w.private(w.bob.Press(board, "더 보기"), "someone else's game")
	w.private(w.ann.Press(w.private(w.ann.Press(w.private(w.ann.Press(board, "더 보기")), "Сдаться"), "Сдать партию"), "Играть дальше"), "Партия продолжается")
	w.public(w.ann.Run(w.ann.DM(), "/gomoku start"), "Ваш ход") // a private chat has no server to follow

	w.private(w.ann.Run(w.channel, "/gomoku preferences language:auto"), "あなたの個人設定")
}

func TestPublicMessagesFollowTheServerOrItsAdmin(t *testing.T) {
	w := running(t)
	w.discord.SetGuildLocale("vi")
	w.ann.SetLocale("ja")
	w.eve.SetAdmin(true)
	challenge := w.public(w.ann.Run(w.channel, "/gomoku start color:black opponent:"+w.bob.ID), "đấu một ván")
	w.public(w.bob.Press(challenge, "Đồng ý"), "Đến lượt bạn")

	w.private(w.eve.Run(w.channel, "/gomoku-admin settings language:zh-cn"), "This server's settings", "language: zh-cn")
	w.public(w.ann.Run(w.channel, "/move point:h8"), "第 1 手：黑棋下在 h8")
	w.private(w.ann.Run(w.channel, "/move point:h9"), "あなたの手番ではありません")
	w.public(w.ann.Run(w.discord.NewOtherGuildChannel(), "/gomoku start"), "Đến lượt bạn")

	w.private(w.eve.Run(w.channel, "/gomoku-admin settings language:auto"), "language: auto")
	w.public(w.bob.Run(w.channel, "/move point:h9"), "Nước 2: Trắng đi h9")
}

func TestWhatTheBotSaysUnaskedKeepsItsLanguageAcrossARestart(t *testing.T) {
	for name, c := range map[string]struct{ serverLocale, setting string }{"the server's": {"ru", "auto"}, "the admin's": {"ko", "ru"}} {
		t.Run(name, func(t *testing.T) {
			w := running(t)
			w.discord.SetGuildLocale(c.serverLocale)
			w.ann.SetLocale("ja")
			w.eve.SetAdmin(true)
			w.private(w.eve.Run(w.channel, "/gomoku-admin settings language:"+c.setting))
			challenge := w.public(w.ann.Run(w.channel, "/gomoku start clock:1h color:black opponent:"+w.bob.ID))
			w.public(w.bob.Press(challenge, "Принять"))
			w.only(w.channel, "Время истекает")
			withAI := w.discord.NewTextChannel()
			w.public(w.ann.Run(withAI, "/gomoku start difficulty:stuck"))
			w.public(w.ann.Run(withAI, "/move point:h8"), "ИИ думает")
			w.only(withAI, "ИИ думает")

			w.stop()
			w.configure(testConfig + "[ai.levels.stuck]\nmin_delay = \"0s\"\n")
			w.start()
			withAI.WaitMessage("the AI's reply", says("Ход 2: на h8 ИИ ответил", "Ваш ход"))
			w.pass(50 * time.Minute)
			w.pinged(w.only(w.channel, "Напоминание", "Ваш ход"), w.ann)
		})
	}
}

func TestAReminderByDMIsInThePlayersLanguage(t *testing.T) {
	w := running(t)
	w.ann.SetLocale("ja")
	w.bob.SetLocale("ja")
	w.private(w.ann.Run(w.channel, "/gomoku preferences reminders:dm"))
	w.private(w.bob.Run(w.channel, "/gomoku preferences reminders:dm language:vi"))
	w.duel(w.channel, "clock:1h", "h8 i9")
	w.only(w.channel, "Move 2")
	w.stop()
	w.start()
	w.pass(50 * time.Minute)
	w.only(w.ann.DM(), "あなたの手番です", w.bob.Mention())
	w.public(w.ann.Run(w.channel, "/move point:g7"))
	w.only(w.channel, "Move 3")
	w.pass(50 * time.Minute)
	w.only(w.bob.DM(), "Đến lượt bạn", w.ann.Mention())
}

// registration is a command, an option or a choice, as Discord holds it.
type registration struct {
	Name         string            `json:"name"`
	Names        map[string]string `json:"name_localizations"`
	Description  string            `json:"description"`
	Descriptions map[string]string `json:"description_localizations"`
	Value        string            `json:"value"`
	Options      []registration    `json:"options"`
	Choices      []registration    `json:"choices"`
}

// size is what counts toward a command's limit: of each field, the longest translation.
func (r registration) size() int {
	longest := func(words string, translations map[string]string) int {
		n := utf8.RuneCountInString(words)
		for _, translation := range translations {
			n = max(n, utf8.RuneCountInString(translation))
		}
		return n
	}
	n := longest(r.Name, r.Names) + longest(r.Description, r.Descriptions) + len(r.Value)
	for _, part := range slices.Concat(r.Options, r.Choices) {
		n += part.size()
	}
	return n
}

func (w *world) registrations() (commands []registration) {
	w.Helper()
	request, err := http.NewRequestWithContext(w.Context(), http.MethodGet, w.discord.URL+"/applications/"+w.discord.AppID+"/commands?with_localizations=true", nil)
	if err != nil {
		w.Fatal(err)
	}
	request.Header.Set("Authorization", "Bot "+w.discord.Token)
	request.Header.Set("User-Agent", "DiscordBot (gomokubot, test)")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		w.Fatal(err)
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(&commands); err != nil || len(commands) == 0 {
		w.Fatalf("got %s and no commands: %v", response.Status, err)
	}
	return commands
}

func TestDescriptionsAreLocalisedAndNamesAreNot(t *testing.T) {
	w := running(t)
	found := map[string]registration{}
	var check func(path string, r registration)
	check = func(path string, r registration) {
		found[path] = r
		for _, locale := range []string{"zh-CN", "zh-TW", "ja", "ko", "ru", "vi"} {
			if words := r.Descriptions[locale]; words == "" || words == r.Description {
				t.Errorf("%s is described in %s as %q", path, locale, words)
			}
		}
		if len(r.Names) > 0 {
			t.Errorf("%s is also named %v", path, r.Names)
		}
		for _, choice := range r.Choices {
			found[path+":"+choice.Value] = choice
		}
		for _, option := range r.Options {
			check(path+" "+option.Name, option)
		}
	}
	for _, command := range w.registrations() {
		check("/"+command.Name, command)
	}
	for want, got := range map[string]string{
		"落子": found["/move"].Descriptions["zh-CN"],
		"連珠：黒は三三・四四・長連が禁手": found["/gomoku start rule:renju"].Names["ja"],
		"Tiếng Việt": found["/gomoku preferences language:vi"].Names["ru"],
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// The stand-in fails the test for any message that Discord would refuse. With -v, the test shows them all.
func TestTheLongestMessagesFitInEveryLanguage(t *testing.T) {
	w := running(t)
	w.ann.SetAdmin(true)
	// Both sides overlook wins in turn, which gives a review its most to say. It is made during the rest of the set-up.
	const review = "/gomoku review size:20 rule:renju moves:k11k12l11l13m11t20a20t18a18"
	study := w.discord.NewTextChannel()
	study.SetPermissions(discordtest.AllPermissions &^ discordtest.AttachFiles)
	progress := w.public(w.eve.Run(study, review))
	// Sixteen rated players fill the leaderboard, and the last of them gets an extra line.
	last := w.discord.NewUser("last")
	for i := range 15 {
		w.beat(w.channel, w.discord.NewUser(fmt.Sprint("winner", i)), last)
	}
	// A full page of the longest lines: games with a deadline and a link, in which an offer waits.
	var table *discordtest.Channel
	for range 7 {
		table = w.discord.NewTextChannel()
		table.SetPermissions(discordtest.AllPermissions &^ discordtest.AttachFiles)
		w.duel(table, "size:20 rule:standard opening:center clock:7d", "k11 k12")
		w.public(w.bob.Run(table, "/gomoku offer-draw"))
	}
	// This board also explains a forbidden point.
	renju := w.discord.NewTextChannel()
	renju.SetPermissions(discordtest.AllPermissions &^ discordtest.AttachFiles)
	w.duel(renju, "size:20 rule:renju opening:center clock:7d", "k11 t20 l11 t18 m12 t16 m13 t14")
	w.public(w.ann.Run(renju, "/undo"))
	w.reviewed(progress)

	for _, book := range phrasebooks(t) {
		shown := func(m discordtest.Message) discordtest.Message {
			t.Logf("%s, %d characters:\n%s", book.tag, utf8.RuneCountInString(m.Content), m.Text())
			return m
		}
		option := " language:" + strings.ToLower(book.tag)
		shown(w.private(w.ann.Run(w.channel, "/gomoku preferences"+option), book.phrase("settings.preferences")))
		shown(w.private(w.ann.Run(w.channel, "/gomoku-admin settings"+option), book.phrase("settings.server")))

		page := shown(w.private(w.ann.Run(w.channel, "/gomoku help"), book.phrase("help.intro"), book.phrase("help.begin")))
		for name, key := range map[string]string{
			"rules": "help.rules", "controls": "help.controls", "members": "help.ratings", "coach": "help.coach", "commands": "command.help",
		} {
			shown(w.private(w.ann.Press(page, book.phrase("help.page."+name)), book.phrase(key)))
		}
		page = shown(w.private(w.ann.Press(page, book.phrase("help.page.club")), book.phrase("help.club.heading")))
		shown(w.private(w.ann.Press(page, book.phrase("help.page.club-commands")), book.phrase("command.abort")))
		shown(w.private(w.ann.Run(w.channel, "/gomoku-club live"), book.phrase("live.heading")))
		games := shown(w.private(w.ann.Run(w.channel, "/gomoku games"), book.phrase("games.heading"), book.phrase("games.your-move")))
		if _, more := games.Button(book.phrase("button.next")); !more {
			t.Errorf("the page is not full: %v", games)
		}
		shown(w.public(w.ann.Run(table, "/gomoku board"), book.phrase("board.legend"), book.phrase("offer.draw")))
		shown(w.public(w.ann.Run(renju, "/gomoku board"), book.phrase("board.legend-forbidden"), book.phrase("board.deadline")))
		shown(w.public(w.eve.Run(study, review), book.phrase("board.legend-line"), book.phrase("review.others")))
		shown(w.public(last.Run(w.channel, "/gomoku leaderboard"), book.phrase("stats.provisional"), "15. ", "16. "+last.Mention()))
		shown(w.public(w.eve.Run(w.channel, "/gomoku leaderboard"), book.phrase("leaders.no-place")))
		shown(w.private(w.ann.Run(w.channel, "/gomoku stats player:"+last.ID), book.phrase("stats.provisional")))
	}
}
