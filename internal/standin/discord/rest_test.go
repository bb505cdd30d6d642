package discord

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"testing"
	"time"
)

const hello = `{"content":"hello"}`

func TestInvalidMessagesFailTheTest(t *testing.T) {
	const button = `{"type":2,"style":1,"label":"b","custom_id":"#"}`
	row := func(items string) string { return `{"type":1,"components":[` + items + `]}` }
	rows := func(items string) string { return `{"components":[` + items + `]}` }
	menu := func(n int) string {
		return `{"type":3,"custom_id":"m","options":[` + list(n, `{"label":"l","value":"#"}`) + `]}`
	}
	c := newClient(t)
	c.want(c.post(rows(list(4, row(button))+","+row(menu(25)))), 0, false)
	c.want(c.post(`{"content":"`+strings.Repeat("é", 2000)+`"}`), 0, false)
	c.want(c.post(`{"content":" "}`), 50006, true)
	for _, payload := range []string{
		`{"content":"` + strings.Repeat("a", 2001) + `"}`,
		`{"contents":"a"}`,
		`{"content":"a","flags":64}`,
		`{"content":"a","nonce":"` + strings.Repeat("a", 26) + `"}`,
		`{"content":"a","allowed_mentions":{"parse":["users"],"users":["1"]}}`,
		`{"content":"a","attachments":[{"id":"0","filename":"a.png"}]}`,
		`{"embeds":[{"image":{"url":"attachment://a.png"}}]}`,
		`{"embeds":[` + list(2, `{"description":"`+strings.Repeat("a", 3001)+`"}`) + `]}`,
		rows(button),
		rows(list(6, row(button))),
		rows(row(list(6, button))),
		rows(row(button + "," + button)),
		rows(row(`{"type":2,"style":1,"label":"b"}`)),
		rows(row(`{"type":2,"style":1,"label":"b","custom_id":"a","lable":"b"}`)),
		rows(row(button + "," + menu(1))),
		rows(row(menu(26))),
	} {
		c.want(c.post(payload), 50035, true)
	}
	c.equal("messages", len(c.channel.Messages()), 2)
}

func TestInvalidCommandsFailTheTest(t *testing.T) {
	with := func(options string) string { return `[{"name":"a","description":"d","options":[` + options + `]}]` }
	const text = `{"type":3,"name":"t#","description":"d"}`
	c := newClient(t)
	c.want(c.register(`[{"name":"a","description":"d","default_member_permissions":"32"}]`), 0, false)
	for _, commands := range []string{
		`null`,
		`[{"name":"Go","description":"d"}]`,
		`[{"name":"go"}]`,
		`[{"name":"go","description":"d","name_localizations":{"en":"go"}}]`,
		`[` + list(2, `{"name":"go","description":"d"}`) + `]`,
		with(list(26, text)),
		with(list(1, text) + `,{"type":3,"name":"r","description":"d","required":true}`),
		with(list(1, text) + `,{"type":1,"name":"s","description":"d"}`),
		with(`{"type":1,"name":"s","description":"d","options":[{"type":1,"name":"s","description":"d"}]}`),
		with(`{"type":3,"name":"t","description":"d","autocomplete":true,"choices":[{"name":"n","value":"v"}]}`),
		with(`{"type":4,"name":"t","description":"d","choices":[{"name":"n","value":"5"}]}`),
	} {
		c.want(c.register(commands), 50035, true)
	}
}

func TestAddedRuleIsChecked(t *testing.T) {
	c := newClient(t)
	c.CheckBodies(func(Route, []byte) error { return errors.New("no") })
	c.want(c.post(`{"content":"a"}`), 50035, true)
}

func TestAttachmentsPileUpUnlessListed(t *testing.T) {
	c := newClient(t)
	id := c.post(hello, "a.png").ID
	files := func() []File { return c.channel.Messages()[0].Files }
	c.want(c.edit(id, hello, "b.png"), 0, false)
	c.equal("files", len(files()), 2)
	c.want(c.edit(id, `{"attachments":[]}`, "c.png"), 50035, true)
	c.want(c.edit(id, `{"attachments":[{"id":"`+files()[1].ID+`"},{"id":"0","filename":"c.png"}]}`, "c.png"), 0, false)
	c.equal("names", files()[0].Name+files()[1].Name, "b.pngc.png")
	c.want(c.edit(id, hello, strings.Split(list(9, "#.png"), ",")...), 30015, true)
}

func TestWhoIsPinged(t *testing.T) {
	c := newClient(t)
	for extra, want := range map[string][]string{
		``:                                    {"1", "2", "everyone"},
		`,"allowed_mentions":{"users":["2"]}`: {"2"},
		`,"allowed_mentions":{"parse":[]}`:    nil,
		`,"flags":4096`:                       nil,
	} {
		id := c.post(`{"content":"<@1> <@2> @everyone"` + extra + `}`).ID
		c.edit(id, `{"content":"<@3>"}`)
		c.equal(extra, c.channel.WaitMessage("it", func(m Message) bool { return m.ID == id }).Pinged, want)
	}
}

