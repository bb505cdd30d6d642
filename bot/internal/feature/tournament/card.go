package tournament

import (
	"errors"
	"strconv"
	"time"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/delivery"
	"gomokubot/bot/internal/subject"
	"gomokubot/bot/internal/text"
	"gomokubot/bot/internal/tourney"
	"gomokubot/bot/internal/view"
	"gomokubot/game"
	"gomokubot/game/match"
	"gomokubot/storage"
)

const (
	// The least time between two edits of the card. Once games are going, they need the channel's rate limit more.
	enteringPace, runningPace = 4 * time.Second, 10 * time.Second
	// mostListed is how many entrants the card names, and mostByes how many byes.
	mostListed, mostByes = 24, 4
)

// card is a tournament's one message. It is edited, and posted anew for each round and at the end.
func card(tx storage.Tx, about subject.Subject) (delivery.Card, error) {
	t, err := load(tx, about.ID)
	c := t.Card()
	c.Compose = func(v view.View, _ view.BoardOptions) (chat.Message, error) { return speaker{v, t}.card(), nil }
	c.Manner = func(situation delivery.Situation) delivery.Manner {
		switch s := t.State; {
		case situation.Display.Revision < s.Repost && s.Missed:
			return delivery.Manner{AnnouncePing: s.Organiser}
		case situation.Display.Revision < s.Repost:
			return delivery.Manner{}
		case len(s.Tables) > 0:
			return delivery.Manner{AnnounceInPlace: true, Pace: runningPace}
		default:
			return delivery.Manner{AnnounceInPlace: true, Pace: enteringPace}
		}
	}
	return c, err
}

// repostAll has the cards of a server's unfinished tournaments posted anew, and forgets the old ones.
func repostAll(tx storage.Tx, server match.Place, now time.Time) error {
	all, err := kind.InServer(tx, server)
	for _, a := range all {
		if !a.State.isOver() {
			err = errors.Join(err, a.Repost(tx, now))
		}
	}
	return err
}

// speaker puts a tournament into one language's words.
type speaker struct {
	view.View
	t tournament
}

func (v speaker) card() chat.Message {
	s := &v.t.State
	var body chat.Text
	var first, second []chat.Button
	switch {
	case s.Stopped != "" && s.round() == 0:
		body = v.Text("tournament.stopped."+string(s.Stopped), nil)
	case s.Stopped != "":
		body = lines(v.Text("tournament.stopped."+string(s.Stopped), nil), v.firstPage(v.lists()[0]))
		first = append(v.listButtons("", false), v.button(exportIntent, chat.Quiet))
	case s.isOver():
		body = text.Join("\n\n", v.podium(), v.firstPage(v.summary()))
		first = append(v.listButtons("", false), v.button(exportIntent, chat.Quiet))
	case s.Event.Stage == tourney.Entering:
		body = text.Join("\n\n", lines(v.organiser(), v.nextRound()), v.entrants(), v.Text("tournament.rules", nil))
		first = []chat.Button{v.button(joinIntent, chat.Suggested), v.button(leaveIntent, chat.Quiet), v.button(startIntent, chat.Quiet)}
	default:
		body = text.Join("\n\n", lines(v.progress(), v.nextRound()), v.firstPage(v.current()))
		first = v.listButtons("", false)
		second = []chat.Button{v.button(gameIntent, chat.Suggested), v.button(joinIntent, chat.Quiet), v.button(leaveIntent, chat.Quiet)}
		if s.Missed {
			second[0] = v.button(startIntent, chat.Suggested)
		}
		second[0].NewRow = true
	}
	return chat.Message{Text: lines(v.title(), v.terms(), body), Buttons: append(first, second...)}
}

func lines(all ...chat.Text) chat.Text { return text.Join("\n", all...) }

func plain(words string) chat.Text { return chat.Text{{Value: words}} }

