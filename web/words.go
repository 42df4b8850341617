package web

import (
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"
)

var (
	// entry finds a key with its phrase, in a catalogue as the formatter lays it out.
	entry = regexp.MustCompile(`(?m)^  "([\w.]+)":.*\n(?:(?:    |  \}).*\n)*`)
	// keyStart finds the fixed start of a key that a script completes as it runs.
	keyStart = regexp.MustCompile("`(\\w+\\.[\\w.]*)\\$\\{")
)

// compileWords gives those of a language's phrases that a page's script can ask for.
func compileWords(name, language, script string) (outputs, error) {
	onlyUsed := func(build esbuild.PluginBuild) {
		all := esbuild.OnLoadOptions{Filter: ".*", Namespace: namespace}
		build.OnLoad(all, func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
			source, err := fs.ReadFile(client, args.Path)
			return esbuild.OnLoadResult{Contents: new(phrasesUsedBy(script, string(source))), Loader: esbuild.LoaderJS}, err
		})
	}
	return compile(name, fmt.Sprintf(`export { default } from "./words/%s/index.js";`, language), esbuild.BuildOptions{
		Format: esbuild.FormatESModule, Engines: oldestEngines, Plugins: []esbuild.Plugin{{Name: "words", Setup: onlyUsed}},
	})
}

func phrasesUsedBy(script, catalogue string) string {
	starts := keyStart.FindAllStringSubmatch(script, -1)
	return entry.ReplaceAllStringFunc(catalogue, func(text string) string {
		key := entry.FindStringSubmatch(text)[1]
		begins := func(start []string) bool { return strings.HasPrefix(key, start[1]) }
		if strings.Contains(script, `"`+key+`"`) || slices.ContainsFunc(starts, begins) {
			return text
		}
		return ""
	})
}
