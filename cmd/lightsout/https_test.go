package main

import (
	"strings"
	"testing"
)

func TestADomainMovesOnlyTheDefaultAddress(t *testing.T) {
	addrOf := func(args string) string {
		var parsed cli
		if _, err := newParser(&parsed).Parse(strings.Fields(args)); err != nil {
			t.Fatal(err)
		}
		return parsed.Serve.Addr
	}
	for args, want := range map[string]string{
		"serve": "127.0.0.1:8080", "serve --domain a.test": ":443", "--domain a.test": ":443",
		"--domain a.test --addr 127.0.0.1:8080": "127.0.0.1:8080",
	} {
		if got := addrOf(args); got != want {
			t.Errorf("%q serves at %s, want %s", args, got, want)
		}
	}
	t.Setenv("LIGHTSOUT_ADDR", ":8443")
	if got := addrOf("--domain a.test"); got != ":8443" {
		t.Errorf("with the variable it serves at %s", got)
	}
}
