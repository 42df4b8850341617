//go:build unix

package deploy

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/lightsout/lightsout/server/internal/test/redistest"
	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func TestPrometheusAndAlerts(t *testing.T) {
	t.Parallel()
	promtool := rig.Tool(t, "promtool")
	run(t, promtool, "check", "config", pathOf(t, "monitoring/prometheus.yml"))
	run(t, promtool, "test", "rules", pathOf(t, "monitoring/alerts_test.yml"))
}

func TestEveryAlertIsTestedAndExplained(t *testing.T) {
	t.Parallel()
	alerts := findAll(t, read(t, "monitoring/alerts.yml"), `alert: (\w+)`)
	// promtool's count shows that the pattern missed no alert.
	find(t, run(t, rig.Tool(t, "promtool"), "check", "rules", pathOf(t, "monitoring/alerts.yml")),
		fmt.Sprintf(`\b%d rules found`, len(alerts)))
	for _, alert := range alerts {
		find(t, read(t, "monitoring/alerts_test.yml"), "alertname: "+alert[1]+"\n")
		find(t, read(t, "../docs/hosting/operations.md"), "`"+alert[1]+"`")
	}
}

// TestDashboardQueriesParse hands the queries to promtool as recording rules.
func TestDashboardQueriesParse(t *testing.T) {
	t.Parallel()
	var dashboard struct {
		Panels []struct{ Targets []struct{ Expr string } }
	}
	rig.Must(t, json.Unmarshal([]byte(read(t, "monitoring/dashboard.json")), &dashboard))
	var rules []map[string]string
	for _, panel := range dashboard.Panels {
		for _, target := range panel.Targets {
			name := "query_" + strings.Repeat("x", len(rules))
			rules = append(rules, map[string]string{"record": name, "expr": strings.ReplaceAll(target.Expr, "$__rate_interval", "1m")})
		}
	}
	file, err := json.Marshal(map[string]any{"groups": []any{map[string]any{"name": "dashboard", "rules": rules}}})
	rig.Must(t, err)
	find(t, run(t, rig.Tool(t, "promtool"), "check", "rules", write(t, "rules.yml", string(file))), `[1-9]\d+ rules found`)
}

func TestEveryMetricExists(t *testing.T) {
	t.Parallel()
	page := rig.StartNode(t, rig.Program(t), "--redis", redistest.Start(t).URL()).Metrics()
	// A name, and the values that it is required to have for one label.
	const selector = `(lightsout_[a-z][a-z_]+[a-z])\b(?:\{(\w+)(?:=~?|!=)\\?"([\w|]+))?`
	labelled := 0
	for _, name := range []string{"monitoring/alerts.yml", "monitoring/dashboard.json", "../docs/hosting/operations.md"} {
		for _, match := range findAll(t, read(t, name), selector) {
			for value := range strings.SplitSeq(match[3], "|") {
				pattern := `(?m)^(# TYPE )?` + match[1] + `[ {]`
				if value != "" {
					labelled++
					pattern += `.*\b` + match[2] + `="` + value + `"`
				}
				if !regexp.MustCompile(pattern).MatchString(page) {
					t.Errorf("%s names %s %s, which a new node does not report", name, match[1], value)
				}
			}
		}
	}
	if labelled == 0 {
		t.Error("the pattern found no label")
	}
}

func TestTheUsualMetricsHaveTheirUsualNames(t *testing.T) {
	t.Parallel()
	page := rig.StartNode(t, rig.Program(t), "--data", t.TempDir()).Metrics()
	for _, name := range []string{"go_goroutines", "process_cpu_seconds_total"} {
		find(t, page, `(?m)^`+name+` `)
		if strings.Contains(page, "lightsout_"+name) {
			t.Errorf("%s is reported under two names", name)
		}
	}
}

func TestComposeSendsItsAlertsOn(t *testing.T) {
	t.Parallel()
	for _, webhook := range []string{"", "http://127.0.0.1:1/hook?a=b,c"} {
		var project struct {
			Services map[string]any
			Configs  map[string]struct{ Content string }
		}
		config := run(t, "env", "ALERT_WEBHOOK="+webhook, rig.Tool(t, "docker-compose"),
			"--file", pathOf(t, "compose.yaml"), "config", "--format", "json")
		rig.Must(t, json.Unmarshal([]byte(config), &project))
		service := find(t, read(t, "monitoring/prometheus.yml"), `alertmanagers:[^"]+"(\w+):9093"`)
		if project.Services[service] == nil || !strings.Contains(project.Configs[service].Content, webhook) {
			t.Errorf("Compose has no service %s, or that does not send to %q", service, webhook)
		}
		find(t, run(t, rig.Tool(t, "amtool"), "check-config", write(t, "alertmanager.yml", project.Configs[service].Content)), "SUCCESS")
	}
}
