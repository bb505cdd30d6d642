package view

import (
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/render"
	"gomokubot/storage"
)

// BetterSuffix follows a mistake's number in the Arg of a control that asks for ReviewBetter.
const BetterSuffix = "b"

const (
	// mostListed keeps the list of mistakes within a message that also holds the largest text board.
	mostListed = 30
	// mostAtAGlance is as much of a line as leaves the position and the two marked moves easy to see.
	mostAtAGlance = 7
)

// ReviewProgress stands in for a review that is being made. Its button is for where the bot cannot edit it.
func (v View) ReviewProgress(study storage.Study, secret bool, done, total int) chat.Message {
	const width = 10
	filled := width * done / total
	message := v.Say("review.progress", text.Args{
		"Bar": strings.Repeat("▰", filled) + strings.Repeat("▱", width-filled), "Percent": 100 * done / total,
	})
	refresh := Control{Intent: ReviewStep, Subject: subject.OfStudy(study), Private: secret, Secret: secret}
	message.Buttons = []chat.Button{v.button("button.refresh", chat.Quiet, refresh, match.Player{})}
	message.Thinking = true
	return message
}

// reviewed is a study whose review is made.
type reviewed struct {
	View
	coach.Review
	game    game.Game
	control Control
	// foul is as in storage.Study.
	foul *game.Point
}

func (v View) reviewed(study storage.Study, private, secret bool) (reviewed, error) {
	r := reviewed{View: v, game: study.Game, foul: study.Foul, control: Control{Subject: subject.OfStudy(study), Private: private || secret, Secret: secret}}
	err := json.Unmarshal(study.Review, &r.Review)
	// The engine sees only the legal moves, and may take the side that won by the foul for the loser.
	if r.foul != nil && len(r.Moments) > 0 && r.after(r.Moments[0].Move-1).Turn() != r.game.Turn() {
		r.Moments[0].Lost = false
	}
	return r, err
}

// ReviewSummary is a review's public message: the verdict on the move that lost, the board just
// after it, and a list of the other mistakes. It says little, so that a phone shows all of it.
func (v View) ReviewSummary(study storage.Study, options BoardOptions) (chat.Message, error) {
	v = v.beside(options.Profile)
	r, err := v.reviewed(study, false, options.Secret)
	if err != nil {
		return chat.Message{}, err
	}
	if r.foul != nil && (len(r.Moments) == 0 || !r.Moments[0].Lost) { // otherwise the game was lost before the foul
		return r.foulSummary(options)
	}
	step, verdict, others := r.game.Len(), v.Text("review.no-mistake", nil), r.Moments
	if len(r.Moments) > 0 {
		step, verdict, others = r.Moments[0].Move, r.verdict(r.Moments[0]), r.Moments[1:]
	}
	marks := r.marks(step)
	win := marks.Line
	marks.Line = atAGlance(win)
	numbered := r.numbered(step, marks.Line, win)
	message, err := r.page(step, marks, options)
	message.Text = text.Join("\n", sentences(verdict, numbered), r.otherMistakes(others), message.Text, r.title())
	return message, err
}

// foulVerdict says what was wrong with the illegal move that ended a record.
func (r reviewed) foulVerdict() chat.Text {
	key, args := "review.taken", text.Args{"Number": r.game.Len() + 1, "Point": *r.foul, "Color": r.color(r.game.Turn())}
	_, refusal := r.game.Play(*r.foul)
	if forbidden, ok := errors.AsType[game.FoulError](refusal); ok {
		key, args["Foul"] = "review.foul", r.String("review.fouls."+foulName(forbidden.Foul), nil)
	}
	return r.Text(key, args)
}

// foulSummary names that move, and marks it on the last legal position.
func (r reviewed) foulSummary(options BoardOptions) (chat.Message, error) {
	end := r.game.Len()
	message, err := r.page(end, render.Options{Mistake: r.foul}, options)
	message.Text = text.Join("\n", r.Text("review.lost", text.Args{"Verdict": r.foulVerdict()}), r.otherMistakes(r.Moments), message.Text, r.title())
	message.Buttons = slices.Concat(r.stepButton("button.previous", ReviewStep, end-1), r.nextMistakeButton(0), r.retryButton(end))
	return message, err
}

