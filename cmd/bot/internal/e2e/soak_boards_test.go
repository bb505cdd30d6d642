package e2e

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	discordtest "gomokubot/internal/standin/discord"
)

// soakBoard is what a public message says about a game.
type soakBoard struct {
	message   discordtest.Message
	game      int
	challenge bool
	over      bool
	// position rises with each step, even one that places no stone.
	position int
	// length counts the moves, of which last and previous are the latest.
	length         int
	last, previous string
	// seats are black's and white's members, and mover is the one whose turn it is. The AI is nobody.
	seats [2]string
	mover string
	// inOpening is set if the mover is to take a step of an opening, and replied if the last move was a conditional one.
	inOpening, replied bool
	// undone is set if moves have just been taken back, and replay if the game follows a knockout's draw.
	undone, replay bool

	winner string
	// These are the ends that the moves do not bring about.
	timedOut, resigned, agreed bool
	// ratings are those that the game has changed, by member.
	ratings map[string]ratingChange
}

type ratingChange struct{ before, after string }

var (
	gameWords   = regexp.MustCompile(`Game ([0-9]+)`)
	seatWords   = regexp.MustCompile(`⚫.(?:<@([0-9]+)>|AI.*?) · ⚪.(?:<@([0-9]+)>|AI)`)
	moveWords   = regexp.MustCompile(`Move ([0-9]+): (?:\w+ played|the AI answered (\w+) with) (\w+)`)
	replyWords  = regexp.MustCompile(`The answer came at once: \w+ played (\w+)`)
	undoneWords = regexp.MustCompile(`Move ([0-9]+), (\w+), is now the last`)
	keptWords   = regexp.MustCompile(`kept (\w+) as move 5`)
	moverWords  = regexp.MustCompile(`Your move, <@([0-9]+)>|<@([0-9]+)>, (?:place|pick|declare|offer|keep)|<@([0-9]+)>(?:, accept, decline| is still to move)|Waiting for <@([0-9]+)>`)
	winnerWords = regexp.MustCompile(`<@([0-9]+)> wins`)
	ratingWords = regexp.MustCompile(`<@([0-9]+)> ([0-9]+)\?? → ([0-9]+)`)
)

// groups returns a pattern's groups, which are empty if it does not match.
func groups(pattern *regexp.Regexp, text string) []string {
	if found := pattern.FindStringSubmatch(text); found != nil {
		return found[1:]
	}
	return make([]string, pattern.NumSubexp())
}

func numberOrZero(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// controlsOf returns what a message's buttons are about, and their position.
func controlsOf(m discordtest.Message) (subject, position int) {
	for _, b := range m.Buttons {
		if fields := strings.Split(b.CustomID, ":"); len(fields) > 3 {
			subject, position = max(subject, numberOrZero(fields[2])), max(position, numberOrZero(fields[3]))
		}
	}
	return subject, position
}

func readSoakBoard(m discordtest.Message) soakBoard {
	text := m.Text()
	move, mover := groups(moveWords, text), groups(moverWords, text)
	b := soakBoard{
		message: m, game: numberOrZero(groups(gameWords, text)[0]), challenge: hasButton(m, "Withdraw"),
		over:   hasButton(m, "Rematch") || hasButton(m, "Again") || hasButton(m, "Standings"),
		length: numberOrZero(move[0]), previous: move[1], last: move[2],
		seats: [2]string(groups(seatWords, text)), mover: cmp.Or(mover...), inOpening: mover[1] != "" || strings.Contains(text, " stone goes "),
		winner: groups(winnerWords, text)[0], timedOut: strings.Contains(text, "ran out"), ratings: map[string]ratingChange{},
		resigned: strings.Contains(text, " resigned, so "), agreed: strings.Contains(text, "by agreement"), replay: strings.Contains(text, "(replay "),
	}
	_, b.position = controlsOf(m)
	if reply := groups(replyWords, text)[0]; reply != "" {
		b.length, b.previous, b.last, b.replied = b.length+1, b.last, reply, true
	}
	if left := groups(undoneWords, text); left[0] != "" {
		b.length, b.last, b.undone = numberOrZero(left[0]), left[1], true
	}
	if kept := groups(keptWords, text)[0]; kept != "" && b.length == 0 {
		b.length, b.last = 5, kept
	}
	for _, change := range ratingWords.FindAllStringSubmatch(text, -1) {
		b.ratings[change[1]] = ratingChange{change[2], change[3]}
	}
	return b
}

// follows compares two boards of one game.
func (b soakBoard) follows(old soakBoard) bool {
	return !old.over && (b.over || b.position > old.position || old.challenge && !b.challenge)
}
