package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/edge/gate"
	"github.com/lightsout/lightsout/server/internal/play"
)

const writeTimeout = 30 * time.Second

// statuses maps codes to HTTP. Any other is a 422: understood, but not possible.
var statuses = map[protocol.Code]int{
	protocol.BadRequest:       http.StatusBadRequest,
	protocol.BadSettings:      http.StatusBadRequest,
	protocol.BadText:          http.StatusBadRequest,
	protocol.Unauthorized:     http.StatusUnauthorized,
	protocol.Banned:           http.StatusForbidden,
	protocol.Forbidden:        http.StatusForbidden,
	protocol.NotHost:          http.StatusForbidden,
	protocol.NotFound:         http.StatusNotFound,
	protocol.RoomNotFound:     http.StatusNotFound,
	protocol.MethodNotAllowed: http.StatusMethodNotAllowed,
	protocol.NotPlaying:       http.StatusConflict,
	protocol.NotAllowed:       http.StatusConflict,
	protocol.TooLarge:         http.StatusRequestEntityTooLarge,
	protocol.RateLimited:      http.StatusTooManyRequests,
	protocol.TooFast:          http.StatusTooManyRequests,
	protocol.Busy:             http.StatusServiceUnavailable,
	protocol.Unavailable:      http.StatusServiceUnavailable,
	protocol.Draining:         http.StatusServiceUnavailable,
}

func problem(code protocol.Code, format string, args ...any) *protocol.Error {
	return &protocol.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (a *API) fail(w http.ResponseWriter, request *http.Request, err error) {
	told := play.Explain(err)
	if told.Code == protocol.Unavailable && !errors.Is(err, told) && !errors.Is(err, context.Canceled) && a.Store.Err() == nil {
		// The pattern is logged in place of the path, which can hold a room's id.
		a.Logger.Warn("a request failed", "route", request.Pattern, "error", err)
	}
	status, known := statuses[told.Code]
	switch {
	case !known:
		status = http.StatusUnprocessableEntity
	case status == http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case status == http.StatusTooManyRequests, status == http.StatusServiceUnavailable:
		gate.SetRetryAfter(w.Header(), told)
	}
	writeJSON(w, status, map[string]*protocol.Error{"error": told})
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	startJSON(w, status)
	_ = json.NewEncoder(w).Encode(body) // fails only if the client has gone
}

func startJSON(w http.ResponseWriter, status int) { startBody(w, status, "application/json") }

// startBody sends the headers of an answer, and bounds the time that its body may take.
func startBody(w http.ResponseWriter, status int, contentType string) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if w.Header().Get("Cache-Control") == "" {
		w.Header().Set("Cache-Control", "no-store")
	}
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(writeTimeout)) // fails only if the client has gone
	w.WriteHeader(status)
}
