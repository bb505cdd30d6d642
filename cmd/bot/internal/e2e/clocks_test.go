package e2e

import (
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

const day = 24 * time.Hour

var timestamp = regexp.MustCompile(`<t:(\d+):R>`)

// deadline returns the first moment that a message names.
func deadline(m discordtest.Message) time.Time {
	found := append(timestamp.FindStringSubmatch(m.Content), "", "")
	seconds, _ := strconv.ParseInt(found[1], 10, 64)
	return time.Unix(seconds, 0)
}

// about allows for the real time that a test takes.
func about(got, want time.Duration) bool { return (got - want).Abs() < 5*time.Minute }

func (w *world) timeLeft(m discordtest.Message) time.Duration {
	return time.Until(deadline(m)) - w.ahead
}

func count(messages []discordtest.Message, words ...string) (n int) {
	for _, m := range messages {
		if says(words...)(m) {
			n++
		}
	}
	return n
}

func TestAWeekLongGameWithRestarts(t *testing.T) {
	w := running(t)
	thread := w.channel.NewThread()
	w.duel(thread, "clock:1d", "")
	for i, point := range strings.Fields("h5 i5 h6 i6 h7 i7 h8 i8 h9") {
		player := []*discordtest.User{w.ann, w.bob}[i%2]
		board := w.only(thread, "Time runs out", "Your move, "+player.Mention())
		if !about(w.timeLeft(board), day) {
			t.Fatalf("move %d has %v", i+1, w.timeLeft(board))
		}
		thread.Archive()
		w.pass(20 * time.Hour)
		board = w.only(thread, "Reminder")
		w.pinged(board, player)

		if i%2 == 0 { // an outage longer than the time that is left
			w.stop()
			w.pass(10 * time.Hour)
			w.start()
			board = thread.WaitMessage("the corrected deadline", func(m discordtest.Message) bool { return about(w.timeLeft(m), 4*time.Hour) })
		}
		w.pass(time.Hour)
		w.public(w.tap(player, board, point), "played "+point)
		if i%2 == 1 {
			w.only(thread, "played "+point) // the old board is gone, so the new one is on record
			w.kill()
			w.start()
		}
	}
	w.only(thread, w.ann.Mention()+" wins", "1500 → 1662? (+162)", "1500 → 1338? (-162)")
	if reminders := count(thread.History(), "Reminder"); reminders != 9 || w.ahead < 7*day {
		t.Errorf("%d reminders in %v", reminders, w.ahead)
	}
}

func TestRunningOutLosesInTheTextTheRecordAndTheRating(t *testing.T) {
	w := running(t)
	w.duel(w.channel, "clock:5m", "h8 i9 g7")
	board := w.only(w.channel, "Move 3")
	w.pass(270 * time.Second)
	w.private(w.ann.Run(w.channel, "/gomoku games"), "Waiting for")
	w.pass(30 * time.Second)
	w.pinged(w.only(w.channel, w.bob.Mention()+" ran out of time", w.ann.Mention()+" wins", "(+162)"))
	w.private(w.bob.Press(board, "h9"), "over")
	w.private(w.ann.Run(w.channel, "/gomoku games"), "Won against "+w.bob.Mention())
	w.private(w.bob.Run(w.channel, "/gomoku stats"), "Rating 1338?", "0 won, 0 drawn, 1 lost", "Streak: 1 loss")
	if n := count(w.channel.History(), "Reminder"); n > 0 {
		t.Errorf("a short clock got %d reminders", n)
	}
}

func TestAGameWithOneMoveIsVoid(t *testing.T) {
	w := running(t)
	w.duel(w.channel, "clock:1h", "h8")
	w.only(w.channel, "Move 1")
	w.pass(time.Hour)
	w.only(w.channel, "void")
	w.private(w.ann.Run(w.channel, "/gomoku stats"), "No rated games")
}

func TestTimeWithoutAConnectionIsGivenBack(t *testing.T) {
	w := running(t)
	w.duel(w.channel, "clock:1h", "h8 i9")
	w.only(w.channel, "Move 2")
	w.settle()
	away := w.discord.Inject(discordtest.Fault{Route: discordtest.OpenSocket, Hold: true})
	w.discord.CloseGateway(4009)
	away.Wait()
	w.jump(3 * time.Hour)
	away.Release()
	w.discord.WaitConnected()
	if board := w.public(w.ann.Run(w.channel, "/gomoku board")); !about(w.timeLeft(board), time.Hour) {
		t.Errorf("%v is left", w.timeLeft(board))
	}
}

func TestChallengesOffersAndIdleGamesExpireAndSaySo(t *testing.T) {
	w := running(t)
	direct, open, offer, idle := w.channel, w.channel.NewThread(), w.discord.NewTextChannel(), w.discord.NewDM()
	challenge := w.public(w.ann.Run(direct, "/gomoku start clock:1m opponent:"+w.bob.ID))
	w.public(w.ann.Run(open, "/gomoku find clock:1h"))
	w.duel(offer, "clock:7d", "h8")
	w.public(w.ann.Run(offer, "/gomoku offer-draw"), "offers a draw")
	w.public(w.ann.Run(idle, "/gomoku start"))
	w.only(offer, "offers a draw")

	open.Archive()
	w.pass(time.Hour)
	open.WaitMessage("the expiry", says("expired without an answer"))
	w.only(direct, "challenges")
	w.pass(23 * time.Hour)
	w.only(direct, "expired without an answer")
	w.private(w.bob.Press(challenge, "Accept"), "over")
	w.only(offer, "The offer expired", "Your move, "+w.bob.Mention())

	w.pass(28 * day)
	w.only(offer, "void")
	w.only(idle, "Your move")
	w.pass(day)
	w.only(idle, "put away after 30 days")
	w.public(w.ann.Run(idle, "/gomoku start"))
}

func TestRemindersFollowThePlayersPreference(t *testing.T) {
	w := running(t)
	w.private(w.ann.Run(w.channel, "/gomoku preferences reminders:dm"), "reminders: dm")
	w.private(w.bob.Run(w.channel, "/gomoku preferences reminders:off pings:off"), "pings: off", "theme: wood")
	w.duel(w.channel, "clock:1h", "h8 i9")
	board := w.called(w.channel, w.ann, "Move 2")
	w.pass(50 * time.Minute)
	w.only(w.ann.DM(), "your move against "+w.bob.Mention(), fmt.Sprintf("/%s/%s/%s", w.discord.GuildID, w.channel.ID, board.ID))

	w.pinged(w.public(w.ann.Run(w.channel, "/move point:g7")))
	w.only(w.channel, "Move 3")
	w.pass(50 * time.Minute)
	w.public(w.bob.Run(w.channel, "/move point:j9"))
	w.only(w.channel, "Move 4")
	if n := count(w.channel.History(), "Reminder") + len(w.bob.DM().History()); n > 0 {
		t.Errorf("%d unwanted reminders", n)
	}

	w.ann.DM().SetPermissions(0) // she blocks the bot, so the channel has to do
	w.pass(50 * time.Minute)
	w.pinged(w.only(w.channel, "Reminder"), w.ann)
}

func TestWhereItMayNotPostTheBotStopsAndExplains(t *testing.T) {
	w := running(t)
	thread := w.channel.NewThread()
	w.duel(thread, "clock:1h", "h8 i9")
	w.only(thread, "Move 2")
	thread.Lock()
	// Nothing shows in the channel, so the test asks until the bot has given up.
	explanation := func(user *discordtest.User, words string) {
		t.Helper()
		for range 2000 {
			if user.Run(w.channel, "/gomoku stats").Wait(); count(w.channel.Whispers(user), "may not post", "<#"+thread.ID+">", words) > 0 {
				return
			}
		}
		t.Fatalf("%s got no explanation", user.Name)
	}
	w.pass(50 * time.Minute)
	explanation(w.ann, "Your move")
	attempts := w.discord.Requests(discordtest.ChannelPost)
	w.pass(10 * time.Minute)
	explanation(w.ann, "Lost to")
	explanation(w.bob, "Won against")
	if more := w.discord.Requests(discordtest.ChannelPost) - attempts; more > 0 {
		t.Errorf("the bot tried %d more times", more)
	}
	thread.Reopen()
	w.public(w.ann.Run(thread, "/gomoku board"), "ran out of time")
}

func TestNewsIsKeptUntilItsWhisperGetsThrough(t *testing.T) {
	w := running(t)
	thread := w.channel.NewThread()
	w.duel(thread, "clock:1h", "h8 i9")
	w.only(thread, "Move 2")
	thread.Lock()
	w.pass(50 * time.Minute)
	down := w.discord.Inject(discordtest.Fault{Route: discordtest.FollowUp, Times: discordtest.Always, Status: http.StatusBadGateway})
	for tries := 0; down.Hits() == 0 && tries < 2000; tries++ {
		w.ann.Run(w.channel, "/gomoku stats").Wait()
	}
	w.stop() // which lets the requests finish
	down.Release()
	w.start()
	if news := w.ann.Run(w.channel, "/gomoku stats").WaitAnswers(2)[1]; down.Hits() == 0 || !says("may not post", "Your move")(news) {
		t.Errorf("after %d failures: %v", down.Hits(), news)
	}
}

func TestAClockForTheWholeGameOutlastsAKill(t *testing.T) {
	w := running(t)
	w.duel(w.channel, "clock:10+5 rated:false", "h8 i9")
	w.only(w.channel, "10+5 · Casual", "Move 2")
	w.settle()
	w.kill()
	w.pass(time.Hour)
	w.start()
	if left := w.timeLeft(w.public(w.ann.Run(w.channel, "/gomoku board"))); !about(left, 10*time.Minute) {
		t.Errorf("%v is left", left)
	}
	w.pass(11 * time.Minute)
	w.channel.WaitMessage("the loss", says("0:00", "ran out of time", "it was a casual game"))
}
