package web

import (
	"fmt"
	"slices"
	"strings"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/view"
	"gomokubot/game/match"
)

// gameMark stands before a game's number in the id of a public message. The store
// keeps ids for links, so a link still names its game when the message is gone.
const gameMark = "-game"

// control returns the first of a message's controls that names a game, a study or a puzzle, or else the zero control.
// The one that takes a move comes first, since it surely has the position.
func (e entry) control() view.Control {
	var all []string
	if e.Targets != nil {
		all = append(all, e.Targets.Control)
	}
	for _, b := range slices.Concat(slices.Concat(e.Pad...), e.Buttons) {
		all = append(all, b.Data)
	}
	for _, m := range e.Menus {
		all = append(all, m.Data)
	}
	for _, data := range all {
		if control, ok := view.DecodeControl(data); ok && control.Subject.Kind != subject.None {
			return control
		}
	}
	return view.Control{}
}

// idSuffix names the game of a public message.
func (e entry) idSuffix() string {
	if game := e.control().Subject; game.Kind == subject.Match && e.owner == "" {
		return fmt.Sprintf("%s%d", gameMark, game.ID)
	}
	return ""
}

// gameInID returns the number of the game that a message's id, or a link to it, names, or the empty string.
func gameInID(id string) string {
	_, game, _ := strings.Cut(id, gameMark)
	return game
}

// trackPuzzles notes what a message that was just shown asks for. The caller holds the lock.
func (r *room) trackPuzzles(shown entry) {
	delete(r.puzzles, shown.Turn)
	current := shown.control()
	if kind := current.Subject.Kind; kind != subject.Puzzle && (kind != subject.PostedPuzzle || !current.Private) {
		return
	}
	if shown.Targets != nil {
		r.puzzles[shown.owner] = shown.id
	}
	// A member has one attempt at a puzzle, so a message that shows another position takes no more moves.
	for i, e := range r.entries {
		if old := e.control(); e.owner == shown.owner && e.Targets != nil && old.Subject == current.Subject && old.Position != current.Position {
			r.entries[i].Targets = nil
			r.entries[i].revision = r.advance()
		}
	}
}

// puzzleOf returns the puzzle that was the last to ask a member for a move, or else the zero entry.
func (r *room) puzzleOf(member string) entry {
	return r.newest(func(e entry) bool { return e.id == r.puzzles[member] })
}

// asksForStep reports whether a line is an answer to the opening in which it is a member's turn. At any other time it is talk.
func (r *room) asksForStep(member, line string) bool {
	board := r.newest(func(e entry) bool { return e.Turn == member })
	if len(view.TypedPoints(line)) > 1 {
		return board.Turn == member
	}
	return view.IsTypedChoice(line) && slices.ContainsFunc(board.Buttons, func(b chat.Button) bool {
		control, _ := view.DecodeControl(b.Data)
		return slices.Contains(match.Choices(), match.Verb(control.Intent))
	})
}
