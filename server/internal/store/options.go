package store

import (
	"log/slog"
	"time"
)

// WithDefaults replaces a nil Logger, Observer or Told by one that does nothing, and a nil Clock by time.Now.
func (o Options) WithDefaults() Options {
	if o.Logger == nil {
		o.Logger = slog.New(slog.DiscardHandler)
	}
	if o.Observer == nil {
		o.Observer = Unobserved{}
	}
	if o.Told == nil {
		o.Told = func([]byte) {}
	}
	if o.Clock == nil {
		o.Clock = time.Now
	}
	return o
}
