package e2e

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

const challengeMenu = "Challenge to Gomoku"

var commandInText = regexp.MustCompile(`</|(^|\s)/[a-z]`)

// amongFriends returns a world in which only ann has the app, and her DM with bob. The
// stand-in fails the test at any call that the app may not make there.
func amongFriends(t *testing.T) (*world, *discordtest.Channel) {
	t.Helper()
	w := newWorld(t)
	w.discord.AllowInstalls(true, true)
	w.discord.EnableActivities()
	w.ann.Install()
	w.start()
	dm := w.discord.NewFriendsDM(w.ann, w.bob)
	w.discord.Watch(func(m discordtest.Message) {
		if m.Channel == dm && !m.Ephemeral && commandInText.MatchString(m.Content) {
			t.Errorf("Bob is sent to a command: %v", m)
		}
	})
	t.Cleanup(func() {
		for _, m := range dm.Whispers(w.bob) {
			if commandInText.MatchString(m.Content) {
				t.Errorf("Bob is sent to a command: %v", m)
			}
		}
		if n := w.discord.Requests(discordtest.OpenDM); n > 0 {
			t.Errorf("the bot opened %d DMs", n)
		}
	})
	return w, dm
}

// enter types a point, and returns the one board that then shows it.
func (w *world) enter(user *discordtest.User, board discordtest.Message, point string) discordtest.Message {
	w.Helper()
	w.public(user.Press(board, "Type").Submit(point), "played "+point)
	return w.only(board.Channel, "played "+point)
}

func TestAWholeGameInAFriendsDM(t *testing.T) {
	w, dm := amongFriends(t)
	if got := w.bob.Offered(dm); got != nil {
		t.Fatalf("Bob has %v", got)
	}
	challenge := w.public(w.ann.Run(dm, "/gomoku start color:black opponent:"+w.bob.ID), "challenges", "no reminders")
	w.pinged(challenge, w.bob)
	w.pass(20 * time.Minute)
	w.pinged(w.public(w.bob.Press(challenge, "Accept"), "accepted"), w.ann)
	board := w.only(dm, "accepted")

	// Both are at the board, which changes in place.
	w.public(w.tap(w.ann, board, "h8"), "played h8")
	board = w.only(dm, "played h8")
	w.private(w.bob.Press(board, "Type").Submit("z99"), "off the board")
	w.private(w.ann.Press(board, "Type"), "not your turn")
	first := board
	if board = w.enter(w.bob, board, "b1"); board.ID != first.ID {
		t.Error("a typed point made a new message")
	}
	w.private(w.bob.Press(first, "Type"), "out of date", "newest board")
	board = w.public(w.bob.Press(board, "Undo"), "asks to take back")
	board = w.public(w.ann.Press(board, "Accept"), "agreed to the undo")
	board = w.enter(w.bob, board, "a1")

	// Every token dies, with the process and with time. Each click brings a new one.
	w.stop()
	w.pass(16 * time.Minute)
	w.start()
	w.pinged(w.enter(w.ann, board, "i8"), w.bob)
	w.pass(60 * time.Hour) // past the time of a reminder
	board = w.enter(w.bob, w.only(dm, "played i8"), "a2")
	w.pinged(board, w.ann)

	w.more(w.bob, board, "Offer draw")
	board = w.only(dm, "offers a draw")
	w.more(w.ann, board, "Type").Submit("j8") // which declines it
	board = w.only(dm, "played j8")
	board = w.enter(w.ann, w.enter(w.bob, board, "a3"), "k8")
	board = w.enter(w.ann, w.enter(w.bob, board, "a4"), "l8")
	if !says("wins", "Ratings")(board) {
		t.Fatalf("got %v", board)
	}

	// The ratings are this chat's.
	w.private(w.ann.Run(dm, "/gomoku stats"), "1 won")
	for _, other := range []*discordtest.Channel{w.discord.NewFriendsDM(w.ann, w.eve), w.channel, w.ann.DM()} {
		w.private(w.ann.Run(other, "/gomoku stats"), "No rated games")
	}

	w.pass(24 * time.Hour)
	rematch := w.public(w.bob.Press(board, "Rematch"), "wants a rematch", "no reminders")
	w.pinged(rematch, w.ann)
	next := w.public(w.ann.Press(rematch, "Accept"), "Game 2")
	w.private(w.bob.Press(board, "Rematch"), "already have a game")
	w.bob.Press(w.private(w.more(w.bob, next, "Resign"), "Resign your game"), "Resign")
	w.discord.Wait("the two results alone", func() bool {
		shown := dm.Messages()
		return len(shown) == 2 && shown[0].ID == board.ID && says("Game 2", "void")(shown[1])
	})
	w.reviewed(w.public(w.bob.Press(board, "Review")))
	for _, m := range dm.History() {
		if says("Reminder")(m) {
			t.Errorf("there was a reminder: %v", m)
		}
	}
}

