package bot_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/feature/featuretest"
	"gomokubot/game"
	"gomokubot/game/match"
)

// tab is a viewer's open page.
type tab struct {
	*featuretest.World
	viewer  chat.Viewer
	actions int
}

func openTab(w *featuretest.World, id match.ID, user string) *tab {
	viewer := chat.Viewer{Game: id, User: user}
	if user != "" {
		viewer.Platform = featuretest.Platform
	}
	return &tab{World: w, viewer: viewer}
}

func (t *tab) page() chat.Page {
	t.Helper()
	page, err := t.Bot.Pages().Page(t.Context(), t.viewer)
	if err != nil {
		t.Fatal(err)
	}
	return page
}

func (t *tab) send(action chat.PageAction) chat.PageAnswer {
	t.Helper()
	answer, err := t.Bot.Pages().Act(t.Context(), t.viewer, action)
	if err != nil {
		t.Fatal(err)
	}
	synctest.Wait()
	return answer
}

func (t *tab) do(action, point string) {
	t.Helper()
	t.actions++
	if answer := t.send(chat.PageAction{ID: fmt.Sprint(t.actions), Action: action, Point: point, Position: t.page().Position}); answer.Refused {
		t.Fatalf("%s %s: %v", action, point, answer.Words)
	}
}

func (t *tab) play(point string) { t.Helper(); t.do(chat.PageMove, point) }

func (t *tab) press(label string) {
	t.Helper()
	buttons := t.page().Buttons
	i := slices.IndexFunc(buttons, func(b chat.PageButton) bool { return b.Label == label })
	if i < 0 {
		t.Fatalf("there is no %q in %v", label, buttons)
	}
	t.do(buttons[i].Action, "")
}

func (t *tab) says(words string) bool { return strings.Contains(fmt.Sprint(t.page().Lines), words) }

// watchFirstGame counts how often its pages are told of a change from now on.
func watchFirstGame(w *featuretest.World) *atomic.Int32 {
	var changes atomic.Int32
	context.AfterFunc(w.Context(), w.Bot.Pages().Watch(1, func() { changes.Add(1) }))
	synctest.Wait()
	changes.Store(0)
	return &changes
}

func TestAPageAndTheChatPlayOneGame(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		board := w.Duel("clock:5m", "h8 a1")
		ann, watcher := openTab(w, 1, "ann"), openTab(w, 1, "")
		changes := watchFirstGame(w)

		w.Pass(10 * time.Second)
		if page := ann.page(); !page.MayMove || !page.Seats[0].Own || *page.Seats[0].Left != 290_000 || *page.Seats[1].Left != 300_000 {
			t.Errorf("Ann's page: %+v", page)
		}
		ann.play("i8")
		if latest := w.Latest(); latest.ID != board.ID || !latest.Says("played i8") || latest.Ping != "" || changes.Load() == 0 {
			t.Errorf("after %d changes the chat shows %+v", changes.Load(), latest)
		}
		changes.Store(0)
		w.Bob.Say("move point:a2")
		if page := watcher.page(); changes.Load() == 0 || len(page.Moves) != 4 || page.MayMove || page.Buttons != nil {
			t.Errorf("after %d changes the watcher sees %+v", changes.Load(), page)
		}
	})
}

func TestAPageSaysHowToPlaceAFirstStoneAndOffersNoDrawBeforeIt(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("", "")
		ann, bob, watcher := openTab(w, 1, "ann"), openTab(w, 1, "bob"), openTab(w, 1, "")
		for i, point := range []string{"h8", "h9", "h10"} {
			mover, other := []*tab{ann, bob}[i%2], []*tab{bob, ann}[i%2]
			if mover.says("Tap a point") != (i < 2) || other.says("Tap a point") || watcher.says("Tap a point") {
				t.Errorf("before %s: %v and %v", point, mover.page().Lines, other.page().Lines)
			}
			if buttons := fmt.Sprint(mover.page().Buttons); strings.Contains(buttons, "Offer draw") != (i > 0) {
				t.Errorf("before %s: %s", point, buttons)
			}
			mover.play(point)
		}
	})
}

func TestAPageIsNotToldAgainOfAMoveThatItHas(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("", "h8 a1")
		changes := watchFirstGame(w)
		w.Ann.Say("move point:i8")
		atOnce := changes.Swap(0)
		time.Sleep(5 * time.Second)
		if atOnce == 0 || changes.Load() != 0 {
			t.Errorf("told %d times at once, and %d times later", atOnce, changes.Load())
		}
	})
}

