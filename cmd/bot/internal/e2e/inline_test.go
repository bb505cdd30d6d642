package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	telegramtest "gomokubot/internal/standin/telegram"
)

func TestAWholeInlineGameWithAThirdPersonTappingThroughout(t *testing.T) {
	w := inAnyChat(t)
	w.ann.Name, w.bob.Name = "Анна", "Bobbington"
	game := w.offer("")
	game.Wait("Анна invites", "no pings or reminders")
	join := w.data(game, "Play")
	w.seen = append(w.seen, join)
	w.refused(w.ann, game, join, "your own invitation")

	step := func(user *telegramtest.User, label string, words ...string) telegramtest.Message {
		t.Helper()
		m := w.use(user, game, label, words...)
		w.meddle(game)
		return m
	}
	step(w.bob, "Play", "⚫ Bobbington · ⚪ Анна", "Game 1", "no pings or reminders")
	w.refused(w.eve, game, join, "already begun")
	w.refused(w.ann, game, w.data(game, "h8"), "not your turn")
	step(w.bob, "h8", "played h8")
	w.hasButtons(step(w.ann, "h9", "played h9"), "Other points nearby…", "Map", "Undo", "Offer draw", "Resign")
	step(w.bob, "g7", "played g7")
	step(w.bob, "Undo", "Bobbington asks to take back")
	w.refused(w.bob, game, w.data(game, "Accept"), "for your opponent")
	w.showsStones(step(w.ann, "Accept", "Анна agreed"), "h8", "h9")

	w.restart()
	step(w.bob, "g8", "played g8", "⚫ Bobbington · ⚪ Анна")
	step(w.ann, "Map")
	step(w.ann, "a1–h8")
	step(w.ann, "a1", "played a1")
	w.restart()
	step(w.ann, "Offer draw", "Анна offers a draw", "⚫ Bobbington · ⚪ Анна")
	step(w.bob, "Decline", "declined the draw")
	for i, point := range strings.Fields("f8 f7 e8 e7") {
		user := []*telegramtest.User{w.bob, w.ann}[i%2]
		if _, shown := game.Now().Button(point); !shown {
			step(user, "Map")
			step(user, "a1–h8")
		}
		step(user, point, "played "+point)
	}
	end := step(w.bob, "d8", "Bobbington wins", "Ratings")
	w.showsStones(end, "d8 e8 f8 g8 h8", "a1 e7 f7 h9")
	w.hasButtons(end, "Rematch")

	// The last position stays in view until a rematch has begun.
	w.restart()
	step(w.ann, "Rematch", "Bobbington wins", "Анна wants a rematch with Bobbington")
	step(w.bob, "Decline", "Bobbington wins", "declined the challenge")
	step(w.bob, "Rematch", "Bobbington wants a rematch")
	w.showsStones(step(w.ann, "Accept", "⚫ Анна · ⚪ Bobbington", "Game 3"), "", "")
	step(w.ann, "h8", "played h8")
	step(w.bob, "i9", "played i9")
	step(w.bob, "Resign", "Resign your game against Анна? It counts as a loss.")
	w.refused(w.ann, game, w.data(game, "Yes, resign"), "for your opponent")
	w.hasButtons(step(w.ann, "Keep playing"), "Other points nearby…", "Map", "Undo", "Offer draw", "Resign")
	step(w.bob, "Resign", "Resign your game")
	step(w.bob, "Yes, resign", "Bobbington resigned", "Анна wins")
	w.refused(w.bob, game, join, "already begun")

	w.onlyEdited()
	w.kill()
	stored, err := os.ReadFile(filepath.Join(w.folder, "gomoku.db"))
	if err != nil || bytes.Contains(stored, []byte("Анна")) || bytes.Contains(stored, []byte("Bobbington")) {
		t.Errorf("a name is stored, or the file cannot be read: %v", err)
	}
}

func TestAnInlineOfferStartsOnceForItsSenderAlone(t *testing.T) {
	w := inAnyChat(t)
	game := w.offer("renju")
	if own := w.bob.Query(w.friends, "renju"); len(own) != 1 || !own[0].Message.Says("Bob invites") {
		t.Errorf("Bob got %v", own)
	}
	join := w.data(game, "Play")
	sender, rest, _ := strings.Cut(join, "|")
	for _, altered := range []string{strconv.FormatInt(w.bob.ID, 36) + "|" + rest, "0|" + rest, sender + "|" + strings.Replace(rest, ":0:0:", ":0:0:1", 1), join[:strings.LastIndex(join, "|")]} {
		w.refused(w.eve, game, altered, "out of date")
	}

	w.restart()
	bobs, eves := w.bob.PressData(game.Now(), join), w.eve.PressData(game.Now(), join)
	if answers := bobs.Wait().Text + eves.Wait().Text; strings.Count(answers, "already begun") != 1 {
		t.Errorf("the two taps got %q", answers)
	}
	game.Wait("⚪ Ann", "Renju", "Game 1")

	// The same result in a second message is a second game, and neither's buttons reach the other.
	second := w.offer("renju")
	w.use(w.bob, second, "Play", "Game 2")
	w.refused(w.bob, game, w.data(second, "h8"), "out of date")
	w.showsStones(second.Now(), "", "")

	old := w.offer("")
	w.pass(25 * time.Hour)
	w.refused(w.bob, old, w.data(old, "Play"), "expired")
}

