// Package reports keeps what players have reported to the operator, and the log of what the operator did.
package reports

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	reportLifetime = 30 * 24 * time.Hour
	actLifetime    = 180 * 24 * time.Hour
	// maxKept bounds the reports, and the acts. The oldest are evicted.
	maxKept = 1000
	// linesBefore and linesAfter are a reported line's context.
	linesBefore, linesAfter = 4, 2
	idBytes                 = 10
)

var (
	openReports = txn.Quota{Index: "reports:open"}
	acts        = txn.Quota{Index: "reports:acts"}
)

// Report is a name or a line, as the server saw it when it was first reported. It does not say who reported it.
type Report struct {
	ID     string `json:"id"`
	At     int64  `json:"at"`
	Player string `json:"player"`
	Name   string `json:"name"`
	// Watch is the room's, if it was made in one.
	Watch string `json:"watch,omitempty"`
	// Line is the id of the reported line in Context, or zero for a name.
	Line    uint64          `json:"line,omitempty"`
	Context []protocol.Line `json:"context,omitempty"`
}

// Act is one thing that the operator did.
type Act struct {
	At     int64  `json:"at"`
	Act    string `json:"act"`
	Target string `json:"target,omitempty"`
}

// Desk is safe for concurrent use, and any number of nodes may share one table.
type Desk struct {
	Table store.Table
	Now   func() int64
}

func reportKey(id string) string { return "report:" + id }

// Around gives the lines next to the one at an index.
func Around(lines []protocol.Line, index int) []protocol.Line {
	return lines[max(0, index-linesBefore):min(len(lines), index+1+linesAfter)]
}

// File keeps a report. The same name or line, reported again, stays one report.
func (d *Desk) File(ctx context.Context, report Report) error {
	subject := fmt.Sprint(report.Player, " name ", report.Name)
	if report.Line != 0 {
		subject = fmt.Sprint(report.Player, " line ", report.Watch, " ", report.Line)
	}
	sum := sha256.Sum256([]byte(subject))
	report.ID = hex.EncodeToString(sum[:idBytes])
	report.At = d.Now()
	err := txn.Run(ctx, d.Table, func(t *txn.Txn) error {
		earlier, err := txn.Get[Report](t, reportKey(report.ID))
		if earlier == nil {
			t.PutListed(openReports, reportKey(report.ID), report, report.At, reportLifetime)
		}
		return err
	})
	return cmp.Or(err, d.tidy(ctx, openReports))
}

// Reports lists all that are open, the newest first.
func (d *Desk) Reports(ctx context.Context) ([]Report, error) {
	return list[Report](ctx, d.Table, openReports)
}

// Dismiss closes a report, if it is open.
func (d *Desk) Dismiss(ctx context.Context, id string) error {
	if len(id) != 2*idBytes || strings.Trim(id, "0123456789abcdef") != "" {
		return protocol.Errorf(protocol.BadRequest, "%.40q is not a report's id", id)
	}
	key := reportKey(id)
	return d.Table.Commit(ctx, store.Change{Delete: []string{key}, Remove: []store.Member{{Index: openReports.Index, Name: key}}})
}

// DismissAbout closes every report about a player.
func (d *Desk) DismissAbout(ctx context.Context, player string) error {
	all, err := d.Reports(ctx)
	for _, report := range all {
		if err == nil && report.Player == player {
			err = d.Dismiss(ctx, report.ID)
		}
	}
	return err
}

// Log notes an act of the operator's.
func (d *Desk) Log(ctx context.Context, act, target string) error {
	now := d.Now()
	key := "act:" + rand.Text()
	err := txn.Run(ctx, d.Table, func(t *txn.Txn) error {
		t.PutListed(acts, key, Act{At: now, Act: act, Target: target}, now, actLifetime)
		return nil
	})
	return cmp.Or(err, d.tidy(ctx, acts))
}

// Acts lists the log, the newest first.
func (d *Desk) Acts(ctx context.Context) ([]Act, error) { return list[Act](ctx, d.Table, acts) }

// tidy runs after each write, which bounds the index. The values expire by themselves.
func (d *Desk) tidy(ctx context.Context, quota txn.Quota) error {
	return cmp.Or(quota.Expire(ctx, d.Table, d.Now()), quota.Trim(ctx, d.Table, maxKept))
}

func list[T any](ctx context.Context, table store.Table, quota txn.Quota) ([]T, error) {
	members, err := table.Range(ctx, store.Query{Index: quota.Index, Min: store.MinScore, Max: store.MaxScore, Limit: maxKept})
	if err != nil {
		return nil, err
	}
	keys := make([]string, len(members))
	for i, member := range members {
		keys[i] = member.Name
	}
	values, err := txn.Read[T](ctx, table, keys...)
	found := []T{}
	for _, value := range slices.Backward(values) {
		if value != nil {
			found = append(found, *value)
		}
	}
	return found, err
}
