package store

import (
	"errors"
	"fmt"
	"strings"
)

// MaxName bounds the bytes of a room key, a key, an index name and a member.
const MaxName = 512

// ErrInvalid reports a call that breaks the interface's rules. Nothing was changed.
var ErrInvalid = errors.New("invalid store call")

// CheckName gives ErrInvalid for a key or name that some back end could not hold.
func CheckName(name string) error {
	if name == "" || len(name) > MaxName || strings.ContainsRune(name, 0) {
		return fmt.Errorf("%w: the name %.40q is not 1 to %d bytes without a NUL", ErrInvalid, name, MaxName)
	}
	return nil
}

// Check gives ErrInvalid for a change that some back end would abandon halfway.
func (c Change) Check() error {
	var errs []error
	for _, put := range c.Put {
		errs = append(errs, CheckName(put.Key))
		if len(put.Value) == 0 || put.TTL < 0 {
			errs = append(errs, fmt.Errorf("%w: %.40q has an empty value or a negative TTL", ErrInvalid, put.Key))
		}
	}
	for _, increase := range c.Increase {
		errs = append(errs, CheckName(increase.Key))
	}
	for _, member := range c.Add {
		errs = append(errs, CheckName(member.Index), CheckName(member.Name))
		if member.Score < MinScore || member.Score > MaxScore {
			errs = append(errs, fmt.Errorf("%w: the score %d is out of bounds", ErrInvalid, member.Score))
		}
	}
	return errors.Join(errs...)
}

// Check gives ErrInvalid for a query without a limit or with a negative offset.
func (q Query) Check() error {
	if q.Limit < 1 || q.Offset < 0 {
		return fmt.Errorf("%w: limit %d at offset %d", ErrInvalid, q.Limit, q.Offset)
	}
	return nil
}
