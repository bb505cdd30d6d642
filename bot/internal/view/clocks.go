package view

import (
	"fmt"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/game"
	"gomokubot/game/match"
)

// clockTerm names a match's clock, of either kind.
func (v View) clockTerm(m match.Match) string {
	if !m.IsTimed() {
		return v.String("board.clock", text.Args{"Time": v.duration(m.Clock)})
	}
	return v.String("choice.clock."+m.Timer.Control.String(), nil)
}

// seriousTerms says how a match is timed, and that it is casual, in few words once it has begun.
func (v View) seriousTerms(m match.Match) chat.Text {
	var clock, casual chat.Text
	switch {
	case m.IsTimed() && m.Started():
		clock = span(chat.Plain, m.Timer.Control.String())
	case m.IsTimed(), m.Clock > 0 && !m.Started(): // later the deadline shows a move's time
		clock = span(chat.Plain, v.clockTerm(m))
	}
	switch {
	case m.Casual && m.Started():
		casual = v.Text("casual.short", nil)
	case m.Casual:
		casual = v.Text("casual.term", nil)
	}
	return text.Join(" · ", clock, casual)
}

// clocks returns the line with both players' time, if the match is timed.
func (v View) clocks(m match.Match, now time.Time) chat.Text {
	if !m.IsTimed() {
		return nil
	}
	clock := func(side game.Color) chat.Text {
		owner := span(chat.Plain, v.sign(side))
		if m.SidesOpen() { // time goes with the player, whose color may change
			owner = v.Player(m.Player(side))
		}
		format := chat.Plain
		if m.Phase == match.Playing && m.Actor() == side {
			format = chat.Bold
		}
		return text.Join(" ", owner, span(format, minutesAndSeconds(m.TimeLeft(side, now))))
	}
	return marked("⏱️", text.Join(" · ", clock(game.Black), clock(game.White)))
}

// minutesAndSeconds rounds up, as the board page does, so that only a clock that has run out reads 0:00.
func minutesAndSeconds(d time.Duration) string {
	seconds := int((d + time.Second - 1) / time.Second)
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// runsOut says when the person to move in a timed match runs out of time, which chat apps count down to.
// The clock starts only once the board is delivered, so the time that is named may be early, but is never late.
func (v View) runsOut(m match.Match, now time.Time) chat.Text {
	if !m.IsTimed() || m.ToMove().User == "" {
		return nil
	}
	return v.Text("board.deadline", text.Args{"Deadline": Moment(now.Add(m.TimeLeft(m.Actor(), now)))})
}

// nextClock returns the clock that follows another on a set-up card: each for the whole game, and then none.
func nextClock(after match.TimeControl) match.TimeControl {
	for _, control := range match.TimeControls() {
		if control.Base > after.Base {
			return control
		}
	}
	return match.TimeControl{}
}

// clockButton shows a draft's clock, and changes it to the next.
func (v View) clockButton(on Control, d Draft) chat.Button {
	key := "setup.clock"
	switch {
	case d.Time != match.TimeControl{}:
	case d.Opponent == TheAI:
		key = "setup.no-clock"
	default:
		key = "setup.usual-clock"
	}
	label := v.String(key, text.Args{"Value": d.Time.String()})
	d.Time = nextClock(d.Time)
	return chat.Button{Label: label, Style: chat.Quiet, Data: on.To(SetField, d.arg(NoField)).Encode()}
}
