package web

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

// outputs are compiled files, by their path under the assets' root.
type outputs map[string][]byte

// oldestEngines are the browsers that the README names. Chromium 103 is the one in OBS 30, which shows the overlay.
var oldestEngines = []esbuild.Engine{
	{Name: esbuild.EngineChrome, Version: "103"},
	{Name: esbuild.EngineFirefox, Version: "121"},
	{Name: esbuild.EngineSafari, Version: "16.4"},
}

// pageEntry joins a page to what all pages share.
const pageEntry = `import "./app.css"; import { start } from "./main.js"; import page from "./%s.js";
export default (words, early) => start(page, words, early);`

// compilerSettings is what decides the output besides the client's source.
func compilerSettings() string { return fmt.Sprint(oldestEngines, pageEntry) }

func compilePage(page string) (outputs, error) {
	return compile(page+".js", fmt.Sprintf(pageEntry, page), esbuild.BuildOptions{
		Format: esbuild.FormatESModule, Engines: oldestEngines, Sourcemap: esbuild.SourceMapExternal,
	})
}

// compileBoot keeps to old syntax, since boot.js must run in the browsers that it turns away.
func compileBoot() ([]byte, error) {
	made, err := compile("boot.js", `import "./boot.js";`, esbuild.BuildOptions{
		Format: esbuild.FormatIIFE, Target: esbuild.ES2017, Supported: map[string]bool{"dynamic-import": true},
	})
	return made["boot.js"], err
}

// compile joins and shortens a main module with all that it imports. It reads and writes no file on disk.
func compile(name, main string, options esbuild.BuildOptions) (outputs, error) {
	options.Stdin = &esbuild.StdinOptions{Contents: main}
	options.Outfile = name
	options.Bundle = true
	options.Charset = esbuild.CharsetUTF8
	options.MinifyWhitespace = true
	options.MinifyIdentifiers = true
	options.MinifySyntax = true
	options.Plugins = append(options.Plugins, esbuild.Plugin{Name: "client", Setup: readFromClient})
	result := esbuild.Build(options)
	if len(result.Errors) > 0 {
		return nil, errors.New(strings.Join(esbuild.FormatMessages(result.Errors, esbuild.FormatMessagesOptions{}), ""))
	}
	made := outputs{}
	for _, file := range result.OutputFiles {
		made[path.Join(path.Dir(name), filepath.Base(file.Path))] = file.Contents
	}
	return made, nil
}

// namespace tells esbuild that a path is not on disk.
const namespace = "client"

func readFromClient(build esbuild.PluginBuild) {
	build.OnResolve(esbuild.OnResolveOptions{Filter: ".*"}, func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
		return esbuild.OnResolveResult{Path: path.Join(path.Dir(args.Importer), args.Path), Namespace: namespace}, nil
	})
	build.OnLoad(esbuild.OnLoadOptions{Filter: ".*", Namespace: namespace}, func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
		source, err := fs.ReadFile(client, args.Path)
		stem, isScript := strings.CutSuffix(args.Path, ".js")
		if !isScript {
			return esbuild.OnLoadResult{Contents: new(string(source)), Loader: esbuild.LoaderCSS}, err
		}
		// A module's style lies beside it. It is imported last, so that it comes after the styles of the module's parts.
		if _, missing := fs.Stat(client, stem+".css"); missing == nil {
			source = fmt.Appendf(source, "import %q;", "./"+path.Base(stem)+".css")
		}
		return esbuild.OnLoadResult{Contents: new(string(source)), Loader: esbuild.LoaderJS}, err
	})
}
