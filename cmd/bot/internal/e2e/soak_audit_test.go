package e2e

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"gomokubot/game"
	"gomokubot/game/record"
)

// standing is what the bot has on a player.
type standing struct {
	won, drawn, lost int
	rating           string
}

var (
	tallyWords    = regexp.MustCompile(`Against members: ([0-9]+) won, ([0-9]+) drawn, ([0-9]+) lost`)
	standingWords = regexp.MustCompile(`Rating ([0-9]+)`)
)

func readStanding(stats string) standing {
	counts := groups(tallyWords, stats)
	return standing{numberOrZero(counts[0]), numberOrZero(counts[1]), numberOrZero(counts[2]), groups(standingWords, stats)[0]}
}

// verdict collects an audit's findings.
type verdict []error

func (v *verdict) add(format string, args ...any) { *v = append(*v, fmt.Errorf(format, args...)) }

// judge compares what was asked and shown with the bot's records of the games and of the players.
func (l *ledger) judge(records map[int][]string, standings map[string]standing) error {
	var v verdict
	unspent, want := slices.Clone(l.typed), map[string]standing{}
	for _, number := range l.order {
		g, moves := l.games[number], records[number]
		if l.alone && len(moves) == 0 && len(g.shown) == 0 && number < l.newest {
			continue // A player who asks again before the board comes gets a new game in place of the untouched one.
		}
		unspent = l.judgeRequests(&v, g, moves, unspent)
		g.judgeMoves(&v, moves)
		l.judgeEnd(&v, g, moves)
		if !l.alone && len(moves) >= 2 { // The others are not rated.
			g.rate(&v, want)
		}
	}
	for player, got := range standings {
		if got != want[player] {
			v.add("miscounted: %s has %+v, but the games gave %+v", player, got, want[player])
		}
	}
	return errors.Join(v...)
}

// judgeRequests wants a request for each of the players' moves. A typed one serves once, so it returns those that are left.
func (l *ledger) judgeRequests(v *verdict, g *soakGame, moves []string, unspent []typedMove) []typedMove {
	played := slices.Clone(g.takenBack)
	for n, point := range moves {
		played = append(played, stone{n % 2, point})
	}
	for _, move := range played {
		if g.asked[move] || l.alone && move.side == 1 {
			continue
		}
		// Without a limit on their age, the commands that Discord lost would in time excuse any move.
		i := slices.IndexFunc(unspent, func(t typedMove) bool {
			return t.stone == move && t.game <= g.latest.game && g.began.Sub(t.sent) < soakPatience
		})
		if i < 0 {
			v.add("doubled: no request is left for %s in game %d, %v", move.point, g.latest.game, moves)
			continue
		}
		unspent = slices.Delete(unspent, i, i+1)
	}
	return unspent
}

func (g *soakGame) judgeMoves(v *verdict, moves []string) {
	number := g.latest.game
	for n, points := range g.shown {
		if n > len(moves) || !slices.Equal(points, moves[n-1:n]) {
			v.add("lost: game %d showed %v as move %d, but is %v", number, points, n, moves)
		}
	}
	for position, accounts := range g.steps {
		if len(accounts) > 1 {
			v.add("lost: game %d gave position %d as each of %q", number, position, accounts)
		}
	}
	for i, undo := range g.undos {
		if i > 0 || undo.length != g.detours.undoTo {
			v.add("doubled: undo %d of game %d left %d moves, but one was asked for, to leave %d", i+1, number, undo.length, g.detours.undoTo)
		}
	}
	for n, line := range g.promised {
		if n <= len(moves) && (n == len(moves) || moves[n] != line.reply || slices.Contains(g.unanswered, n)) {
			v.add("lost: game %d did not answer move %d at once with %s: %v", number, n, line.reply, moves)
		}
	}
}

// judgeEnd wants the end that the moves, the players or the clock must have brought about.
func (l *ledger) judgeEnd(v *verdict, g *soakGame, moves []string) {
	end, n := g.latest, len(moves)
	points, listErr := record.ParseList(strings.Join(moves, " "), l.size)
	replayed, err := game.New(l.rule, l.size, points...)
	// The last move was not asked for before the one that it answers was seen.
	ranOut := l.perMove > 0 && g.ended-g.seen[max(n-1, 0)] >= l.perMove || l.inAll > 0 && g.ended-g.seen[0] >= l.inAll
	winner := end.seats[1-n%2]
	switch {
	case end.resigned:
		winner = end.seats[1-g.detours.asker]
	case end.timedOut && n < 2, !end.timedOut && replayed.Winner() == game.None:
		winner = ""
	}
	byMoves := !end.timedOut && !end.resigned && !end.agreed
	switch {
	case end.timedOut && !ranOut:
		v.add("robbed: game %d was lost on time after %v of uptime, with %v", end.game, g.ended-g.seen[0], moves)
	case end.timedOut && l.perMove >= time.Hour: // The clock has freed a player who kept trying.
		v.add("stuck: game %d had no move for %v after %v", end.game, l.perMove, moves)
	case end.resigned && !g.detours.resigned, end.agreed && !g.detours.agreed:
		v.add("misjudged: game %d was resigned or drawn, which nobody asked for, after %v", end.game, moves)
	case listErr != nil || err != nil || !byMoves && replayed.Over():
		v.add("misjudged: game %d cannot have ended so after %v", end.game, moves)
	case byMoves && !replayed.Over():
		v.add("stuck: game %d has not ended with %v", end.game, moves)
	case !end.over:
		v.add("undelivered: game %d never showed the end of %v", end.game, moves)
	case end.winner != winner:
		v.add("misjudged: game %d went to %q, and not to %q, after %v", end.game, end.winner, winner, moves)
	}
}

// rate adds the game to its players' standings. Each rating must go on from the last that was shown.
func (g *soakGame) rate(v *verdict, standings map[string]standing) {
	for _, player := range g.latest.seats {
		s, change := standings[player], g.latest.ratings[player]
		switch g.latest.winner {
		case player:
			s.won++
		case "":
			s.drawn++
		default:
			s.lost++
		}
		if s.rating != "" && change.before != s.rating {
			v.add("miscounted: %s came to game %d with %s, but was rated from %q", player, g.latest.game, s.rating, change.before)
		}
		s.rating = change.after
		standings[player] = s
	}
}
