package inbound

import (
	"reflect"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
)

var samples = map[string]string{
	`{"t":"press","n":1,"round":2,"x":3,"y":4}`:                 "",
	`{"seen":0,"y":0,"x":0,"round":1,"n":7,"t":"press"}` + "\n": "",
	`{ "t": "press", "n": 1, "round": 1, "x": -1, "y": 0 }`:     "",
	`{"t":"press","n":1,"round":1,"x":0,"y":0,"seen":null}`:     "",
	`{"t":"press","n":12345678901,"round":1,"x":0,"y":0}`:       "",
	`{"t":"ready","n":1,"x":"ignored"}`:                         "",
	`{"t":"cursor","x":0.5,"y":-1}`:                             "",
	`{"t":"configure","n":1,"settings":{"width":3,"new":1}}`:    "",
	`{"t":"press","n":1,"round":1,"x":0}`:                       "the field y is missing",
	`{"t":"press","n":0,"round":1,"x":0,"y":0}`:                 "n counts from 1",
	`{"t":"press","n":-1,"round":1,"x":0,"y":0}`:                "the field n needs a whole number that is not negative",
	`{"t":"press","n":1,"round":1,"x":1.5,"y":0}`:               "the field x needs a whole number",
	`{"t":"press","n":01,"round":1,"x":0,"y":0}`:                "not a JSON object",
	`{"t":"press","n":1,"round":1,"x":0,"y":0}}`:                "not a JSON object",
	`{"t":"press","N":1,"round":1,"x":0,"y":0}`:                 "the field n is missing",
	`{"t":"configure","n":1,"settings":{"width":"3"}}`:          "the field settings.width needs a whole number",
	`{"t":"cursor","x":1e300,"y":0}`:                            "far off",
	`{"t":"hello"}`:                                             `unknown message type "hello"`,
	`{"t":5}`:                                                   "the field t needs a string",
	`null`:                                                      "not a JSON object",
	`{"t":"ping","a":"\"[[[[[[[[[[[[[[[[[[[[[["}`:               "",
	`{"t":"ping","a":[[[[[[[[[[[[[[[[]]]]]]]]]]]]]]]]}`:         "16 deep",
}

func TestRead(t *testing.T) {
	for text, want := range samples {
		err := new(Message).Read([]byte(text))
		if (err == nil) != (want == "") || err != nil && (err.Code != protocol.BadMessage || !strings.Contains(err.Message, want)) {
			t.Errorf("%s gave %v, want %q", text, err, want)
		}
	}
}

func TestAPlainPressAllocatesNothing(t *testing.T) {
	m, data := new(Message), []byte(`{"t":"press","n":12,"round":2,"x":3,"y":4,"seen":56}`)
	if allocations := testing.AllocsPerRun(10, func() { _ = m.Read(data) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
	if want := (protocol.Command{T: "press", N: 12, Round: 2, X: 3, Y: 4, Seen: new(uint64(56))}); !reflect.DeepEqual(m.Command, want) {
		t.Errorf("read %+v", m.Command)
	}
}

// FuzzRead holds the quick reader of presses to the general one.
func FuzzRead(f *testing.F) {
	for text := range samples {
		f.Add([]byte(text))
	}
	for _, text := range []string{
		`{"t":"hello","role":"player","token":"t","client":"c","format":2}`,
		`{"t":"configure","n":1,"settings":{"wiring":[48,24,0],"district":3,"playlist":[{"rule":"wired","par":2}]}}`,
		`{"t":"add_time","n":1,"round":1,"ms":1000}`, `{"t":"team","n":1,"team":2}`, `{"t":"page","page":1}`,
		`{"t":"hint","n":1,"round":1,"x":4,"y":2}`, `{"t":"admit","n":1,"player":"p","on":true}`,
	} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var quick, general Message
		err := general.readAny(data)
		if quick.readPlainPress(data) && (err != nil || !reflect.DeepEqual(quick.Command, general.Command)) {
			t.Fatalf("%q is %+v read quickly, and %+v, %v in general", data, quick.Command, general.Command, err)
		}
		if hello, refusal := ReadHello(data); refusal == nil && hello.Role == protocol.RolePlayer && hello.Client == "" {
			t.Fatalf("%q is a player's hello without a client", data)
		}
	})
}