func TestAnActionThatIsSentAgainTakesEffectOnce(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("", "h8 a1")
		ann := openTab(w, 1, "ann")
		offer := chat.PageAction{ID: "x", Action: "draw", Position: ann.page().Position}
		first, second := ann.send(offer), ann.send(offer)
		if first.Refused || !second.Refused || second.Words != nil {
			t.Errorf("got %v, then %v", first, second)
		}
		if answer := openTab(w, 1, "bob").send(chat.PageAction{ID: "x", Action: "accept-draw", Position: offer.Position}); answer.Refused {
			t.Errorf("Ann's id used up Bob's: %v", answer)
		}
	})
}

func TestAPageIsRefusedWhatItMayNotDo(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("", "h8 a1")
		ann := openTab(w, 1, "ann")
		before, now := ann.page().Revision, ann.page().Position
		for i, action := range []chat.PageAction{
			{Action: chat.PageMove, Point: "h8", Position: now}, {Action: chat.PageMove, Point: "h9", Position: now - 1},
			{Action: chat.PageMove, Point: "h9"}, {Action: chat.PageMove, Point: "h9:1", Position: now},
			{Action: "hint", Position: now}, {Action: "abort", Position: now}, {Action: "forget", Position: now},
		} {
			action.ID = fmt.Sprint(i)
			if answer := ann.send(action); !answer.Refused || answer.Words == nil || ann.page().Revision != before {
				t.Errorf("%+v: %+v", action, answer)
			}
		}
	})
}

func TestOnlyPlayersAndWatchersOfAPublicGameHaveAPage(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("", "h8 a1")
		w.Member("cy").Say("start private:true")
		alone := w.Member("cy")
		alone.Server, alone.Channel = "", "cy"
		alone.Say("start")
		pages := w.Bot.Pages()
		for _, viewer := range []chat.Viewer{
			{Game: 1, Platform: featuretest.Platform, User: "cy"}, {Game: 1, Platform: "other", User: "ann"},
			{Game: 2}, {Game: 2, Platform: featuretest.Platform, User: "ann"}, {Game: 3}, {Game: 4},
		} {
			if _, err := pages.Page(w.Context(), viewer); !errors.Is(err, chat.ErrNoPage) {
				t.Errorf("%+v: %v", viewer, err)
			}
		}
		if _, err := pages.Act(w.Context(), chat.Viewer{Game: 1}, chat.PageAction{ID: "1", Action: "resign", Position: 1}); !errors.Is(err, chat.ErrNoPage) {
			t.Errorf("a watcher's action: %v", err)
		}
	})
}

func TestTheChatFollowsAQuickGameAtItsOwnPaceToTheEnd(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("", "")
		tabs, before := []*tab{openTab(w, 1, "ann"), openTab(w, 1, "bob")}, len(w.History())
		for i, point := range strings.Fields("h8 a1 i8 a2 j8 a3 k8 a4 l8") {
			tabs[i%2].play(point)
			w.Pass(500 * time.Millisecond)
		}
		w.Pass(3 * time.Second)
		shown := w.History()[before:]
		if len(shown) != 3 || !w.Latest().Says("wins") || slices.ContainsFunc(shown, func(s featuretest.Shown) bool { return s.Ping != "" }) {
			t.Errorf("the chat got %v", shown)
		}
	})
}

func TestAMoveOnAPageCallsAnOpponentWhoIsAway(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		board := w.Duel("", "h8 a1")
		w.Pass(time.Hour)
		openTab(w, 1, "ann").play("i8")
		if latest := w.Latest(); latest.ID == board.ID || latest.Ping != "bob" {
			t.Errorf("got %+v", latest)
		}
	})
}

func TestTheAIAnswersAPageWithoutAPing(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		board := w.Ann.Say("start").Public()
		ann := openTab(w, 1, "ann")
		ann.play("h8")
		time.Sleep(5 * time.Second)
		if latest := w.Latest(); len(ann.page().Moves) != 2 || latest.ID != board.ID || !latest.Says("answered h8") {
			t.Errorf("the page has %v, and the chat %+v", ann.page().Moves, latest)
		}
	})
}