func TestNonceIsRememberedForAWhile(t *testing.T) {
	c := newClient(t)
	const payload = `{"content":"a","nonce":"n","enforce_nonce":true}`
	c.equal("id", c.post(payload).ID, c.post(payload).ID)
	c.Advance(time.Hour)
	c.post(payload)
	c.equal("messages", len(c.channel.Messages()), 2)
}

func TestPermissions(t *testing.T) {
	c := newClient(t)
	for _, test := range []struct {
		channel *Channel
		missing Permissions
		code    int
	}{
		{c.NewTextChannel(), ViewChannel, 50001},
		{c.NewTextChannel(), SendMessages, 50013},
		{c.NewTextChannel(), AttachFiles, 50013},
		{c.NewTextChannel().NewThread(), SendMessages, 0},
		{c.NewTextChannel().NewThread(), SendInThreads, 50013},
		{c.NewVoiceChannel(), Connect, 50001},
		{c.NewDM(), SendMessages, 50007},
	} {
		c.channel = test.channel
		c.channel.SetPermissions(AllPermissions &^ test.missing)
		c.want(c.post(hello, "a.png"), test.code, false)
	}
}

func TestModeration(t *testing.T) {
	c := newClient(t)
	c.channel = c.channel.NewThread()
	id := c.post(hello).ID
	c.channel.Lock()
	c.want(c.edit(id, hello), 50083, false)
	c.want(c.post(hello), 160005, false)
	c.channel.Reopen()
	c.want(c.edit(id, hello), 0, false)
	c.channel.DeleteMessage(id)
	c.want(c.edit(id, hello), 10008, false)
}

func TestOneFirstResponseInTime(t *testing.T) {
	c := newClient(t)
	const answer = `{"type":4,"data":` + hello + `}`
	run := func() *Interaction {
		i := c.alice.Run(c.channel, "/go")
		c.update(func() { i.excused = false }) // As if a bot were connected.
		return i
	}
	i := run()
	c.want(c.followUp(i, hello), 10015, true)
	c.want(c.respond(i, `{"type":7,"data":`+hello+`}`), 50035, true)
	c.want(c.respond(i, answer), 0, false)
	c.want(c.respond(i, answer), 40060, true)

	late := run()
	c.update(func() { c.skew += 4 * time.Second })
	c.want(c.respond(late, answer), 10062, true)

	c.Advance(14 * time.Minute)
	c.want(c.respond(late, answer), 10062, false)
	c.want(c.followUp(i, hello), 0, false)
	c.Advance(time.Minute)
	c.want(c.followUp(i, hello), 50027, false)
}

func TestFollowUpFillsADeferral(t *testing.T) {
	c := newClient(t)
	i := c.alice.Run(c.channel, "/go")
	c.want(c.respond(i, `{"type":5,"data":{"flags":64}}`), 0, false)
	for range 2 {
		c.want(c.followUp(i, `{"content":"<@1>"}`), 0, false)
	}
	filled, second := i.Answers()[0], i.Answers()[1]
	c.equal("first", fmt.Sprint(filled.Ephemeral, filled.Pinged), "true []")
	c.equal("second", fmt.Sprint(second.Ephemeral, second.Pinged), "false [1]")
	c.want(c.edit(filled.ID, hello), 10008, false)
}

func TestHeldRequestTakesEffectOnRelease(t *testing.T) {
	c := newClient(t)
	held := c.Inject(Fault{Route: ChannelPost, Hold: true})
	done := make(chan outcome)
	go func() { done <- c.post(hello) }()
	held.Wait()
	c.equal("messages while held", len(c.channel.Messages()), 0)
	held.Release()
	c.want(<-done, 0, false)
	c.equal("messages", len(c.channel.Messages()), 1)
}

func TestKilledClientIsNoViolation(t *testing.T) {
	c := newClient(t)
	conn, err := net.Dial("tcp", c.host)
	c.must(err)
	defer conn.Close()
	fmt.Fprintf(conn, "POST /api/v9/channels/%s/messages HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{", c.channel.ID)
	c.must(conn.(*net.TCPConn).CloseWrite())
	_, _ = conn.Read(make([]byte, 1)) // It returns once the stand-in is done with the request.
	c.want(c.post(hello), 0, false)
}

func TestGlobalRateLimit(t *testing.T) {
	c := newClient(t)
	c.update(func() {
		for range requestsPerSecond {
			c.lastSecond = append(c.lastSecond, time.Now().Add(time.Hour))
		}
	})
	c.equal("status", c.post(hello).status, http.StatusTooManyRequests)
	c.want(c.respond(c.alice.Run(c.channel, "/go"), `{"type":5}`), 0, false)
}
