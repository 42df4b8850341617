package play

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
)

// Panic is a panic that Contain has caught.
type Panic struct {
	Cause any
	Stack string
}

func (p *Panic) Error() string { return fmt.Sprintf("panic: %v", p.Cause) }

// Contain runs act, and returns its panic if it has one.
func Contain(act func()) (caught *Panic) {
	defer func() {
		if cause := recover(); cause != nil {
			caught = &Panic{Cause: cause, Stack: string(debug.Stack())}
		}
	}()
	act()
	return nil
}

// Workers runs a node's background work. It is safe for concurrent use.
type Workers struct {
	// Context ends at Stop.
	Context context.Context
	cancel  context.CancelFunc
	mu      sync.Mutex
	running sync.WaitGroup
}

// NewWorkers makes workers, which Stop must end.
func NewWorkers() *Workers {
	w := new(Workers)
	w.Context, w.cancel = context.WithCancel(context.Background())
	return w
}

// Go starts the work, and reports false if Stop came first.
func (w *Workers) Go(work func(context.Context)) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.Context.Err() != nil {
		return false
	}
	w.running.Go(func() { work(w.Context) })
	return true
}

// Stop cancels all work and waits for it.
func (w *Workers) Stop() {
	w.mu.Lock()
	w.cancel()
	w.mu.Unlock()
	w.running.Wait()
}
