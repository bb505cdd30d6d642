package load

import (
	"context"
	"fmt"
	"time"

	"gomokubot/ai"
	"gomokubot/game"
	"gomokubot/game/record"
)

// sampleMoves is about the length of a game between people.
const sampleMoves = 40

// sampleGames returns the moves of games between the two weakest levels, which like people's have mistakes in them.
func sampleGames(ctx context.Context, count int) (games [][]game.Point, _ error) {
	levels := []ai.Level{ai.Levels()["easy"], ai.Levels()["medium"]}
	levels[1].Time = time.Minute // so that a busy machine plays the same games
	for seed := uint64(0); len(games) < count; seed++ {
		g := emptyBoard
		for !g.Over() && g.Len() < sampleMoves {
			p, err := ai.Choose(ctx, g, levels[g.Len()/2%2], seed<<8+uint64(g.Len()))
			if err != nil {
				return nil, err
			}
			if g, err = g.Play(p); err != nil {
				return nil, err
			}
		}
		if g.Len() > sampleMoves/2 {
			games = append(games, g.Moves())
		}
	}
	return games, nil
}

// shifts is how many ways there are to lay a sample on the largest board.
const shifts = (game.MaxSize - boardSize + 1) * (game.MaxSize - boardSize + 1)

// reviewOf returns the command to review a game. Each shift makes it a new game to the bot, at about the same cost.
func reviewOf(moves []game.Point, shift int) string {
	const across = game.MaxSize - boardSize + 1
	shifted := make([]game.Point, len(moves))
	for i, p := range moves {
		shifted[i] = game.Point{Col: p.Col + shift%across, Row: p.Row + shift%shifts/across}
	}
	return fmt.Sprintf("/gomoku review size:%d moves:%s", game.MaxSize, record.FormatList(shifted))
}

// longestReplay returns the command to replay a game that fills the largest board without a five.
func longestReplay() string {
	var sides [2][]game.Point
	for n := range game.MaxSize * game.MaxSize {
		p := game.Point{Col: n % game.MaxSize, Row: n / game.MaxSize}
		sides[(p.Col/2+p.Row)%2] = append(sides[(p.Col/2+p.Row)%2], p)
	}
	// In this order each stone lands far from the last, so that every frame is large.
	var moves []game.Point
	for i, black := range sides[0] {
		moves = append(moves, black, sides[1][len(sides[1])-1-i])
	}
	return fmt.Sprintf("/gomoku replay size:%d moves:%s", game.MaxSize, record.FormatList(moves))
}
