package discordtest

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
)

// spec holds the request schemas of Discord's OpenAPI description. It is nil without reference data.
type spec map[specKey]*jsonschema.Schema

// specKey picks a schema. Callbacks have one for each type, because the errors
// of their union would describe every type at once.
type specKey struct {
	route    Route
	response Response
}

var callbackSchemas = map[Response]string{
	NewMessage:      "CreateMessageInteractionCallbackRequest",
	DeferredMessage: "CreateMessageInteractionCallbackRequest",
	DeferredUpdate:  "UpdateMessageInteractionCallbackRequest",
	UpdatedMessage:  "UpdateMessageInteractionCallbackRequest",
	Completion:      "ApplicationCommandAutocompleteCallbackRequest",
}

var compiled struct {
	once sync.Once
	spec spec
	err  error
}

// loadSpec compiles the description for the first server of the process, and
// not for the first request, which has a deadline to meet.
func loadSpec(tb testing.TB) spec {
	tb.Helper()
	path, ok := refdata.Find(tb, "discord/openapi.json")
	if !ok {
		tb.Log("discordtest: no reference data, so requests are not checked against the OpenAPI description")
		return nil
	}
	compiled.once.Do(func() { compiled.spec, compiled.err = compileSpec(path) })
	if compiled.err != nil {
		tb.Fatalf("discordtest: %s: %v", path, compiled.err)
	}
	return compiled.spec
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
	for route := range handlers {
		if method, path := route.split(); route.hasBody() {
			pointers[specKey{route: route}] = fmt.Sprintf("/paths/%s/%s/requestBody/content/application~1json/schema",
				strings.ReplaceAll(path, "/", "~1"), strings.ToLower(method))
		}
	}
	for response, schema := range callbackSchemas {
		pointers[specKey{Callback, response}] = "/components/schemas/" + schema
	}
	schemas := spec{}
	for key, pointer := range pointers {
		if schemas[key], err = compiler.Compile(name + "#" + pointer); err != nil {
			return nil, err
		}
	}
	return schemas, nil
}

func (s spec) check(route Route, body []byte) *refusal {
	if s == nil {
		return nil
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err != nil {
		return invalid("%v", err)
	}
	schema := s[specKey{route: route}]
	var callback struct{ Type Response }
	if route == Callback && json.Unmarshal(body, &callback) == nil && callbackSchemas[callback.Type] != "" {
		schema = s[specKey{route, callback.Type}]
	}
	reconcile(value)
	if err := schema.Validate(value); err != nil {
		return invalid("against the OpenAPI description: %v", err)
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