func (v speaker) button(intent view.Intent, style chat.Style) chat.Button {
	return chat.Button{Label: v.String("button.tournament."+string(intent), nil), Style: style, Data: view.Control{Intent: intent, Subject: v.t.Subject}.Encode()}
}

func (v speaker) name(seat tourney.Seat) chat.Text { return v.Player(v.t.State.player(seat)) }

// names lists the first of some seats, and counts the rest.
func (v speaker) names(seats []tourney.Seat, most int) (list chat.Text) {
	for _, seat := range seats[:min(len(seats), most)] {
		list = text.Join(", ", list, v.name(seat))
	}
	if len(seats) > most {
		list = text.Join(", ", list, plain("+"+strconv.Itoa(len(seats)-most)))
	}
	return list
}

func (v speaker) title() chat.Text {
	s := &v.t.State
	return v.Text("tournament.title", text.Args{"Name": v.EventName(s.Name), "Format": v.Text("tournament.format."+string(s.Event.Format), nil)})
}

// terms leaves out a size or an opening that is the plain one.
func (v speaker) terms() chat.Text {
	s := &v.t.State
	terms := v.Text("rule."+s.Terms["rule"], nil)
	if size := s.Terms["size"]; size != strconv.Itoa(game.DefaultSize) {
		terms = v.Text("board.terms", text.Args{"Rule": terms, "Size": size})
	}
	if opening := s.Terms["opening"]; opening != string(match.Free) {
		terms = text.Join(" · ", terms, v.Text("opening."+opening, nil))
	}
	terms = text.Join(" · ", terms, v.Text("choice.clock."+s.Terms["clock"], nil))
	if s.Event.Stage == tourney.Entering && s.Event.Planned > 0 {
		terms = text.Join(" · ", terms, v.Text("tournament.rounds", text.Args{"Rounds": s.Event.Planned}))
	}
	return terms
}

func (v speaker) organiser() chat.Text {
	if v.t.State.Organiser == "" {
		return v.Text("tournament.no-organiser", nil)
	}
	return v.Text("tournament.organiser", text.Args{"Player": view.Mention(v.t.State.Organiser)})
}

// nextRound says what begins it, if that is waited for.
func (v speaker) nextRound() chat.Text {
	switch s := &v.t.State; {
	case s.Missed && s.round() > 0:
		return lines(v.organiser(), v.Text("tournament.missed", text.Args{"When": view.Moment(s.Lapses)}))
	case s.Missed:
		return v.Text("tournament.missed", text.Args{"When": view.Moment(s.Lapses)})
	case !s.Lapses.IsZero():
		return v.Text("tournament.awaits-start", text.Args{"When": view.Moment(s.Lapses)})
	case !s.Next.IsZero():
		return v.Text("tournament.begins", text.Args{"Round": s.round() + 1, "When": view.Moment(s.Next)})
	default:
		return nil
	}
}

func (v speaker) entrants() chat.Text {
	e := &v.t.State.Event
	seats := e.Seats()
	return lines(v.Text("tournament.entrants", text.Args{"Number": len(seats), "Max": e.Format.Capacity()}), v.names(seats, mostListed))
}

func (v speaker) progress() chat.Text {
	s := &v.t.State
	line := v.Text("tournament.progress", text.Args{"Round": s.round(), "Rounds": s.Event.Planned, "Number": len(s.Tables)})
	if byes := s.Event.Byes(s.round()); len(byes) > 0 && s.Event.Format != tourney.Knockout { // a bracket shows its own
		return lines(line, v.Text("tournament.bye", text.Args{"Player": v.names(byes, mostByes)}))
	}
	return line
}

func (v speaker) podium() chat.Text {
	podium := v.Text("tournament.over", nil)
	for _, row := range v.t.State.Event.Podium() {
		podium = lines(podium, text.Join(" ", plain([]string{"🥇", "🥈", "🥉"}[row.Place-1]), v.name(row.Seat)))
	}
	return podium
}
