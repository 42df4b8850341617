package settings

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lightsout/lightsout/protocol"
)

// A Setting is a row of the table of settings. Its type is that of its field in [protocol.Settings].
type Setting struct {
	// Name is the field's name in JSON. ShownAs is its name in [protocol.Config], if that differs.
	Name, ShownAs string
	// Values are those that it may have, except in the modes that In lists.
	Values
	In map[protocol.Mode]Values
	// Modes are those in which it has an effect. Co-op and a race can become each other, so each keeps the other's settings.
	Modes   []protocol.Mode
	InEvent EventUse
	// HouseRule marks a setting that is about people and not the puzzle, and so may change in mid-round.
	HouseRule bool

	// Forms are those of the browser that have a field for it. For a number with Presets, the field is a list of them.
	Forms   []Form
	Presets []int
	// About is its meaning for the manual, in Markdown. Unset says what happens without it, if no default can.
	About, Unset string

	// explain makes the refusal of a wrong value, if that has a reason.
	explain func(message string, allowed Values) *protocol.Error
}

// Values are a range of numbers, or some choices, with the default among them. A flag has only a default.
type Values struct {
	Min, Max int
	// OrZero allows 0 beside the range, for none.
	OrZero bool
	// Choices are strings or numbers. A nil Default is false, 0 or empty.
	Choices []any
	Default any
}

// Unbounded is the Max of a range that has none.
const Unbounded = math.MaxInt

// An EventUse says how an event takes a setting. Unless it is Dropped, one whose Modes lack the event may have only its default there.
type EventUse int

const (
	// AnyTime lets the host change it even during a round.
	AnyTime EventUse = iota
	// AtOpening fixes it when the event opens.
	AtOpening
	// ByRound leaves it to each round of the playlist.
	ByRound
	// Dropped accepts any value, and ignores it.
	Dropped
)

// A Form is one of the browser's forms.
type Form string

const (
	// GameForm opens or changes a co-op game or a race.
	GameForm Form = "game"
	// NewEventForm opens an event, together with EventForm.
	NewEventForm Form = "newEvent"
	// EventForm changes an event.
	EventForm Form = "event"
	// HouseRulesForm is the host's and the moderators'.
	HouseRulesForm Form = "houseRules"
)

// All lists the settings, in the order of the manual and the forms.
func All() []Setting { return slices.Clone(table) }

// ValuesIn gives the values that the setting may have in a mode.
func (s Setting) ValuesIn(mode protocol.Mode) Values {
	if values, found := s.In[mode]; found {
		return values
	}
	return s.Values
}

// OnlyForEvents reports whether co-op and a race refuse the setting.
func (s Setting) OnlyForEvents() bool { return len(s.Modes) == 1 && s.Modes[0] == protocol.Event }

// keptIn reports whether a room of this mode has a value for the setting.
func (s Setting) keptIn(mode protocol.Mode) bool {
	return s.ConfigField() != nil && (mode == protocol.Event || !s.OnlyForEvents())
}

// IsRange reports whether the values are the numbers from Min to Max.
func (v Values) IsRange() bool { return v.Max > 0 }

// Named gives the choices that can be asked for, which leaves out the empty word of a setting that is off.
func (v Values) Named() []any {
	return slices.DeleteFunc(slices.Clone(v.Choices), func(choice any) bool { return choice == "" })
}

func (v Values) allow(value any) bool {
	number, _ := value.(int)
	switch {
	case v.Choices != nil:
		return slices.Contains(v.Choices, value)
	case v.IsRange():
		return number >= v.Min && number <= v.Max || v.OrZero && number == 0
	default:
		return true
	}
}

// describe completes the words "must be".
func (v Values) describe() string {
	switch {
	case v.Choices != nil:
		return listed(v.Named(), "or")
	case v.Max == Unbounded:
		return fmt.Sprintf("at least %d", v.Min)
	case v.OrZero:
		return fmt.Sprintf("0, or from %d to %d", v.Min, v.Max)
	default:
		return fmt.Sprintf("from %d to %d", v.Min, v.Max)
	}
}

// listed writes "a, b or c".
func listed[T any](items []T, conjunction string) string {
	var text strings.Builder
	for i, item := range items {
		switch {
		case i == 0:
		case i == len(items)-1:
			text.WriteString(" " + conjunction + " ")
		default:
			text.WriteString(", ")
		}
		fmt.Fprint(&text, item)
	}
	return text.String()
}

// namesOf lists the settings that pass a test, for a refusal.
func namesOf(passes func(Setting) bool) string {
	var names []string
	for _, s := range table {
		if passes(s) {
			names = append(names, s.Name)
		}
	}
	return listed(names, "and")
}
