package discord

import (
	"net/http"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"
)

// Metrics is told what happens, from many goroutines at once. Any function may be nil; none may block.
type Metrics struct {
	// Call counts a REST request by its status: "2xx" to "5xx", "429" apart from "4xx", or "none" without a response.
	Call func(class string)
	// Interaction counts one that is not a repeat: a "command", a "control" or a "completion".
	Interaction func(kind string)
	// FirstResponse is the time from an interaction's arrival until Discord took its first response.
	FirstResponse func(time.Duration)
}

var interactionKinds = map[discordgo.InteractionType]string{
	discordgo.InteractionApplicationCommand:             "command",
	discordgo.InteractionMessageComponent:               "control",
	discordgo.InteractionApplicationCommandAutocomplete: "completion",
}

func report[T any](to func(T), value T) {
	if to != nil {
		to(value)
	}
}

func statusClass(response *http.Response) string {
	switch {
	case response == nil:
		return "none"
	case response.StatusCode == http.StatusTooManyRequests:
		return "429"
	}
	return strconv.Itoa(response.StatusCode/100) + "xx"
}
