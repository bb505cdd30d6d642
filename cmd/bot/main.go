// Command bot is Gomoku Bot: five-in-a-row in a chat.
package main

import "gomokubot/cmd/bot/internal/cli"

// released is the version, which cmd/release sets through the linker.
var released string

func main() { cli.Program{Version: released}.Main() }
