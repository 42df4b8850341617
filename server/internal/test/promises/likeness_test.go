//go:build unix

package promises

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"testing"
)

// neverPromised are fields that may hold any value of their type: clocks, prose, lagging counts and what the machine allows.
var neverPromised = []string{"now", "v", "message", "version", "spectators", "max_sockets", "outage_ms", "stopped_at"}

// naming are the fields in which the server makes up names.
var naming = []string{"id", "watch", "token", "host", "player", "winner", "replay", "replays", "room", "code", "standings_id", "challenge",
	"answers", "answer", "ghost_of", "rooms", "seal", "by", "group", "group_game"}

// fleeting are the fields that come and go with a socket or an outage, so a conversation may find them or not.
var fleeting = []string{"forfeits_at", "ping_ms", "outage_ms", "stopped_at"}

// likeness says whether what a server sends now is like what was recorded. It may have more fields.
type likeness struct {
	varying []string
	// names maps the recording's ids and tokens to this run's.
	names map[string]string
}

// compare learns this run's names from a value that fits.
func (l *likeness) compare(recorded, actual any) error {
	trial := likeness{l.varying, map[string]string{}}
	maps.Copy(trial.names, l.names)
	if err := trial.walk("", "", recorded, actual, false); err != nil {
		return err
	}
	*l = trial
	return nil
}

func (l *likeness) walk(path, field string, recorded, actual any, varies bool) error {
	varies = varies || slices.Contains(neverPromised, field) || slices.Contains(l.varying, field)
	differs := fmt.Errorf("%s is %v, and was %v", path, actual, recorded)
	if reflect.TypeOf(recorded) != reflect.TypeOf(actual) {
		return differs
	}
	switch recorded := recorded.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(recorded)) {
			value, present := actual.(map[string]any)[key]
			if !present && slices.Contains(fleeting, key) {
				continue
			} else if !present {
				return fmt.Errorf("%s.%s is gone", path, key)
			}
			role := key
			if key == "code" && recorded["message"] != nil {
				role = "an error's code"
			}
			if err := l.walk(path+"."+key, role, recorded[key], value, varies); err != nil {
				return err
			}
		}
		return nil
	case []any:
		if len(recorded) != len(actual.([]any)) {
			return differs
		}
		for i, value := range actual.([]any) {
			if err := l.walk(fmt.Sprintf("%s[%d]", path, i), field, recorded[i], value, varies); err != nil {
				return err
			}
		}
		return nil
	case string:
		if recorded != "" && actual != "" && slices.Contains(naming, field) {
			// A token is signed anew, so only the newest counts.
			if known, seen := l.names[recorded]; seen && known != actual && field != "token" && !varies {
				return differs
			}
			l.names[recorded] = actual.(string)
			return nil
		}
	}
	if !varies && recorded != actual {
		return differs
	}
	return nil
}

func TestLikeness(t *testing.T) {
	const recorded = `{"id":"a","host":"a","now":1,"at":5,"rows":["10"],"winner":null,"error":{"code":"busy","message":"x"}}`
	for change, fits := range map[string]bool{
		`{}`:                    true,
		`{"added":1}`:           true,
		`{"now":2,"at":6}`:      true,
		`{"id":"b","host":"b"}`: true,
		`{"error":{"code":"busy","message":"y"}}`: true,
		`{"error":{"code":"slow","message":"x"}}`: false,
		`{"error":{"code":"busy"}}`:               false,
		`{"id":"b"}`:                              false,
		`{"at":"5"}`:                              false,
		`{"rows":["11"]}`:                         false,
		`{"rows":[]}`:                             false,
		`{"winner":0}`:                            false,
	} {
		actual := doc{decode([]byte(recorded))}.fields()
		maps.Copy(actual, doc{decode([]byte(change))}.fields())
		if err := (&likeness{varying: []string{"at"}}).compare(decode([]byte(recorded)), actual); (err == nil) != fits {
			t.Errorf("with %s: %v", change, err)
		}
	}
}
