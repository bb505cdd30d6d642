package featuretest

// SayWith sends a command with one option, whose value may have spaces in it.
func (m Member) SayWith(command, option, value string) Answers {
	m.Command, m.Options = command, map[string]string{option: value}
	return m.send(Shown{})
}
