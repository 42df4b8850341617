package store

// Full gives an error that reads as its cause does, and matches both the cause and ErrFull.
func Full(cause error) error { return fullError{cause} }

type fullError struct{ error }

func (e fullError) Unwrap() []error { return []error{e.error, ErrFull} }
