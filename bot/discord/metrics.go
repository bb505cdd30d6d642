package discord

import "time"

// Metrics is told what happens, from many goroutines at once. Any function may be nil; none may block.
type Metrics struct {
	// Call counts a REST request by its status: "2xx" to "5xx", "429" apart from "4xx", or "none" without a response.
	Call func(class string)
	// Interaction counts one that is not a repeat: a "command", a "control" or a "completion".
	Interaction func(kind string)
	// FirstResponse is the time from an interaction's arrival until Discord took its first response.
	FirstResponse func(time.Duration)
}

var interactionKinds = map[interactionType]string{
	commandInteraction:    "command",
	controlInteraction:    "control",
	modalInteraction:      "control",
	completionInteraction: "completion",
}

func report[T any](to func(T), value T) {
	if to != nil {
		to(value)
	}
}