func TestTypedWordsChooseAnInlineGamesTerms(t *testing.T) {
	w := inAnyChat(t)
	for words, want := range map[string][]string{
		"":                                {"Freestyle, 15×15", "⚫ Anyone · ⚪ Ann", "3 days a move"},
		"renju 13":                        {"Renju, 13×13"},
		"5m ＳＩＺＥ：９ chặn 2 đầu":            {"Caro, 9×9", "5 minutes a move"},
		"렌주룰 흑":                           {"Renju", "⚫ Ann · ⚪ Anyone"},
		"13 ren":                          {"Renju, 13×13"},
		"standard swap2 1h":               {"Standard", "Swap2", "1 hour a move"},
		"19 <b> renju":                    {"Freestyle, 19×19"},
		strings.Repeat("caro ", 50) + "9": {"Caro, 15×15"},
	} {
		if first := w.ann.Query(w.friends, words)[0]; !first.Message.Says(want...) {
			t.Errorf("%q offers %v, want %q", words, first.Message, want)
		}
	}
	if got := w.ann.Query(w.friends, "renju 99"); len(got) != 1 || !strings.Contains(got[0].Description, "“99” is left out") {
		t.Errorf("a size that there is not offers %+v", got)
	}
	alone := w.ann.Query(w.ann.Private, "renju")
	if button, _ := alone[0].Message.Button("Pick a chat to play in"); len(alone) != 1 || button.SwitchInline == nil || *button.SwitchInline != "renju" {
		t.Errorf("the bot's own chat offers %+v", alone)
	}
	w.ann.Choose(w.ann.Private, alone[0])
	w.showsStones(w.begin("caro 19 1h", "j10 k11").Wait("Caro, 19×19", "Game 1"), "j10", "k11")
	w.onlyEdited()
}

func TestAnInlineGameHasItsOpeningAndAPlayersPreferences(t *testing.T) {
	w := inAnyChat(t)
	w.ask(w.ann, w.ann.Private, "/preferences confirm on", "preferences")
	game := w.begin("swap2", "")
	for _, point := range []string{"h8", "h9", "i9"} {
		w.use(w.bob, game, point, "played "+point)
	}
	w.hasButtons(game.Wait("Ann, pick your side"), "Take black", "Take white", "Add two stones", "Resign")
	w.meddle(game)
	w.use(w.ann, game, "Take white", "Your move, Ann")
	w.showsStones(w.use(w.ann, game, "g7", "Play g7?"), "h8 i9", "h9")
	w.meddle(game)
	w.use(w.ann, game, "j10", "Play j10?")
	w.showsStones(w.use(w.ann, game, "Play j10", "played j10"), "h8 i9", "h9 j10")

	w.ask(w.bob, w.bob.Private, "/preferences controls menus", "preferences")
	w.use(w.bob, game, "Offer draw", "Bob offers")
	w.use(w.ann, game, "Decline", "declined")
	w.use(w.bob, game, "a")
	w.use(w.bob, game, "a1", "played a1")
	w.use(w.bob, game, "Offer draw", "Bob offers")
	w.hasButtons(w.use(w.ann, game, "Accept", "draw", "by agreement"), "Rematch")
}

func TestAnInlineGameEndsOnTimeWithNoReminder(t *testing.T) {
	w := inAnyChat(t)
	game := w.begin("1h", "h8 h9")
	edits := w.telegram.Calls("editMessageText")
	w.pass(50 * time.Minute)
	w.eve.Query(w.friends, "")
	w.pass(11 * time.Minute)
	game.Wait("Bob ran out of time", "Ann wins", "Ratings")
	if n := w.telegram.Calls("editMessageText") - edits; n != 1 {
		t.Errorf("there were %d edits, want only the result", n)
	}

	// After a restart only the message itself has the names, so its words stay.
	game = w.begin("1h", "h8 h9")
	w.use(w.ann, game, "Offer draw", "Ann offers")
	words := game.Now().Text
	w.telegram.WaitConfirmed()
	w.kill()
	w.pass(10 * time.Minute)
	w.start()
	w.eve.Query(w.friends, "")
	const result = "⌛ ⚪ wins on time"
	w.passUntil(10*time.Minute, func() bool { _, ended := game.Now().Button(result); return ended })
	if w.hasButtons(game.Now(), result, "Rematch"); game.Now().Text != words {
		t.Errorf("the words became %v", game.Now())
	}
	w.refused(w.ann, game, w.data(game, result), "Ann wins")
	w.use(w.ann, game, "Rematch", "Ann wants a rematch")
	w.use(w.bob, game, "Accept", "⚫ Ann · ⚪ Bob")
	w.onlyEdited()
}

