package load

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"gomokubot/game"
	"gomokubot/game/record"
	discordtest "gomokubot/internal/standin/discord"
)

const (
	boardSize = 15
	// stones is how many a game between members starts with, since an empty board is cheap to draw and to store.
	stones = 30
	// patience is how long a player waits for a board.
	patience = 30 * time.Second
	// aiGame starts past the opening book, at a level that uses all of its time.
	aiGame = "/gomoku start difficulty:hard moves:e7g7j10i6g9i7f8h10"
)

var emptyBoard, _ = game.New(game.Freestyle, boardSize) // it fails only for a size out of range

// table is a channel with one game. Only one goroutine at a time plays at it.
type table struct {
	channel *discordtest.Channel
	// players are black and white, or one who plays the AI.
	players []*discordtest.User
	// shown gets the channel's messages.
	shown    chan discordtest.Message
	random   *rand.Rand
	position game.Game
	// types is set if the players leave the pad alone.
	types bool
}

func newTable(discord *discordtest.Server, channel *discordtest.Channel, players, seed int) *table {
	t := &table{channel: channel, shown: make(chan discordtest.Message, 4), random: rand.New(rand.NewPCG(uint64(seed), uint64(players)))}
	for range players {
		t.players = append(t.players, discord.NewUser("player"))
	}
	return t
}

// watch passes each table the messages of its channel.
func watch(discord *discordtest.Server, tables []*table) {
	byChannel := map[*discordtest.Channel]chan discordtest.Message{}
	for _, t := range tables {
		byChannel[t.channel] = t.shown
	}
	discord.Watch(func(m discordtest.Message) {
		select {
		case byChannel[m.Channel] <- m:
		default:
		}
	})
}

// outcome is what became of a command.
type outcome struct {
	// response is the time to its first response, and board the time until the board showed.
	response, board time.Duration
	missed          bool
	// tapped is set for a move that was not typed.
	tapped bool
	err    error
}

// ask sends an interaction, and waits for the board that answers it.
func (t *table) ask(ctx context.Context, send func() *discordtest.Interaction) (discordtest.Message, outcome) {
	t.dropShown()
	start, i := time.Now(), send()
	board, err := t.await(ctx, patience)
	response, inTime := i.Latency()
	for err == nil && !inTime && time.Since(start) < discordtest.ResponseDeadline { // that board was posted anew to call a player, and answers nothing
		board, err = t.await(ctx, patience)
		response, inTime = i.Latency()
	}
	return board, outcome{response: response, board: time.Since(start), missed: !inTime, err: err}
}

// dropShown forgets the messages that came too late for an earlier command.
func (t *table) dropShown() {
	for len(t.shown) > 0 {
		<-t.shown
	}
}

// board returns the latest, which the bot may have posted anew to call a player.
func (t *table) board() (board discordtest.Message) {
	if shown := t.channel.Messages(); len(shown) > 0 {
		board = shown[len(shown)-1]
	}
	return board
}

func (t *table) await(ctx context.Context, limit time.Duration) (discordtest.Message, error) {
	for timeout := time.After(limit); ; {
		select {
		case m := <-t.shown:
			if !m.Ephemeral {
				return m, nil
			}
			if strings.Contains(m.Content, " ") { // Less than words is the filler of a deferral.
				return m, fmt.Errorf("the bot refused: %s", m.Text())
			}
		case <-timeout:
			return discordtest.Message{}, fmt.Errorf("no board came in %v", limit)
		case <-ctx.Done():
			return discordtest.Message{}, ctx.Err()
		}
	}
}

func (t *table) run(ctx context.Context, player int, line string) (discordtest.Message, outcome) {
	return t.ask(ctx, func() *discordtest.Interaction { return t.players[player].Run(t.channel, line) })
}

// start begins a game between the members.
func (t *table) start(ctx context.Context) error {
	t.position = t.midGame()
	challenge, o := t.run(ctx, 0, "/gomoku start color:black opponent:"+t.players[1].ID+" moves:"+record.FormatList(t.position.Moves()))
	if o.err == nil {
		_, o = t.ask(ctx, func() *discordtest.Interaction { return t.players[1].Press(challenge, "Accept") })
	}
	return o.err
}

// midGame scatters stones around the center.
func (t *table) midGame() game.Game {
	g := emptyBoard
	for g.Len() < stones {
		p := game.Point{Col: 3 + t.random.IntN(boardSize-6), Row: 3 + t.random.IntN(boardSize-6)}
		if next, refused := g.Play(p); refused == nil && !next.Over() {
			g = next
		}
	}
	return g
}

// move plays at random between the members, who start anew after a game's end.
func (t *table) move(ctx context.Context) outcome {
	if t.position.Over() {
		if err := t.start(ctx); err != nil {
			return outcome{err: err}
		}
	}
	point, o := t.play(ctx, t.position.Len()%2, t.position.Legal())
	if o.err == nil {
		t.position, o.err = t.position.Play(point)
	}
	return o
}

// play taps one of the free points on the pad, or picks from the menu under a full one.
// A build without a pad gets one of the given points, typed.
func (t *table) play(ctx context.Context, player int, typed []game.Point) (game.Point, outcome) {
	board := t.board()
	free, use := freeKeys(board), t.players[player].Press
	if len(free) == 0 && board.V2 {
		free, use = likelyPoints(board), t.players[player].Pick
	}
	if len(free) == 0 || t.types {
		point := typed[t.random.IntN(len(typed))]
		_, o := t.run(ctx, player, "/move point:"+point.String())
		return point, o
	}
	point := free[t.random.IntN(len(free))]
	_, o := t.ask(ctx, func() *discordtest.Interaction { return use(board, point.String()) })
	o.tapped = true
	return point, o
}

func freeKeys(board discordtest.Message) (points []game.Point) {
	for _, b := range board.Buttons {
		if point, err := game.ParsePoint(b.Label, boardSize); err == nil {
			points = append(points, point)
		}
	}
	return points
}

// likelyPoints returns those that a board's menus offer.
func likelyPoints(board discordtest.Message) (points []game.Point) {
	for _, menu := range board.Menus {
		for _, c := range menu.Choices {
			if point, err := game.ParsePoint(c.Value, boardSize); err == nil {
				points = append(points, point)
			}
		}
	}
	return points
}

// keepAIBusy has a move owed by the AI until stop ends, by taking each one back. A random player
// would soon be lost, and a won game costs no search.
func (t *table) keepAIBusy(ctx, stop context.Context, p *phase) {
	board, o := t.run(ctx, 0, aiGame)
	for p.note(o); o.err == nil && stop.Err() == nil; p.note(o) {
		if _, o = t.play(ctx, 0, likelyPoints(board)); o.err != nil {
			continue
		}
		p.note(o)
		asked := time.Now()
		if _, err := t.await(stop, time.Hour); err != nil {
			break
		}
		p.noteAIReply(time.Since(asked))
		pause(stop, time.Second) // A player may send two commands a second.
		board, o = t.run(ctx, 0, "/undo")
	}
}
