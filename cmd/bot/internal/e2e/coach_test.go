package e2e

import (
	"bytes"
	"image/gif"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"gomokubot/ai/coach"
	"gomokubot/game"
	"gomokubot/game/record"
	"gomokubot/internal/gametest"
	discordtest "gomokubot/internal/standin/discord"
)

// thrown is a game that white loses by ignoring an open three with 6. a1.
const thrown = "h8 h9 i8 i9 j8 a1 k8 g8 l8"

// reviewed waits for a message that shows a review's progress to show the review.
func (w *world) reviewed(progress discordtest.Message) (review discordtest.Message) {
	w.Helper()
	w.discord.Wait("the review", func() bool {
		for _, review = range progress.Channel.Messages() {
			if review.ID == progress.ID {
				return says("Winning chances")(review)
			}
		}
		return false
	})
	return review
}

func TestAReviewIsMadeOnceSteppedThroughAndRetried(t *testing.T) {
	w := running(t)
	final := w.duel(w.channel, "", thrown)
	review := w.reviewed(w.public(w.bob.Press(final, "Review"), "Reviewing"))
	if !says("6. a1 (white) gave black a forced win in 2 moves")(review) || review.Image().Name == "" {
		t.Errorf("got %v", review)
	}
	w.stop()
	w.start()
	w.private(w.eve.Press(final, "Review"), "6. a1")
	w.public(w.ann.Run(w.channel, "/gomoku review"), "6. a1")

	start := w.private(w.bob.Pick(review, "1"), "Move 1: black played h8")
	second := w.private(w.bob.Press(start, "Next"), "Move 2: white played h9")
	if second.ID != start.ID {
		t.Error("a step made a new message")
	}
	mistake := w.private(w.bob.Pick(second, "6"), "gave black a forced win", "The line:")
	w.public(w.bob.Press(mistake, "Retry from here"), "Move 5", "Your move, "+w.bob.Mention()+" (white)")
	w.private(w.bob.Run(w.channel, "/undo"), "no move")
	if over := w.resign(w.bob, w.exchange(w.bob, w.channel, "k8")); !says("Not in the records", "a set position")(over) {
		t.Errorf("got %v", over)
	}
}

func TestRetrySeatsEachPlayerOnTheirOwnSide(t *testing.T) {
	w := running(t)
	final := w.duel(w.channel, "", thrown)
	review := w.reviewed(w.public(w.ann.Press(final, "Review"), "Reviewing"))
	if first, _, _ := strings.Cut(review.Text(), "\n"); !strings.Contains(first, "The move that lost") || !strings.Contains(first, "6. a1") {
		t.Errorf("got %v", review)
	}
	w.public(w.eve.Press(review, "Retry from here"), "Move 5", "Your move, "+w.eve.Mention()+" (white)")
	w.ann.Press(review, "Retry from here").Wait()
	w.discord.Wait("the AI to move for white", func() bool {
		return slices.ContainsFunc(w.channel.Messages(), says("Move 6", "Your move, "+w.ann.Mention()+" (black)"))
	})
}

func TestRetryKeepsTheLevelAndTheBetterLineIsAPageOfItsOwn(t *testing.T) {
	w := running(t)
	// Black has just passed over a win in two, and resigns when the AI takes its own.
	w.public(w.ann.Run(w.channel, "/gomoku start difficulty:hard color:black moves:h8h2i8i2j8j2a15"))
	w.resign(w.ann, w.only(w.channel, "Move 8")) // the game is void, so its board has no Review button
	review := w.reviewed(w.public(w.ann.Run(w.channel, "/gomoku review"), "Reviewing"))
	if !says("The move that lost", "7. a15 (black) missed a forced win in 2 moves", "Now white has a forced win in 2 moves", "black 0%")(review) {
		t.Errorf("got %v", review)
	}
	better := w.private(w.ann.Press(review, "Better line"), "was better than", "a15", "back to move 6", "black 100%")
	w.public(w.ann.Press(better, "Retry from here"), "Move 6", "(hard)", "Your move, "+w.ann.Mention()+" (black)")
}

func TestAReviewIsFinishedAfterACrash(t *testing.T) {
	w := running(t)
	progress := w.public(w.ann.Run(w.channel, "/gomoku review moves:h8i9g7i7i8j8h10g9"), "Reviewing")
	w.kill()
	w.start()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); {
		if m := w.ann.Press(progress, "Refresh").Wait(); says("Winning chances")(m) {
			return
		}
	}
	t.Error("the review never came")
}

func TestTheEngineGivesNoHelpInAGameBetweenMembers(t *testing.T) {
	w := running(t)
	w.duel(w.channel, "", "h8 i9 g9 i7 i8 j8")
	dm := w.ann.DM()
	w.private(w.ann.Run(w.channel, "/gomoku hint"), "against the AI")
	w.private(w.eve.Run(w.channel, "/gomoku review game:1"), "still going")
	w.private(w.ann.Run(dm, "/gomoku review moves:h8g9i9g7g8f8"), "too close")
	w.private(w.ann.Run(dm, "/gomoku start moves:h8i9g9i7i8j8"), "too close")
	w.private(w.eve.Run(w.channel, "/gomoku review moves:h8i9g9i7i8j8"), "too close")
	w.public(w.ann.Run(dm, "/gomoku review moves:h8h9i8"), "Reviewing")
}

