package puzzles

import (
	"context"
	"slices"
	"sync"
	"time"
)

const (
	// maxJobs bounds a lane, but a payer with fewer than fewJobs in it is let in up to maxJobsOfFew. So one payer
	// who fills the lane does not shut the others out.
	maxJobs      = 256
	fewJobs      = 8
	maxJobsOfFew = 4 * maxJobs
	// A job cannot be interrupted. So after waiting this long, the job of a payer who has nothing running takes the
	// lane's one spare worker.
	spareAfter = 100 * time.Millisecond
)

// lane gives a free worker to the waiting payer who has had the least of its time.
type lane struct {
	mu   sync.Mutex
	idle int
	jobs int
	// accounts has the payers with a job in the lane, in order of arrival.
	accounts []*account
	// level is the spent time of the account last served. A new account starts there, with neither credit nor debt.
	level time.Duration
	spare chan struct{}
}

type account struct {
	payer   Payer
	spent   time.Duration
	running int
	// waiting has a channel for each job that waits, which is closed when it has a worker.
	waiting []chan struct{}
}

func newLane(workers int) *lane { return &lane{idle: workers, spare: make(chan struct{}, 1)} }

func (l *lane) do(ctx context.Context, payer Payer, job func() error) error {
	a, turn, alone := l.enter(payer)
	if a == nil {
		return errBusy
	}
	var took time.Duration
	defer func() { l.leave(a, turn, took) }()
	var patience <-chan time.Time
	if alone {
		patience = time.After(spareAfter)
	}
	var spare chan struct{}
	for waiting := true; waiting; {
		select {
		case <-turn:
			waiting = false
		case <-patience:
			spare = l.spare
		case spare <- struct{}{}:
			waiting = false
			defer func() { <-spare }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	began := time.Now()
	defer func() { took = time.Since(began) }()
	return job()
}

// enter gives a nil account if the lane is full. alone says that the payer has no other job in it.
func (l *lane) enter(payer Payer) (a *account, turn chan struct{}, alone bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	a = &account{payer: payer, spent: l.level}
	if known := slices.IndexFunc(l.accounts, func(a *account) bool { return a.payer == payer }); known >= 0 {
		a = l.accounts[known]
	}
	own := a.running + len(a.waiting)
	if l.jobs >= maxJobsOfFew || l.jobs >= maxJobs && own >= fewJobs {
		return nil, nil, false
	}
	if own == 0 {
		l.accounts = append(l.accounts, a)
	}
	turn = make(chan struct{})
	a.waiting = append(a.waiting, turn)
	l.jobs++
	l.assign()
	return a, turn, own == 0
}

// leave ends a job. One that ran on the spare worker, or never ran, may still be among those that wait.
func (l *lane) leave(a *account, turn chan struct{}, took time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if i := slices.Index(a.waiting, turn); i >= 0 {
		a.waiting = slices.Delete(a.waiting, i, i+1)
	} else {
		a.running--
		l.idle++
	}
	l.jobs--
	a.spent += took
	if a.running+len(a.waiting) == 0 {
		l.accounts = slices.DeleteFunc(l.accounts, func(other *account) bool { return other == a })
	}
	l.assign()
}

func (l *lane) assign() {
	for ; l.idle > 0; l.idle-- {
		var next *account
		for _, a := range l.accounts {
			if len(a.waiting) > 0 && (next == nil || a.running < next.running || a.running == next.running && a.spent < next.spent) {
				next = a
			}
		}
		if next == nil {
			return
		}
		close(next.waiting[0])
		next.waiting = next.waiting[1:]
		l.level = max(l.level, next.spent)
		next.running++
	}
}
