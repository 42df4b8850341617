// Lightsout serves multiplayer Lights Out, and solves and generates its boards.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"github.com/lightsout/lightsout/room/board"
)

// cli has a field for each subcommand. A subcommand's Run method may take a context.Context,
// which ends at the first interrupt.
type cli struct {
	Serve    serveCommand    `cmd:"" default:"withargs" help:"Serve the game, and print the URL to open. This is the default."`
	Solve    solveCommand    `cmd:"" help:"Solve a board from a file or standard input. Exits 0 if it can be solved, 1 if not, 2 on bad input."`
	Generate generateCommand `cmd:"" help:"Print a new board, a row a line."`
	Load     loadCommand     `cmd:"" help:"Put a server under load for a while, and report its delays. Exits 1 if a press or a client went astray."`
	Admin    adminCommand    `cmd:"" help:"Act as the operator of a running game."`
	Backup   backupCommand   `cmd:"" help:"Copy the embedded store to a file, whether or not it is being served."`
	Restore  restoreCommand  `cmd:"" help:"Make an embedded store from a backup."`
	Check    checkCommand    `cmd:"" help:"Look for damage in the embedded store or in a backup. Exits 1 if there is any."`
	Repair   repairCommand   `cmd:"" help:"Make a damaged embedded store open again, dropping what cannot be read."`
	Migrate  migrateCommand  `cmd:"" help:"Copy the embedded store to Redis, to go on with many nodes."`
	Version  versionCommand  `cmd:"" help:"Print the version of this build."`

	ShowVersion kong.VersionFlag `name:"version" help:"Print the version of this build."`
}

const (
	exitFailure     = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

// errReported ends a command with exitFailure when its output has already said why.
var errReported = errors.New("reported")

// badInputError marks a failure as the fault of the flags or the input.
type badInputError struct{ error }

func (e badInputError) Unwrap() error { return e.error }

func main() {
	err := run(os.Args[1:])
	if err == nil {
		return
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(os.Stderr, "lightsout:", err)
	}
	if errors.As(err, new(badInputError)) {
		os.Exit(exitBadInput)
	}
	os.Exit(exitFailure)
}

func run(args []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second interrupt kills at once.
	context.AfterFunc(ctx, stop)

	dropEmptySettings()
	command, err := newParser(&cli{}, kong.BindTo(ctx, (*context.Context)(nil))).Parse(args)
	if err != nil {
		return badInputError{fmt.Errorf("%w (see %s --help)", err, commandPath(err))}
	}
	return command.Run()
}

func newParser(into *cli, options ...kong.Option) *kong.Kong {
	return kong.Must(into, append(options,
		kong.Name("lightsout"),
		kong.Description("Multiplayer Lights Out."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Vars{"rules": strings.Join(board.RuleNames(), ","), "version": versionLine()},
	)...)
}

// commandPath names the subcommand whose arguments failed to parse.
func commandPath(err error) string {
	if parse, ok := errors.AsType[*kong.ParseError](err); ok && parse.Context != nil && parse.Context.Selected() != nil {
		return "lightsout " + parse.Context.Selected().Path()
	}
	return "lightsout"
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
