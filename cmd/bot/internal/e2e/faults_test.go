package e2e

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

func TestTwoMovesAtOnceWhileUploadsFail(t *testing.T) {
	w := running(t)
	w.duel(w.channel, "", "")
	var faults []*discordtest.Injection
	for _, route := range []discordtest.Route{discordtest.Callback, discordtest.ChannelPost} {
		faults = append(faults, w.discord.Inject(discordtest.Fault{Route: route, Times: discordtest.Always, Status: http.StatusInternalServerError}))
	}
	w.ann.Run(w.channel, "/move point:h8")
	w.ann.Run(w.channel, "/move point:h9")
	faults[1].Wait()
	for _, fault := range faults {
		fault.Release()
	}
	w.called(w.channel, w.bob, "Move 1")
	w.public(w.ann.Run(w.channel, "/gomoku board"), "Move 1")
	if moves := w.moves(w.ann, w.channel); len(moves) != 1 {
		t.Errorf("the game has the moves %v", moves)
	}
}

func TestAMoveWhoseInteractionDiedIsPostedInTheChannel(t *testing.T) {
	w := running(t)
	w.duel(w.channel, "", "")
	w.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Status: http.StatusNotFound, Code: 10062})
	w.discord.Inject(discordtest.Fault{Route: discordtest.ChannelPost, Status: http.StatusTooManyRequests, RetryAfter: 50 * time.Millisecond})
	w.ann.Run(w.channel, "/move point:h8")
	w.called(w.channel, w.bob, "played h8")
}

func TestTheGameGoesOnWhenOldBoardsCannotBeDeleted(t *testing.T) {
	w := running(t)
	for _, route := range []discordtest.Route{discordtest.WebhookDelete, discordtest.ChannelDelete} {
		w.discord.Inject(discordtest.Fault{Route: route, Times: discordtest.Always, Status: http.StatusForbidden, Code: 50013})
	}
	old := w.duel(w.channel, "", "h8")
	w.public(w.bob.Run(w.channel, "/move point:i9"))
	w.public(w.ann.Run(w.channel, "/move point:g7"), "Move 3")
	w.private(w.bob.Press(old, "h9"), "out of date")
}

func TestTheAIsMoveArrivesAfterItsTokenOrItsMessageIsGone(t *testing.T) {
	w := running(t)
	w.public(w.ann.Run(w.channel, "/gomoku start"))
	for i, mishap := range []func(discordtest.Message){
		func(discordtest.Message) { w.discord.Advance(16 * time.Minute) },
		func(m discordtest.Message) { w.channel.DeleteMessage(m.ID) },
	} {
		edit := w.discord.Inject(discordtest.Fault{Route: discordtest.WebhookEdit, Hold: true})
		thinking := w.public(w.ann.Run(w.channel, fmt.Sprintf("/move point:a%d", 1+10*i)), "thinking")
		edit.Wait()
		mishap(thinking)
		edit.Release()
		w.only(w.channel, fmt.Sprintf("Move %d", 2+2*i))
	}
}

func TestARepeatedEventActsOnceEvenAcrossARestart(t *testing.T) {
	w := running(t)
	w.public(w.ann.Run(w.channel, "/gomoku start"))
	for i, point := range []string{"a1", "o15"} {
		w.public(w.ann.Run(w.channel, "/move point:"+point))
		w.only(w.channel, fmt.Sprintf("Move %d", 2+2*i))
	}
	undo := w.ann.Run(w.channel, "/undo")
	w.public(undo, "Move 2")
	for range 2 {
		undo.Repeat()
		w.moves(w.ann, w.channel) // events arrive in order, so the repeat is in flight or done
		w.stop()
		w.start()
	}
	if moves := w.moves(w.ann, w.channel); len(moves) != 2 {
		t.Errorf("the game has the moves %v", moves)
	}
}

func TestALeftoverBoardGoesWhenItsControlsAreRefused(t *testing.T) {
	w := running(t)
	w.duel(w.channel, "", "")
	held := w.discord.Inject(discordtest.Fault{Route: discordtest.Callback, AfterEffect: true, Hold: true})
	leftover := w.public(w.ann.Run(w.channel, "/move point:h8"))
	w.kill()
	held.Release()
	w.start()
	w.public(w.bob.Run(w.channel, "/move point:i9"))
	w.private(w.ann.Press(leftover, "Undo"), "out of date")
	w.only(w.channel, "Move 2")
}

func TestAChallengeIsAcceptedTwentyHoursAndARestartLater(t *testing.T) {
	w := running(t)
	challenge := w.public(w.ann.Run(w.channel, "/gomoku start color:white opponent:"+w.bob.ID))
	w.public(w.ann.Run(w.channel, "/gomoku board")) // it waits for the first message to be recorded
	w.kill()
	w.pass(20 * time.Hour)
	w.start()
	board := w.public(w.bob.Press(challenge, "Accept"), "Your move, "+w.bob.Mention())
	w.public(w.bob.Press(board, "h8"), "played h8")
}

