package view

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/render"
	"gomokubot/storage"
)

// ReviewProgress stands in for a review that is being made. Its button is for where the bot cannot edit it.
func (v View) ReviewProgress(study storage.Study, done, total int) chat.Message {
	const width = 10
	filled := width * done / total
	message := v.Say("review.progress", text.Args{
		"Bar": strings.Repeat("▰", filled) + strings.Repeat("▱", width-filled), "Percent": 100 * done / total,
	})
	message.Buttons = []chat.Button{v.button("button.refresh", chat.Quiet, Control{Intent: ReviewStep, Match: study.ID()}, match.Player{})}
	message.Thinking = true
	return message
}

// reviewed is a study whose review is made.
type reviewed struct {
	View
	coach.Review
	game    game.Game
	control Control
}

func (v View) reviewed(study storage.Study, private bool) (reviewed, error) {
	r := reviewed{View: v, game: study.Game, control: Control{Match: study.ID(), Private: private}}
	err := json.Unmarshal(study.Review, &r.Review)
	return r, err
}

// ReviewSummary is a review's public message: the deciding moves, and the weightiest on the board.
func (v View) ReviewSummary(study storage.Study, options BoardOptions) (chat.Message, error) {
	r, err := v.reviewed(study, false)
	if err != nil {
		return chat.Message{}, err
	}
	step, lines := r.game.Len(), []chat.Text{v.Text("review.heading", text.Args{"Terms": v.terms(r.game), "Moves": v.moves(r.game.Len())})}
	for _, moment := range r.Moments {
		lines = append(lines, r.verdict(moment))
	}
	if len(r.Moments) == 0 {
		lines = append(lines, v.Text("review.no-mistake", nil))
	} else {
		step = r.Moments[0].Move
	}
	message, err := r.page(step, options)
	message.Text = text.Join("\n", append(lines, message.Text)...)
	return message, err
}

// ReviewStep shows one reader the game after so many moves.
func (v View) ReviewStep(study storage.Study, step int, options BoardOptions) (chat.Message, error) {
	r, err := v.reviewed(study, true)
	if err != nil {
		return chat.Message{}, err
	}
	message, err := r.page(step, options)
	if moment, ok := r.momentAt(step); ok {
		message.Text = text.Join("\n", r.verdict(moment), message.Text)
	}
	return message, err
}

func (r reviewed) momentAt(step int) (coach.Moment, bool) {
	i := slices.IndexFunc(r.Moments, func(m coach.Moment) bool { return m.Move == step })
	if i < 0 {
		return coach.Moment{}, false
	}
	return r.Moments[i], true
}

func (r reviewed) after(moves int) game.Game { return r.game.Undo(r.game.Len() - moves) }

func (r reviewed) verdict(m coach.Moment) chat.Text {
	key := "review." + string(m.Verdict)
	if m.Verdict == coach.AllowedWin && !m.Holds {
		key = "review.allowed-win-anyway"
	}
	return r.Text(key, text.Args{
		"Number": m.Move, "Point": r.game.Moves()[m.Move-1], "Color": r.color(r.after(m.Move - 1).Turn()), "Better": m.Better, "Moves": r.moves(m.WinIn),
	})
}

func (r reviewed) page(step int, options BoardOptions) (chat.Message, error) {
	picture := render.Options{Graph: &render.Graph{Chances: r.Chances, At: step}}
	for _, moment := range r.Moments {
		picture.Graph.Moments = append(picture.Graph.Moments, moment.Move)
	}
	shown, retry, caption := r.after(step), step, r.lastMove(r.after(step))
	if moment, ok := r.momentAt(step); ok {
		retry, picture.Line, picture.Mistake = step-1, moment.Line, &r.game.Moves()[step-1]
		key := "review.shows-win"
		if moment.Verdict != coach.AllowedWin {
			shown, key = r.after(step-1), "review.shows-better"
		}
		caption = text.Join(" ", r.Text(key, text.Args{"Number": step}), r.line(shown, moment.Line))
		options.Preferences.Numbers = Off // the line has numbers of its own
	}
	message, err := r.drawing(shown, options, picture)
	black := int(math.Round(100 * r.Chances[step]))
	message.Text = text.Join("\n", message.Text, caption, r.Text("review.chances", text.Args{"Black": black, "White": 100 - black}))
	message.Menus, message.Buttons = []chat.Menu{r.jumpMenu()}, r.stepButtons(step, retry)
	return message, err
}

func (r reviewed) stepButtons(step, retry int) (buttons []chat.Button) {
	add := func(key string, style chat.Style, intent Intent, to int) {
		buttons = append(buttons, r.button(key, style, r.control.To(intent, strconv.Itoa(to)), match.Player{}))
	}
	if step > 0 {
		add("button.previous", chat.Quiet, ReviewStep, step-1)
	}
	if step < r.game.Len() {
		add("button.next", chat.Quiet, ReviewStep, step+1)
	}
	for ahead := 1; ahead <= r.game.Len(); ahead++ {
		if moment, ok := r.momentAt((step + ahead) % (r.game.Len() + 1)); ok {
			add("button.next-mistake", chat.Quiet, ReviewMistake, moment.Move)
			break
		}
	}
	if !r.after(retry).Over() {
		add("button.retry", chat.Suggested, Retry, retry)
	}
	return buttons
}

// jumpMenu offers the mistakes, the ends of the game, and evenly spaced moves between.
func (r reviewed) jumpMenu() chat.Menu {
	menu := chat.Menu{Label: r.String("menu.jump", nil), Data: r.control.To(ReviewStep, "").Encode()}
	stride := r.game.Len()/(chat.MaxChoices-len(r.Moments)-1) + 1
	for i, p := range r.game.Moves() {
		number := strconv.Itoa(i + 1)
		if _, mistake := r.momentAt(i + 1); mistake {
			menu.Choices = append(menu.Choices, chat.Choice{Label: number + ". " + p.String() + "?", Value: number})
		} else if i%stride == 0 || i == r.game.Len()-1 {
			menu.Choices = append(menu.Choices, chat.Choice{Label: number + ". " + p.String(), Value: number})
		}
	}
	return menu
}
