package inbound

import (
	"bytes"

	"github.com/lightsout/lightsout/protocol"
)

// readPlainPress reads a press as clients really write it, in any order of fields but with no spaces and
// nothing else, without allocating. Whatever it declines goes to the general reader.
func (m *Message) readPlainPress(data []byte) bool {
	const hasType, hasN, hasRound, hasX, hasY = 1, 2, 4, 8, 16
	*m = Message{Numbered: true}
	found, separator := 0, byte('{')
	for ; len(data) > 1 && data[0] == separator && data[1] == '"'; separator = ',' {
		name, rest, ok := bytes.Cut(data[2:], []byte(`":`))
		if !ok {
			return false
		}
		if string(name) == "t" {
			data, ok = bytes.CutPrefix(rest, []byte(`"press"`))
			if !ok {
				return false
			}
			m.T = protocol.TypePress
			found |= hasType
			continue
		}
		var number uint64
		number, data, ok = cutNumber(rest)
		if !ok {
			return false
		}
		switch string(name) {
		case "n":
			m.N = number
			found |= hasN
		case "round":
			m.Round = int(number)
			found |= hasRound
		case "x":
			m.X = int(number)
			found |= hasX
		case "y":
			m.Y = int(number)
			found |= hasY
		case "seen":
			m.seen = number
			m.Seen = &m.seen
		default:
			return false
		}
	}
	return found == hasType|hasN|hasRound|hasX|hasY && m.N > 0 && string(bytes.TrimRight(data, "\n")) == "}"
}

// cutNumber takes up to nine digits, which fit an int on any platform.
func cutNumber(data []byte) (number uint64, rest []byte, ok bool) {
	digits := 0
	for ; digits < len(data) && data[digits] >= '0' && data[digits] <= '9'; digits++ {
		number = number*10 + uint64(data[digits]-'0')
	}
	return number, data[digits:], digits == 1 || digits > 1 && digits <= 9 && data[0] != '0'
}