func TestPagesGoOnToARematch(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("", "h8 a1 i8")
		ann, bob := openTab(w, 1, "ann"), openTab(w, 1, "bob")
		bob.press("Resign")
		changes := watchFirstGame(w)
		bob.press("Rematch")
		if bob.page().Next != 2 || ann.page().Next != 0 || !ann.says("wants a rematch") || changes.Load() == 0 {
			t.Fatalf("Bob has %+v, and Ann %+v", bob.page(), ann.page())
		}
		ann.press("Rematch")
		if next := openTab(w, ann.page().Next, "bob").page(); !next.MayMove || openTab(w, 1, "").page().Next != 0 {
			t.Errorf("the rematch is %+v", next)
		}
	})
}

func TestAPageGivesTheReasonForAForbiddenPoint(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("rule:renju", "g8 a1 i8 a3 h7 a5 h9 a7")
		if forbidden := openTab(w, 1, "ann").page().Forbidden; len(forbidden) != 1 || !strings.Contains(forbidden[game.Point{Col: 7, Row: 7}], "double three") {
			t.Errorf("got %v", forbidden)
		}
	})
}

func TestAPageHearsThatItsPlayerIsForgotten(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("", "h8 a1 i8 a2 j8 a3 k8 a4 l8")
		changes := watchFirstGame(w)
		question := w.Ann.Say("delete-my-data").Private()
		w.Ann.Press(question, question.Buttons[0].Label)
		time.Sleep(5 * time.Second)
		if _, err := w.Bot.Pages().Page(w.Context(), openTab(w, 1, "ann").viewer); !errors.Is(err, chat.ErrNoPage) || changes.Load() != 1 {
			t.Errorf("got %v after %d changes", err, changes.Load())
		}
	})
}

func TestAMoveThatComesBeforeAnOutageIsMadeUpForIsNotLost(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("clock:5m", "h8 a1")
		ann := openTab(w, 1, "ann")
		move := chat.PageAction{ID: "x", Action: chat.PageMove, Point: "i8", Position: ann.page().Position}
		w.Bot.SetOnline(featuretest.Platform, false)
		w.Pass(10 * time.Minute)
		if answer, err := w.Bot.Pages().Act(w.Context(), ann.viewer, move); !errors.Is(err, chat.ErrBusy) {
			t.Fatalf("the page is not asked to try again: %+v, %v", answer, err)
		}
		w.Bot.SetOnline(featuretest.Platform, true)
		if answer := ann.send(move); answer.Refused || len(ann.page().Moves) != 3 {
			t.Errorf("got %+v", answer)
		}
	})
}

func TestAPageStaysWithAGameWhoseLossIsUndone(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Say("start moves:b2,h8,b4,i8,b6,j8,g8,k8")
		ann := openTab(w, 1, "ann")
		ann.play("a15")
		time.Sleep(10 * time.Second)
		lost := w.Latest()
		ann.press("Again")
		w.Ann.Press(w.Ann.Say("resign").Private(), "Resign")
		w.Ann.Press(lost, "Undo").Public("took back")
		if page := ann.page(); page.Phase != match.Playing || page.Next != 0 {
			t.Errorf("the page is sent on to a game that is over: %+v", page)
		}
	})
}

// The page makes the last line of a live game stand out, and the first of a finished one.
func TestTheNoteOnAChatThatFallsBehindDisplacesNeitherTaskNorResult(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Ann.Can.AnswersOnly, w.Bob.Can.AnswersOnly = true, true
		w.Duel("", "h8 a1")
		ann := openTab(w, 1, "ann")
		if lines := ann.page().Lines; !ann.says("15 minutes") || !strings.Contains(fmt.Sprint(lines[len(lines)-1]), "Your move") {
			t.Errorf("got %v", lines)
		}
		ann.press("Resign")
		if lines := ann.page().Lines; !ann.says("15 minutes") || !strings.Contains(fmt.Sprint(lines[0]), "resigned") {
			t.Errorf("got %v", lines)
		}
	})
}

func TestAPageOffersUndoOnlyOnceThereIsAStone(t *testing.T) {
	featuretest.Run(t, func(w *featuretest.World) {
		w.Duel("", "")
		ann := openTab(w, 1, "ann")
		if buttons := fmt.Sprint(ann.page().Buttons); strings.Contains(buttons, "Undo") || !strings.Contains(buttons, "Resign") {
			t.Errorf("the empty board has %s", buttons)
		}
		ann.play("h8")
		ann.press("Undo")
	})
}
