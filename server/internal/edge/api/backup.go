package api

import (
	"net/http"
	"time"

	"github.com/lightsout/lightsout/protocol"
)

func (a *API) backup(c *call) (any, error) {
	out := &download{w: c.w}
	err := a.Backup(c.request.Context(), out) // It takes as long as the store is large.
	switch {
	case err != nil && out.begun:
		// Breaking the connection is the only way left to say that the body is not whole.
		panic(http.ErrAbortHandler)
	case err != nil:
		return nil, problem(protocol.Unavailable, "%v", err)
	}
	return a.audit(c, nil, "backup", "")
}

// download is a body of any length, for a reader who keeps reading.
type download struct {
	w     http.ResponseWriter
	begun bool
}

func (d *download) Write(data []byte) (int, error) {
	if !d.begun {
		d.begun = true
		d.w.Header().Set("Content-Type", "application/gzip")
		d.w.Header().Set("Cache-Control", "no-store")
	}
	_ = http.NewResponseController(d.w).SetWriteDeadline(time.Now().Add(writeTimeout)) // the write fails too
	return d.w.Write(data)
}
