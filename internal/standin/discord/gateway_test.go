package discord

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"
)

func (c *client) dial(path string) *websocket.Conn {
	c.t.Helper()
	conn, response, err := websocket.DefaultDialer.Dial("ws://"+c.host+path+"?v=10&encoding=json", nil)
	c.must(err)
	response.Body.Close()
	c.t.Cleanup(func() { conn.Close() })
	c.equal("greeting", c.next(conn), "op 10")
	return conn
}

// next describes the next frame.
func (c *client) next(conn *websocket.Conn) string {
	c.t.Helper()
	var f frame
	err := conn.ReadJSON(&f)
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
		return fmt.Sprint("close ", closed.Code)
	}
	c.must(err)
	if f.Op == opDispatch {
		return f.Type
	}
	return fmt.Sprint("op ", f.Op)
}

// say sends a frame, with the token for TOKEN, and describes the answer.
func (c *client) say(conn *websocket.Conn, text string) string {
	c.t.Helper()
	c.must(conn.WriteMessage(websocket.TextMessage, []byte(strings.Replace(text, "TOKEN", c.Token, 1))))
	return c.next(conn)
}

const identifyFrame = `{"op":2,"d":{"token":"TOKEN","intents":0,"properties":{}}}`

func TestGatewayRules(t *testing.T) {
	c := newClient(t)
	for _, test := range []struct {
		frame, want string
		violations  int32
	}{
		{identifyFrame, "READY", 0},
		{`{"op":1,"d":null}`, "op 11", 0},
		{strings.Replace(identifyFrame, "TOKEN", "wrong", 1), "close 4004", 0},
		{strings.Replace(identifyFrame, ":0", ":32768", 1), "close 4014", 1},
		{`{"op":3,"d":{}}`, "close 4003", 1},
		{strings.Replace(identifyFrame, "{}", `{},"shard":[2,2]`, 1), "close 4010", 1},
		{`{"op":99}`, "close 4001", 1},
		{identifyFrame + strings.Repeat(" ", maxFrameSize), "close 4002", 1},
	} {
		c.equal("answer", c.say(c.dial(gatewayPath), test.frame), test.want)
		c.equal("violations", c.recorder.violations.Swap(0), test.violations)
	}
	c.SetIdentifyBudget(0, 0)
	c.equal("answer without a budget", c.say(c.dial(gatewayPath), identifyFrame), "close 4004")
}

func TestShardingRules(t *testing.T) {
	c := newClient(t)
	c.SetSharding(Sharding{Recommended: 4, Required: 2, Concurrency: 2, Gap: time.Hour})
	c.equal("without shards", c.say(c.dial(gatewayPath), identifyFrame), "close 4011")
	for shard, want := range []string{"READY", "READY", "op 9"} {
		frame := strings.Replace(identifyFrame, "{}", fmt.Sprintf(`{},"shard":[%d,4]`, shard), 1)
		c.equal("answer", c.say(c.dial(gatewayPath), frame), want)
	}
	c.equal("violations", c.recorder.violations.Swap(0), int32(1))
}

func TestResume(t *testing.T) {
	c := newClient(t)
	c.say(c.dial(gatewayPath), identifyFrame)
	c.WaitConnected()
	resume := fmt.Sprintf(`{"op":6,"d":{"token":"TOKEN","session_id":%q,"seq":1}}`, read(c.Server, func() string { return c.gateway.sessions[0].id }))
	c.CutGateway()
	c.alice.Run(c.channel, "/go")

	c.equal("at the wrong URL", c.say(c.dial(gatewayPath), resume), "op 9")
	conn := c.dial(resumePath)
	c.equal("replay", c.say(conn, resume), "INTERACTION_CREATE")
	c.equal("after the replay", c.next(conn), "RESUMED")

	c.must(conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")))
	c.Wait("the close", func() bool { return !c.Gateway().Connected })
	c.equal("after code 1000", c.say(c.dial(resumePath), resume), "op 9")
}
