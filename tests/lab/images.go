package lab

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/switchyard-operators/switchyard/tests/lab/images"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

var ovnPackages = []string{"ovn-central", "ovn-host", "openvswitch-switch", "iproute2", "kmod"}

// baseImages are on every node.
type baseImages struct{ pause, ovn, launcher images.Image }

func (l *Lab) buildBaseImages(ctx context.Context) (baseImages, error) {
	var base baseImages
	plan, err := l.Dir.Plan()
	if err != nil {
		return base, err
	}
	ovnRoot, err := l.tools.DebianRoot(ctx, "ovn", ovnPackages...)
	if err != nil {
		return base, err
	}
	// Debian links both statically.
	catatonit, busybox := filepath.Join(plan.NodeRoot, "usr/bin/catatonit"), filepath.Join(plan.NodeRoot, "usr/bin/busybox")

	var pauseErr, ovnErr, launcherErr error
	base.pause, pauseErr = images.Recipe{
		Programs: map[string]string{"pause": catatonit}, Entrypoint: []string{"/usr/bin/pause", "-P"},
	}.Build(site.PauseImage)
	base.ovn, ovnErr = images.Recipe{Root: ovnRoot, Entrypoint: []string{"bash"}}.Build(site.OVNImage)
	base.launcher, launcherErr = images.Recipe{
		Programs:   map[string]string{"pause": catatonit, "busybox": busybox, "virsh": l.Dir.Program("virsh-double")},
		Links:      map[string]string{"bin": "usr/bin", "usr/bin/sh": "busybox", "usr/bin/cat": "busybox"},
		Entrypoint: []string{"/usr/bin/pause", "-P"},
	}.Build(site.Registry + "/virt-launcher")
	return base, errors.Join(pauseErr, ovnErr, launcherErr)
}

// LoadOldOVN gives the target's nodes site.OldOVNImage, which is made of Debian 12's packages.
func (l *Lab) LoadOldOVN(ctx context.Context) error {
	root, err := l.tools.RootOf(ctx, toolbox.Debian12, "old-ovn", ovnPackages...)
	if err != nil {
		return err
	}
	image, err := images.Recipe{Root: root, Entrypoint: []string{"bash"}}.Build(site.OldOVNImage)
	if err != nil {
		return err
	}
	var errs error
	for _, node := range site.Target.Nodes() {
		errs = errors.Join(errs, l.load(ctx, node, image))
	}
	return errs
}

// load gives a node the images that it does not have yet.
func (l *Lab) load(ctx context.Context, node site.Node, wanted ...images.Image) error {
	ctr := []string{"ctr", "--namespace=k8s.io", "images"}
	var present string
	err := l.Await(ctx, "containerd on "+node.Name(), func(ctx context.Context) (err error) {
		present, err = l.Output(ctx, node.Name(), append(ctr, "check", "--quiet")...)
		return err
	})
	if err != nil {
		return err
	}
	for _, image := range wanted {
		if strings.Contains(present, image.Tag.Name()+"\n") {
			continue
		}
		archive, writer := io.Pipe()
		go func() { writer.CloseWithError(image.Write(writer)) }()
		err := l.visit(ctx, node.Name(), append(ctr, "import", "-"), func(cmd *exec.Cmd) error {
			cmd.Stdin = archive
			return toolbox.Run(cmd)
		})
		if err := errors.Join(err, archive.Close()); err != nil {
			return fmt.Errorf("loading %s on %s: %w", image.Tag.Name(), node.Name(), err)
		}
	}
	return nil
}
