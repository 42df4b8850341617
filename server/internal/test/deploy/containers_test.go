//go:build slow && unix

package deploy

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/lightsout/lightsout/server/internal/test/rig"
)

func TestCompose(t *testing.T) {
	t.Parallel()
	var project struct {
		Services map[string]struct {
			Environment map[string]string
			Grace       string `json:"stop_grace_period"`
			Volumes     []struct{ Type, Source string }
		}
	}
	config := run(t, rig.Tool(t, "docker-compose"), "--file", pathOf(t, "compose.yaml"), "config", "--format", "json")
	rig.Must(t, json.Unmarshal([]byte(config), &project))
	mounted := 0
	for name, service := range project.Services {
		for _, volume := range service.Volumes {
			if volume.Type != "bind" {
				continue
			}
			mounted++
			if _, err := os.Stat(volume.Source); err != nil {
				t.Errorf("%s mounts a file that is missing: %v", name, err)
			}
		}
	}
	if mounted == 0 {
		t.Error("no service mounts a file")
	}
	for _, name := range []string{"node1", "node2"} {
		node := project.Services[name]
		if duration(t, node.Grace) < duration(t, node.Environment["LIGHTSOUT_DRAIN"])+shutdownGrace {
			t.Errorf("%s would be killed before it has drained", name)
		}
		find(t, project.Services["proxy"].Environment["NODES"], name+find(t, read(t, "Dockerfile"), `LIGHTSOUT_ADDR=(\S+)`))
		find(t, read(t, "monitoring/prometheus.yml"), name+find(t, node.Environment["LIGHTSOUT_METRICS_ADDR"], `^:\d+$`))
	}
}

func TestKubernetes(t *testing.T) {
	t.Parallel()
	built := run(t, rig.Tool(t, "kustomize"), "build", pathOf(t, "kubernetes"))
	find(t, built, `(?s)LIGHTSOUT_DRAIN.*?limits:\s+memory: \d+Gi`)
	find(t, built, `kind: PodDisruptionBudget`)
	find(t, built, `livenessProbe:\s+httpGet:\s+path: /healthz`)
	find(t, built, `readinessProbe:[^/]+path: /readyz`)
	pause := duration(t, find(t, built, `sleep:\s+seconds: (\d+)`)+"s")
	drain := duration(t, find(t, built, `name: LIGHTSOUT_DRAIN\s+value: (\S+)`))
	if grace := duration(t, find(t, built, `terminationGracePeriodSeconds: (\d+)`)+"s"); grace < pause+drain+shutdownGrace {
		t.Errorf("a pod has %v to stop, and needs %v", grace, pause+drain+shutdownGrace)
	}
}
