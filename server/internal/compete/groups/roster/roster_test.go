package roster_test

import (
	"strings"
	"testing"

	"github.com/lightsout/lightsout/server/internal/compete/groups/roster"
)

func TestARosterGivesItsNamesHoweverItIsLaidOut(t *testing.T) {
	const want = "Zoë Müller|Bo O'Neil|李 明"
	for _, text := range []string{
		"Zoë Müller\nBo O'Neil\n李 明",
		"\ufeff Zoë  Müller \r\n\r\nBo\u00a0O'Neil\r\n李 明\r\n\r\n",
		"Zoë Müller\rBo O'Neil\r李 明",
		"1. Zoë Müller\n2) Bo O'Neil\n- 李 明",
		"Zoë Müller, Bo O'Neil, 李 明",
		"Zoë\tMüller\nBo\tO'Neil\n李\t明\n\t\n",
		"1\t7b\tZoë\tMüller\tf\n2\t7b\tBo\tO'Neil\tm\n3\t7b\t李\t明\tm",
		"Class 7b;;\n;;\nNr.;Name;Vorname\n1;Müller;Zoë\n2;O'Neil;Bo\n3;明;李\n;;",
		"Email,Last name,First name\nz@example.org,Müller,Zoë\nb@example.org,O'Neil,Bo\nl@example.org,明,李",
		"Name,Note\nZoë Müller,new; late\nBo O'Neil,\n李 明,",
		"Student,Score\n\"Zoë Müller\",3\n\"Bo O'Neil\",4\n李 明,5",
		"Zoë Müller,z@example.org\nBo O'Neil,b@example.org\n李 明,l@example.org",
	} {
		if names, err := roster.Names([]byte(text)); err != nil || strings.Join(names, "|") != want {
			t.Errorf("%q gives %q, %v", text, names, err)
		}
	}
}

func TestARosterInAnotherEncodingIsRefused(t *testing.T) {
	if names, err := roster.Names([]byte("Zo\xeb M\xfcller")); err == nil {
		t.Errorf("it gives %q", names)
	}
}
