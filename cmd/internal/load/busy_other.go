//go:build !unix

package load

// meterBusy measures nothing here, which leaves late presses as the only sign of a bottleneck.
func meterBusy() func() float64 { return func() float64 { return 0 } }
