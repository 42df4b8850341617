// Package roster finds the names in a list of people, as it is typed or comes from a spreadsheet.
package roster

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lightsout/lightsout/protocol"
)

const people = `(pupil|student|member|player|child|schüler(in|/in|\*in)?|teilnehmer(in)?|mitglied)`

// These are the headings of columns, in English and German.
var (
	firstName = regexp.MustCompile(`(?i)^(` + people + `[ _]?)?((first|given|fore)[ _]?names?|first|vornamen?|rufname)$`)
	lastName  = regexp.MustCompile(`(?i)^(` + people + `[ _]?)?((last|family|sur)[ _]?name|last|nachname|familienname)$`)
	wholeName = regexp.MustCompile(`(?i)^((` + people + `|full|display)[ _]?)?name[ns]?$|^` + people + `s?$`)
	// bullet is what a typed list has before each name.
	bullet = regexp.MustCompile(`^(\d+[.):]?|[-*•–])\s+`)
)

var errEncoding = protocol.Errorf(protocol.BadText, "the roster is not in UTF-8; paste it, or save it as CSV UTF-8").
	Because("roster_encoding")

// Names gives them in their order. Its refusals are *protocol.Error.
func Names(data []byte) ([]string, error) {
	source, _, _ := transform.String(utf.BOMOverride(encoding.Nop.NewDecoder()), string(data))
	if !utf8.ValidString(source) || strings.ContainsRune(source, 0) {
		return nil, errEncoding
	}
	rows, err := split(source)
	if err != nil {
		return nil, protocol.Errorf(protocol.BadText, "the roster cannot be read: %v", err)
	}
	rows, columns := underHeadings(rows)
	if columns == nil && len(rows) == 1 && len(rows[0]) > 2 {
		// "Ann, Bo, Cy" is three people.
		rows = slices.Collect(slices.Chunk(rows[0], 1))
	}
	if columns == nil {
		columns = nameColumns(rows)
	}
	names := []string{}
	for _, row := range rows {
		var parts []string
		for _, column := range columns {
			parts = append(parts, strings.Fields(cell(row, column))...)
		}
		if name := strings.Join(parts, " "); strings.ContainsFunc(name, unicode.IsLetter) {
			names = append(names, name)
		}
	}
	return names, nil
}

// split leaves out empty rows.
func split(source string) ([][]string, error) {
	source = strings.ReplaceAll(source, "\r", "\n")
	reader := csv.NewReader(strings.NewReader(source))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separatorOf(source), -1, true
	rows, err := reader.ReadAll()
	for _, row := range rows {
		for i := range row {
			row[i] = bullet.ReplaceAllString(strings.TrimSpace(row[i]), "")
		}
	}
	return slices.DeleteFunc(rows, func(row []string) bool { return strings.Join(row, "") == "" }), err
}

// separatorOf gives the one that most lines have, since a cell may hold one of the others.
func separatorOf(source string) rune {
	linesWith := func(separator rune) (count int) {
		for line := range strings.Lines(source) {
			if strings.ContainsRune(line, separator) {
				count++
			}
		}
		return count
	}
	return slices.MaxFunc([]rune("\t;,"), func(a, b rune) int { return linesWith(a) - linesWith(b) })
}

func cell(row []string, column int) string {
	if column < len(row) {
		return row[column]
	}
	return ""
}

// underHeadings gives the rows below the headings and the columns of the name, or all rows and nil.
func underHeadings(rows [][]string) (_ [][]string, columns []int) {
	// A title may come first.
	const mostRowsAbove = 8
	for i, row := range rows[:min(len(rows), mostRowsAbove)] {
		first := slices.IndexFunc(row, firstName.MatchString)
		last := slices.IndexFunc(row, lastName.MatchString)
		whole := slices.IndexFunc(row, wholeName.MatchString)
		switch {
		case first >= 0 && last >= 0:
			return rows[i+1:], []int{first, last}
		case first >= 0 && whole >= 0 && strings.EqualFold(row[whole], "name"):
			// Beside a first name, that is the family's.
			return rows[i+1:], []int{first, whole}
		case whole >= 0:
			return rows[i+1:], []int{whole}
		case max(first, last) >= 0:
			return rows[i+1:], []int{max(first, last)}
		}
	}
	return rows, nil
}

// nameColumns gives the first two that hold no numbers, addresses or single letters, and not the same for everyone.
func nameColumns(rows [][]string) (columns []int) {
	width := 0
	for _, row := range rows {
		width = max(width, len(row))
	}
	if width == 1 {
		return []int{0}
	}
	const mostColumns = 64
	for column := 0; column < min(width, mostColumns) && len(columns) < 2; column++ {
		different, likely, filled := map[string]bool{}, 0, 0
		for _, row := range rows {
			if text := cell(row, column); text != "" {
				filled++
				different[text] = true
				if len(text) > 1 && !strings.ContainsAny(text, "0123456789@") {
					likely++
				}
			}
		}
		if 2*likely > filled && (len(different) > 1 || filled < 3) {
			columns = append(columns, column)
		}
	}
	return columns
}
