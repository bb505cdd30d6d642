package e2e

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	discordtest "gomokubot/internal/standin/discord"
)

// cupTable is a channel in which four players enter one tournament after another.
type cupTable struct {
	*room
	patience
	organiser *discordtest.User
	// onTime gives the tournaments a start time. Otherwise the organiser starts them.
	onTime bool
	// The formats are taken in turn, from firstFormat.
	firstFormat int
	// cups are by the number in their name, which is new for each request.
	cups           map[int]*cup
	named, current int
}

type cupStage int

const (
	cupEntering cupStage = iota
	cupRunning
	cupOver
)

// cup is what was shown of a tournament.
type cup struct {
	stage cupStage
	card  discordtest.Message
	// ends holds each version of the last card's words.
	ends     []string
	entrants map[string]bool
	// due is the start time that it named, and began when it was first seen running.
	due, began time.Time
	// rounds holds the round of each game.
	rounds map[*soakGame]int
}

var (
	cupWords     = regexp.MustCompile(`🏆 Cup ([0-9]+) · (?:round ([0-9]+))?`)
	mentionWords = regexp.MustCompile(`<@([0-9]+)>`)
)

func newCupTable(s *soak, onTime bool) soakTable {
	r := s.newRoom(manner{name: "tournaments", perMove: day, takesDetours: true}, s.newChannel(), s.newUsers(4))
	t := &cupTable{room: r, organiser: s.newUsers(1)[0], onTime: onTime, firstFormat: s.random.IntN(6), cups: map[int]*cup{}}
	s.readers[r.channel] = t.note
	return t
}

func (t *cupTable) note(s *soak, m discordtest.Message) {
	_, g, _ := t.noteMessage(s, m)
	heading := groups(cupWords, m.Text())
	name := numberOrZero(heading[0])
	if m.Ephemeral || name == 0 {
		return
	}
	c := t.cups[name]
	if c == nil {
		c = &cup{entrants: map[string]bool{}, rounds: map[*soakGame]int{}}
		t.cups[name], t.current = c, name
	}
	if g != nil {
		c.rounds[g] = numberOrZero(heading[1])
		c.noteRunning(s.now())
	} else if c.noteCard(m, s.now()) {
		t.renew()
	}
}

func (c *cup) noteRunning(now time.Time) {
	if c.stage == cupEntering {
		c.stage, c.began = cupRunning, now
	}
}

// noteCard reports whether the card is news to those who have yet to act.
func (c *cup) noteCard(m discordtest.Message, now time.Time) (isNews bool) {
	text := m.Text()
	switch _, entrants, isEntering := strings.Cut(text, "Players: "); {
	case isEntering:
		isNews, c.card = c.card.ID == "", m
		for _, mention := range mentionWords.FindAllStringSubmatch(entrants, -1) {
			c.entrants[mention[1]] = true
		}
		if strings.Contains(text, "Round 1 begins") {
			c.due = deadline(m)
		}
	case hasButton(m, "My game"):
		c.noteRunning(now)
	case !slices.Contains(c.ends, text):
		isNews, c.stage, c.ends = true, cupOver, append(c.ends, text)
	}
	return isNews
}

func (t *cupTable) progress() (ended int, going bool) {
	for _, c := range t.cups {
		if c.stage != cupOver {
			going = true
		} else if len(c.rounds) > 0 {
			ended++
		}
	}
	return ended, going || len(t.going) > 0
}

func (t *cupTable) act(s *soak) {
	for _, number := range slices.Sorted(maps.Keys(t.going)) {
		if g := t.going[number]; g.try(s) && !t.detour(s, g) {
			t.move(s, g, t.choose(s, g, g.length()%2))
		}
	}
	switch c := t.cups[t.current]; {
	case c != nil && c.stage == cupRunning || !t.try(s):
	case c == nil || c.stage == cupOver:
		t.create(s)
	default:
		t.enter(s, c)
	}
}

func (t *cupTable) create(s *soak) {
	t.named++
	formats := []string{fmt.Sprint("format:swiss rounds:", cupRounds), "format:knockout"}
	if isFullSoak() {
		formats = append(formats, "format:round-robin")
	}
	terms := formats[(t.firstFormat+len(t.cups))%len(formats)]
	if t.onTime {
		terms += " starts:5m"
	}
	s.sent(t.organiser.Run(t.channel, fmt.Sprintf("/gomoku-tournament create size:9 clock:1d %s name:Cup %d", terms, t.named)))
}

// enter has each player join until the card names them. The organiser starts it if nothing else will.
func (t *cupTable) enter(s *soak, c *cup) {
	for _, player := range t.players {
		if !c.entrants[player.ID] {
			s.sent(player.Press(c.card, "Join"))
		}
	}
	if len(c.entrants) == len(t.players) && (!t.onTime || says("I was offline")(c.card)) {
		s.sent(t.organiser.Press(c.card, "Start"))
	}
}

func (t *cupTable) audit(s *soak) error {
	var v verdict
	for name, c := range t.cups {
		if err := c.judge(); err != nil {
			v.add("cup %d: %w\n%s", name, err, c.ends)
		}
		s.done["tournament games"] += len(c.rounds)
		if len(c.ends) > 0 && c.isKnockout() {
			s.done["knockouts"] += min(len(c.rounds), 1)
			s.done["knockouts' replays"] += len(c.rounds) - len(c.ties())
			s.done["ties decided by seed"] += strings.Count(c.ends[0], "by seed")
		}
		switch {
		case len(c.rounds) == 0:
			s.done["tournaments that lapsed"]++
		case t.onTime && !says("I was offline")(c.card):
			s.done["tournaments begun on time"]++
		default:
			s.done["tournaments begun by hand"]++
		}
	}
	return errors.Join(errors.Join(v...), t.room.audit(s))
}

// judge holds the last card against the entrants and the games that were shown.
func (c *cup) judge() error {
	switch {
	case len(c.ends) != 1:
		return fmt.Errorf("stuck or doubled: it had %d ends", len(c.ends))
	case len(c.entrants) < 2 && len(c.rounds) == 0 && strings.Contains(c.ends[0], "fewer than two players"):
		return nil
	case !strings.Contains(c.ends[0], "The tournament is over"):
		return errors.New("lost: it was not played out")
	case c.began.Before(c.due):
		return fmt.Errorf("early: it began at %v, and was due at %v", c.began, c.due)
	}
	var v verdict
	if c.isKnockout() {
		c.judgeBracket(&v)
	} else {
		c.judgeCrossTable(&v)
	}
	return errors.Join(v...)
}
