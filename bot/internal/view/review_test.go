package view

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/fair"
	"gomokubot/bot/internal/work"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/internal/gametest"
	"gomokubot/render"
	"gomokubot/storage"
)

func wordsOf(m chat.Message) string {
	var words strings.Builder
	for _, span := range m.Text {
		words.WriteString(span.Value)
	}
	return words.String()
}

func nextMistake(m chat.Message) (data string) {
	for _, button := range m.Buttons {
		if strings.Contains(button.Label, "Next mistake") {
			data = button.Data
		}
	}
	return data
}

func pictures(t *testing.T) BoardOptions {
	return BoardOptions{Painter: work.New(work.Options{}).Painter(t.Context(), fair.Owner{}, fair.Live)}
}

// version1 is a review as the first ReviewVersion stored it.
const version1 = `{"chances":[0.5,0.6,0.7,0.7,0.8,0.8,1,0.3],"moments":[
	{"move":7,"verdict":"missed-win","better":"k8","holds":true,"line":["k8","g8","l8"],"win_in":2},
	{"move":6,"verdict":"allowed-win","better":"g8","line":["k8","g8","l8"],"win_in":2}]}`

func TestTheCardShowsOnePositionWithBothMovesAndTheVerdictFirst(t *testing.T) {
	g, v := gametest.Play(t, game.Freestyle, "h8 h9 i8 i9 j8 a1 o1"), New("discord", "en")
	study := storage.Study{Game: g, Review: []byte(version1)}
	played, better := gametest.Point(t, "o1"), gametest.Point(t, "k8")
	graph := render.Graph{Chances: []float64{0.5, 0.6, 0.7, 0.7, 0.8, 0.8, 1, 0.3}, Moments: []int{7, 6}, At: 7}

	card, err := v.ReviewSummary(study, pictures(t))
	if err != nil {
		t.Fatal(err)
	}
	want, _ := render.PNG(g, render.Options{Mistake: &played, Better: &better, Graph: &graph})
	lines := strings.Split(wordsOf(card), "\n")
	if !bytes.Equal(card.File.Data, want) || !strings.Contains(card.File.Alt, "The mistake is o1, and the better move k8.") {
		t.Errorf("the picture is not that after the move: %s", card.File.Alt)
	}
	if len(lines) != 4 || !strings.Contains(lines[0], "7. o1 (black) missed") || !strings.Contains(lines[1], "⚪\u00a06.\u00a0a1") || !strings.Contains(lines[2], "black 30%") {
		t.Errorf("got %q", lines)
	}

	card, _ = v.ReviewSummary(study, BoardOptions{TextOnly: true})
	if words := wordsOf(card); !strings.HasPrefix(words, lines[0]) || !strings.Contains(words, "?X?") || !strings.Contains(words, "X X X!!!") {
		t.Errorf("got %s", words)
	}

	card, _ = v.ReviewBetter(study, 7, pictures(t))
	graph.At = 6
	line := []game.Point{better, gametest.Point(t, "g8"), gametest.Point(t, "l8")}
	want, _ = render.PNG(g.Undo(1), render.Options{Mistake: &played, Better: &better, Line: line, Graph: &graph})
	if !bytes.Equal(card.File.Data, want) || !strings.Contains(wordsOf(card), "black 100%") {
		t.Errorf("the better line is not shown from before the move: %s", wordsOf(card))
	}
	blunder, _ := v.ReviewStep(study, 7, pictures(t))
	if got, want := nextMistake(card), nextMistake(blunder); got != want || got == "" {
		t.Errorf("from the better line, the next mistake is %q, but from its move %q", got, want)
	}
}

func TestTheBetterLineNamesTheCursorsMoveAndLeadsBackToItsMistake(t *testing.T) {
	study := storage.Study{Game: gametest.Play(t, game.Freestyle, "h8 h9 i8 i9 j8 a1 o1"), Review: []byte(version1)}
	card, err := New("discord", "en").ReviewBetter(study, 7, BoardOptions{TextOnly: true})
	if words := wordsOf(card); err != nil || !strings.Contains(words, "k8 was better than ❓\u00a07.\u00a0o1. The board goes back to move 6.") {
		t.Errorf("got %s, %v", words, err)
	}
	var buttons []string
	for _, button := range card.Buttons {
		control, _ := DecodeControl(button.Data)
		buttons = append(buttons, button.Label+" "+control.Arg)
	}
	if got := strings.Join(buttons, ", "); got != "Back to the review 7, Next mistake 6, Retry from here 6" {
		t.Errorf("got %s", got)
	}
}

