package discord

import (
	"testing"

	"gomokubot/bot/internal/chat"
)

func TestRequestHasTheNamesThatDiscordShows(t *testing.T) {
	r := serving(t)
	bob, eve := r.discord.NewUser("bob"), r.discord.NewUser("eve")
	r.alice.SetNames("Alice", "")
	bob.SetNames("Bob", "Bobby")
	_, got := r.run("/gomoku start opponent:" + bob.ID)
	equal(t, "names in a command", got.request.Names, map[string]string{r.alice.ID: "Alice", bob.ID: "Bobby"})

	// Discord lists only the mention that pings. The challenger is known as the one who asked for the message.
	challenge := pinging(bob)
	challenge.Text = append(challenge.Text, chat.Span{Format: chat.Mention, Value: r.alice.ID})
	_, err := got.Post(got.ctx, challenge)
	r.must(err)
	eve.SetNames("", "Evie")
	eve.Press(r.last(), "Undo")
	equal(t, "names in a click", receive(t, r.core.turns).request.Names, map[string]string{r.alice.ID: "Alice", bob.ID: "Bobby", eve.ID: "Evie"})

	r.channel = r.alice.DM()
	_, got = r.run("/gomoku start opponent:" + bob.ID)
	equal(t, "names in a DM", got.request.Names, map[string]string{r.alice.ID: "Alice", bob.ID: "Bob"})
}
