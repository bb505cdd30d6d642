package view

import (
	"slices"
	"strconv"

	"gomokubot/ai/coach"
	"gomokubot/bot/internal/chat"
	"gomokubot/game/match"
)

// stepButtons returns the buttons under the position after so many moves.
func (r reviewed) stepButtons(step int) []chat.Button {
	buttons := slices.Concat(
		r.stepButton("button.previous", ReviewStep, step-1), r.stepButton("button.next", ReviewStep, step+1), r.nextMistakeButton(step))
	moment, isMistake := r.momentAt(step)
	if hasBetterLine(moment) {
		better := r.control.To(ReviewMistake, strconv.Itoa(step)+BetterSuffix)
		buttons = append(buttons, r.button("button.better-line", chat.Quiet, better, match.Player{}))
	}
	if isMistake {
		step-- // a retry starts just before the mistake
	}
	return append(buttons, r.retryButton(step)...)
}

// stepButton leads to the position after so many moves, if the game has one.
func (r reviewed) stepButton(key string, intent Intent, step int) []chat.Button {
	if step < 0 || step > r.game.Len() {
		return nil
	}
	return []chat.Button{r.button(key, chat.Quiet, r.control.To(intent, strconv.Itoa(step)), match.Player{})}
}

// nextMistakeButton leads to the first mistake after a move, or from the last to the first. With no other mistake there is no button.
func (r reviewed) nextMistakeButton(after int) []chat.Button {
	for ahead := 1; ahead <= r.game.Len(); ahead++ {
		if moment, ok := r.momentAt((after + ahead) % (r.game.Len() + 1)); ok {
			return r.stepButton("button.next-mistake", ReviewMistake, moment.Move)
		}
	}
	return nil
}

// retryButton starts a game from the position after so many moves, unless that is the end.
func (r reviewed) retryButton(step int) []chat.Button {
	if r.after(step).Over() {
		return nil
	}
	return []chat.Button{r.button("button.retry", chat.Suggested, r.control.To(Retry, strconv.Itoa(step)), match.Player{})}
}

// jumpMenu offers the weightiest mistakes, the ends of the game, and evenly spaced moves between.
func (r reviewed) jumpMenu() chat.Menu {
	const fewestOthers = 5
	menu := chat.Menu{Label: r.String("menu.jump", nil), Data: r.control.To(ReviewStep, "").Encode()}
	offered := r.Moments[:min(len(r.Moments), chat.MaxChoices-fewestOthers)]
	stride := r.game.Len()/(chat.MaxChoices-len(offered)-1) + 1
	for move := 1; move <= r.game.Len(); move++ {
		choice := chat.Choice{Label: r.named(move), Value: strconv.Itoa(move)}
		if _, mistake := r.momentAt(move); mistake {
			choice.Label += "?"
		}
		if (move-1)%stride == 0 || move == r.game.Len() || slices.ContainsFunc(offered, func(m coach.Moment) bool { return m.Move == move }) {
			menu.Choices = append(menu.Choices, choice)
		}
	}
	return menu
}