func TestTheBetterLinesCaptionNamesBothMoves(t *testing.T) {
	study := storage.Study{Game: gametest.Play(t, game.Freestyle, "h8 h9 i8 i9 j8 a1 o1"), Review: []byte(version1)}
	for _, language := range []string{"en", "ja", "ko", "ru", "vi", "zh-CN"} {
		card, err := New("discord", language).ReviewBetter(study, 7, BoardOptions{TextOnly: true})
		if caption, _, _ := strings.Cut(wordsOf(card), "\n"); err != nil || !strings.Contains(caption, "k8") || !strings.Contains(caption, "o1") {
			t.Errorf("%s: got %s, %v", language, caption, err)
		}
	}
}

func TestAVoidRetrySaysThatItsMovesWereSet(t *testing.T) {
	for moves, says := range map[string]string{"": "it ended before both players had moved.", "h8 h9 i8": "it began from a set position"} {
		g := gametest.Play(t, game.Freestyle, moves)
		m := match.Match{Game: g, Floor: g.Len(), Outcome: match.Outcome{Reason: match.Void}}
		if words := plain(New("discord", "en").result(m), nil); !strings.Contains(words, says) {
			t.Errorf("%q: got %s", moves, words)
		}
	}
}

func TestTheBetterLineOfAnAllowedWinIsTheDefence(t *testing.T) {
	const review = `{"chances":[0.5,0.5,0.5,0.5,0.5,0.8,1],"moments":[
		{"move":6,"verdict":"allowed-win","better":"k8","line":["k8","g8","l8"],"defence":["k8","g9"],"win_in":2}]}`
	study := storage.Study{Game: gametest.Play(t, game.Freestyle, "h8 h9 i8 i9 j8 a1"), Review: []byte(review)}
	card, err := New("discord", "en").ReviewBetter(study, 6, pictures(t))
	if words := wordsOf(card); err != nil || !strings.Contains(words, "g9") || strings.Contains(words, "l8") {
		t.Errorf("got %s, %v", words, err)
	}
}

func TestThePictureStartsALongLineAndTheWordsFinishIt(t *testing.T) {
	const line = `["k8","b2","a3","b3","a4","b4","a5","b5","a6"]`
	const review = `{"chances":[0.5,0.5,0.5,0.5,0.5,0.8,1],"moments":[
		{"move":6,"verdict":"allowed-win","better":"k8","line":` + line + `,"defence":` + line + `,"win_in":5}]}`
	study, v := storage.Study{Game: gametest.Play(t, game.Freestyle, "h8 h9 i8 i9 j8 a1"), Review: []byte(review)}, New("discord", "en")
	better, _ := v.ReviewBetter(study, 6, pictures(t))
	step, _ := v.ReviewStep(study, 6, pictures(t))
	for _, card := range []chat.Message{better, step} {
		if !strings.Contains(wordsOf(card), "The line begins: k8 b2 a3 b3 a4 b4 a5 b5 a6.") || !strings.Contains(card.File.Alt, "a5.") {
			t.Errorf("the words are %s\nand the picture is %s", wordsOf(card), card.File.Alt)
		}
	}
	if !strings.Contains(wordsOf(step), "how black's win begins") {
		t.Errorf("got %s", wordsOf(step))
	}
}

