package settings_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/room/settings"
)

// ask reads the members of a JSON object.
func ask(t *testing.T, members string) (asked protocol.Settings) {
	t.Helper()
	if err := json.Unmarshal([]byte("{"+members+"}"), &asked); err != nil {
		t.Fatal(err)
	}
	return asked
}

func resolve(t *testing.T, members string) protocol.Config {
	t.Helper()
	config, err := settings.Resolve(ask(t, members))
	if err != nil {
		t.Fatalf("%s: %v", members, err)
	}
	return config
}

// refusalOf fails unless err is a bad_settings.
func refusalOf(t *testing.T, members string, err error) *protocol.Error {
	t.Helper()
	refusal, ok := errors.AsType[*protocol.Error](err)
	if !ok || refusal.Code != protocol.BadSettings {
		t.Fatalf("%s: got %v, want bad_settings", members, err)
	}
	return refusal
}

func TestTheTableHasARowForEachField(t *testing.T) {
	var names, fields []string
	kept := []string{"KeepsWiring", "Party"} // which follows from wiring
	for _, s := range settings.All() {
		names = append(names, s.Name)
		if field := s.ConfigField(); field != nil {
			kept = append(kept, field.Name)
		}
	}
	for field := range reflect.TypeFor[protocol.Settings]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		fields = append(fields, name)
	}
	slices.Sort(names)
	slices.Sort(fields)
	if !slices.Equal(names, fields) {
		t.Errorf("the rows are\n%v, but the fields are\n%v", names, fields)
	}
	for field := range reflect.TypeFor[protocol.Config]().Fields() {
		if !slices.Contains(kept, field.Name) {
			t.Errorf("no row sets Config.%s", field.Name)
		}
	}
}

func TestEveryRowIsComplete(t *testing.T) {
	for _, s := range settings.All() {
		kind := s.Type().Kind()
		switch {
		case s.About == "" || len(s.Modes) == 0:
			t.Errorf("%s needs a meaning and modes", s.Name)
		case (kind == reflect.Int || kind == reflect.String) && !s.IsRange() && s.Choices == nil:
			t.Errorf("%s needs a range or choices", s.Name)
		case kind != reflect.Slice && s.Name != "edit" && s.ConfigField() == nil:
			t.Errorf("%s needs a field in protocol.Config", s.Name)
		case s.Default != nil && s.Min == 0 && s.Choices == nil && strings.Contains(s.ConfigField().Tag.Get("json"), ",omit"):
			t.Errorf("a room must show %s even when it is off, or a form would take it for the default", s.Name)
		case slices.Contains(s.Forms, settings.HouseRulesForm) && !s.HouseRule:
			t.Errorf("%s is in the form of the house rules, but is not one", s.Name)
		case slices.Contains(s.Forms, settings.EventForm) && s.InEvent != settings.AnyTime:
			t.Errorf("%s is in the form that changes an event, but cannot be changed", s.Name)
		}
		for _, preset := range s.Presets {
			resolve(t, fmt.Sprintf(`"mode":%q,%q:%d`, s.Modes[0], s.Name, preset))
		}
	}
}

func TestDefaults(t *testing.T) {
	coop := protocol.Config{
		Mode: "coop", Rule: "cross", Width: 5, Height: 5, Seats: 16, CountdownMS: 3000, TimeLimitMS: 300_000, Goal: "first", BestOf: 1,
	}
	race, event := coop, coop
	race.Mode = "race"
	race.Seats = 2
	event.Mode = "event"
	event.Seats = 100
	event.Scoring = "points"
	event.HideBoards = true
	for members, want := range map[string]protocol.Config{``: coop, `"mode":"race"`: race, `"mode":"event"`: event} {
		if got := resolve(t, members); got != want {
			t.Errorf("{%s} gave %+v", members, got)
		}
	}
}

func TestEveryRangeEndsWhereItsRowSays(t *testing.T) {
	for _, s := range settings.All() {
		for _, mode := range s.Modes {
			values := s.ValuesIn(mode)
			if !values.IsRange() || values.OrZero || mode == protocol.Event && s.InEvent == settings.ByRound {
				continue
			}
			with := func(n int) string { return fmt.Sprintf(`"mode":%q,%q:%d`, mode, s.Name, n) }
			for _, n := range []int{values.Min, values.Max} {
				if got := reflect.ValueOf(resolve(t, with(n))).FieldByIndex(s.ConfigField().Index).Interface(); got != n {
					t.Errorf("%s gave %v", with(n), got)
				}
			}
			for _, n := range []int{values.Min - 1, values.Max + 1} {
				_, err := settings.Resolve(ask(t, with(n)))
				if refusal := refusalOf(t, with(n), err); !strings.HasPrefix(refusal.Message, s.Name+" must be") {
					t.Errorf("%s: %v", with(n), err)
				}
			}
		}
	}
}

