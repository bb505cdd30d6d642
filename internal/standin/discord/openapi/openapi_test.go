package openapi

import (
	"testing"

	"gomokubot/internal/refdata"
	discordtest "gomokubot/internal/standin/discord"
)

func TestBodiesAreCheckedAgainstTheDescription(t *testing.T) {
	refdata.Read(t, "discord/openapi.json")
	Enforce(t, discordtest.New(t))
	for body, valid := range map[string]bool{
		`{"type":4,"data":{"content":"a"}}`:                true,
		`{"type":4,"data":{"attachments":[{"id":0}]}}`:     true,
		`{"type":4,"data":{"content":1}}`:                  false,
		`{"type":7,"data":{"attachments":[{"id":"one"}]}}`: false,
	} {
		if err := compiled.spec.check(discordtest.Callback, []byte(body)); (err == nil) != valid {
			t.Errorf("%s: got %v", body, err)
		}
	}
}
