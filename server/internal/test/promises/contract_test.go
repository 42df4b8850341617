//go:build unix

package promises

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/edge/api"
)

const (
	docs       = "../../../../docs/"
	socketFile = "protocol.schema.json"
	httpFile   = "openapi.yaml"
	jsonType   = "application/json"
)

// contract holds traffic to the two published files, read strictly: a field that they lack is a fault.
// A nil contract checks nothing.
type contract struct {
	socket, http doc
	routes       *http.ServeMux

	mu       sync.Mutex
	compiler *jsonschema.Compiler
	faults   []string
	// unseen are the routes that have not yet succeeded, and the types of message not yet sent.
	unseen map[string]bool
}

func newContract() *contract {
	c := &contract{routes: http.NewServeMux(), compiler: jsonschema.NewCompiler(), unseen: map[string]bool{}}
	c.socket, c.http = c.load(socketFile), c.load(httpFile)
	for _, route := range c.patterns() {
		c.routes.Handle(route, http.NotFoundHandler())
		c.unseen[route] = true
	}
	for name := range c.socket.fields("$defs") {
		if strings.Contains(name, ".") {
			c.unseen[name] = true
		}
	}
	return c
}

func (c *contract) load(name string) doc {
	var parsed any
	check(yaml.Unmarshal(must(os.ReadFile(docs+name)), &parsed))
	parsed = decode(must(json.Marshal(parsed)))
	forbidOtherFields(parsed)
	check(c.compiler.AddResource("file:///"+name, parsed))
	return doc{parsed}
}

func forbidOtherFields(value any) {
	fields := doc{value}.fields()
	for _, inner := range slices.Concat(doc{value}.list(), slices.Collect(maps.Values(fields))) {
		forbidOtherFields(inner)
	}
	if fields["type"] == "object" && fields["additionalProperties"] == nil {
		fields["additionalProperties"] = false
	}
}

func (c *contract) patterns() (patterns []string) {
	for path, item := range c.http.fields("paths") {
		for method := range (doc{item}).fields() {
			if method != "parameters" {
				patterns = append(patterns, strings.ToUpper(method)+" "+path)
			}
		}
	}
	return patterns
}

func (c *contract) fault(format string, args ...any) {
	c.faults = append(c.faults, fmt.Sprintf(format, args...))
}

func (c *contract) validate(value any, file, pointer string) {
	schema, err := c.compiler.Compile("file:///" + file + "#" + pointer)
	if err == nil {
		err = schema.Validate(value)
	}
	if err != nil {
		c.fault("%s: %v", must(json.Marshal(value)), err)
	}
}

func (c *contract) checkMessage(sender string, message any) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.unseen, sender+"."+typeOf(message))
	c.validate(message, socketFile, "/$defs/"+sender)
}

func escape(key string) string { return url.PathEscape(strings.ReplaceAll(key, "/", "~1")) }

func (c *contract) checkExchange(s step) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	method, target, _ := strings.Cut(s.Request, " ")
	request := &http.Request{Method: method, URL: must(url.Parse(target))}
	_, route := c.routes.Handler(request)
	if s.Status >= http.StatusBadRequest {
		c.validate(s.Answer, httpFile, "/components/schemas/Failure")
		return
	}
	_, path, _ := strings.Cut(route, " ")
	method, status := strings.ToLower(method), strconv.Itoa(s.Status)
	operation, pointer := c.http.at("paths", path, method), "/paths/"+escape(path)+"/"+method
	response := operation.at("responses", status)
	if response.value == nil || s.Type != "" && response.fields("content", s.Type) == nil {
		c.fault("%s answered %s %s, which %s lacks", s.Request, status, s.Type, httpFile)
		return
	}
	delete(c.unseen, route)
	if s.Token == "" && len(operation.fields("security", 0)) > 0 || s.Token != "" && operation.list("security") == nil {
		c.fault("%s: its use of a token is not as described", s.Request)
	}
	for name := range request.URL.Query() {
		if !slices.ContainsFunc(operation.list("parameters"), func(p any) bool { return doc{p}.text("name") == name }) {
			c.fault("%s: the parameter %s is not described", s.Request, name)
		}
	}
	schema := "/content/" + escape(jsonType) + "/schema"
	if s.Body != nil {
		c.validate(s.Body, httpFile, pointer+"/requestBody"+schema)
	}
	if s.Answer != nil {
		c.validate(s.Answer, httpFile, pointer+"/responses/"+status+schema)
	}
}

func TestOpenAPIHasEveryRouteAndNoOther(t *testing.T) {
	served, described := append(api.Patterns(), "GET /healthz", "GET /readyz"), newContract().patterns()
	for _, route := range slices.Concat(served, described) {
		if isServed := slices.Contains(served, route); !isServed || !slices.Contains(described, route) {
			t.Errorf("%s: served is %t, but %s says otherwise", route, isServed, httpFile)
		}
	}
}

