package socket

import (
	"testing"
	"time"
)

// simulation runs a liveness on a clock of its own, against a peer that answers each ping after a delay.
type simulation struct {
	liveness
	now time.Duration
	// delay is the peer's, which says nothing from silentFrom on.
	delay, silentFrom time.Duration
	// pongAt is when the answer on its way arrives, or zero.
	pongAt        time.Duration
	checks, pings int
}

const never = 1000 * time.Hour

func simulate(patience Patience, delay, silentFrom time.Duration) *simulation {
	s := &simulation{delay: delay, silentFrom: silentFrom}
	s.listening.Store(true)
	s.start(patience, 0)
	return s
}

// step makes the next check, late by some time in which the process reads nothing.
func (s *simulation) step(late time.Duration) (dropped bool) {
	due := s.checkedAt + s.wait
	if s.pongAt != 0 && s.pongAt <= due && late == 0 {
		s.heardAt.Store(int64(max(s.pongAt, s.now)))
		s.pongAt = 0
	}
	s.now = due + late
	s.checks++
	verdict := s.check(s.now)
	if verdict == sendPing {
		s.pings++
		if s.now+s.delay < s.silentFrom {
			s.pongAt = s.now + s.delay
		}
	}
	return verdict == giveUp
}

// lasts reports whether the peer is still there at a time.
func (s *simulation) lasts(until time.Duration) bool {
	for s.now < until {
		if s.step(0) {
			return false
		}
	}
	return true
}

func TestAPeerIsDroppedAtTheLimitWheneverItFallsSilent(t *testing.T) {
	for _, patience := range []Patience{ForPlayers, ForSpectators} {
		for from := time.Duration(0); from < time.Minute; from += 130 * time.Millisecond {
			s := simulate(patience, 50*time.Millisecond, from)
			if s.lasts(from + patience.Limit + time.Millisecond) {
				t.Fatalf("a peer that is silent from %s is still there at %s", from, s.now)
			}
			silence := s.now - time.Duration(s.heardAt.Load())
			if silence != patience.Limit || s.silence != silence {
				t.Fatalf("a peer is dropped after %s, which is counted as %s, want %s", silence, s.silence, patience.Limit)
			}
		}
	}
}

func TestAnIdlePeerCostsOneCheckForEachPing(t *testing.T) {
	for _, patience := range []Patience{ForPlayers, ForSpectators} {
		s := simulate(patience, 300*time.Millisecond, never)
		if !s.lasts(100*patience.Ping) || s.pings != 100 || s.checks != 100 {
			t.Errorf("%d checks and %d pings in %s, want 100 of each", s.checks, s.pings, s.now)
		}
	}
}

func TestAPeerThatTalksIsNotPinged(t *testing.T) {
	s := simulate(ForPlayers, 0, 0)
	for range 100 {
		s.heardAt.Store(int64(s.checkedAt + s.wait - time.Second))
		if s.step(0) || s.pings > 0 {
			t.Fatalf("a peer that spoke a second ago was pinged or dropped at %s", s.now)
		}
	}
}

func TestASlowPlayerStays(t *testing.T) {
	for delay := time.Duration(0); delay <= 7900*time.Millisecond; delay += 100 * time.Millisecond {
		if s := simulate(ForPlayers, delay, never); !s.lasts(time.Hour) {
			t.Errorf("a player whose answers take %s was dropped at %s", delay, s.now)
		}
	}
}

func TestAPingBehindALongDownloadGetsMoreTime(t *testing.T) {
	const download = 30 * time.Second
	s := simulate(ForPlayers, download-ForPlayers.Ping+time.Second, never)
	s.sent = int(download.Seconds()) * slowLinkBytesPerSecond
	if !s.lasts(download) {
		t.Errorf("a player was dropped %s into a download of %s", s.now, download)
	}

	s = simulate(ForPlayers, 0, 0)
	s.sent = 1 << 30
	if s.lasts(ForSpectators.Limit + time.Millisecond) {
		t.Error("a silent player who is sent a lot outlasts a silent spectator")
	}
}

func TestARacesTrafficGivesASilentPlayerNoMoreTime(t *testing.T) {
	const bytesPerSecond = 4 << 10
	s := simulate(ForPlayers, 0, 0)
	for dropped := false; !dropped; dropped = s.step(0) {
		s.sent = int(s.wait.Seconds() * bytesPerSecond)
	}
	if s.now != ForPlayers.Limit {
		t.Errorf("the player was dropped after %s", s.now)
	}
}

// The process freezes just after a ping. When it wakes, the check runs before the reader has seen the pong.
func TestOurOwnFreezeDropsNobody(t *testing.T) {
	for late := time.Millisecond; late < 2*time.Minute; late += 250 * time.Millisecond {
		s := simulate(ForPlayers, 50*time.Millisecond, never)
		s.step(0)
		if s.step(late) || !s.lasts(time.Hour) {
			t.Fatalf("a check that came %s late dropped a live player", late)
		}
	}
}

func TestSilenceIsCountedAnewAfterOurOwnFreeze(t *testing.T) {
	s := simulate(ForPlayers, 0, 0)
	s.step(0)
	s.step(time.Minute)
	woke := s.now
	if s.lasts(time.Hour) || s.now-woke != ForPlayers.Limit || s.silence != ForPlayers.Limit {
		t.Errorf("a silent player was dropped %s after the freeze, with a silence of %s", s.now-woke, s.silence)
	}
}
