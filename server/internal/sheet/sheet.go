// Package sheet writes CSV that a spreadsheet opens right, whatever its language.
package sheet

import (
	"bytes"
	"regexp"
	"strings"
)

// CSV joins cells with a comma or a semicolon. Every number should be whole, since spreadsheets disagree on the decimal
// mark. The byte order mark tells Excel that the text is UTF-8.
func CSV(rows [][]string, separator string) []byte {
	text := bytes.NewBufferString("\ufeff")
	for _, cells := range rows {
		text.WriteString(strings.Join(cells, separator) + "\r\n")
	}
	return text.Bytes()
}

// formulaStart also looks after a separator, since a spreadsheet that is set to the other one splits a name there,
// quoted or not. The blanks that it skips include no separator, so that the last one before a formula is guarded.
var formulaStart = regexp.MustCompile(`(^|[,;\t\r\n])([\f\v\x{85}\pZ\p{Cf}"]*[-=+@＝＋－＠])`)

// Text is the cell for what a person has typed, and keeps that from being a formula. It always quotes, which encoding/csv cannot.
func Text(name string) string {
	return `"` + strings.ReplaceAll(formulaStart.ReplaceAllString(name, "$1'$2"), `"`, `""`) + `"`
}