func TestRefusalsNameTheSettingAndGiveTheirReason(t *testing.T) {
	for _, c := range []struct{ members, reason, says string }{
		{`"mode":"duel"`, "", `mode must be coop, race or event, not "duel"`},
		{`"rule":"knight"`, "", "rule must be cross, "},
		{`"best_of":2`, "", "best_of must be 1, 3, 5 or 7"},
		{`"par":0`, "", "par must be at least 1"},
		{`"par":-1`, "", "par must be at least 1"},
		{`"mode":"race","width":33`, "size", "width must be from 1 to 32"},
		{`"rule":"wired","width":33`, "size", "at most 32"},
		{`"rule":"torus","width":2`, "small_torus", "at least 3"},
		{`"mode":"race","seats":1`, "seats", "from 2 to 16"},
		{`"district":2`, "district_size", "0, or from 3 to 8"},
		{`"district":4`, "district_size", "do not divide"},
		{`"mode":"race","district":5`, "district_game", "district"},
		{`"wiring":[16]`, "wiring", "25 numbers"},
		{`"board":["10"],"width":3`, "", "the board's"},
		{`"teams":0`, "", "for the mode event"},
		{`"mode":"event","teams":1`, "teams", "0, or from 2 to 16"},
		{`"mode":"event","width":5`, "", "playlist"},
		{`"mode":"event","public":true`, "", "an event has no public"},
		{`"mode":"event","best_of":3`, "", "an event has no best_of"},
	} {
		_, err := settings.Resolve(ask(t, c.members))
		if refusal := refusalOf(t, c.members, err); refusal.Reason != c.reason || !strings.Contains(refusal.Message, c.says) {
			t.Errorf("%s: the reason is %q, and the message %q", c.members, refusal.Reason, refusal.Message)
		}
	}
}

func TestAChangeGivesWhatAskingAtOnceWould(t *testing.T) {
	const seated = 3
	for _, c := range []struct{ first, change, want string }{
		{`"par":4,"hints":true`, `"public":true`, `"par":4,"hints":true,"public":true`},
		{`"par":4`, `"width":6`, `"width":6`},
		{`"par":4`, `"width":6,"par":4`, `"width":6,"par":4`},
		{`"par":4`, `"district":5`, `"district":5`},
		{`"par":4`, `"par":0`, ``},
		{`"district":5`, `"mode":"race"`, `"mode":"race","seats":3`},
		{`"district":5`, `"rule":"wired"`, `"rule":"wired"`},
		{`"mode":"race"`, `"mode":"coop"`, ``},
		{`"board":["1"],"wiring":[16]`, `"wiring":[]`, `"rule":"wired","width":1,"height":1`},
		{`"board":["1"],"wiring":[16]`, `"width":2`, `"rule":"wired","width":2,"height":1`},
		{`"mode":"event","teams":2`, `"seats":7,"chat_off":true`, `"mode":"event","teams":2,"seats":7,"chat_off":true`},
		{`"mode":"event"`, `"lag_credit_ms":400,"hide_boards":false,"public":false,"best_of":1,"bots":[]`, `"mode":"event"`},
	} {
		got, err := settings.Amend(resolve(t, c.first), ask(t, c.change), seated)
		if err != nil || got != resolve(t, c.want) {
			t.Errorf("{%s} and then {%s} gave %+v, %v", c.first, c.change, got, err)
		}
	}
}

func TestAnEventIsFixedWhenItOpens(t *testing.T) {
	for _, c := range [][2]string{
		{`"mode":"event"`, `"teams":2`}, {`"mode":"event"`, `"spectator_delay_ms":0`}, {`"mode":"event"`, `"mode":"race"`},
		{`"mode":"race"`, `"mode":"event"`},
	} {
		_, err := settings.Amend(resolve(t, c[0]), ask(t, c[1]), 0)
		if refusalOf(t, c[1], err).Reason != "event_fixed" {
			t.Errorf("{%s} and then {%s}: %v", c[0], c[1], err)
		}
	}
}

func TestHouseRulesChangeAlone(t *testing.T) {
	old := resolve(t, `"width":7`)
	moderated, err := settings.AmendHouseRules(old, new(ask(t, `"chat_off":true,"press_gap_ms":1000`)))
	if err != nil || moderated != resolve(t, `"width":7,"chat_off":true,"press_gap_ms":1000`) {
		t.Errorf("got %+v, %v", moderated, err)
	}
	const mixed = `"chat_off":true,"hints":false`
	_, err = settings.AmendHouseRules(old, new(ask(t, mixed)))
	if !strings.Contains(refusalOf(t, mixed, err).Message, "send configure") {
		t.Error(err)
	}
	kept := settings.KeepHouseRules(resolve(t, `"width":9,"host_leads":true`), moderated)
	if kept != resolve(t, `"width":9,"chat_off":true,"press_gap_ms":1000`) {
		t.Errorf("kept %+v", kept)
	}
}

func TestAPlaylistsRefusalNamesItsRound(t *testing.T) {
	for members, reason := range map[string]string{
		`"playlist":[{},{"width":17}]`:   "playlist_size",
		`"playlist":[{},{"goal":"any"}]`: "playlist_round",
	} {
		_, err := settings.ResolvePlaylist(ask(t, members).Playlist)
		if refusal := refusalOf(t, members, err); refusal.Reason != reason || !strings.Contains(refusal.Message, "round 2") {
			t.Errorf("%s: %v", members, err)
		}
	}
}