// Traffic shows only the fields, types and codes that it happens to use, so these are checked at their source.
func TestSchemasHaveAllThatPackageProtocolHas(t *testing.T) {
	c := newContract()
	defs, schemas := c.socket.at("$defs"), c.http.at("components", "schemas")
	messageFields := map[string]map[string]any{"client": {}, "server": {}}
	words := append(schemas.list("Conclusion", "properties", "type", "enum"), protocol.MemberPrefix)
	for name, def := range defs.fields() {
		words = append(words, doc{def}.list("enum")...)
		if sender, messageType, isMessage := strings.Cut(name, "."); isMessage {
			maps.Copy(messageFields[sender], doc{def}.fields("properties"))
			words = append(words, messageType)
		}
		for _, property := range (doc{def}).fields("properties") {
			words = append(words, doc{property}.list("enum")...)
		}
	}
	for goType, properties := range map[reflect.Type]map[string]any{
		reflect.TypeFor[protocol.Message]():      messageFields["server"],
		reflect.TypeFor[protocol.Command]():      messageFields["client"],
		reflect.TypeFor[protocol.Room]():         defs.fields("room", "properties"),
		reflect.TypeFor[protocol.Settings]():     defs.fields("settings", "properties"),
		reflect.TypeFor[protocol.Player]():       defs.fields("player", "properties"),
		reflect.TypeFor[protocol.Result]():       defs.fields("result", "properties"),
		reflect.TypeFor[protocol.Series]():       defs.fields("series", "properties"),
		reflect.TypeFor[protocol.Line]():         defs.fields("line", "properties"),
		reflect.TypeFor[protocol.PlaylistItem](): defs.fields("playlist_item", "properties"),
		reflect.TypeFor[protocol.Standing]():     defs.fields("standing", "properties"),
		reflect.TypeFor[protocol.RoundScore]():   defs.fields("round_score", "properties"),
		reflect.TypeFor[protocol.Summary]():      defs.fields("summary", "properties"),
		reflect.TypeFor[protocol.FieldRacer]():   defs.fields("field_racer", "properties"),
		reflect.TypeFor[protocol.RacerBoard]():   defs.fields("racer_board", "properties"),
		reflect.TypeFor[protocol.Listing]():      schemas.fields("Listing", "properties"),
		reflect.TypeFor[protocol.Replay]():       schemas.fields("Replay", "properties"),
		reflect.TypeFor[protocol.Post]():         defs.fields("post", "properties"),
		reflect.TypeFor[protocol.Conclusion]():   schemas.fields("Conclusion", "properties"),
		reflect.TypeFor[protocol.Finisher]():     schemas.fields("Finisher", "properties"),
	} {
		for _, field := range reflect.VisibleFields(goType) {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && properties[name] == nil {
				t.Errorf("no schema has %s of %s", name, goType)
			}
		}
	}
	for name, value := range protocolWords() {
		if !slices.Contains(words, any(value)) {
			t.Errorf("%s lacks protocol.%s, %q", socketFile, name, value)
		}
	}
}

// protocolWords gives the exported string constants of package protocol, by name.
func protocolWords() map[string]string {
	words := map[string]string{}
	for _, path := range must(filepath.Glob("../../../../protocol/*.go")) {
		for _, declaration := range must(parser.ParseFile(token.NewFileSet(), path, nil, 0)).Decls {
			constants, ok := declaration.(*ast.GenDecl)
			if !ok || constants.Tok != token.CONST {
				continue
			}
			for _, spec := range constants.Specs {
				constant := spec.(*ast.ValueSpec)
				for i, value := range constant.Values {
					if text, ok := value.(*ast.BasicLit); ok && text.Kind == token.STRING && constant.Names[i].IsExported() {
						words[constant.Names[i].Name] = must(strconv.Unquote(text.Value))
					}
				}
			}
		}
	}
	return words
}

func TestContractFindsWhatTheSchemasLack(t *testing.T) {
	c := newContract()
	json := func(text string) any { return decode([]byte(text)) }
	for i, breach := range []func(){
		func() { c.checkMessage("server", json(`{"t":"ack","n":1,"more":1}`)) },
		func() { c.checkMessage("server", json(`{"t":"mark","mark":{"seat":0,"x":0,"y":0,"more":1}}`)) },
		func() { c.checkMessage("server", json(`{"t":"novel"}`)) },
		func() { c.checkMessage("client", json(`{"t":"press","n":1}`)) },
		func() { c.checkExchange(step{Request: "GET /api/v1/novel", Status: 200}) },
		func() { c.checkExchange(step{Request: "GET /api/v1/info", Status: 201}) },
		func() {
			c.checkExchange(step{Request: "GET /api/v1/info", Status: 200, Type: jsonType, Answer: json(`{"version":"","now":1,"more":1}`)})
		},
	} {
		breach()
		if len(c.faults) != i+1 {
			t.Fatalf("after breach %d, the faults are %q", i, c.faults)
		}
	}
}
