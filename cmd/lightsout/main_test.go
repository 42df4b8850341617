package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"lightsout": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "await-address": awaitAddress},
	})
}

// exits runs a program and checks its exit code: exits CODE PROGRAM [ARGUMENT…].
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// awaitAddress waits for a server to leave its operator's file, and sets $ADDR: await-address FILE.
func awaitAddress(ts *testscript.TestScript, _ bool, args []string) {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		var access operatorAccess
		if data, _ := os.ReadFile(ts.MkAbs(args[0])); json.Unmarshal(data, &access) == nil {
			ts.Setenv("ADDR", strings.TrimPrefix(access.URL, "http://"))
			return
		}
	}
	ts.Fatalf("no server left %s", args[0])
}
