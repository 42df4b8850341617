package web

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
)

// Site is what every page is told of the site around the game. The client's type is in lib/site.js.
type Site struct {
	Name    string `json:"name,omitempty"`
	Welcome string `json:"welcome,omitempty"`
	// Identifies says that the site vouches for members.
	Identifies  bool   `json:"identifies,omitempty"`
	MembersOnly bool   `json:"membersOnly,omitempty"`
	SignInURL   string `json:"signInUrl,omitempty"`
	// Parents are the sites that may frame pages, written as in a content security policy. AnyParent lets all others
	// frame those that hold no seat.
	Parents   []string `json:"parents,omitempty"`
	AnyParent bool     `json:"anyParent,omitempty"`
}

// The pages that may be framed. A stranger's site could trick a player into giving up a seat or the day's one attempt,
// so the second kind is only for sites that are named. The client's lists are in lib/frame.js.
var (
	framedByAny   = regexp.MustCompile(`^/(b|levels|replay|w)/[^/]+$`)
	framedByNamed = regexp.MustCompile(`^/(daily|(daily|r)/[^/]+)$`)
)

func (s Site) frameAncestors(path string) string {
	switch seatless := framedByAny.MatchString(path); {
	case seatless && s.AnyParent:
		return "*"
	case (seatless || framedByNamed.MatchString(path)) && len(s.Parents) > 0:
		return strings.Join(s.Parents, " ")
	}
	return "'none'"
}

// Title is the site's name, or the game's.
func (s Site) Title() string { return cmp.Or(s.Name, "Lights Out") }

// JSON is for the shell, which escapes it.
func (s Site) JSON() string {
	encoded, _ := json.Marshal(s) // strings and flags always encode
	return string(encoded)
}
