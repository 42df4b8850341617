package profiles

import (
	"testing"
	"time"
)

func TestAStreakGoesOnWhileClearsAreUnder48HoursApart(t *testing.T) {
	monday := time.Date(2027, time.March, 1, 15, 0, 0, 0, time.FixedZone("UTC-8", -8*3600))
	first := Streak{}.extended(monday.UnixMilli())
	for gap, want := range map[time.Duration]int{
		2 * time.Hour: 2, 26 * time.Hour: 2, 48*time.Hour - time.Millisecond: 2, 48 * time.Hour: 1, 30 * time.Minute: 1,
	} {
		at := monday.Add(gap).UnixMilli()
		if got := first.extended(at).Days; got != want {
			t.Errorf("a clear %s later makes a streak of %d, want %d", gap, got, want)
		}
		if alive := first.on(at).Days > 0; alive != (gap < 48*time.Hour) {
			t.Errorf("%s later, the streak is shown as alive: %t", gap, alive)
		}
	}
}
