//go:build e2e

package install

import (
	"io"
	"log"
	"maps"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-containerregistry/pkg/registry"
	"golang.org/x/sync/errgroup"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/tests/dist"
	"github.com/switchyard-operators/switchyard/tests/lab"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

var headingOrBlock = regexp.MustCompile("(?m)^#+ (.*)$|^```sh\n((?s).*?)^```$")

// reader follows the guide in a folder of their own, which is also their home.
type reader struct {
	lab               *lab.Lab
	home              string
	registry, version string
	// commands are those of each section, and unread lists the sections that were not followed yet.
	commands, unread map[string]string
}

func newReader(t *testing.T, l *lab.Lab) *reader {
	server := httptest.NewServer(registry.New(registry.Logger(log.New(io.Discard, "", 0))))
	t.Cleanup(server.Close)
	r := &reader{lab: l, home: t.TempDir(), registry: server.Listener.Addr().String() + "/switchyard", commands: map[string]string{}}

	guide, err := os.ReadFile(filepath.Join(l.Checkout, "docs", "install.md"))
	testenv.Must(t, err)
	var section string
	for _, match := range headingOrBlock.FindAllStringSubmatch(string(guide), -1) {
		if match[1] != "" {
			section = match[1]
		} else {
			r.commands[section] += match[2]
		}
	}
	r.unread = maps.Clone(r.commands)
	return r
}

// follow runs sections of the guide, with no sight of the checkout.
func (r *reader) follow(t *testing.T, sections ...string) {
	t.Helper()
	dir := r.lab.Dir
	for _, section := range sections {
		r.run(t, section, r.home, []string{
			"HOME=" + r.home, "PATH=" + strings.Join([]string{filepath.Join(r.home, ".local", "bin"), dir.Path("bin"), "/usr/bin", "/bin"}, ":"),
			"KUBECONFIG=" + dir.Kubeconfig(site.Management), "TARGET=" + dir.Kubeconfig(site.Target), "TARGET_API=https://" + site.Target.APIAddress(),
			"PLATFORM=linux_" + runtime.GOARCH, "NAMESPACE=" + site.DemoNamespace, "OVN_IMAGE=" + site.OVNImage,
		})
	}
}

// build makes and pushes a version, and gives its images to the nodes, which can pull nothing.
func (r *reader) build(t *testing.T, version string) {
	t.Helper()
	r.version = version
	folder := filepath.Join(r.home, "dist")
	r.run(t, "Build", r.lab.Checkout, append(os.Environ(),
		"MAKEFLAGS=", "DIST="+folder, "PLATFORMS=linux/"+runtime.GOARCH, "DOCKER_CONFIG="+r.home))

	var group errgroup.Group
	for _, operator := range lab.Operators {
		for _, node := range site.Nodes() {
			group.Go(func() error {
				archive, err := os.Open(filepath.Join(folder, dist.ImageArchive(operator, version)))
				if err != nil {
					return err
				}
				defer archive.Close()
				return r.lab.Exec(t.Context(), node.Name(), lab.Streams{In: archive, Err: t.Output()},
					"ctr", "--namespace=k8s.io", "images", "import", "--base-name", r.registry+"/"+operator, "-")
			})
		}
	}
	testenv.Must(t, group.Wait())
}

func (r *reader) run(t *testing.T, section, dir string, env []string) {
	t.Helper()
	if r.commands[section] == "" {
		t.Fatalf("the guide has no commands under %q, only under %q", section, slices.Sorted(maps.Keys(r.commands)))
	}
	delete(r.unread, section)
	cmd := exec.CommandContext(t.Context(), "bash", "-euo", "pipefail", "-c", r.commands[section])
	cmd.Dir, cmd.Env = dir, slices.Concat(env, []string{"VERSION=" + r.version, "REGISTRY=" + r.registry})
	started := time.Now()
	testenv.Must(t, toolbox.Run(cmd))
	t.Logf("%s took %.0f s", section, time.Since(started).Seconds())
}