func (r reviewed) title() chat.Text {
	return r.Text("review.heading", text.Args{"Terms": r.terms(r.game), "Moves": r.moves(r.game.Len())})
}

// ReviewStep shows one reader the game after so many moves.
func (v View) ReviewStep(study storage.Study, step int, options BoardOptions) (chat.Message, error) {
	v = v.beside(options.Profile)
	r, err := v.reviewed(study, true, options.Secret)
	if err != nil {
		return chat.Message{}, err
	}
	caption, marks := r.lastMove(r.after(step)), r.marks(step)
	if moment, ok := r.momentAt(step); ok {
		win := marks.Line
		marks.Line = shownLine(win, options)
		caption = text.Join("\n", r.verdict(moment), r.numbered(step, marks.Line, win), r.line(r.after(step), win))
	}
	if r.foul != nil && step == r.game.Len() {
		caption = text.Join("\n", caption, r.foulVerdict())
	}
	message, err := r.page(step, marks, options)
	message.Text = text.Join("\n", caption, message.Text)
	return message, err
}

// ReviewBetter shows one reader the game just before a mistake, with the line that was better.
func (v View) ReviewBetter(study storage.Study, move int, options BoardOptions) (chat.Message, error) {
	v = v.beside(options.Profile)
	r, err := v.reviewed(study, true, options.Secret)
	if err != nil {
		return chat.Message{}, err
	}
	moment, ok := r.momentAt(move)
	if !ok || !hasBetterLine(moment) { // the review has been made again since
		return v.ReviewStep(study, move, options)
	}
	marks := r.marks(move)
	marks.Line = shownLine(betterLine(moment), options)
	message, err := r.page(move-1, marks, options)
	caption := r.Text("review.shows-better", text.Args{
		"Better": r.moveName(moment.Better), "Number": move, "Point": r.moveName(r.game.Moves()[move-1]), "Previous": move - 1,
	})
	message.Text = text.Join("\n", caption, r.line(r.after(move-1), betterLine(moment)), message.Text)
	// The line is on the board all at once, so there is no Previous or Next, which would seem to step through it.
	message.Buttons = slices.Concat(r.stepButton("button.back-to-review", ReviewStep, move), r.nextMistakeButton(move), r.retryButton(move-1))
	return message, err
}

func betterLine(m coach.Moment) []game.Point {
	if m.Verdict == coach.AllowedWin {
		return m.Defence
	}
	return m.Line
}

func hasBetterLine(m coach.Moment) bool { return len(betterLine(m)) > 1 }

func (r reviewed) momentAt(step int) (coach.Moment, bool) {
	i := slices.IndexFunc(r.Moments, func(m coach.Moment) bool { return m.Move == step })
	if i < 0 {
		return coach.Moment{}, false
	}
	return r.Moments[i], true
}

func (r reviewed) after(moves int) game.Game { return r.game.Undo(r.game.Len() - moves) }

// named writes a move as its number and its point.
func (r reviewed) named(move int) string {
	return strconv.Itoa(move) + ". " + r.moveName(r.game.Moves()[move-1])
}

func (r reviewed) verdict(m coach.Moment) chat.Text {
	key, side := "review."+string(m.Verdict), r.after(m.Move-1).Turn()
	if m.Verdict == coach.MissedWin && m.WinIn == 1 {
		key = "review.missed-five"
	}
	args := text.Args{
		"Number": m.Move, "Point": r.moveName(r.game.Moves()[m.Move-1]), "Color": r.color(side), "Opponent": r.color(side.Opponent()),
		"Better": m.Better, "Win": r.forcedWin(m.WinIn), "Loss": r.forcedWin(m.LossIn),
	}
	verdict := r.Text(key, args)
	if sequel := r.sequel(m); sequel != "" {
		verdict = sentences(verdict, r.Text(sequel, args))
	}
	switch {
	case !m.Lost:
		return verdict
	case r.game.Over():
		return r.Text("review.lost", text.Args{"Verdict": verdict})
	default: // the other side may have been the one to resign
		return r.Text("review.lost-on-board", text.Args{"Verdict": verdict})
	}
}