func TestAFriendWhoGoesAwayIsCalledWhileATokenLasts(t *testing.T) {
	w, dm := amongFriends(t)
	w.pinged(w.duel(dm, "", "h8"))
	w.public(w.ann.Run(dm, "/gomoku board")) // which waits until the bot has noted when it showed the move
	w.only(dm, "played h8")
	w.pass(45 * time.Second)
	dm.WaitMessage("the call", func(m discordtest.Message) bool { return slices.Equal(m.Pinged, []string{w.bob.ID}) })
	w.only(dm, "played h8")
}

func TestNewsThatIsTooLateWaitsForTheNextClick(t *testing.T) {
	w, dm := amongFriends(t)
	w.enter(w.bob, w.duel(dm, "clock:1h", "h8"), "a1")
	board := w.public(w.ann.Run(dm, "/move point:i8"))
	w.only(dm, "played i8")
	w.pass(61 * time.Minute)
	for end := time.Now().Add(30 * time.Second); !says("1 won")(w.private(w.ann.Run(dm, "/gomoku stats"))); {
		if time.Now().After(end) {
			t.Fatal("the clock never ran out")
		}
	}
	w.stop() // which tries to show that
	if strings.Contains(w.log.text(), "level=WARN") {
		t.Error("an ordinary delay was logged")
	}
	w.start()
	w.only(dm, "Your move")
	answers := w.bob.Press(board, "More").WaitAnswers(2)
	if !says("ran out of time")(answers[0]) || !answers[1].Ephemeral || !says("up to date now")(answers[1]) {
		t.Errorf("got %v", answers)
	}
	w.private(w.bob.Press(w.only(dm, "ran out of time"), "Replay"))
	w.private(w.ann.Run(dm, "/gomoku stats"))
	w.stop()
	if slices.ContainsFunc(dm.History(), says("I had news")) {
		t.Error("the delay was blamed on permissions")
	}
}

func TestTheAIAnswersThroughATokenOrAtTheNextClick(t *testing.T) {
	w, dm := amongFriends(t)
	w.public(w.ann.Run(dm, "/gomoku start color:white"))
	w.only(dm, "Your move")
	w.public(w.ann.Run(dm, "/gomoku start difficulty:stuck")) // which replaces it
	w.only(dm, "stuck")
	thinking := w.public(w.ann.Run(dm, "/move point:a1"), "thinking")
	w.only(dm, "thinking")
	w.stop()
	w.configure(testConfig) // the level is gone, so the default one plays on
	w.start()
	w.stop() // which lets the AI move
	w.start()
	w.only(dm, "thinking")
	if board := w.public(w.ann.Press(thinking, "Map"), "answered a1"); board.ID != thinking.ID {
		t.Errorf("got %v", board)
	}
}

func TestAnyoneInAGroupDMCanTakeUpAChallenge(t *testing.T) {
	w, _ := amongFriends(t)
	group := w.discord.NewFriendsDM(w.ann, w.bob, w.eve)
	board := w.public(w.eve.Press(w.public(w.ann.Run(group, "/gomoku find"), "Anyone"), "Accept"), w.eve.Mention())
	if refusal := w.private(w.bob.Press(board, "More"), "someone else's game"); commandInText.MatchString(refusal.Content) {
		t.Errorf("got %v", refusal)
	}
	w.private(w.ann.Run(group, "/gomoku games"), "/channels/@me/"+group.ID+"/")
}

func TestAnAnswerThatIsForcedToBePrivateOffersTheAI(t *testing.T) {
	w, _ := amongFriends(t)
	c := w.discord.NewForeignChannel()
	c.DenyExternalApps(w.ann)
	explanation := w.ann.RunOn(c, challengeMenu, w.bob).WaitAnswers(2)[1]
	if !says("only you", "dropped")(explanation) || len(c.Whispers(w.ann)) != 1 {
		t.Fatalf("got %v", c.Whispers(w.ann))
	}
	board := w.private(w.ann.Press(explanation, "Play the AI"), "Private")
	w.tap(w.ann, board, "h8")
	w.discord.Wait("the AI's answer", func() bool { return slices.ContainsFunc(c.Whispers(w.ann), says("answered h8")) })

	c = w.discord.NewForeignChannel()
	c.DenyExternalApps(w.ann)
	answers := w.ann.Run(c, "/gomoku start").WaitAnswers(2)
	if !says("nobody else sees this game")(answers[1]) {
		t.Fatalf("got %v", answers)
	}
	w.tap(w.ann, answers[0], "h8")
	w.discord.Wait("the AI's answer", func() bool { return slices.ContainsFunc(c.Whispers(w.ann), says("answered h8")) })
}

