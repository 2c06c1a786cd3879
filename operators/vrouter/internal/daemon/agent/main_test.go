package agent_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/switchyard-operators/switchyard/operators/vrouter/agentconfig"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/agent"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/daemontest"
)

func TestCheck(t *testing.T) {
	ca := daemontest.NewCA(t, "a")
	otherKey := ca.Agent("r1")
	otherKey.Key = ca.Agent("r1").Key
	manual, err := os.ReadFile("../../../../../docs/agent.md")
	daemontest.Must(t, err)
	example := string(regexp.MustCompile("(?s)```yaml\n(.*?)```").FindSubmatch(manual)[1])
	for _, c := range []struct {
		files        daemontest.Files
		config, want string
		exit         int
	}{
		{ca.Agent("r1"), "server: a:1", "server: a:1\nagent_id: r1\nplaintext: false\ndisconnect_policy: rollback\ngrace_period: 5m0s\n", 0},
		{ca.Agent("r1"), example, "grace_period: 10m0s", 0},
		{daemontest.Files{}, "server: a:1\nplaintext: true\nagent_id: r2", "agent_id: r2\nplaintext: true", 0},
		{daemontest.Files{}, "server: a:1", "ca.crt: it holds no certificate", 1},
		{ca.Agent("r1"), "server: a:1\nagent_id: r2", `agent_id is "r2", but the certificate is for "r1"`, 1},
		{ca.Control(), "server: a:1", "tls.crt is for switchyard://a/control", 1},
		{otherKey, "server: a:1", "private key does not match", 1},
		{ca.Agent("r1"), "sever: a:1", `agent.yaml: line 1: "sever" is not a key`, 1},
	} {
		path := filepath.Join(c.files.Write(t, t.TempDir()), agentconfig.File)
		daemontest.Must(t, os.WriteFile(path, []byte(c.config), 0o600))
		var said strings.Builder
		if exit := agent.Main("test", []string{"--check", "--config", path}, &said, &said); exit != c.exit || !strings.Contains(said.String(), c.want) {
			t.Errorf("%q gave %d and %q, want %d and %q", c.config, exit, said.String(), c.exit, c.want)
		}
	}
}
