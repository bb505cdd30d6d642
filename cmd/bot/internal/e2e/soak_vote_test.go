package e2e

import (
	"errors"
	"regexp"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

// voteTable is a channel that plays the AI by vote, game after game.
type voteTable struct {
	patience
	channel *discordtest.Channel
	voters  []*discordtest.User
	// polls are by game and move, and current is the last that a board has called.
	polls   map[pollKey]*poll
	current pollKey
	// lastMoves holds, for each game that has ended, the channel's last move.
	lastMoves map[int]int
}

type pollKey struct{ game, move int }

// poll is the vote on one move. A member keeps to one point, since Discord may reorder their taps.
type poll struct {
	board   discordtest.Message
	ballots []*ballot
	// opened and closed are the uptimes when it was first seen open, and decided.
	opened, closed time.Duration
	outcomes       map[voteOutcome]bool
}

type ballot struct {
	point string
	taps  errand
	// confirmed is set once the voter has had a receipt.
	confirmed bool
}

type voteOutcome struct {
	point     string
	won, cast int
}

var (
	callWords  = regexp.MustCompile(`Vote for move ([0-9]+)`)
	votedWords = regexp.MustCompile(`The channel played (\w+) \(votes: ([0-9]+) of ([0-9]+)\)`)
)

func newVoteTable(s *soak) soakTable {
	t := &voteTable{channel: s.newChannel(), voters: s.newUsers(3), polls: map[pollKey]*poll{}, lastMoves: map[int]int{}}
	s.readers[t.channel] = t.note
	return t
}

func (t *voteTable) String() string { return describe("votes", t.channel.Messages()) }

func (t *voteTable) note(s *soak, m discordtest.Message) {
	game, position := controlsOf(m)
	if m.Ephemeral || game == 0 {
		return
	}
	// The channel has black, so its last move is the odd one before the position's.
	text, voted := m.Text(), position-1-position%2
	if hasButton(m, "Again") {
		if t.lastMoves[game] == 0 {
			t.lastMoves[game] = t.current.move
			t.renew()
		}
		voted = t.lastMoves[game]
	}
	if played := groups(votedWords, text); played[0] != "" {
		p := t.poll(pollKey{game, voted}, s)
		if len(p.outcomes) == 0 {
			p.closed = s.uptime()
			s.moves++
		}
		p.outcomes[voteOutcome{played[0], numberOrZero(played[1]), numberOrZero(played[2])}] = true
	}
	if key := (pollKey{game, numberOrZero(groups(callWords, text)[0])}); key.move > 0 {
		if t.polls[key] == nil {
			t.current = key
			t.renew()
		}
		t.poll(key, s).board = m
	}
}

func (t *voteTable) poll(key pollKey, s *soak) *poll {
	if t.polls[key] == nil {
		t.polls[key] = &poll{opened: s.uptime(), outcomes: map[voteOutcome]bool{}}
	}
	return t.polls[key]
}

func (t *voteTable) progress() (ended int, going bool) {
	return len(t.lastMoves), t.current.game != 0 && t.lastMoves[t.current.game] == 0
}

func (t *voteTable) act(s *soak) {
	if !t.try(s) {
		return
	}
	if _, going := t.progress(); !going {
		s.sent(t.voters[0].Run(t.channel, "/gomoku-club vote clock:30s size:9"))
		return
	}
	p := t.polls[t.current]
	if keys := freeKeys(p.board); p.ballots == nil {
		candidates := []string{pick(s.random, keys...), pick(s.random, keys...)}
		for range 1 + s.random.IntN(len(t.voters)) {
			p.ballots = append(p.ballots, &ballot{point: pick(s.random, candidates...)})
		}
	}
	for i, b := range p.ballots {
		if !b.isConfirmed() && len(p.outcomes) == 0 {
			b.taps = append(b.taps, s.sent(t.voters[i].Press(p.board, b.point)))
		}
	}
}

func (b *ballot) isConfirmed() bool {
	if !b.confirmed {
		_, b.confirmed = b.taps.answer(says(b.point + " counts"))
	}
	return b.confirmed
}

func (t *voteTable) audit(s *soak) error {
	var v verdict
	for key, p := range t.polls {
		if err := p.judge(); err != nil {
			v.add("the vote on %+v: %w", key, err)
		}
		s.done["votes"] += len(p.ballots)
	}
	s.done["voted moves"] += len(t.polls)
	s.done["voted games"] += len(t.lastMoves)
	return errors.Join(v...)
}

// judge wants one outcome, which counts every vote that had a receipt, and none that was not cast.
func (p *poll) judge() error {
	var v verdict
	asked, confirmed, receipts, most := map[string]int{}, map[string]int{}, 0, 0
	for _, b := range p.ballots {
		if asked[b.point]++; b.isConfirmed() {
			confirmed[b.point]++
			receipts, most = receipts+1, max(most, confirmed[b.point])
		}
	}
	if len(p.outcomes) != 1 {
		v.add("stuck or doubled: it had the outcomes %v", p.outcomes)
	}
	for o := range p.outcomes {
		switch {
		case o.cast > len(p.ballots) || o.won > asked[o.point]:
			v.add("doubled: %+v came of the votes %v", o, asked)
		case o.cast < receipts || o.won < most:
			v.add("lost: %+v came of the receipts %v", o, confirmed)
		case p.closed-p.opened < voteClock:
			v.add("robbed: it was open for %v of uptime", p.closed-p.opened)
		}
	}
	return errors.Join(v...)
}
