package api

import (
	"cmp"
	"fmt"
	"maps"
	"net"
	"net/http"
	"net/netip"
	"regexp"
	"slices"

	qr "github.com/piglig/go-qr"

	"github.com/lightsout/lightsout/protocol"
	"github.com/lightsout/lightsout/server/internal/play"
)

func (a *API) serverRoutes() []route {
	return []route{
		{pattern: "GET /api/v1/info", access: outsidersToo, handle: a.info},
		{pattern: "GET /api/v1/qr", access: outsidersToo, handle: a.qrCode},
	}
}

// Healthy answers /healthz.
func Healthy(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprintln(w, "ok") }

// Ready answers /readyz. Like Healthy it is outside every limit, so that a probe always gets the truth.
func (a *API) Ready(w http.ResponseWriter, r *http.Request) {
	if err := a.NotReady(); err != nil {
		a.fail(w, r, err)
		return
	}
	Healthy(w, r)
}

// NotReady says why the node cannot serve games, or gives nil.
func (a *API) NotReady() *protocol.Error {
	if a.Door.Draining() {
		return problem(protocol.Draining, "this server is shutting down")
	}
	if err := a.Store.Err(); err != nil {
		return play.Explain(err)
	}
	return nil
}

// shareURL is the base for invitations, where the one that the request came by would not do.
func (a *API) shareURL(r *http.Request) string {
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = r.Host
	}
	if address, _ := netip.ParseAddr(host); host == "localhost" || address.IsLoopback() || address.IsUnspecified() {
		return cmp.Or(a.PublicURL, a.LocalURL)
	}
	return a.PublicURL
}

// BaseURL is the base of links that others are to open.
func (a *API) BaseURL(r *http.Request) string { return cmp.Or(a.shareURL(r), a.Gate.BaseURL(r)) }

func (a *API) info(c *call) (any, error) {
	notices := slices.DeleteFunc(slices.Sorted(maps.Keys(a.Notices)), func(name string) bool { return a.Notices[name] == "" })
	return struct {
		Version  string   `json:"version"`
		Now      int64    `json:"now"`
		ShareURL string   `json:"share_url,omitempty"`
		Notices  []string `json:"notices,omitempty"`
	}{a.Version, a.Store.Now(), a.shareURL(c.request), notices}, nil
}

// localPath cannot lead to another site.
var localPath = regexp.MustCompile(`^/([\w-][\w./?=&%~-]{0,500})?$`)

// Readers need a margin of four modules.
const qrPixelsAModule, qrMarginModules = 8, 4

func (a *API) qrCode(c *call) (any, error) {
	path := c.request.URL.Query().Get("path")
	if !localPath.MatchString(path) {
		return nil, problem(protocol.BadRequest, "path must be that of a page here, such as /r/ID, in at most 500 characters")
	}
	code, err := qr.EncodeText(a.BaseURL(c.request)+path, qr.Medium)
	if err != nil {
		return nil, problem(protocol.BadRequest, "the link does not fit a QR code: %v", err)
	}
	c.w.Header().Set("Content-Type", "image/png")
	c.w.Header().Set("Cache-Control", "private, max-age=300")
	_ = code.WriteAsPNG(qr.NewQrCodeImgConfig(qrPixelsAModule, qrMarginModules), c.w) // fails only if the client has gone
	return nil, nil
}
