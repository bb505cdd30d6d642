package e2e

import (
	"errors"
	"fmt"
	"maps"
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

// record asks the bot for a game's moves.
func (s *soak) record(l *ledger, number int) []string {
	s.Helper()
	player := l.players[0]
	if black := s.users[l.games[number].latest.seats[0]]; black != nil && !l.friends {
		player = black
	}
	answer := s.private(player.Run(l.channel, fmt.Sprint("/gomoku export game:", number)))
	return strings.Fields(groups(codeBlock, answer.Content)[0])
}

func (s *soak) auditLedger(l *ledger) error {
	records, standings := map[int][]string{}, map[string]standing{}
	for number := range l.games {
		records[number] = s.record(l, number)
	}
	for _, player := range l.players {
		if l.friends {
			player.Install() // Until now, one of them had no commands.
		}
		text := s.private(player.Run(l.channel, "/gomoku stats")).Text()
		counts := groups(tallyWords, text)
		standings[player.ID] = standing{numberOrZero(counts[0]), numberOrZero(counts[1]), numberOrZero(counts[2]), groups(standingWords, text)[0]}
	}
	if err := l.judge(records, standings); err != nil {
		return fmt.Errorf("%s: %w", l.name, err)
	}
	return nil
}

// verdict collects an audit's findings.
type verdict []error

func (v *verdict) add(format string, args ...any) { *v = append(*v, fmt.Errorf(format, args...)) }

// judge compares what was asked and shown with the bot's records of the games and of the players.
func (l *ledger) judge(records map[int][]string, standings map[string]standing) error {
	var v verdict
	played, want := map[stone]int{}, map[string]standing{}
	for _, number := range slices.Sorted(maps.Keys(l.games)) {
		g, moves := l.games[number], records[number]
		if l.alone && len(moves) == 0 && len(g.shown) == 0 && number < l.newest {
			continue // A player who asks again before the board comes gets a new game in place of the untouched one.
		}
		for n, point := range moves {
			played[stone{n % 2, point}]++
		}
		g.judgeMoves(&v, moves)
		l.judgeEnd(&v, g, moves)
		if !l.alone && len(moves) >= 2 { // The others are not rated.
			g.rate(&v, want)
		}
	}
	for move, times := range played {
		if times > l.asked[move] && (move.side == 0 || !l.alone) {
			v.add("doubled: %v was asked for %d times, and played %d", move, l.asked[move], times)
		}
	}
	for player, got := range standings {
		if got != want[player] {
			v.add("miscounted: %s has %+v, but the games gave %+v", player, got, want[player])
		}
	}
	return errors.Join(v...)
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
	for n, line := range g.promised {
		if n <= len(moves) && (n == len(moves) || moves[n] != line.reply || slices.Contains(g.unanswered, n)) {
			v.add("lost: game %d did not answer move %d at once with %s: %v", number, n, line.reply, moves)
		}
	}
}

// judgeEnd wants the end that the moves, or else the clock, must have brought about.
func (l *ledger) judgeEnd(v *verdict, g *soakGame, moves []string) {
	end, n := g.latest, len(moves)
	points, listErr := record.ParseList(strings.Join(moves, " "), l.size)
	replayed, err := game.New(l.rule, l.size, points...)
	// The last move was not asked for before the one that it answers was seen.
	ranOut := l.perMove > 0 && g.ended-g.seen[max(n-1, 0)] >= l.perMove || l.inAll > 0 && g.ended-g.seen[0] >= l.inAll
	winner := end.seats[1-n%2]
	if end.timedOut && n < 2 || !end.timedOut && replayed.Winner() == game.None {
		winner = ""
	}
	switch {
	case end.timedOut && !ranOut:
		v.add("robbed: game %d was lost on time after %v of uptime, with %v", end.game, g.ended-g.seen[0], moves)
	case end.timedOut && l.perMove >= time.Hour: // The clock has freed a player who kept trying.
		v.add("stuck: game %d had no move for %v after %v", end.game, l.perMove, moves)
	case !end.timedOut && (listErr != nil || err != nil || !replayed.Over()):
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