func TestATapMendsAnInlineMessageThatCouldNotBeEdited(t *testing.T) {
	w := inAnyChat(t)
	game := w.offer("")
	for _, step := range []struct {
		by, next     *telegramtest.User
		label, words string
	}{{w.bob, w.bob, "Play", "Bob accepted"}, {w.bob, w.ann, "h8", "played h8"}} {
		old := game.Now()
		fault := w.telegram.Inject(telegramtest.Fault{Method: "editMessageText", Times: 2, Status: 400, Description: "Bad Request: CHAT_WRITE_FORBIDDEN"})
		w.tap(step.by, old, step.label)
		w.passUntil(time.Second, func() bool { return fault.Hits() == 2 }) // the answer, and a worker's one try
		w.passUntil(time.Second, func() bool {
			step.next.Press(old, step.label).Wait()
			return game.Now().Says(step.words)
		})
	}
	w.showsStones(w.use(w.ann, game, "h9", "played h9"), "h8", "h9")
}

func TestInlineRatingsStayWithTheirChat(t *testing.T) {
	w := inAnyChat(t)
	resign := func() telegramtest.Message {
		game := w.begin("", "h8 h9")
		w.use(w.bob, game, "Resign", "Resign your game")
		return w.use(w.bob, game, "Yes, resign", "Ratings")
	}
	first, second := resign(), resign()
	w.friends = w.telegram.NewFriendsChat()
	if elsewhere := resign(); !first.Says("Ann 1500") || second.Says("Ann 1500") || !elsewhere.Says("Ann 1500") {
		t.Errorf("the ratings went %v, %v and in another chat %v", first, second, elsewhere)
	}
}

func TestDeleteMyDataEndsAnInlineGameAndTakesTheNameOffIt(t *testing.T) {
	w := inAnyChat(t)
	game := w.offer("")
	join := w.data(game, "Play")
	w.use(w.bob, game, "Play", "Bob accepted")
	w.use(w.bob, game, "h8", "played h8")
	w.use(w.ann, game, "h9", "played h9")
	w.tap(w.ann, w.ask(w.ann, w.ann.Private, "/delete_my_data", "Delete everything"), "Delete my data")
	if end := game.Wait("Deleted player resigned", "Bob wins"); strings.Contains(end.HTML, "Ann") || end.Keyboard != nil {
		t.Errorf("the game ended as %v", end)
	}
	w.tap(w.bob, w.ask(w.bob, w.bob.Private, "/delete_my_data", "Delete everything"), "Delete my data")
	w.pass(2 * time.Hour)
	w.refused(w.eve, game, join, "already begun")
}

func TestFastInlineGamesKeepToTheLimitOnEdits(t *testing.T) {
	w := inAnyChat(t)
	game, other := w.begin("", "h8 h9"), w.begin("", "h8 h9")
	late := 0
	for i := range 24 { // with those above, more than a group's minute allows, which the stand-in would report
		w.pass(2 * time.Second)
		if answer := []*telegramtest.User{w.ann, w.bob}[i%2].PressData(other.Now(), "0||g:"+[]string{"ask-resign", "keep-playing"}[i%2]+":2:0").Wait(); answer.Text != "" {
			late++
		}
	}
	if answer := w.bob.Press(game.Now(), "g7").Wait(); late == 0 && answer.Text == "" {
		t.Error("no tap met the limit")
	}
	w.passUntil(5*time.Second, func() bool { return game.Now().Says("played g7") })

	other.Remove()
	w.pass(4 * 24 * time.Hour)
	game.Wait("Ann ran out of time")
	w.onlyEdited()
}

func TestDoctorAndHelpSayWhetherInlineModeIsOn(t *testing.T) {
	w := newTgWorld(t)
	doctor := func() string {
		cmd := w.command(w.telegram.Token)
		cmd.Args = append(cmd.Args, "doctor")
		out, err := cmd.Output()
		if err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return string(out)
	}
	if out := doctor(); !strings.Contains(out, "/setinline") {
		t.Errorf("with inline mode off, doctor says:\n%s", out)
	}
	w.start()
	w.ask(w.ann, w.ann.Private, "/help", "has not turned on")
	w.telegram.EnableInline()
	w.ann.Query(w.group, "")
	w.ask(w.ann, w.ann.Private, "/help", "type @GomokuTestBot there")
	w.kill()
	if out := doctor(); !strings.Contains(out, "type @GomokuTestBot in any chat") {
		t.Errorf("with inline mode on, doctor says:\n%s", out)
	}
}
