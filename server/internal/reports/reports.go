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
	"github.com/lightsout/lightsout/room"
	"github.com/lightsout/lightsout/server/internal/store"
	"github.com/lightsout/lightsout/server/internal/store/txn"
)

const (
	reportLifetime = 30 * 24 * time.Hour
	actLifetime    = 180 * 24 * time.Hour
	// maxKept bounds the reports, and the acts.
	maxKept = 1000
	// linesBefore and linesAfter are a reported line's context.
	linesBefore, linesAfter = 4, 2
	idBytes                 = 10
)

var (
	openReports = txn.Quota{What: "reports", Index: "reports:open"}
	acts        = txn.Quota{Index: "reports:acts", Spare: "reports:acts"}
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

// Around gives the lines next to the one at an index. Other people's get made-up names, since the report is not about them.
func Around(lines []protocol.Line, index int) []protocol.Line {
	around := slices.Clone(lines[max(0, index-linesBefore):min(len(lines), index+1+linesAfter)])
	for i, line := range around {
		if line.Player != lines[index].Player {
			around[i].Name = room.MadeUpName(line.Player)
		}
	}
	return around
}

// File keeps a report. The same name or line, reported again, stays one report.
func (d *Desk) File(ctx context.Context, reporter string, report Report) error {
	subject := fmt.Sprint(report.Player, " name ", report.Name)
	if report.Line != 0 {
		subject = fmt.Sprint(report.Player, " line ", report.Watch, " ", report.Line)
	}
	sum := sha256.Sum256([]byte(subject))
	report.ID = hex.EncodeToString(sum[:idBytes])
	report.At = d.Now()
	if err := openReports.Expire(ctx, d.Table, d.Now()); err != nil {
		return err
	}
	return txn.Run(ctx, d.Table, func(t *txn.Txn) error {
		if earlier, err := txn.Get[Report](t, reportKey(report.ID)); earlier != nil || err != nil {
			return err
		}
		t.PutListed(openReports, reportKey(report.ID), report, report.At, reportLifetime)
		return t.ClaimKey(openReports, reportKey(report.ID), txn.Claim{
			Limit: maxKept, Player: reporter, Address: t.Address(), Period: reportLifetime,
		})
	})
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

// Erase takes the lines of the silenced out of reports about others, and closes the reports about the erased.
func (d *Desk) Erase(ctx context.Context, silenced, erased []string) error {
	all, err := d.Reports(ctx)
	for _, report := range all {
		if err == nil && slices.Contains(erased, report.Player) {
			err = d.Dismiss(ctx, report.ID)
		} else if err == nil && report.dropLinesOf(silenced) {
			err = txn.Run(ctx, d.Table, func(t *txn.Txn) error { return d.dropLines(t, report.ID, silenced) })
		}
	}
	return err
}

// dropLinesOf reports whether there were any.
func (r *Report) dropLinesOf(players []string) bool {
	before := len(r.Context)
	r.Context = slices.DeleteFunc(r.Context, func(line protocol.Line) bool {
		return line.Player != r.Player && slices.Contains(players, line.Player)
	})
	return len(r.Context) < before
}

func (d *Desk) dropLines(t *txn.Txn, id string, players []string) error {
	report, err := txn.Get[Report](t, reportKey(id))
	if report != nil && report.dropLinesOf(players) {
		age := time.Duration(d.Now()-report.At) * time.Millisecond
		t.Put(reportKey(id), report, max(time.Millisecond, reportLifetime-age))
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
	return cmp.Or(err, acts.Expire(ctx, d.Table, now), acts.Trim(ctx, d.Table, maxKept))
}

// Acts lists the log, the newest first.
func (d *Desk) Acts(ctx context.Context) ([]Act, error) { return list[Act](ctx, d.Table, acts) }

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
