//go:build e2e

package e2e

import (
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

// The engine itself keeps a configuration in these, secrets included.
const savedStore, runningStore = "/config/config.boot", "/run/vyos-double/running"

// spellings are the secrets as text, as hex, and as base64 from each of the three places where they may start.
func spellings(secrets ...string) (all []string) {
	for _, secret := range secrets {
		all = append(all, secret, hex.EncodeToString([]byte(secret)))
		for skipped := range 3 {
			rest := secret[skipped:]
			all = append(all, base64.StdEncoding.EncodeToString([]byte(rest[:len(rest)/3*3])))
		}
	}
	return all
}

// linesWith returns the surroundings of the secrets in a text.
func linesWith(text string, secrets ...string) (found []string) {
	for _, spelling := range spellings(secrets...) {
		if i := strings.Index(text, spelling); i >= 0 {
			found = append(found, text[max(0, i-200):min(len(text), i+len(spelling)+50)])
		}
	}
	return found
}

func (g *guide) expectNotIn(place, text string, secrets ...string) {
	g.Helper()
	if found := linesWith(text, secrets...); len(found) > 0 {
		g.Errorf("%s holds a secret: %q", place, found)
	}
}

// expectNoLeak searches all that the lab has. Each search must find the present secret where that belongs, to show
// that it can.
func (g *guide) expectNoLeak(printed, present, former string) {
	g.Helper()
	g.expectNotIn("what the commands printed", printed, present, former)

	var holders []string
	for _, cluster := range site.Clusters() {
		for name, text := range g.objects(cluster) {
			if len(linesWith(text, present, former)) > 0 {
				holders = append(holders, name)
			}
		}
	}
	if !slices.Equal(holders, []string{"management Secret demo/peering"}) {
		g.Errorf("only the Secret should hold the secret, not %q", holders)
	}

	for _, r := range g.routers {
		files := slices.DeleteFunc(r.readableFilesWith(present, former), func(file string) bool { return file == savedStore })
		if !slices.Equal(files, []string{runningStore}) {
			g.Errorf("on %s, others should find the secret in %s alone, not in %q", r.router.Name, runningStore, files)
		}
		g.expectNotIn("a command line on "+r.router.Name, r.run("ps", "axeww"), present, former)
	}

	calls, err := fleet.Lab.Proxmox().TakeCalls(g.Context())
	must(g.T, err)
	if log := fmt.Sprintf("%+v", calls); strings.Contains(log, "agent/exec") {
		g.expectNotIn("the record of calls to Proxmox", log, present, former)
	} else {
		g.Error("Proxmox has no record of an exec")
	}
	g.expectNotInLogs(present, former)
}

// objects returns each object of each kind that a cluster can list, Events included.
func (g *guide) objects(cluster site.Cluster) map[string]string {
	g.Helper()
	kubectl := func(args ...string) string {
		output, err := toolbox.Output(fleet.Lab.Kubectl(g.Context(), cluster, args...))
		must(g.T, err)
		return output
	}
	kinds := strings.Join(strings.Fields(kubectl("api-resources", "--verbs=list", "--output=name")), ",")
	objects := map[string]string{}
	for line := range strings.Lines(kubectl("get", kinds, "--all-namespaces",
		`--output=jsonpath={range .items[*]}{.kind} {.metadata.namespace}/{.metadata.name}{"\t"}{@}{"\n"}{end}`)) {
		name, text, _ := strings.Cut(line, "\t")
		objects[cluster.Name+" "+name] += text
	}
	return objects
}

// readableFilesWith searches as root, and keeps the files that a user who may configure the router can read.
func (r *trial) readableFilesWith(secrets ...string) []string {
	r.Helper()
	return strings.Fields(r.run("sh", "-ec", `grep -rlF -e "$1" /config /etc /home /opt /root /run /tmp /var /dev/shm | while read -r file; do
			if setpriv --reuid=nobody --regid=vyattacfg --clear-groups test -r "$file"; then echo "$file"; fi
		done`, "sh", strings.Join(spellings(secrets...), "\n")))
}

// expectNotInLogs searches those of every pod, daemon and router. The audit logs have each exec's URL, and each status
// and Event that was ever written.
func (g *guide) expectNotInLogs(secrets ...string) {
	g.Helper()
	unseen := map[string]string{
		"management/audit.log": "/exec?command=", "target/audit.log": "/portforward", "_vrouter-operator-": "VRouterConfig",
		"_edge-": "router-c", "vrouter-agent.log": "", "qemu-ga.log": "",
	}
	must(g.T, filepath.WalkDir(fleet.Lab.Dir.Logs(), func(path string, entry fs.DirEntry, err error) error {
		var text []byte
		if err == nil && entry.Type().IsRegular() {
			text, err = os.ReadFile(path)
		}
		if os.IsNotExist(err) {
			return nil // A kubelet has removed it.
		}
		g.expectNotIn(path, string(text), secrets...)
		for name, words := range unseen {
			if strings.Contains(path, name) && strings.Contains(string(text), words) {
				delete(unseen, name)
			}
		}
		return err
	}))
	if len(unseen) > 0 {
		g.Errorf("the search has missed logs such as %q", unseen)
	}
}
