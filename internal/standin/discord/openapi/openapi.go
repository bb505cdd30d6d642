// Package openapi checks what the stand-in receives against Discord's OpenAPI description.
// It stands apart so that a program can hold the stand-in without a JSON Schema library.
package openapi

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"gomokubot/internal/refdata"
	discordtest "gomokubot/internal/standin/discord"
)

// spec holds the request schemas of Discord's OpenAPI description.
type spec map[specKey]*jsonschema.Schema

// specKey picks a schema. Callbacks have one for each type, because the errors
// of their union would describe every type at once.
type specKey struct {
	route    discordtest.Route
	response discordtest.Response
}

var callbackSchemas = map[discordtest.Response]string{
	discordtest.NewMessage:      "CreateMessageInteractionCallbackRequest",
	discordtest.DeferredMessage: "CreateMessageInteractionCallbackRequest",
	discordtest.DeferredUpdate:  "UpdateMessageInteractionCallbackRequest",
	discordtest.UpdatedMessage:  "UpdateMessageInteractionCallbackRequest",
	discordtest.Completion:      "ApplicationCommandAutocompleteCallbackRequest",
}

var compiled struct {
	once sync.Once
	spec spec
	err  error
}

// Enforce has a stand-in check every body, if there is reference data. It compiles the
// description now, and not for the first request, which has a deadline to meet.
func Enforce(tb testing.TB, s *discordtest.Server) {
	tb.Helper()
	path, ok := refdata.Find(tb, "discord/openapi.json")
	if !ok {
		tb.Log("openapi: no reference data, so requests are not checked against the OpenAPI description")
		return
	}
	compiled.once.Do(func() { compiled.spec, compiled.err = compileSpec(path) })
	if compiled.err != nil {
		tb.Fatalf("openapi: %s: %v", path, compiled.err)
	}
	s.CheckBodies(compiled.spec.check)
}

func compileSpec(path string) (spec, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	const name = "memory:///openapi.json"
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	if err := compiler.AddResource(name, document); err != nil {
		return nil, err
	}

	pointers := map[specKey]string{}
	for _, route := range discordtest.RoutesWithBodies() {
		method, path, _ := strings.Cut(string(route), " ")
		pointers[specKey{route: route}] = fmt.Sprintf("/paths/%s/%s/requestBody/content/application~1json/schema",
			strings.ReplaceAll(path, "/", "~1"), strings.ToLower(method))
	}
	for response, schema := range callbackSchemas {
		pointers[specKey{discordtest.Callback, response}] = "/components/schemas/" + schema
	}
	schemas := spec{}
	for key, pointer := range pointers {
		if schemas[key], err = compiler.Compile(name + "#" + pointer); err != nil {
			return nil, err
		}
	}
	return schemas, nil
}

func (s spec) check(route discordtest.Route, body []byte) error {
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err != nil {
		return err
	}
	schema := s[specKey{route: route}]
	var callback struct{ Type discordtest.Response }
	if route == discordtest.Callback && json.Unmarshal(body, &callback) == nil && callbackSchemas[callback.Type] != "" {
		schema = s[specKey{route, callback.Type}]
	}
	reconcile(value)
	if err := schema.Validate(value); err != nil {
		return fmt.Errorf("against the OpenAPI description: %w", err)
	}
	return nil
}

// reconcile rewrites the two forms that Discord's documentation allows and its description does not.
func reconcile(value any) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			reconcile(item)
		}
	case map[string]any:
		if bits, ok := v["default_member_permissions"].(string); ok && json.Valid([]byte(bits)) {
			v["default_member_permissions"] = json.Number(bits)
		}
		if id, ok := v["id"].(json.Number); ok && v["type"] == nil {
			v["id"] = id.String()
		}
		reconcile(v["data"])
		reconcile(v["attachments"])
	}
}