func TestAFoulLeadsUnlessItsSideHadLostBefore(t *testing.T) {
	g, foul := gametest.Play(t, game.Renju, "g8 a1 i8 a3 h7 a5 h9 a7"), gametest.Point(t, "h8")
	for moments, says := range map[string]string{
		``: "9. h8 (black) is forbidden",
		`{"move":8,"verdict":"lost-ground","better":"k8","lost":true}`: "9. h8 (black) is forbidden",
		`{"move":7,"verdict":"lost-ground","better":"k8","lost":true}`: "7. h9 (black) was a mistake",
	} {
		study := storage.Study{Game: g, Foul: &foul, Review: []byte(`{"chances":[0,0,0,0,0,0,0,0,0],"moments":[` + moments + `]}`)}
		for _, options := range []BoardOptions{{TextOnly: true}, pictures(t)} {
			card, err := New("discord", "en").ReviewSummary(study, options)
			if first, _, _ := strings.Cut(wordsOf(card), "\n"); err != nil || !strings.Contains(first, says) {
				t.Errorf("%s: got %s, %v", moments, wordsOf(card), err)
			}
		}
	}
}

func TestAMoveOntoAStoneIsNotCalledForbidden(t *testing.T) {
	study := storage.Study{Game: gametest.Play(t, game.Freestyle, "h8 i9"), Foul: new(gametest.Point(t, "i9")), Review: []byte(`{"chances":[0,0,0]}`)}
	card, err := New("discord", "en").ReviewSummary(study, BoardOptions{TextOnly: true})
	if err != nil || !strings.Contains(wordsOf(card), "3. i9 (black) was played on a stone") {
		t.Errorf("got %s, %v", wordsOf(card), err)
	}
}

func TestSteppingThroughAReviewEndsAtItsFoul(t *testing.T) {
	study := storage.Study{Game: gametest.Play(t, game.Freestyle, "h8 i9"), Foul: new(gametest.Point(t, "i9")), Review: []byte(`{"chances":[0,0,0]}`)}
	for step := range 3 {
		card, err := New("discord", "en").ReviewStep(study, step, BoardOptions{TextOnly: true})
		if err != nil || strings.Contains(wordsOf(card), "3. i9 (black)") != (step == 2) {
			t.Errorf("step %d: got %s, %v", step, wordsOf(card), err)
		}
	}
}

func TestAVerdictSaysOnlyWhatIsShown(t *testing.T) {
	g, v := gametest.Play(t, game.Freestyle, "h8 h9 i8 i9 j8 a1"), New("discord", "en")
	for _, c := range []struct{ moment, says, omits string }{
		{`"verdict":"allowed-win","win_in":3,"holds":true`, "(white) gave black a forced win in 3 moves. ✅\u00a0k8 would have held.", "brackets"},
		{`"verdict":"allowed-win","win_in":6,"lost":true`, "a forced win in at most 6 moves. ✅\u00a0k8 kept a chance.", "longer"},
		{`"verdict":"allowed-win","win_in":22,"no_better":true`, "gave black a forced win. The game was as good as lost already.", "!"},
		{`"verdict":"allowed-win","win_in":2,"line":["k8","g8","l8"]`, "The numbers show how black wins.", "at most"},
		{`"verdict":"allowed-win","win_in":5,"line":["a2","b2","a3","b3","a4","b4","a5","b5","a6"]`, "how black's win begins.", "wins."},
		{`"verdict":"missed-win","win_in":1,"loss_in":17`, "(white) missed five at ✅\u00a0k8. Now black has a forced win.", "Digits"},
	} {
		review := `{"chances":[0.5,0.5,0.5,0.5,0.5,0.8,1],"moments":[{"move":6,"better":"k8",` + c.moment + `}]}`
		card, err := v.ReviewSummary(storage.Study{Game: g, Review: []byte(review)}, BoardOptions{TextOnly: true})
		if words := wordsOf(card); err != nil || !strings.Contains(words, c.says) || strings.Contains(words, c.omits) {
			t.Errorf("%s: got %s, %v", c.moment, words, err)
		}
	}
	hint, _ := v.Hint(match.Match{Game: g}, coach.Hint{Reason: coach.StartsForcedWin, WinIn: 22}, BoardOptions{TextOnly: true})
	if words := wordsOf(hint); !strings.Contains(words, "starts a forced win.") || !strings.Contains(words, "brackets") {
		t.Errorf("got %s", words)
	}
}

