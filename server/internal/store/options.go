package store

import "log/slog"

// WithDefaults replaces a nil Logger or Observer by one that does nothing.
func (o Options) WithDefaults() Options {
	if o.Logger == nil {
		o.Logger = slog.New(slog.DiscardHandler)
	}
	if o.Observer == nil {
		o.Observer = Unobserved{}
	}
	return o
}
