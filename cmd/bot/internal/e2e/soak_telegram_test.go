package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	discordtest "gomokubot/internal/standin/discord"
	telegramtest "gomokubot/internal/standin/telegram"
)

// telegramTable is two players on Telegram: in a group, or by link, each in their own chat. They never ask for a board.
type telegramTable struct {
	*ledger
	patience
	// players and chats are by side.
	players [2]*telegramtest.User
	chats   [2]*telegramtest.Chat
	// greeting is white's, to which black replies with a challenge.
	greeting telegramtest.Message
	// boards holds the latest that each side has of each game, and current is the game that they are at.
	boards  map[telegramSeat]telegramBoard
	current int

	// invites are the times of the requests for a link that have had none yet.
	invites []time.Time
	// links holds each game's, and unplayed lists the games whose link is still to be followed.
	links    map[int]string
	unplayed []int

	trusted *trustedMessage
}

// trustedMessage is a typed one that is sure to take effect, since Telegram keeps it
// through any kill. The player does not send it again, so its loss stops the table.
type trustedMessage struct {
	sent time.Time
	// confirmed is set once the bot has told Telegram that it has it. No later failure excuses its loss.
	confirmed bool
}

type telegramSeat struct{ game, side int }

type telegramBoard struct {
	soakBoard
	sent telegramtest.Message
}

func newTelegramTable(s *soak, m manner) soakTable {
	server := s.tg.telegram
	t := &telegramTable{
		ledger: newLedger(m), players: [2]*telegramtest.User{server.NewUser("Ann"), server.NewUser("Bob")},
		boards: map[telegramSeat]telegramBoard{}, links: map[int]string{},
	}
	t.chats = [2]*telegramtest.Chat{t.players[0].Private, t.players[1].Private}
	if !m.byLink {
		group := server.NewSupergroup()
		t.chats, t.greeting = [2]*telegramtest.Chat{group, group}, t.players[1].Say(group, "Anyone?")
	}
	for _, chat := range t.chats {
		s.telegramReaders[chat.ID()] = t.note
	}
	return t
}

func (t *telegramTable) String() string {
	if !t.byLink {
		return describe(t.name, t.chats[0].Messages())
	}
	return describe(t.name, t.chats[0].Messages()) + describe("\nand white's chat", t.chats[1].Messages())
}

// read puts a message in Discord's terms, in which the soak reads boards.
func (t *telegramTable) read(m telegramtest.Message) telegramBoard {
	same := discordtest.Message{Content: m.Text}
	for _, player := range t.players {
		// After a restart the bot may have no way to a name.
		mention, nameless := fmt.Sprintf("<@%d>", player.ID), fmt.Sprintf("player %04d", player.ID%10000)
		same.Content = strings.NewReplacer(player.Name, mention, nameless, mention).Replace(same.Content)
	}
	for _, b := range slices.Concat(m.Keyboard...) {
		same.Buttons = append(same.Buttons, discordtest.Button{Label: b.Text, CustomID: b.Data})
	}
	return telegramBoard{readSoakBoard(same), m}
}

func (t *telegramTable) note(s *soak, m telegramtest.Message) {
	switch b := t.read(m); {
	case len(m.Keyboard) > 0 && strings.HasSuffix(m.Keyboard[0][0].Text, "\u2060"):
		// To get a board's names back the bot edits its buttons alone, which it marks so. The words follow.
	case m.Says("I am too busy"):
		t.trusted = nil
	case challengeLink.MatchString(m.Text):
		t.noteLink(s, b.game, groups(challengeLink, m.Text)[1])
	case b.seats[0] != "":
		t.noteOwnBoard(s, b)
	}
}

func (t *telegramTable) noteLink(s *soak, game int, link string) {
	if t.links[game] != "" {
		return
	}
	t.invites = slices.DeleteFunc(t.invites, func(sent time.Time) bool { return time.Since(sent) > soakPatience })
	if len(t.invites) == 0 {
		s.Errorf("doubled: no request is left for the link to game %d", game)
	} else {
		t.invites = t.invites[1:]
	}
	if !t.isGoing() {
		t.moveOn()
	}
	t.links[game], t.unplayed = link, append(t.unplayed, game)
}

