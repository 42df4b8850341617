package gate

import "log/slog"

const (
	// maxPlainConnections bounds the connections that are not sockets.
	maxPlainConnections = 2048
	// maxReservedFiles are left to the store, the listeners and whoever reads the metrics.
	maxReservedFiles = 256
)

// Capacity is how many connections of each kind a node may hold.
type Capacity struct{ Sockets, Plain int }

// FitOpenFiles divides the process's limit of open files among its connections, and warns if that leaves
// room for fewer than maxSockets. A process at its limit could not even accept a connection to refuse it.
func FitOpenFiles(maxSockets int, logger *slog.Logger) Capacity {
	limit, known := openFileLimit()
	if !known {
		return Capacity{Sockets: maxSockets, Plain: maxPlainConnections}
	}
	capacity := divideFiles(limit, maxSockets)
	if capacity.Sockets < maxSockets {
		logger.Warn("the limit of open files is too low for --max-sockets, so this node takes fewer sockets; raise it with ulimit -n",
			"open_files", limit, "needed", maxSockets+maxPlainConnections+maxReservedFiles,
			"max_sockets", maxSockets, "sockets", capacity.Sockets)
	}
	return capacity
}

func divideFiles(limit, maxSockets int) Capacity {
	connections := limit - min(limit/4, maxReservedFiles)
	// Plain connections keep a share whatever the sockets want, since probes and refusals need them.
	plain := min(max(connections-maxSockets, connections/4, 1), maxPlainConnections)
	return Capacity{Sockets: max(1, min(maxSockets, connections-plain)), Plain: plain}
}
