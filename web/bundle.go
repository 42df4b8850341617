package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

//go:embed client
var client embed.FS

type asset struct {
	plain   []byte
	gzipped func() []byte
}

// A bundle is the client as it is served.
type bundle struct {
	hash string
	// files has client/ by path, and under styles/ one sheet for each page.
	files map[string]asset
	// modules lists, for each page, all that it imports.
	modules map[string][]string
}

var embedded = sync.OnceValue(func() *bundle {
	b := &bundle{files: map[string]asset{}, modules: map[string][]string{}}
	sum := sha256.New()
	err := fs.WalkDir(client, "client", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		source, err := client.ReadFile(name)
		data := strip(source)
		_, _ = fmt.Fprintf(sum, "%s %d %s", name, len(data), data)
		b.add(strings.TrimPrefix(name, "client/"), data)
		if dir, file := path.Split(name); dir == "client/pages/" && path.Ext(file) == ".js" {
			b.modules[strings.TrimSuffix(file, ".js")] = nil
		}
		return err
	})
	if err != nil {
		panic(err) // Embedded files cannot fail to be read.
	}
	b.hash = fmt.Sprintf("%x", sum.Sum(nil)[:6])
	for page := range b.modules {
		b.assemble(page)
	}
	return b
})

func (b *bundle) add(name string, data []byte) {
	b.files[name] = asset{data, sync.OnceValue(func() []byte { return compress(data) })}
}

// assemble finds a page's modules, and joins the styles that lie beside them.
func (b *bundle) assemble(page string) {
	b.modules[page] = b.withImports(b.withImports(nil, "main.js"), "pages/"+page+".js")
	sheet := slices.Clone(b.files["app.css"].plain)
	for _, module := range b.modules[page] {
		sheet = append(sheet, b.files[strings.TrimSuffix(module, ".js")+".css"].plain...)
	}
	b.add("styles/"+page+".css", sheet)
}

var staticImport = regexp.MustCompile(`(?m)^(?:import|export|\})(?: [^"\n]*from)? "(\.[^"]+)";`)

// withImports adds a module to the list after all that it imports, so that a page's style comes after
// those of its parts.
func (b *bundle) withImports(list []string, module string, importers ...string) []string {
	if slices.Contains(list, module) || slices.Contains(importers, module) {
		return list
	}
	for _, match := range staticImport.FindAllSubmatch(b.files[module].plain, -1) {
		list = b.withImports(list, path.Join(path.Dir(module), string(match[1])), append(importers, module)...)
	}
	return append(list, module)
}

// strip drops indentation and the comments that begin a line, where the types are, to shorten the
// first load. Line numbers stay, for stack traces. It is sound while no string spans lines, which a test checks.
func strip(source []byte) []byte {
	var out []byte
	inComment := false
	for line := range bytes.Lines(source) {
		if line = bytes.TrimSpace(line); inComment || bytes.HasPrefix(line, []byte("/*")) {
			var closed bool
			_, line, closed = bytes.Cut(line, []byte("*/"))
			inComment = !closed
		}
		if !bytes.HasPrefix(line, []byte("//")) {
			out = append(out, line...)
		}
		out = append(out, '\n')
	}
	return out
}

func compress(data []byte) []byte {
	var out bytes.Buffer
	// The level is valid, and a buffer takes every write.
	zip, _ := gzip.NewWriterLevel(&out, gzip.BestCompression)
	_, _ = zip.Write(data)
	_ = zip.Close()
	return out.Bytes()
}
