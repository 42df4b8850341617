package textform

import (
	"regexp"
	"slices"
	"unicode/utf8"
)

const (
	openers = "[{("
	closers = "]})"
)

var (
	// arrayStart matches what code puts before a literal, up to its first bracket: board = np.array([
	arrayStart = regexp.MustCompile(`^\s*(?:[^=#%/]*=\s*)?(?:[\w.]+\(\s*)?[\[{(]`)
	// remark matches a line's first comment outside a string, or the element type with which NumPy ends an array.
	// A comment has a word or a digit in it, since # may be a mark too.
	remark        = regexp.MustCompile(`(?m)^(?:(?:[^"\n]|"[^"\n]*")*?[ \t,;\]}])??(/\*.*?\*/|(?:#|%|//).*(?:\pL\pL|\d).*|dtype *=.*\) *$)`)
	trailingComma = regexp.MustCompile(`(,)\s*[\]}]`)
)

// arrayText returns a line from its first opening bracket, if the line starts an array literal.
func arrayText(line span) span {
	prefix := arrayStart.FindString(line.String())
	if prefix == "" {
		return nil
	}
	return line[utf8.RuneCountInString(prefix)-1:].without(remark)
}

// opensArray tells a literal from a title with brackets in it, such as "Level(7)" or "[easy]".
func opensArray(line span) bool {
	text := arrayText(line)
	if text == nil || text[0].r == '(' && text[0] != line.trim(" \t")[0] && !text[1:].hasAny(openers) {
		return false
	}
	return !slices.ContainsFunc(text.split(openers+closers), func(part span) bool { return wordy(symbols(part)) })
}

// An arrayReader reads nested brackets, as JSON, Python, NumPy, MATLAB and C write them.
type arrayReader struct {
	grid
	open     []char // the brackets not yet closed
	text     span   // since the last bracket
	depth    int    // at which the first row stood
	complete bool   // a whole board has been read
}

func readArray(lines []span) (*grid, error) {
	var r arrayReader
	lines[0] = arrayText(lines[0])
	for _, line := range lines {
		for _, c := range line.without(remark) {
			if err := r.read(c); err != nil {
				return nil, err
			}
		}
		r.text = append(r.text, char{r: '\n'})
	}
	if len(r.open) > 0 {
		at := r.open[len(r.open)-1]
		return nil, at.Refuse(CodeMalformed, "this %q is never closed: the text may be cut short", at.r).Because("unclosed")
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

func (r *arrayReader) read(c char) error {
	if !c.in(openers + closers) {
		r.text = append(r.text, c)
		return nil
	}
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
	case c.r != ')': // which closes a call such as array(
		return c.Refuse(CodeMalformed, "this %q closes nothing", c.r).Because("unopened")
	}
	return nil
}

// flush makes rows of the text since the last bracket.
func (r *arrayReader) flush() error {
	text := r.text.trim(anySeparators)
	quoted := r.text.hasAny(`"`)
	r.text = nil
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
	if digit := asDigits(parts, decimalCell); len(digit) == 1 && !quoted {
		parts = digit
	}
	switch {
	case quoted && r.depth == 1 && len(parts) == len(text.split(",\n")):
		// A list of strings is a list of rows, however short they are.
		for _, row := range text.split(",\n") {
			if err := r.addRow(row); err != nil {
				return err
			}
		}
	case !allSingle(parts):
		r.rows = append(r.rows, parts...)
	case r.depth == 1 && (text.hasAny(";") || text.hasAny("\n") && len(parts) > len(text.split("\n"))):
		for _, row := range text.split(";\n") {
			if cells := symbols(row); len(cells) > 0 {
				r.rows = append(r.rows, cells)
			}
		}
	default:
		r.rows, r.flat = append(r.rows, slices.Concat(parts...)), r.depth == 1
	}
	return nil
}
