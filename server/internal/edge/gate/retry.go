package gate

import (
	"encoding/json"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/lightsout/lightsout/protocol"
)

func wholeSeconds(wait time.Duration) int { return max(1, int(math.Ceil(wait.Seconds()))) }

// SetRetryAfter tells a client how long to wait: what the refusal's value retry_after says, or else a second.
func SetRetryAfter(header http.Header, refusal *protocol.Error) {
	var values struct {
		Seconds int `json:"retry_after"`
	}
	_ = json.Unmarshal([]byte(refusal.Values), &values) // most refusals have no values
	header.Set("Retry-After", strconv.Itoa(max(1, values.Seconds)))
}
