package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"
)

//go:embed client
var embeddedClient embed.FS

// client cannot fail to be read, so errors from it are dropped.
var client, _ = fs.Sub(embeddedClient, "client")

type asset struct {
	plain   []byte
	gzipped func() []byte
}

func newAsset(plain []byte) asset {
	return asset{plain, sync.OnceValue(func() []byte { return compress(plain) })}
}

// A bundle is the client as it is served: for each page a script, a style sheet, and its words in each language.
type bundle struct {
	hash string
	// boot is the script that every page has inline.
	boot func() ([]byte, error)
	// files are compiled when they are first asked for, so that a node starts no later for them.
	files map[string]func() (asset, error)
}

var embedded = sync.OnceValue(func() *bundle {
	b := &bundle{hash: hashOfClient(), boot: sync.OnceValues(compileBoot), files: map[string]func() (asset, error){}}
	for _, name := range []string{"icon.svg", "app.webmanifest"} {
		b.add(func() (outputs, error) {
			file, err := fs.ReadFile(client, name)
			return outputs{name: file}, err
		}, name)
	}
	for _, side := range iconSides {
		name := fmt.Sprintf("icon-%d.png", side)
		b.add(func() (outputs, error) {
			icon, err := drawIcon(side)
			return outputs{name: icon}, err
		}, name)
	}
	b.add(func() (outputs, error) { return compileWorker(b.hash) }, workerName)
	sources, _ := fs.Glob(client, "pages/*.js")
	for _, source := range sources {
		page := strings.TrimSuffix(source, ".js")
		b.add(func() (outputs, error) { return compilePage(page) }, page+".js", page+".js.map", page+".css")
		for _, language := range languages() {
			name := path.Join("words", path.Base(page), language.Code+".js")
			b.add(func() (outputs, error) {
				script, err := b.files[page+".js"]()
				if err != nil {
					return nil, err
				}
				return compileWords(name, language.Code, string(script.plain))
			}, name)
		}
	}
	return b
})

// add offers the named files, which one call of compile makes.
func (b *bundle) add(compile func() (outputs, error), names ...string) {
	compile = sync.OnceValues(compile)
	for _, name := range names {
		b.files[name] = sync.OnceValues(func() (asset, error) {
			made, err := compile()
			return newAsset(made[name]), err
		})
	}
}

func (b *bundle) hasPage(name string) bool { return b.files[path.Join("pages", name+".js")] != nil }

func hashOfClient() string {
	sum := sha256.New()
	// The service worker keeps a page with its headers, and replaces it only when the hash changes.
	_, _ = fmt.Fprint(sum, compilerSettings(), shellSource, inlineStyle, contentPolicy)
	_ = fs.WalkDir(client, ".", func(name string, _ fs.DirEntry, _ error) error {
		source, _ := fs.ReadFile(client, name)
		_, _ = fmt.Fprintf(sum, "%s %d %s", name, len(source), source)
		return nil
	})
	return fmt.Sprintf("%x", sum.Sum(nil)[:6])
}

// zippers are kept since each takes a megabyte, and every page's document needs one.
var zippers = sync.Pool{New: func() any {
	zip, _ := gzip.NewWriterLevel(nil, gzip.BestCompression) // the level is valid
	return zip
}}

func compress(data []byte) []byte {
	var out bytes.Buffer
	zip, _ := zippers.Get().(*gzip.Writer)
	defer zippers.Put(zip)
	zip.Reset(&out)
	// A buffer takes every write.
	_, _ = zip.Write(data)
	_ = zip.Close()
	return out.Bytes()
}
