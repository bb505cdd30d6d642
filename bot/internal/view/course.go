package view

import (
	"slices"
	"strconv"

	"gomokubot/bot/internal/chat"
	"gomokubot/bot/internal/text"
	"gomokubot/render"
	"gomokubot/storage"
)

// Score is how the reader has done against another member, in rated games.
type Score struct {
	storage.Tally
	// Partial is set if they may have older games than those that were read.
	Partial bool
}

func (v View) score(s *Score, against string) chat.Text {
	if s == nil {
		return nil
	}
	key := "score.all"
	switch none := s.Tally == (storage.Tally{}); {
	case none && s.Partial:
		key = "score.none-lately"
	case none:
		key = "score.none"
	case s.Partial:
		key = "score.lately"
	}
	return v.Text(key, text.Args{"Player": Mention(against), "Wins": s.Wins, "Draws": s.Draws, "Losses": s.Losses})
}

// WithRatings adds the course of a rating to a player's record: as the picture, or if that is nil, as a line of bars.
func (v View) WithRatings(record chat.Message, r render.Ratings, png []byte) chat.Message {
	last := len(r.Values) - 1
	args := text.Args{
		"From": r.Earlier + 1, "To": r.Earlier + last,
		"First": strconv.Itoa(r.Values[0]), "Last": strconv.Itoa(r.Values[last]),
		"Low": strconv.Itoa(slices.Min(r.Values)), "High": strconv.Itoa(slices.Max(r.Values)),
	}
	key := "course.all"
	if r.Earlier > 0 {
		key = "course.latest"
	}
	record.Text = text.Join("\n", record.Text, v.Text(key, args))
	if png == nil {
		record.Text = text.Join("\n", record.Text, span(chat.Block, bars(r.Values)))
	} else {
		record.File = &chat.Attachment{Name: "rating.png", Data: png, Alt: v.String("course.alt", args)}
	}
	return record
}

// bars draws evenly spaced values, the first and the last among them, in a line that fits a phone.
func bars(values []int) string {
	const widest = 24
	heights := []rune("▁▂▃▄▅▆▇█")
	low, high := slices.Min(values), slices.Max(values)
	line := make([]rune, min(len(values), widest))
	for i := range line {
		value := values[i*(len(values)-1)/(len(line)-1)]
		line[i] = heights[(value-low)*len(heights)/(high-low+1)]
	}
	return string(line)
}