func TestAHintIsPrivateAndKeepsTheGameOutOfTheStats(t *testing.T) {
	w := running(t)
	board := w.public(w.ann.Run(w.channel, "/gomoku start"))
	w.private(w.eve.Press(board, "Hint"), "someone else's")
	hint := w.private(w.ann.Press(board, "Hint"), "h8", "left out of your stats")
	w.ann.Press(hint, "Play h8").Wait()
	w.resign(w.ann, w.only(w.channel, "Move 2"))
	if stats := w.private(w.ann.Run(w.channel, "/gomoku stats")); says("quick")(stats) {
		t.Errorf("got %v", stats)
	}

	w.public(w.bob.Run(w.channel, "/gomoku start moves:h8h9i8i9j8"), "Move 5", "(white)")
	w.private(w.bob.Run(w.channel, "/gomoku hint"), "blocks an open three")
}

// puzzleOf returns the puzzle that a message names.
func puzzleOf(m discordtest.Message) coach.Puzzle {
	number, _ := strconv.Atoi(regexp.MustCompile(`Puzzle (\d+)`).FindStringSubmatch(m.Text())[1])
	return coach.PuzzleAt(number - 1)
}

func TestPuzzlesAreSolvedRefutedAndCounted(t *testing.T) {
	w := running(t)
	shown := w.private(w.ann.Run(w.channel, "/gomoku puzzle difficulty:easy"), "Force a win")
	first := shown
	for g := puzzleOf(shown).Game; !says("Solved")(shown); {
		line, err := coach.Solution(t.Context(), g)
		if len(line) == 0 {
			t.Fatalf("no solution (%v) to %v", err, shown)
		}
		shown = w.private(w.ann.Run(w.channel, "/move point:"+line[0].String()))
		if g, _ = g.Play(line[0]); !g.Over() {
			defence, _ := coach.Defend(t.Context(), g)
			g, _ = g.Play(defence.Line[0])
		}
	}
	w.private(w.ann.Press(first, "Solution"), "moved on")
	w.stop()
	w.start()
	next := w.private(w.ann.Press(shown, "Next puzzle"), "Streak: 1")
	wrong := w.private(w.tap(w.ann, next, "a1"), "After a1 I find no forced win", "Streak: 0 · Best: 1")
	w.private(w.ann.Press(w.private(w.ann.Press(wrong, "Try again"), "Force a win"), "Solution"), "The win starts with")

	today := w.private(w.ann.Run(w.channel, "/gomoku puzzle"), "puzzle of the day").Image()
	same := w.private(w.bob.Run(w.bob.DM(), "/gomoku puzzle"), "puzzle of the day").Image()
	w.pass(24 * time.Hour)
	tomorrow := w.private(w.bob.Run(w.channel, "/gomoku puzzle"), "puzzle of the day").Image()
	if !bytes.Equal(today.Data, same.Data) || bytes.Equal(today.Data, tomorrow.Data) || len(w.channel.Messages()) > 0 {
		t.Error("the daily puzzle must be everyone's, change with the day, and stay private")
	}
}

func TestAStreakNeverEndsUnannounced(t *testing.T) {
	w := running(t)
	// advance makes the right move in the puzzle that is shown, whose position is g.
	advance := func(g game.Game) (discordtest.Message, game.Game) {
		line, _ := coach.Solution(t.Context(), g)
		shown := w.private(w.ann.Run(w.channel, "/move point:"+line[0].String()))
		if g, _ = g.Play(line[0]); !g.Over() {
			defence, _ := coach.Defend(t.Context(), g)
			g, _ = g.Play(defence.Line[0])
		}
		return shown, g
	}
	solve := func(shown discordtest.Message) discordtest.Message {
		for g := puzzleOf(shown).Game; !g.Over(); {
			shown, g = advance(g)
		}
		return shown
	}
	solved := solve(w.private(w.ann.Run(w.channel, "/gomoku puzzle difficulty:easy")))
	begun, _ := advance(puzzleOf(w.private(w.ann.Press(solved, "Next puzzle"), "Streak: 1", "A wrong move or the solution ends")).Game)
	if !says("another puzzle now ends the streak")(begun) {
		t.Errorf("got %v", begun)
	}
	asked := w.private(w.ann.Press(begun, "Next puzzle"), "ends your streak of 1", "Streak: 1")
	w.private(w.ann.Press(asked, "Keep solving"), "keeps the win", "Streak: 1")
	asked = w.private(w.ann.Run(w.channel, "/gomoku puzzle difficulty:hard"), "ends your streak of 1", "Easy")
	w.private(w.ann.Press(asked, "Leave and end the streak"), "Hard", "Streak: 0")

	failed := w.private(w.ann.Press(w.private(w.ann.Run(w.channel, "/gomoku puzzle difficulty:easy")), "Solution"), "Only the first try")
	if again := solve(w.private(w.ann.Press(failed, "Try again"), "Only the first try")); !says("Solved", "Only the first try")(again) {
		t.Errorf("got %v", again)
	}
}