func TestAnOpponentWhoseAnswersAreHiddenLeavesTheBoardPublic(t *testing.T) {
	w, _ := amongFriends(t)
	c := w.discord.NewForeignChannel()
	c.DenyExternalApps(w.bob)
	challenge := w.public(w.ann.Run(c, "/gomoku start color:black opponent:"+w.bob.ID))
	w.bob.Press(challenge, "Accept")
	board := w.enter(w.bob, w.enter(w.ann, w.only(c, "accepted"), "h8"), "a1")
	if board.ID != challenge.ID || len(c.Whispers(w.bob)) > 0 {
		t.Errorf("got %v, and for Bob %v", board, c.Whispers(w.bob))
	}
	w.bob.Press(w.private(w.more(w.bob, board, "Resign"), "Resign your game"), "Resign")
	w.only(c, "resigned")
}

func TestTheContextMenuSpeaksEachLanguage(t *testing.T) {
	w, _ := amongFriends(t)
	for locale, name := range map[string]string{
		"en-US": challengeMenu, "zh-CN": "发起五子棋挑战", "ja": "五目並べで対戦を申し込む", "ko": "오목 대국 신청", "ru": "Вызвать на партию в гомоку", "vi": "Thách đấu cờ caro",
	} {
		w.ann.SetLocale(locale)
		dm := w.discord.NewFriendsDM(w.ann, w.bob)
		challenge := w.public(w.ann.RunOn(dm, name, w.bob), w.bob.Mention())
		board := w.public(w.bob.PressButton(challenge, challenge.Buttons[0]))
		mover := w.ann
		if strings.HasPrefix(board.Content, "⚫ "+w.bob.Mention()) {
			mover = w.bob
		}
		mover.SetLocale(locale)
		i := slices.IndexFunc(board.Buttons, func(b discordtest.Button) bool { return strings.Contains(b.CustomID, ":type:") })
		typing := mover.PressButton(board, board.Buttons[i])
		if modal := typing.WaitModal(); (modal.Title == "Your move") != (locale == "en-US") {
			t.Errorf("%s: got %+v", locale, modal)
		}
		w.public(typing.Submit("H 8"), "h8")
	}
}

func TestTheInstallLinkIsGivenOnlyWhileUserInstallIsOn(t *testing.T) {
	w := running(t)
	link := "https://discord.com/oauth2/authorize?client_id=" + w.discord.AppID + "&scope=applications.commands&integration_type=1"
	check := func(on bool) {
		t.Helper()
		button, _ := w.private(w.eve.Run(w.channel, "/gomoku help")).Button("Add to my apps")
		offered, _ := w.eve.Run(w.eve.DM(), "/gomoku find").Wait().Button("Add to my apps")
		for where, has := range map[string]bool{
			"help": button.URL == link, "the bot's DM": offered.URL == link, "the log": strings.Contains(w.log.text(), link),
			"doctor":           strings.Contains(w.tool(w.discord.Token, 0, "doctor"), link),
			"the context menu": slices.Contains(w.eve.Offered(w.channel), challengeMenu),
		} {
			if has != on {
				t.Errorf("with User Install %v, %s has %v", on, where, has)
			}
		}
	}
	check(false)
	w.stop()
	w.discord.AllowInstalls(true, true)
	inOrder(t, w.tool(w.discord.Token, 1, "doctor"), "PROBLEM  Discord's commands", "start the bot")
	w.start()
	check(true)

	w.ann.Install()
	if got := w.ann.Offered(w.discord.NewForeignChannel()); slices.Contains(got, "gomoku-admin") || !slices.Contains(got, "move") {
		t.Errorf("Ann has %v", got)
	}
	// Where the bot is a member, a player's own install changes nothing.
	if challenge := w.public(w.ann.RunOn(w.channel, challengeMenu, w.bob), "challenges"); says("reminders")(challenge) {
		t.Errorf("got %v", challenge)
	}
}

func TestAFailedFollowUpIsMadeGoodWithoutTheChannel(t *testing.T) {
	w, dm := amongFriends(t)
	challenge := w.public(w.ann.Run(dm, "/gomoku start color:black opponent:"+w.bob.ID))
	w.pass(20 * time.Minute)
	w.discord.Inject(discordtest.Fault{Route: discordtest.FollowUp, Status: 502})
	w.bob.Press(challenge, "Accept")
	w.pinged(w.only(dm, "accepted"), w.ann)
}

func TestFriendsGetMenusIfAFollowUpTakesNoPad(t *testing.T) {
	w, dm := amongFriends(t)
	w.discord.SetV2Fault(discordtest.RefuseV2Uploads)
	board := w.enter(w.ann, w.duel(dm, "", ""), "h8")
	w.wantPad(board, false)
	w.public(w.bob.Pick(board, "i8"), "played i8")
}
