package web

import (
	"encoding/json"
	"io/fs"
	"path"
	"sync"
)

// A language is a folder under client/words. Its shell.json has the sentences that must show when no script can run.
type language struct {
	Code                        string
	NoScript, TooOld, NotLoaded string
}

var languages = sync.OnceValue(func() (all []language) {
	files, _ := fs.Glob(client, "words/*/shell.json")
	for _, file := range files {
		each := language{Code: path.Base(path.Dir(file))}
		source, _ := fs.ReadFile(client, file)
		_ = json.Unmarshal(source, &each) // a test checks that no sentence is missing
		all = append(all, each)
	}
	return all
})
