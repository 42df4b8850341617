package board

import (
	"slices"
	"unicode"
)

// The patterns of this package are matched by hand, because regexp takes a tenth of a second for each pass
// over the longest text.
const (
	spaces    = " \t\n"
	digits    = "0123456789"
	lowerCase = "abcdefghijklmnopqrstuvwxyz"
	wordChars = digits + lowerCase + "ABCDEFGHIJKLMNOPQRSTUVWXYZ_"
)

// Any other word after a fence may be a row.
var fenceLanguages = []string{"", "json", "json5", "jsonc", "text", "txt", "plain", "csv", "tsv", "py", "python", "js", "ts", "javascript", "c", "go", "md", "sh"}

// dropFences takes Markdown's fences out of a text, in place.
func dropFences(text span) span {
	kept := text[:0]
	for line := range text.lines() {
		before, after := aroundFence(line)
		kept = append(append(kept, before...), after...)
	}
	return kept
}

// aroundFence cuts out the fence that is all of a line. Its backticks are quotes by now.
func aroundFence(line span) (before, after span) {
	indent, rest := line.run(" ")
	for found := true; found; {
		if rest, found = rest.cutPrefix(`"""`); !found {
			rest, found = rest.cutPrefix("~~~")
		}
	}
	if len(indent)+len(rest) == len(line) {
		return line, nil
	}
	rest, _ = rest.cutPrefix(" ")
	after = rest.from(" \n")
	if len(after.skip(" \n")) > 0 || !rest[:len(rest)-len(after)].spells(fenceLanguages...) {
		return line, nil
	}
	return indent, after
}

var beforeRemark, opensRemark = setOf(" \t,;]}"), setOf(`/#%d"`)

// aroundRemark cuts out a line's first comment outside a string, or the element type with which NumPy ends an
// array. A comment has a word or a digit in it, since # may be a mark too.
func aroundRemark(line span) (before, after span) {
	end := len(line)
	if end > 0 && line[end-1].rune() == '\n' {
		end--
	}
	// What one search does not find, no later one will.
	quoted, mayClose, mayHaveWord, mayEndCall := false, true, true, true
	for i, c := range line[:end] {
		if !opensRemark.has(c) {
			continue
		}
		if quoted = quoted != (c.rune() == '"'); quoted || i > 0 && !beforeRemark.has(line[i-1]) {
			continue
		}
		rest := line[i:end]
		if inner, found := rest.cutPrefix("/*"); found && mayClose {
			for j := range inner {
				if tail, closed := inner[j:].cutPrefix("*/"); closed {
					return line[:i], line[end-len(tail):]
				}
			}
			mayClose = false
		}
		if _, found := rest.cutPrefix("//"); mayHaveWord && (found || c.in("#%")) {
			if mayHaveWord = hasWord(rest); mayHaveWord {
				return line[:i], line[end:]
			}
		}
		if value, found := rest.cutPrefix("dtype"); found && mayEndCall && value.skip(" ").startsIn("=") {
			value = value.trim(" ")
			if mayEndCall = value[len(value)-1].rune() == ')'; mayEndCall {
				return line[:i], line[end:]
			}
		}
	}
	return line, nil
}

// hasWord looks for a digit, or two letters together.
func hasWord(text span) bool {
	afterLetter := false
	for _, c := range text {
		r := c.rune()
		letter := unicode.IsLetter(r)
		if letter && afterLetter || r >= '0' && r <= '9' {
			return true
		}
		afterLetter = letter
	}
	return false
}

// appendStrict puts each character of text into out, but for the remarks and trailing commas that JSON forbids.
func appendStrict[S ~[]E, E any](out S, text span, put func(S, char) S) S {
	comma := -1 // in out, if only spaces have followed it
	for line := range text.lines() {
		before, after := aroundRemark(line)
		for _, part := range [...]span{before, after} {
			for _, c := range part {
				switch c.rune() {
				case ' ', '\t', '\n':
				case ',':
					comma = len(out)
				case ']', '}':
					if comma >= 0 {
						out = slices.Delete(out, comma, comma+1)
					}
					fallthrough
				default:
					comma = -1
				}
				out = put(out, c)
			}
		}
	}
	return out
}
