package textform

import (
	"regexp"
	"slices"
)

const (
	padding       = " \""
	columnBreaks  = ",;\t|" // two of these in a row enclose an empty cell
	anySeparators = padding + columnBreaks + "/\n"
)

// checkBulk bounds the work of the later stages, which keep a record for each piece of the text.
func checkBulk(text span) error {
	// The largest board, with a pair of brackets for each row and room for comments.
	const maxPieces = MaxSide * (MaxSide + 16)
	pieces, inPiece := 0, false
	for _, c := range text {
		separator := c.in(anySeparators)
		if c.in(openers) || !separator && !inPiece {
			pieces++
		}
		inPiece = !separator
		if pieces > maxPieces {
			return c.Refuse(CodeTooLarge, "the text has more cells than the largest board, which is %d a side", MaxSide).
				Because("board", "max", MaxSide)
		}
	}
	return nil
}

func isBlank(line span) bool { return len(line.trim(anySeparators)) == 0 }

func isBreak(c char) bool { return c.in(columnBreaks) }

var (
	// fence matches a Markdown fence, whose backticks are quotes by then. Any other word after it may be a row.
	fence       = regexp.MustCompile(`(?m)^ *((?:"""|~~~)+ ?(?i:json[5c]?|te?xt|plain|[ct]sv|py|python|[jt]s|javascript|c|go|md|sh)?) *$`)
	booleanCell = regexp.MustCompile(`^(?i:(true|on|yes)|false|off|no)$`)
	decimalCell = regexp.MustCompile(`^(?:(1)|0)(?:\.0*)?(?:[eE][+-]?0+)?$`)
)

// fields splits text at separators. Cells that programs spell out, such as True or 1.0, become digits.
func fields(text span) []span {
	parts := text.split(anySeparators)
	if allSingle(parts) {
		return parts
	}
	if digits := asDigits(parts, booleanCell); digits != nil {
		return digits
	}
	// Alone or between slashes, "1." is a row of two cells.
	if len(parts) > 1 && !text.hasAny("/") {
		if digits := asDigits(parts, decimalCell); digits != nil {
			return digits
		}
	}
	return parts
}

// asDigits rewrites every part as a digit, 1 where the pattern's group matches, or returns nil.
func asDigits(parts []span, pattern *regexp.Regexp) []span {
	var digits []span
	for _, part := range parts {
		match := pattern.FindStringSubmatch(part.String())
		if match == nil {
			return nil
		}
		digit := char{'0', part[0].Place}
		if match[1] != "" {
			digit.r = '1'
		}
		digits = append(digits, span{digit})
	}
	return digits
}

// symbols is text without its separators.
func symbols(text span) span { return slices.Concat(fields(text)...) }

func allSingle(parts []span) bool {
	return !slices.ContainsFunc(parts, func(part span) bool { return len(part) != 1 })
}
