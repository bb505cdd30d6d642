package discord

import (
	"net/http"
	"testing"
	"time"
)

const everywhere = `[{"name":"go","description":"d","integration_types":[0,1],"contexts":[0,1,2]}]`

// installed returns a client whose alice has the application, and whose channel is her DM with bob.
func installed(t *testing.T) (c *client, bob *User) {
	t.Helper()
	c = newClient(t)
	c.want(c.register(everywhere), 50035, true)
	c.AllowInstalls(true, true)
	c.want(c.register(everywhere), 0, false)
	c.alice.Install()
	bob = c.NewUser("bob")
	c.channel = c.NewFriendsDM(c.alice, bob)
	return c, bob
}

const withButton = `{"type":4,"data":{"content":"a","components":[{"type":1,"components":[{"type":2,"style":1,"label":"b","custom_id":"b"}]}]}}`

func TestAUsersAppCanOnlyAnswer(t *testing.T) {
	c, bob := installed(t)
	c.equal("bob's commands", bob.Offered(c.channel), []string(nil))
	i := c.alice.Run(c.channel, "/go")
	c.want(c.respond(i, withButton), 0, false)
	m := i.Wait()
	click := bob.Press(m, "b")
	c.equal("context", click.event.Context, 2)
	c.equal("owners", click.event.Owners, map[string]string{"1": c.alice.ID})
	c.equal("owners in a guild", c.alice.Run(c.NewTextChannel(), "/go").event.Owners, map[string]string{"0": c.GuildID, "1": c.alice.ID})

	c.want(c.post(`{"content":"a"}`), 50001, true)
	c.want(c.edit(m.ID, `{"content":"a"}`), 50001, true)
	c.want(c.send(http.MethodDelete, "/channels/"+c.channel.ID+"/messages/"+m.ID, ""), 50001, true)
	for range mostFollowUps {
		c.want(c.followUp(i, `{"content":"a"}`), 0, false)
	}
	c.want(c.followUp(i, `{"content":"a"}`), 40094, true)
	original := "/webhooks/" + c.AppID + "/" + i.Token + "/messages/@original"
	c.want(c.send(http.MethodPatch, original, `{"content":"b"}`), 0, false)
	c.Advance(15 * time.Minute)
	c.want(c.send(http.MethodPatch, original, `{"content":"c"}`), 50027, true)
}

func TestWithoutUseExternalAppsEveryAnswerIsEphemeral(t *testing.T) {
	c, _ := installed(t)
	c.channel = c.NewForeignChannel()
	c.channel.DenyExternalApps(c.alice)
	i := c.alice.Run(c.channel, "/go")
	c.want(c.respond(i, withButton), 0, false)
	c.want(c.followUp(i, `{"content":"a"}`), 0, false)
	c.equal("whispers", len(c.channel.Whispers(c.alice)), 2)
}

func TestAContextMenuHasOnlyAName(t *testing.T) {
	c, bob := installed(t)
	c.want(c.register(`[{"type":2,"name":"Play me","description":"d"}]`), 50035, true)
	c.want(c.register(`[{"type":2,"name":"123456789 123456789 123456789 123"}]`), 50035, true)
	c.want(c.register(`[{"type":2,"name":"Play me","integration_types":[1]}]`), 0, false)
	c.equal("target", c.alice.RunOn(c.channel, "Play me", bob).event.Data.TargetID, bob.ID)
}

func TestAModalAnswersNoModal(t *testing.T) {
	c, _ := installed(t)
	modal := func(field string) string {
		return `{"type":9,"data":{"custom_id":"m","title":"t","components":[` + field + `]}}`
	}
	const input = `{"type":4,"custom_id":"i","style":1}`
	const labelled = `{"type":18,"label":"l","component":` + input + `}`
	i := c.alice.Run(c.channel, "/go")
	c.want(c.respond(i, modal(input)), 50035, true)
	c.want(c.respond(i, modal(labelled)), 0, false)
	c.want(c.followUp(i, `{"content":"a"}`), 10015, true)
	c.want(c.respond(i.Submit("h8"), modal(labelled)), 50035, true)
}