// sequel returns the key of a verdict's second sentence, if it has one.
func (r reviewed) sequel(m coach.Moment) string {
	switch {
	case m.LossIn > 0:
		return "review.now-lost"
	case m.Verdict != coach.AllowedWin:
		return ""
	case m.NoBetter:
		return "review.lost-already"
	case m.Holds:
		return "review.held"
	case r.Chances[m.Move-1] != r.Chances[m.Move]:
		return "review.kept-chance"
	default:
		return "review.held-longer"
	}
}

// otherMistakes lists those that the verdict does not name, by side and in the order of play.
func (r reviewed) otherMistakes(all []coach.Moment) chat.Text {
	if len(all) == 0 {
		return nil
	}
	others := slices.Clone(all[:min(len(all), mostListed)])
	slices.SortFunc(others, func(a, b coach.Moment) int { return a.Move - b.Move })
	var bySide [2][]string
	for _, m := range others {
		bySide[(m.Move-1)%2] = append(bySide[(m.Move-1)%2], strings.ReplaceAll(r.named(m.Move), " ", "\u00a0"))
	}
	var sides []string
	for i, stone := range []string{r.sign(game.Black) + "\u00a0", r.sign(game.White) + "\u00a0"} {
		if len(bySide[i]) > 0 {
			sides = append(sides, stone+strings.Join(bySide[i], ", "))
		}
	}
	list := r.Text("review.others", text.Args{"Moves": strings.Join(sides, " · ")})
	if unlisted := len(all) - len(others); unlisted > 0 {
		return sentences(list, r.Text("review.unlisted", text.Args{"Number": unlisted}))
	}
	return list
}

// marks returns what the board shows just after a mistake: the move, the better one, and the win that it allowed.
func (r reviewed) marks(step int) render.Options {
	m, ok := r.momentAt(step)
	if !ok {
		return render.Options{}
	}
	marks := render.Options{Mistake: &r.game.Moves()[step-1], Better: &m.Better, Line: m.Refutation}
	if m.Verdict == coach.AllowedWin {
		marks.Line = m.Line
	}
	if *marks.Mistake == game.Pass {
		marks.Mistake = nil
	}
	if m.NoBetter {
		marks.Better = nil
	}
	return marks
}

// numbered says whose win the line after a mistake is, and whether all of it is shown.
func (r reviewed) numbered(step int, shown, win []game.Point) chat.Text {
	if len(win) == 0 {
		return nil
	}
	key := "review.numbered"
	if len(shown) < len(win) {
		key = "review.numbered-start"
	}
	return r.Text(key, text.Args{"Color": r.color(r.after(step).Turn())})
}

func atAGlance(line []game.Point) []game.Point { return line[:min(len(line), mostAtAGlance)] }

// shownLine is as much of a line as the board of a reader's own page numbers. The words there give all of it.
func shownLine(line []game.Point, options BoardOptions) []game.Point {
	if options.TextOnly || options.Profile.Theme == TextTheme {
		return line
	}
	return atAGlance(line)
}

// page shows the position after so many moves. The board, the chances and the graph's cursor are all of that one.
func (r reviewed) page(step int, picture render.Options, options BoardOptions) (chat.Message, error) {
	picture.Graph = &render.Graph{Chances: r.Chances, At: step}
	for _, moment := range r.Moments {
		picture.Graph.Moments = append(picture.Graph.Moments, moment.Move)
	}
	if picture.Mistake != nil {
		options.Profile.Numbers = Off // the line has numbers of its own
	}
	message, err := r.drawing(r.after(step), options, picture)
	message.Text = text.Join("\n", message.Text, r.chances(step))
	message.Menus, message.Buttons = []chat.Menu{r.jumpMenu()}, r.stepButtons(step)
	return message, err
}

// chances gives each side's after so many moves.
func (r reviewed) chances(step int) chat.Text {
	key, black := "review.chances", int(math.Round(100*r.Chances[step]))
	if r.foul != nil && step == r.game.Len() { // they may favour the side that then lost by the foul
		key = "review.chances-before"
	}
	return r.Text(key, text.Args{
		"Number": step + 1, "Black": r.color(game.Black), "White": r.color(game.White), "BlackChance": black, "WhiteChance": 100 - black,
	})
}
