// Package web embeds the browser client and serves it: one HTML shell for every page, and the
// modules and styles under a hash of their content.
package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
)

//go:embed client
var client embed.FS

const assetRoot = "/assets/"

// reloadModule stands in for any module of another release, which would not fit the ones that a page
// has already loaded. It never finishes, so its importer does not run on without it.
const reloadModule = "setTimeout(() => location.reload(), 500);\nawait new Promise(() => {});\n"

// reloadScript is reloadModule for the one classic script.
const reloadScript = "setTimeout(() => location.reload(), 500);\n"

// The system's MIME table is not asked, because Windows registries often get .js wrong.
var contentTypes = map[string]string{
	".js":  "text/javascript; charset=utf-8",
	".css": "text/css; charset=utf-8",
	".svg": "image/svg+xml",
}

type asset struct {
	plain   []byte
	gzipped func() []byte
}

// A bundle is every file of the client, by its path under client/.
type bundle struct {
	hash  string
	files map[string]asset
}

var embedded = sync.OnceValue(func() *bundle {
	b := &bundle{files: map[string]asset{}}
	sum := sha256.New()
	err := fs.WalkDir(client, "client", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := client.ReadFile(name)
		_, _ = fmt.Fprintf(sum, "%s %d %s", name, len(data), data)
		b.files[strings.TrimPrefix(name, "client/")] = asset{data, sync.OnceValue(func() []byte { return compress(data) })}
		return err
	})
	if err != nil {
		panic(err) // Embedded files cannot fail to be read.
	}
	b.hash = fmt.Sprintf("%x", sum.Sum(nil)[:6])
	return b
})

func compress(data []byte) []byte {
	var out bytes.Buffer
	// The level is valid, and a buffer takes every write.
	zip, _ := gzip.NewWriterLevel(&out, gzip.BestCompression)
	_, _ = zip.Write(data)
	_ = zip.Close()
	return out.Bytes()
}

// Assets serves the client's files. Mount it at /assets/, without stripping that prefix.
func Assets() http.Handler {
	return embedded()
}

func (b *bundle) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	hash, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, assetRoot), "/")
	file, found := b.files[name]
	body, header := file.plain, w.Header()
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	switch stale := hash != b.hash; {
	case stale && name == "boot.js":
		body = []byte(reloadScript)
	case stale && path.Ext(name) == ".js":
		body = []byte(reloadModule)
	case !found:
		http.NotFound(w, r)
		return
	case !stale:
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
		header.Set("Vary", "Accept-Encoding")
		if acceptsGzip(r) {
			header.Set("Content-Encoding", "gzip")
			body = file.gzipped()
		}
	}
	header.Set("Content-Type", contentTypes[path.Ext(name)])
	header.Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = w.Write(body) //nolint:gosec // The body is an embedded file or a constant.
}

func acceptsGzip(r *http.Request) bool {
	for coding := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		name, weight, weighted := strings.Cut(strings.ReplaceAll(coding, " ", ""), ";q=")
		if name == "gzip" {
			return !weighted || strings.Trim(weight, "0.") != ""
		}
	}
	return false
}
