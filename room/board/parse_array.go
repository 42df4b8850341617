package board

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	openers = "[{("
	closers = "]})"
)

var openerSet, bracketSet = setOf(openers), setOf(openers + closers)

// fromLiteral skips what code puts before a literal's first bracket, as in: board = np.array([
// It returns nil if the line starts no literal.
func fromLiteral(line span) span {
	if !line.hasAny(openers) {
		return nil
	}
	inCall := func(text span) span {
		name, rest := text.skip(spaces).run(wordChars + ".")
		if len(name) > 0 {
			if !rest.startsIn("(") {
				return nil
			}
			rest = rest[1:].skip(spaces)
		}
		if !rest.startsIn(openers) {
			return nil
		}
		return rest
	}
	if value, assigned := line.from("=#%/").cutPrefix("="); assigned {
		if literal := inCall(value); literal != nil {
			return literal
		}
	}
	return inCall(line)
}

// arrayOpening returns a line from its first bracket, if that opens a literal. It tells one from a title with
// brackets in it, such as "Level(7)" or "[easy]".
func arrayOpening(line span) span {
	text, after := aroundRemark(fromLiteral(line))
	if len(after) > 0 {
		text = slices.Concat(text, after)
	}
	if text == nil || text[0].rune() == '(' && text[0] != line.skip(spaces)[0] && !text[1:].hasAny(openers) {
		return nil
	}
	for part := range text.parts(openers + closers) {
		if hasWords(part) {
			return nil
		}
	}
	return text
}

// An arrayReader reads nested brackets, as JSON, Python, NumPy, MATLAB and C write them.
type arrayReader struct {
	grid
	open     []char // the brackets not yet closed
	text     span   // since the last bracket
	depth    int    // at which the first row stood
	complete bool   // a whole board has been read
}

// readArray reads a literal from its opening on. It writes over spare, the text from the opening's line on, and
// stays behind what it has yet to read.
func readArray(opening span, lines []span, spare span) (*grid, error) {
	r := arrayReader{text: spare[:0]}
	if err := r.readLine(opening); err != nil {
		return nil, err
	}
	for _, line := range lines {
		if err := r.readLine(line); err != nil {
			return nil, err
		}
	}
	if len(r.open) > 0 {
		at := r.open[len(r.open)-1]
		return nil, refuse(CodeMalformed, at, "this %q is never closed: the text may be cut short", at.rune()).because("unclosed")
	}
	if err := r.flush(); err != nil {
		return nil, err
	}
	if len(r.rows) == 0 {
		return nil, noBoard(nil)
	}
	r.flat = r.flat && len(r.rows) == 1
	return &r.grid, nil
}

func (r *arrayReader) readLine(line span) error {
	before, after := aroundRemark(line)
	for _, part := range [...]span{before, after, {'\n'}} {
		for _, c := range part {
			if bracketSet.has(c) {
				if err := r.readBracket(c); err != nil {
					return err
				}
			} else if c.rune() != ' ' || len(r.text) == 0 || r.text[len(r.text)-1].rune() != ' ' { // one space says as much as many
				r.text = append(r.text, c)
			}
		}
	}
	return nil
}

func (r *arrayReader) readBracket(c char) error {
	before := len(r.rows)
	if err := r.flush(); err != nil {
		return err
	}
	switch {
	case c.in(openers):
		r.open = append(r.open, c)
	case len(r.open) > 0:
		r.open = r.open[:len(r.open)-1]
		r.complete = r.complete || len(r.rows) > before+1 || len(r.open) < r.depth-1
	case c.rune() != ')': // which closes a call such as array(
		return refuse(CodeMalformed, c, "this %q closes nothing", c.rune()).because("unopened")
	}
	return nil
}

// flush makes rows of the text since the last bracket.
func (r *arrayReader) flush() error {
	if len(r.text) == 0 {
		return nil
	}
	text := r.text.trim(anySeparators)
	quoted := r.text.hasAny(`"`)
	r.text = r.text[len(r.text):]
	switch {
	case len(text) == 0:
		return nil
	case len(r.open) == 0, r.complete, r.depth != 0 && r.depth != len(r.open):
		return severalBoards(text[0])
	}
	if err := checkNoEmptyCell(text); err != nil {
		return err
	}
	r.depth = len(r.open)
	parts := fields(text)
	if len(parts) == 1 && !quoted && decimalDigit(parts[0]) != 0 {
		parts[0] = parts[0][:1]
	}
	switch {
	case quoted && r.depth == 1 && len(parts) == text.countParts(",\n"):
		// A list of strings is a list of rows, however short they are.
		r.rows = slices.Grow(r.rows, len(parts))
		for row := range text.parts(",\n") {
			if err := r.addRow(row); err != nil {
				return err
			}
		}
	case !allSingle(parts):
		r.rows = append(r.rows, parts...)
	case r.depth == 1 && (text.hasAny(";") || text.hasAny("\n") && len(parts) > text.countParts("\n")):
		for row := range text.parts(";\n") {
			if cells := symbols(row); len(cells) > 0 {
				r.rows = append(r.rows, cells)
			}
		}
	default:
		r.rows, r.flat = append(r.rows, slices.Concat(parts...)), r.depth == 1
	}
	return nil
}

// An object is a board in JSON with what is stated beside it, as in a room or a solver's answer.
type object struct {
	Board, Wiring           json.RawMessage
	Rule                    any
	Width, Height, District statedSize
}

// A statedSize is given as a number or as text. Anything else is 0.
type statedSize int

func (s *statedSize) UnmarshalJSON(data []byte) (err error) {
	var value any
	if data[0] != '[' && data[0] != '{' {
		err = json.Unmarshal(data, &value)
	}
	n, _ := strconv.ParseUint(fmt.Sprint(value), 10, 31)
	*s = statedSize(n)
	return err
}

// unwrap narrows a text to its board, in place, if it is an object.
func (o *object) unwrap(text span) (span, Rule, error) {
	if !text.hasAny("{") {
		return text, "", nil
	}
	source := appendStrict(make([]byte, 0, len(text)), text, func(out []byte, c char) []byte { return utf8.AppendRune(out, c.rune()) })
	if isObject := bytes.HasPrefix(bytes.TrimSpace(source), []byte("{")) && json.Unmarshal(source, o) == nil; !isObject {
		return text, "", nil
	}
	if o.Board == nil {
		return nil, "", refuse(CodeEmpty, nowhere, `this JSON object has no "board"`)
	}
	name := strings.ToLower(strings.TrimSpace(fmt.Sprint(cmp.Or(o.Rule, ""))))
	rule, err := ParseRule(name)
	if name == Wired || name == "" && o.Wiring != nil {
		rule = Wired
	} else if err != nil && name != "" {
		return nil, "", refuse(CodeUnknownRule, nowhere, "%v", err)
	}
	before, _, _ := bytes.Cut(source, o.Board)
	strict := appendStrict(text[:0], text, func(out span, c char) span { return append(out, c) })
	return strict[utf8.RuneCount(before):][:utf8.RuneCount(o.Board)], rule, nil
}
