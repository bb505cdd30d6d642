package text

// ownWords holds, for each platform, what its players type and read in place of an option's
// name or value. Such words are not translated. The empty one is for an option that does nothing there.
var ownWords = map[string]map[string]string{
	"telegram": {
		"allow-channel": "allow-topic", "disallow-channel": "disallow-topic", "channels": "topics", "channel": "chat", "threads": "",
	},
}

// Word returns an option's name or value as the printer's platform has it,
// or the empty string if the option is not offered there.
func (p Printer) Word(word string) string {
	if own, ok := ownWords[p.platform][word]; ok {
		return own
	}
	return word
}