func TestAReviewOfNothingButMistakesFitsAMessage(t *testing.T) {
	g := gametest.PlaySized(t, game.Renju, game.MaxSize, "")
	for i := 0; g.Len() < 200; i += 7 {
		if next, err := g.Play(g.Legal()[i*i%len(g.Legal())]); err == nil && !next.Over() {
			g = next
		}
	}
	review := coach.Review{Chances: make([]float64, g.Len()+1)}
	for move := g.Len(); move > 1; move-- {
		line := g.Legal()[:45]
		review.Moments = append(review.Moments, coach.Moment{
			Move: move, Verdict: coach.MissedWin, Lost: true, Better: line[0], Line: line, WinIn: 23, Refutation: line, LossIn: 23,
		})
	}
	data, _ := json.Marshal(review)
	study := storage.Study{Game: g, Review: data}
	for _, language := range []string{"en", "ja", "ko", "ru", "vi", "zh-CN"} {
		for limit, options := range map[int]BoardOptions{2000: {TextOnly: true}, 1024: pictures(t)} {
			v := New("discord", language)
			summary, _ := v.ReviewSummary(study, options)
			step, _ := v.ReviewStep(study, 150, options)
			for _, m := range []chat.Message{summary, step} {
				const markup = 50
				if length := utf8.RuneCountInString(wordsOf(m)) + markup; length > limit || len(m.Menus[0].Choices) > chat.MaxChoices || len(m.Buttons) > 5 {
					t.Errorf("%s: %d characters, %d choices and %d buttons", language, length, len(m.Menus[0].Choices), len(m.Buttons))
				}
			}
			if !strings.Contains(wordsOf(summary), "168") {
				t.Errorf("it does not say how many are not listed: %s", wordsOf(summary))
			}
		}
	}
}

func TestAFoulIsExplainedAndTheChancesAreThoseBeforeIt(t *testing.T) {
	for _, c := range []struct {
		rule        game.Rule
		moves, says string
	}{
		{game.Renju, "g8 a1 i8 a3 h7 a5 h9 a7", "9. h8 (black) is forbidden: it makes a double three."},
		{game.Renju, "e8 a1 f8 a3 g8 a5 h5 a7 h6 a9 h7 a11", "13. h8 (black) is forbidden: it makes a double four."},
		{game.Renju, "e8 a1 f8 a3 g8 a5 i8 a7 j8 a9", "11. h8 (black) is forbidden: it makes six or more in a row."},
		{game.Omok, "a1 g8 a3 i8 a5 h7 a7 h9 a9", "10. h8 (white) is forbidden: it makes a double three."},
	} {
		g, v := gametest.Play(t, c.rule, c.moves), New("discord", "en")
		review, _ := json.Marshal(coach.Review{Chances: make([]float64, g.Len()+1)})
		study := storage.Study{Game: g, Foul: new(gametest.Point(t, "h8")), Review: review}
		number, _, _ := strings.Cut(c.says, ".")
		card, err := v.ReviewSummary(study, BoardOptions{TextOnly: true})
		if words := wordsOf(card); err != nil || !strings.Contains(words, c.says) || !strings.Contains(words, "chances before move "+number+":") {
			t.Errorf("got %s, %v", words, err)
		}
		if earlier, _ := v.ReviewStep(study, g.Len()-1, BoardOptions{TextOnly: true}); !strings.Contains(wordsOf(earlier), "Winning chances:") {
			t.Errorf("got %s", wordsOf(earlier))
		}
	}
}

func TestOnPaperTheChancesAreThoseOfXAndO(t *testing.T) {
	study := storage.Study{Game: gametest.Play(t, game.Freestyle, "h8 h9 i8 i9 j8 a1 o1"), Review: []byte(version1)}
	options := pictures(t)
	options.Profile.Theme = string(render.Paper)
	for _, language := range []string{"en", "ja", "ko", "ru", "vi", "zh-CN"} {
		v := New("discord", language)
		x, o := v.String("color.paper-black", nil), v.String("color.paper-white", nil)
		card, err := v.ReviewSummary(study, options)
		if words := wordsOf(card); err != nil || !strings.Contains(words, x+" 30%") || !strings.Contains(words, o+" 70%") {
			t.Errorf("%s: got %s, %v", language, words, err)
		}
	}
}
