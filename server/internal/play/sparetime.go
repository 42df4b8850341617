package play

import (
	"runtime"
	"sync"
	"time"
)

const (
	// After a burst of work comes a rest, in which the scheduler looks at the network. While anything can run, it
	// would otherwise look only every 10 ms.
	spareBurst = time.Millisecond
	spareRest  = time.Millisecond
	// maxSpareRests in a row leave spare work about a fifth of a core, however busy the node is.
	maxSpareRests = 8
	// A yield that takes longer than quietYield shows that other work was waiting.
	quietYield = 200 * time.Microsecond
)

// SpareTime runs short jobs in turn, and gives way to all other work on the node. Its callers bound its queue,
// by having one job each in it. The zero value is ready for use.
type SpareTime struct {
	mu      sync.Mutex
	jobs    []func()
	workers int
}

// Do queues a job, which must not wait for anything.
func (s *SpareTime) Do(job func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.jobs = append(s.jobs, job)
	if s.workers < runtime.GOMAXPROCS(0) {
		s.workers++
		go s.work()
	}
}

func (s *SpareTime) work() {
	for {
		giveWay()
		for began := time.Now(); time.Since(began) < spareBurst; {
			job := s.next()
			if job == nil {
				return
			}
			job()
		}
		time.Sleep(spareRest)
	}
}

func giveWay() {
	for range maxSpareRests {
		yielded := time.Now()
		runtime.Gosched()
		if time.Since(yielded) < quietYield {
			return
		}
		time.Sleep(spareRest)
	}
}

// next gives nil if there is no job, and the worker must then end.
func (s *SpareTime) next() func() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.jobs) == 0 {
		s.workers--
		return nil
	}
	job := s.jobs[0]
	s.jobs[0], s.jobs = nil, s.jobs[1:]
	return job
}