func TestTenWaitingGamesEachGetOneMoveAfterAKill(t *testing.T) {
	w := running(t)
	var channels []*discordtest.Channel
	for range 10 {
		c := w.discord.NewTextChannel()
		w.public(w.ann.Run(c, "/gomoku start difficulty:stuck"))
		w.public(w.ann.Run(c, "/move point:h8"), "thinking")
		channels = append(channels, c)
	}
	w.kill()
	w.configure(testConfig) // the level is gone too, so the default one plays on
	w.start()
	for _, c := range channels {
		c.WaitMessage("the owed move", says("Move 2", "answered h8"))
	}
	for _, c := range channels {
		if moves := w.moves(w.ann, c); len(moves) != 2 {
			t.Errorf("a game has the moves %v", moves)
		}
	}
}

func TestNoShownMoveIsLostWhereverTheKillFalls(t *testing.T) {
	w := running(t)
	w.public(w.ann.Run(w.channel, "/gomoku start size:20"))
	random := rand.New(rand.NewPCG(9, 9))
	// Each fault stops the turn at another step; the AI cannot win in these four moves.
	faults := []discordtest.Fault{
		{Route: discordtest.Callback, Cut: true},
		{Route: discordtest.Callback, AfterEffect: true},
		{Route: discordtest.WebhookEdit, Cut: true},
		{Route: discordtest.WebhookEdit, AfterEffect: true},
	}
	var played []string
	for i, fault := range faults {
		fault.Hold = true
		held := w.discord.Inject(fault)
		point := fmt.Sprintf("%c%d", 'a'+6*i, 1+random.IntN(2))
		w.ann.Run(w.channel, "/move point:"+point)
		held.Wait()
		w.kill()
		held.Release()
		w.start()
		w.channel.WaitMessage("the AI's reply", says(fmt.Sprintf("Move %d", 2+2*i), "answered "+point))
		moves := w.moves(w.ann, w.channel)
		if len(moves) != len(played)+2 || !slices.Equal(moves[:len(played)], played) || moves[len(played)] != point {
			t.Fatalf("after %v and %s, the game is %v", played, point, moves)
		}
		played = moves
	}
}

func TestSIGTERMFinishesTheTurnInFlight(t *testing.T) {
	w := running(t)
	w.public(w.ann.Run(w.channel, "/gomoku start difficulty:slow"))
	held := w.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Hold: true})
	w.ann.Run(w.channel, "/move point:h8")
	held.Wait()
	w.stop(func() {
		w.discord.Wait("the bot to leave the gateway", func() bool { return !w.discord.Gateway().Connected })
		held.Release()
	})
	if shown := w.channel.Messages(); len(shown) != 1 || !says("Move 2")(shown[0]) {
		t.Errorf("the bot left %v", shown)
	}
	if invite := "oauth2/authorize?client_id=" + w.discord.AppID; !strings.Contains(w.log.text(), invite) {
		t.Errorf("the log lacks %s", invite)
	}
}

func TestAMissingOrWrongTokenEndsWithOneMessage(t *testing.T) {
	w := newWorld(t)
	for _, token := range []string{"", "not.the.token"} {
		out, err := w.command(token).CombinedOutput()
		if message := string(out); exitStatus(err) != 1 || strings.Count(message, "gomoku-bot:") != 1 || strings.Contains(message, "level=") ||
			!strings.Contains(message, "discord.com/developers") || strings.Contains(message, "not.the.token") {
			t.Errorf("with the token %q: %v, %s", token, err, out)
		}
	}
}

func TestASecondBotOnOneFileIsTurnedAway(t *testing.T) {
	w := running(t)
	out, err := w.command(w.discord.Token).CombinedOutput()
	if exitStatus(err) != 1 || !strings.Contains(string(out), "another process is using it") {
		t.Errorf("got %v, %s", err, out)
	}
	w.public(w.ann.Run(w.channel, "/gomoku start"))
}

func TestLimitedUploadsGiveATextBoard(t *testing.T) {
	w := running(t)
	w.channel.LimitUploads(true)
	w.public(w.ann.Run(w.channel, "/gomoku start"))
	w.public(w.ann.Run(w.channel, "/move point:h8"))
	if board := w.only(w.channel, "Move 2"); len(board.Files) > 0 || !codeBlock.MatchString(board.Content) {
		t.Errorf("got %v", board)
	}
	w.private(w.ann.Run(w.channel, "/gomoku replay moves:h8 i9"), "limited this server's uploads")

	// The stored board remembers that it is text. The platform's own pause ends with the process.
	w.channel.LimitUploads(false)
	w.stop()
	w.start()
	if board := w.public(w.ann.Run(w.channel, "/gomoku board")); len(board.Files) != 1 {
		t.Errorf("got %v", board)
	}
}

func TestARefusedPickCanBeMadeAgain(t *testing.T) {
	w := running(t)
	board := w.duel(w.channel, "", "h8")
	early := w.ann.Pick(board, board.Menus[0].Choices[0].Value)
	w.private(early)
	if after := w.only(w.channel, "Move 1"); early.PickStays() || after.Image().ID != board.Image().ID {
		t.Errorf("the pick stays: %v; the board is %v", early.PickStays(), after)
	}
}

func TestTheBotStartsWithAnActivityAndCommandsTooLargeInBytes(t *testing.T) {
	w := newWorld(t)
	w.discord.EnableActivities()
	w.discord.LimitCommandBytes(8000)
	w.start()
	w.public(w.ann.Run(w.channel, "/gomoku start"))
	if log := w.log.text(); !strings.Contains(log, "without translations") || w.discord.EntryPoint() == "" {
		t.Errorf("the Entry Point command is %q, and the log:\n%s", w.discord.EntryPoint(), log)
	}
}
