package lab

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/switchyard-operators/switchyard/tests/lab/machine"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

func (l *Lab) plan(ctx context.Context) (site.Plan, error) {
	plan := site.Plan{Dir: l.Dir}
	var err error
	if plan.Cgroup, err = l.locateCgroup(); err != nil {
		return plan, err
	}
	if plan.NodeRoot, err = l.tools.DebianRoot(ctx, "node", machine.NodePackages...); err != nil {
		return plan, err
	}
	if plan.Redis, err = l.tools.Path(ctx, toolbox.Redis); err != nil {
		return plan, err
	}
	plan.RouterRoot, err = l.tools.DebianRoot(ctx, "router", machine.RouterPackages...)
	return plan, err
}

// placePrograms gives the lab its own copy of each program, so that nothing outside can change under it.
func (l *Lab) placePrograms(ctx context.Context) error {
	for folder, tools := range map[string][]toolbox.Tool{
		l.Dir.Path("bin"): {toolbox.Kubectl, toolbox.Helm},
		l.Dir.Program(""): {
			toolbox.Etcd, toolbox.APIServer, toolbox.ControllerManager, toolbox.Scheduler, toolbox.Kubelet, toolbox.KubeProxy,
			toolbox.CoreDNS, toolbox.CertManager, toolbox.SeaweedFS,
		},
	} {
		for _, tool := range tools {
			path, err := l.tools.Path(ctx, tool)
			if err != nil {
				return err
			}
			// A kubectl or helm on PATH may be a wrapper that works only where it is.
			link := folder == l.Dir.Path("bin") && !l.tools.Holds(path)
			if err := place(path, filepath.Join(folder, tool.Name), link); err != nil {
				return err
			}
		}
	}
	for _, pkg := range []string{"tests/cmd/lab", "tests/cmd/vyos-double", "tests/cmd/virsh-double", "operators/vrouter/cmd/vrouter-agent"} {
		built, err := l.build(ctx, pkg)
		if err != nil {
			return err
		}
		if err := place(built, l.Dir.Program(filepath.Base(pkg)), false); err != nil {
			return err
		}
	}
	return nil
}

// build builds a main package of the checkout into bin/, as "make build" does.
func (l *Lab) build(ctx context.Context, pkg string) (string, error) {
	path := filepath.Join(l.Checkout, "bin", filepath.Base(pkg))
	if err := toolbox.Run(toolbox.Go(ctx, l.Checkout, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "./"+pkg)); err != nil {
		return "", err
	}
	return path, handOver(path)
}

// place puts a program at a path, in one step, since the one that is there may be running.
func place(source, path string, symbolic bool) error {
	// With the lab's own bin on PATH, the source is what was placed before, and a link to it would be a loop.
	if sameFile(source, path) {
		return nil
	}
	next := path + ".new"
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.RemoveAll(next)); err != nil {
		return err
	}
	put := linkOrCopy
	if symbolic {
		put = os.Symlink
	}
	if err := put(source, next); err != nil {
		return err
	}
	return os.Rename(next, path)
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}

func linkOrCopy(source, path string) error {
	source, err := filepath.EvalSymlinks(source)
	if err != nil {
		return err
	}
	if os.Link(source, path) == nil {
		return nil
	}
	from, err := os.Open(source)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY|os.O_EXCL, 0o755)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	return errors.Join(err, to.Close())
}

// handOver gives a file to the user who called sudo, if one did.
func handOver(path string) error {
	uid, uidErr := strconv.Atoi(os.Getenv("SUDO_UID"))
	gid, gidErr := strconv.Atoi(os.Getenv("SUDO_GID"))
	if uidErr == nil && gidErr == nil {
		return os.Lchown(path, uid, gid)
	}
	return nil
}
