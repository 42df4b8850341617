//go:build linux

package main

import (
	"crypto/tls"
	"net/http"
	"runtime/debug"
	"time"
)

type peerCommand struct {
	Kind    string `arg:"" enum:"plain,durable,centrifuge,delayed"`
	Addr    string `arg:""`
	Lean    bool   `help:"Spend CPU to save memory."`
	Data    string `help:"The folder of the durable peer's journal."`
	Redis   string `help:"The URL of centrifuge's Redis."`
	TLSCert string `name:"tls-cert"`
	TLSKey  string `name:"tls-key"`
}

// leanGCPercent is what our own server runs with.
const leanGCPercent = 50

func (c *peerCommand) Run() error {
	if c.Lean {
		debug.SetGCPercent(leanGCPercent)
	}
	handler, err := c.handler()
	if err != nil {
		return err
	}
	server := &http.Server{
		Addr: c.Addr, Handler: handler, ReadHeaderTimeout: time.Minute, TLSConfig: &tls.Config{MinVersion: tls.VersionTLS12},
	}
	if c.TLSCert != "" {
		return server.ListenAndServeTLS(c.TLSCert, c.TLSKey)
	}
	return server.ListenAndServe()
}

func (c *peerCommand) handler() (http.Handler, error) {
	switch c.Kind {
	case plain:
		return newPlain(nil), nil
	case durable:
		j, err := openJournal(c.Data)
		return newPlain(j), err
	case delayed:
		return newCentrifuge(centrifugeDelay, c.Lean, c.Redis)
	default:
		return newCentrifuge(0, c.Lean, c.Redis)
	}
}
