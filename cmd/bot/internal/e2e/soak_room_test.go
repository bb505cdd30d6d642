package e2e

import (
	"fmt"
	"slices"
	"strings"

	discordtest "gomokubot/internal/standin/discord"
)

// room is a Discord channel in which games are played, with its ledger.
type room struct {
	*ledger
	channel *discordtest.Channel
	players []*discordtest.User
}

func (s *soak) newRoom(m manner, channel *discordtest.Channel, players []*discordtest.User) *room {
	r := &room{newLedger(m), channel, players}
	s.rooms = append(s.rooms, r)
	return r
}

func (r *room) String() string { return describe(r.name, r.channel.Messages()) }

// noteMessage takes in any message of the channel. It returns the board that it is, if it is one, and its game.
func (r *room) noteMessage(s *soak, m discordtest.Message) (b soakBoard, g *soakGame, isNews bool) {
	if m.Ephemeral {
		if about, _ := controlsOf(m); r.going[about] != nil {
			r.going[about].noteWhisper(m)
		}
		return b, nil, false
	}
	if b = readSoakBoard(m); b.game == 0 {
		return b, nil, false
	}
	if g := r.going[b.game]; g != nil {
		g.noteDetour(s, b)
	}
	g, moves, isNews := r.noteBoard(b, s.uptime())
	s.moves += moves
	return b, g, isNews
}

// record asks the bot for a game's moves.
func (r *room) record(s *soak, number int) []string {
	s.Helper()
	player := r.players[0]
	if black := s.users[r.games[number].latest.seats[0]]; black != nil && !r.friends {
		player = black
	}
	answer := s.private(player.Run(r.channel, fmt.Sprint("/gomoku export game:", number)))
	return strings.Fields(groups(codeBlock, answer.Content)[0])
}

func (r *room) audit(s *soak) error {
	records, standings := map[int][]string{}, map[string]standing{}
	for number := range r.games {
		records[number] = r.record(s, number)
	}
	for _, player := range r.players {
		if r.friends {
			player.Install() // Until now, one of them had no commands.
		}
		standings[player.ID] = readStanding(s.private(player.Run(r.channel, "/gomoku stats")).Text())
	}
	return r.judge(records, standings)
}

// owedBoard is that of a game which has so many moves.
type owedBoard struct {
	*room
	game, length int
}

func (o owedBoard) String() string {
	return fmt.Sprintf("%v\nIt owes move %d of game %d.", o.room, o.length, o.game)
}

// awaitLatestBoards makes no move, and waits for each channel to show its games as the bot has them.
func (s *soak) awaitLatestBoards() {
	s.Helper()
	s.discord.Wait("the bot to connect", func() bool { return s.discord.Gateway().Connected })
	var left []owedBoard
	for _, r := range s.rooms {
		for number := range r.going {
			if r.getsEveryBoard() && (number == r.newest || !r.alone) {
				left = append(left, owedBoard{r, number, len(r.record(s, number))})
			}
		}
	}
	await(s, "undelivered", func() []owedBoard {
		left = slices.DeleteFunc(left, func(o owedBoard) bool { return o.shows(o.game, o.length) })
		return left
	})
}

// shows reports whether the channel has a game's latest board, with so many moves and the AI's answer.
func (r *room) shows(number, length int) bool {
	g := r.games[number]
	latest := g.latest
	if r.alone && number < r.newest {
		return true // It was replaced.
	}
	if latest.undone { // The bot may have been asked just before.
		latest.length += len(g.takenBack)
	}
	if !latest.over && !latest.challenge && (latest.mover == "" || latest.length < length) {
		return false
	}
	for _, m := range slices.Backward(r.channel.Messages()) {
		if b := readSoakBoard(m); b.game == number && !latest.follows(b) {
			return true
		}
	}
	return false
}
