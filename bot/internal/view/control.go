package view

import (
	"strconv"
	"strings"

	"gomokubot/bot/internal/subject"
	"gomokubot/game/match"
)

// Intent is what a control asks for: a match.Verb, or one of the steps below,
// which change nothing in the match.
type Intent string

// The intents that are not verbs.
const (
	// MoveInColumn is a match.Move. It has a name of its own because two menus
	// of one message cannot carry the same data.
	MoveInColumn Intent = "row"
	PickColumn   Intent = "column"
	AskResign    Intent = "ask-resign"
	KeepPlaying  Intent = "keep-playing"
	Rematch      Intent = "rematch"
	// Setup opens the card on which a game that has only just begun is changed.
	Setup Intent = "setup"
	// PlayPoint is a match.Move on the point in Arg.
	PlayPoint Intent = "point"
	Cancel    Intent = "cancel"
	// More opens a board's rarer actions.
	More Intent = "more"
	// GamesPage and HelpPage turn to the page in Arg.
	GamesPage Intent = "games"
	HelpPage  Intent = "help"
	Forget    Intent = "forget"
	Hint      Intent = "hint"
	Review    Intent = "review"
	Replay    Intent = "replay"
)

// The intents of a pad.
const (
	// TapPoint plays the point in Arg, or previews it for a player who wants to confirm.
	TapPoint Intent = "tap"
	// PreviewPoint moves a preview to the point in Arg.
	PreviewPoint Intent = "try"
	// ConfirmPoint is a PlayPoint that can stand beside one for the same point.
	ConfirmPoint Intent = "confirm"
	// Pan turns the pad to the PadPage in Arg.
	Pan Intent = "pan"
)

// The intents of a review, whose subject is a study. The step is the number of
// moves shown, in Arg or else in the choice.
const (
	ReviewStep Intent = "step"
	// ReviewMistake is a ReviewStep that can stand beside one to the same move.
	ReviewMistake Intent = "mistake"
	Retry         Intent = "retry"
)

// The intents of a puzzle. Its pad, its menus and its button to confirm a move have those of a game.
const (
	PuzzleAgain    Intent = "again"
	PuzzleSolution Intent = "solution"
	PuzzleNext     Intent = "next-puzzle"
)

// Control is all that the bot needs to know about a button or menu, so that it
// works after a restart. Its encoding outlives the process in old messages.
type Control struct {
	Intent  Intent
	Subject subject.Subject
	// Position is the subject's when the control was shown; zero if that does not matter.
	Position uint32
	// Private is set on the controls of a whisper.
	Private bool
	// Secret is set, with Private, on those of a private game's review, since a study does not know whose game it is.
	Secret bool
	// Arg is a short word that some intents need.
	Arg string
}

// To returns the control with another purpose.
func (c Control) To(intent Intent, arg string) Control {
	c.Intent, c.Arg = intent, arg
	return c
}

const public, private, secret = "g", "p", "s"

// Encode returns the control's data, which is within chat.MaxControlData.
func (c Control) Encode() string {
	audience := public
	switch {
	case c.Secret:
		audience = secret
	case c.Private:
		audience = private
	}
	fields := []string{audience, string(c.Intent), strconv.FormatUint(uint64(c.Subject.Key()), 10), strconv.FormatUint(uint64(c.Position), 10)}
	if c.Arg != "" {
		fields = append(fields, c.Arg)
	}
	return strings.Join(fields, ":")
}

// DecodeControl reads what Encode wrote.
func DecodeControl(data string) (Control, bool) {
	fields := append(strings.Split(data, ":"), "")
	if len(fields) < 5 {
		return Control{}, false
	}
	id, _ := strconv.ParseUint(fields[2], 10, 64)
	position, _ := strconv.ParseUint(fields[3], 10, 32)
	c := Control{
		Intent: Intent(fields[1]), Subject: subject.FromKey(match.ID(id)), Position: uint32(position),
		Private: fields[0] != public, Secret: fields[0] == secret, Arg: fields[4],
	}
	if id == 0 && position != 0 { // only a puzzle has positions and no key
		c.Subject.Kind = subject.Puzzle
	}
	return c, c.Encode() == data
}
