package groups

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/compete"
	"github.com/lightsout/lightsout/server/internal/limits"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/embedded"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func TestNewcomersAreMatchedToTheRoster(t *testing.T) {
	g := new(group)
	rig.Must(t, g.addRoster([]string{"Zoë Müller", "Max", "Max", "Ann Berg", "Ann Moth", "Bo O'Neil", "Cy Owl", "Cy"}))
	g.Members[7].Player = "taken"
	for _, name := range []string{"Zoe", "muller, ZOE", "max", "Max", "Max", "Ann", "bo oneil", "Cy", "Di"} {
		g.Waiting = append(g.Waiting, newcomer{Player: fmt.Sprint(len(g.Waiting)), Name: name})
	}
	got := compete.Map(g.newcomers(), func(n Newcomer) string {
		if n.Match == nil {
			return "-"
		}
		return n.Match.Name
	})
	if want := "-|Zoë Müller|Max|Max (2)|-|-|Bo O'Neil|Cy|-"; strings.Join(got, "|") != want {
		t.Errorf("got %q, want %s", got, want)
	}
	if rig.Must(t, g.addRoster([]string{"max", "Max", "Max", "Müller Zoe", " "})); len(g.Members) != 9 {
		t.Errorf("pasting it again with one more makes %d places", len(g.Members))
	}
}

// world has one group, which "leader" leads, and a clock that a test can move.
type world struct {
	*Service
	id     string
	now    int64
	limits limits.Limits
}

func newWorld(t *testing.T) *world {
	table, err := embedded.Open(t.TempDir(), store.Options{})
	rig.Must(t, err)
	t.Cleanup(func() { rig.Must(t, table.Close()) })
	w := &world{now: table.Now(), limits: limits.Limits{MaxReplayMiB: 1024, RoomTTL: compete.Day}}
	w.Service = New(compete.Env{Table: table, Now: func() int64 { return w.now }, Limits: func() limits.Limits { return w.limits }})
	w.id, err = w.Create(t.Context(), room.Guest{ID: "leader", Name: "Lark"}, "Tuesdays", []string{"Ann"})
	rig.Must(t, err)
	return w
}

func (w *world) start(t *testing.T, game int) error {
	return w.Start(t.Context(), w.id, "leader", Game{ID: fmt.Sprint(game), Kind: Party}, func(string) error { return nil })
}

func wantReason(t *testing.T, err error, reason string) {
	t.Helper()
	if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Reason != reason {
		t.Errorf("got %v, want the reason %s", err, reason)
	}
}

func TestAGroupLastsAYearFromItsLastGame(t *testing.T) {
	w := newWorld(t)
	pass := func(days int64) error {
		w.now += days * compete.Day.Milliseconds()
		rig.Must(t, w.Sweep(t.Context()))
		_, err := w.View(t.Context(), w.id, "leader", 0)
		return err
	}
	rig.Must(t, pass(365))
	rig.Must(t, w.start(t, 1))
	rig.Must(t, pass(365))
	wantReason(t, pass(2), "group")
	if left, err := w.First(t.Context(), namingIndex("leader"), 1); len(left) > 0 || err != nil {
		t.Errorf("the leader's list still has %v, %v", left, err)
	}
}

func TestAFullTermIsRefusedAndTheOldestMakesWay(t *testing.T) {
	w := newWorld(t)
	for game := range maxGames {
		rig.Must(t, w.start(t, game))
		if (game+1)%maxGamesInTerm == 0 {
			wantReason(t, w.start(t, -1), "term_full")
			rig.Must(t, w.CloseTerm(t.Context(), w.id, "leader"))
		}
	}
	rig.Must(t, w.start(t, maxGames))
	if view, err := w.View(t.Context(), w.id, "leader", 0); err != nil || fmt.Sprint(view.Terms) != "[2 3]" {
		t.Errorf("the terms are %v, %v", view.Terms, err)
	}
}

func TestAFullQuotaRefusesGrowthAndKeepsWhatThereIs(t *testing.T) {
	w := newWorld(t)
	w.limits.MaxReplayMiB = 1
	var err error
	for i := 0; err == nil; i++ {
		_, err = w.Create(t.Context(), room.Guest{ID: fmt.Sprint("p", i), Name: "Max"}, "More", nil)
	}
	wantReason(t, err, "quota_full")
	rig.Must(t, w.Sweep(t.Context()))
	rig.Must(t, w.RemoveMember(t.Context(), w.id, "leader", 1))
}

func TestAGroupKeepsALeader(t *testing.T) {
	w := newWorld(t)
	wantReason(t, w.RemoveMember(t.Context(), w.id, "leader", 2), "last_leader")
	wantReason(t, w.ChangeMember(t.Context(), w.id, "leader", 1, Change{Leads: new(true)}), "not_joined")
	rig.Must(t, w.Ask(t.Context(), w.id, "ann", "Ann"))
	rig.Must(t, w.Admit(t.Context(), w.id, "leader", Admission{}))
	rig.Must(t, w.ChangeMember(t.Context(), w.id, "leader", 1, Change{Leads: new(true)}))
	rig.Must(t, w.Erase(t.Context(), "leader"))
	rig.Must(t, w.Rename(t.Context(), w.id, "ann", "Hers now"))
}