func TestAForgottenPuzzleDoesNotTakeAMoveMeantForAGame(t *testing.T) {
	w := running(t)
	w.private(w.ann.Run(w.channel, "/gomoku puzzle"))
	w.resign(w.bob, w.duel(w.channel, "", "h8 i9"))
	w.private(w.ann.Run(w.channel, "/move point:c3"), "no game")
}

func TestAChallengeFromAPositionShowsIt(t *testing.T) {
	w := running(t)
	if challenge := w.public(w.ann.Run(w.channel, "/gomoku start moves:h8i9 opponent:"+w.bob.ID), "not rated"); challenge.Image().Name == "" {
		t.Errorf("got %v", challenge)
	}
}

func TestTheAdaptiveLevelPlaysAndKeepsItsOwnRecord(t *testing.T) {
	w := running(t)
	w.public(w.ann.Run(w.channel, "/gomoku start difficulty:adaptive"))
	w.public(w.ann.Run(w.channel, "/move point:h8"))
	w.resign(w.ann, w.only(w.channel, "Move 2"))
	w.private(w.ann.Run(w.channel, "/gomoku stats"), "(adaptive): 0 won, 0 drawn, 1 lost")
}

func TestAReplayIsAnAnimationOfEveryMove(t *testing.T) {
	w := running(t)
	w.private(w.ann.Run(w.channel, "/gomoku replay"), "finished no game")
	final := w.duel(w.channel, "", thrown)
	w.private(w.eve.Press(final, "Replay"), "9 moves")
	replay := w.public(w.ann.Run(w.channel, "/gomoku replay"), "9 moves")
	if animation, err := gif.DecodeAll(bytes.NewReader(replay.Image().Data)); err != nil || len(animation.Image) < 9 {
		t.Errorf("got %v: %v", replay, err)
	}
	w.channel.SetPermissions(discordtest.AllPermissions &^ discordtest.AttachFiles)
	w.private(w.ann.Run(w.channel, "/gomoku replay"), "cannot attach")
	w.private(w.ann.Run(w.channel, "/gomoku export format:sgf"), "GM[4]", "PB[ann]PW[bob]")
}

func TestRecordsGoOutAndComeBackIn(t *testing.T) {
	w := running(t)
	w.duel(w.channel, "rule:standard size:13", thrown)
	for format, options := range map[string]string{"sgf": "", "psq": " rule:standard"} {
		file := w.private(w.ann.Run(w.channel, "/gomoku export format:"+format)).Files[0]
		w.public(w.eve.RunWithFile(w.channel, "/gomoku replay"+options, "file", file.Name, file.Data), "Standard, 13×13", "9 moves")
	}
	two := []byte("(;GM[4]SZ[15]RE[B+];B[hh];W[ii])(;GM[4]SZ[9];B[ee])")
	answers := w.eve.RunWithFile(w.channel, "/gomoku replay", "file", "two.sgf", two).WaitAnswers(2)
	if !says("15×15", "2 moves")(answers[0]) || !says("number 1 of 2")(answers[1]) {
		t.Errorf("got %v", answers)
	}
	for _, command := range []string{"replay", "review"} { // Ann has a last game here, which she did not ask for
		w.private(w.ann.Run(w.channel, "/gomoku "+command+" number:2"), "Send the file")
	}
	if answers := w.ann.Run(w.channel, "/gomoku replay rule:renju").WaitAnswers(2); !says("Standard")(answers[0]) || !says("are for a record")(answers[1]) {
		t.Errorf("got %v", answers)
	}
	w.public(w.eve.RunWithFile(w.channel, "/gomoku replay number:2", "file", "two.sgf", two), "9×9", "1 move")
	w.private(w.eve.RunWithFile(w.channel, "/gomoku replay number:3", "file", "two.sgf", two), "no game 3")
	w.private(w.eve.RunWithFile(w.channel, "/gomoku review game:1", "file", "two.sgf", two), "only one of")
	w.private(w.eve.RunWithFile(w.channel, "/gomoku review", "file", "big.sgf", make([]byte, record.MaxBytes+1)), "too large")
	w.private(w.eve.Run(w.channel, "/gomoku review moves:h8i9h8"), "Move 3", "taken")
	w.private(w.eve.Run(w.channel, "/gomoku start moves:h8h9i8i9j8a1k8g8l8"), "already over")
}

func TestPlayTakesPuzzlesAndReviews(t *testing.T) {
	gametest.SkipIfShort(t)
	t.Parallel()
	out := succeed(t, "start moves: h8 h9 i8 i9 j8\nhint\npuzzle easy\nz99\na1\nsolution\nreview "+thrown+"\nprevious\nexport sgf\n", "play", "--db", t.TempDir()+"/play.db")
	inOrder(t, out, "Move 5", "blocks an open three", "Force a win", "off the board", "After a1", "The win starts", "6. a1", "Winning chances", "GM[4]", "[Player 1]")
}