func (t *telegramTable) noteOwnBoard(s *soak, b telegramBoard) {
	for side, chat := range t.chats {
		seat := telegramSeat{b.game, side}
		if old, known := t.boards[seat]; chat.ID() == b.sent.ChatID() && (!known || !old.follows(b.soakBoard)) {
			t.boards[seat] = b
		}
	}
	_, moves, isNews := t.noteBoard(b.soakBoard, s.uptime())
	s.moves += moves
	s.done["moves on Telegram"] += moves
	if isNews {
		t.current, t.unplayed = b.game, slices.DeleteFunc(t.unplayed, func(game int) bool { return game == b.game })
		t.moveOn()
	}
	if isNews && b.over {
		s.done[t.name]++
	}
}

// moveOn follows the news that the players have waited for.
func (t *telegramTable) moveOn() {
	t.trusted = nil
	t.renew()
}

// isPlaying holds until both players have been shown the end.
func (t *telegramTable) isPlaying() bool {
	return t.current != 0 && (!t.boards[telegramSeat{t.current, 0}].over || !t.boards[telegramSeat{t.current, 1}].over)
}

func (t *telegramTable) isGoing() bool { return t.isPlaying() || len(t.unplayed) > 0 }

func (t *telegramTable) progress() (ended int, going bool) {
	// A challenge or a link that has been asked for will come, so it counts as going.
	return len(t.games) - len(t.going), t.isGoing() || t.trusted != nil
}

func (t *telegramTable) act(s *soak) {
	allConfirmed := s.tg.telegram.Unconfirmed() == 0
	switch m := t.trusted; {
	case m == nil || m.confirmed:
	case s.troubled.Load() || s.now().Sub(m.sent) > withinADay: // A store that fails has the bot refuse, and that answer may be lost.
		t.trusted = nil
	default:
		m.confirmed = allConfirmed
	}
	if t.trusted != nil || t.tries > 0 && !allConfirmed {
		return
	}
	g := t.going[t.current]
	switch {
	case g != nil:
		t.play(s, g)
	case t.isPlaying() || !t.try(s):
	case len(t.unplayed) > 0:
		t.players[1].Say(t.chats[1], "/start "+t.links[t.unplayed[0]])
		t.trust(s)
	case t.byLink:
		t.invites = append(t.invites, time.Now())
		t.players[0].Say(t.chats[0], "/invite black size:9 "+t.terms)
		t.trust(s)
	default:
		t.players[0].Reply(t.greeting, s.tg.addressed("/start black size:9 "+t.terms))
		t.trust(s)
	}
}

func (t *telegramTable) trust(s *soak) {
	if !s.troubled.Load() {
		s.done["messages sent only once"]++
		t.trusted = &trustedMessage{sent: s.now()}
	}
}

// play has the player whose turn it is act, once their own chat shows that.
func (t *telegramTable) play(s *soak, g *soakGame) {
	side := g.length() % 2
	if g.latest.challenge {
		side = 1
	}
	player, board := t.players[side], t.boards[telegramSeat{t.current, side}]
	if board.game == 0 || g.latest.follows(board.soakBoard) || !t.try(s) {
		return
	}
	if g.latest.challenge {
		player.Press(board.sent, "Accept")
		return
	}
	point := t.choose(s, g, side)
	g.ask(point)
	if hasButton(board.message, point) && s.random.IntN(3) > 0 {
		player.Press(board.sent, point)
		return
	}
	player.Reply(board.sent, point)
	// A reply to a board that has just been replaced does not say which game it means.
	if slices.ContainsFunc(t.chats[side].Messages(), func(m telegramtest.Message) bool { return m.ID == board.sent.ID }) {
		t.trust(s)
	}
}

var (
	movesWords      = regexp.MustCompile(`(?s)black first:(.*)`)
	pairRecordWords = regexp.MustCompile(`Against \w+: ([0-9]+)\?? · ([0-9]+) won, ([0-9]+) drawn, ([0-9]+) lost`)
)

func (t *telegramTable) audit(s *soak) error {
	ask := func(side int, command, words string) string {
		s.jump(time.Minute) // A group takes only so many answers in one.
		return s.tg.ask(t.players[side], t.chats[side], command, words).Text
	}
	records, standings := map[int][]string{}, map[string]standing{}
	for number := range t.games {
		records[number] = strings.Fields(groups(movesWords, ask(0, fmt.Sprint("/export game:", number), "The moves in order"))[0])
	}
	for side, player := range t.players {
		text := ask(side, "/stats", "The record")
		got := readStanding(text)
		if pair := groups(pairRecordWords, text); t.byLink {
			got = standing{numberOrZero(pair[1]), numberOrZero(pair[2]), numberOrZero(pair[3]), pair[0]}
		}
		standings[fmt.Sprint(player.ID)] = got
	}
	return t.judge(records, standings)
}
