package charts

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

const alertCases = "testdata/alerts.yaml"

func TestAlertsFireWhenTheyShould(t *testing.T) {
	if output, err := exec.CommandContext(t.Context(), tool(t, toolbox.Promtool), "test", "rules", alertCases).CombinedOutput(); err != nil {
		t.Fatalf("%v:\n%s", err, output)
	}
}

func TestEachAlertHasACaseAndARunbook(t *testing.T) {
	cases, runbooks := read(t, alertCases), read(t, "../../docs/runbooks.md")
	sections := map[string]string{}
	for _, section := range strings.Split(runbooks, "\n## ") {
		heading, _, _ := strings.Cut(section, "\n")
		sections[strings.ReplaceAll(strings.ToLower(heading), " ", "-")] = section
	}
	for _, chart := range []string{"ovn-operator", "vrouter-operator"} {
		rules := read(t, filepath.Join(charts, chart, "generated", "alerts.yaml"))
		alerts := regexp.MustCompile(`alert: (\w+)\s+annotations:\s+runbook_url: docs/runbooks.md#(\S+)`).FindAllStringSubmatch(rules, -1)
		if len(alerts) == 0 || len(alerts) != strings.Count(rules, "alert: ") {
			t.Fatalf("%s has alerts without a runbook:\n%s", chart, rules)
		}
		for _, alert := range alerts {
			name, anchor := alert[1], alert[2]
			if !regexp.MustCompile(`alertname: ` + name + `\n.*\n\s+exp_alerts:\n`).MatchString(cases) {
				t.Errorf("no case makes %s fire", name)
			}
			if !strings.Contains(sections[anchor], "`"+name+"`") {
				t.Errorf("no section %q of the runbooks names %s", anchor, name)
			}
		}
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}
