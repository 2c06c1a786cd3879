package toolbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

const (
	debianKeyring = "/usr/share/keyrings/debian-archive-keyring.gpg"
	// rootFormat changes whenever finishRoot does, so that cached roots are made again.
	rootFormat = "1"
)

// Debian is a release of it.
type Debian struct {
	number int
	suite  string
}

// The releases.
var (
	Debian12 = Debian{12, "bookworm"}
	Debian13 = Debian{13, "trixie"}
)

// userland is what a shell script expects. Packages do not declare that they depend on it.
var userland = []string{
	"base-files", "base-passwd", "bash", "coreutils", "dash", "diffutils", "findutils", "grep", "gzip", "hostname",
	"libc-bin", "mawk", "sed", "tar", "util-linux",
}

// DebianRoot returns a root file system of Debian 13 with a shell, the usual tools and the packages.
func (b *Box) DebianRoot(ctx context.Context, name string, packages ...string) (string, error) {
	return b.RootOf(ctx, Debian13, name, packages...)
}

// RootOf is DebianRoot for any release.
func (b *Box) RootOf(ctx context.Context, release Debian, name string, packages ...string) (string, error) {
	packages = append(packages, userland...)
	entry := fmt.Sprintf("debian-%s-%s", name, Digest(release.suite, rootFormat, strings.Join(packages, " ")))
	return b.Entry(ctx, entry, func(ctx context.Context, root string) error {
		b.sayf("unpacking Debian %d's packages for the %s root", release.number, name)
		sources, err := b.debianSources(ctx, release.suite)
		if err != nil {
			return err
		}
		state := filepath.Join(root, ".apt")
		defer os.RemoveAll(state)
		debian, err := newApt(ctx, state, sources)
		if err != nil {
			return err
		}
		if err := debian.unpack(ctx, root, append([]string{"install", "--download-only"}, packages...)...); err != nil {
			return err
		}
		return errors.Join(mergeUsr(ctx, root), finishRoot(root))
	})
}

func (b *Box) debianSources(ctx context.Context, suite string) (string, error) {
	mirror, err := b.debianMirror(ctx)
	if err != nil {
		return "", fmt.Errorf("set SWITCHYARD_DEBIAN_MIRROR to the URL of a Debian mirror: %w", err)
	}
	keyring := debianKeyring
	if !exists(keyring) {
		if keyring, err = (SystemPackage{"debian-archive-keyring"}).file(ctx, b, debianKeyring); err != nil {
			return "", err
		}
	}
	return fmt.Sprintf("deb [signed-by=%s] %s %s main\n", keyring, mirror, suite), nil
}

var (
	debianArchive      = regexp.MustCompile(`(?m)^(\S+/debian)/? (bookworm|trixie|forky|stable|testing|unstable|sid) main$`)
	debootstrapDefault = regexp.MustCompile(`(?m)^DEF_MIRROR="(\S+/debian)"`)
)

// debianMirror is the configured one, else the machine's own, else the default of its distribution's debootstrap.
func (b *Box) debianMirror(ctx context.Context) (string, error) {
	if mirror := os.Getenv("SWITCHYARD_DEBIAN_MIRROR"); mirror != "" {
		return mirror, nil
	}
	targets, err := Output(exec.CommandContext(ctx, "apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI) $(RELEASE) $(COMPONENT)"))
	if err != nil {
		return "", err
	}
	if match := debianArchive.FindStringSubmatch(targets); match != nil {
		return match[1], nil
	}
	path, err := SystemPackage{"debootstrap"}.file(ctx, b, "usr/sbin/debootstrap")
	if err != nil {
		return "", err
	}
	script, err := os.ReadFile(path)
	if match := debootstrapDefault.FindSubmatch(script); match != nil {
		return string(match[1]), nil
	}
	return "", errors.Join(errors.New("this machine names none"), err)
}

// mergeUsr moves what the packages of Debian 12 still keep outside /usr.
func mergeUsr(ctx context.Context, root string) error {
	for _, name := range []string{"bin", "sbin", "lib", "lib64"} {
		dir := filepath.Join(root, name)
		if info, err := os.Lstat(dir); err != nil || !info.IsDir() {
			continue
		}
		if err := Run(exec.CommandContext(ctx, "cp", "--archive", "--link", "--force", dir, filepath.Join(root, "usr"))); err != nil {
			return err
		}
		if err := errors.Join(os.RemoveAll(dir), os.Symlink(filepath.Join("usr", name), dir)); err != nil {
			return err
		}
	}
	return nil
}

// finishRoot does the little that the packages' scripts would have done, and drops the manuals.
func finishRoot(root string) error {
	var errs []error
	for _, dir := range []string{"doc", "info", "locale", "man", "lintian"} {
		errs = append(errs, os.RemoveAll(filepath.Join(root, "usr/share", dir)))
	}
	for to, from := range map[string]string{
		"etc/passwd":        "usr/share/base-passwd/passwd.master",
		"etc/group":         "usr/share/base-passwd/group.master",
		"etc/nsswitch.conf": "usr/share/libc-bin/nsswitch.conf",
	} {
		content, err := os.ReadFile(filepath.Join(root, from))
		errs = append(errs, err, os.WriteFile(filepath.Join(root, to), content, 0o644))
	}
	for link, target := range map[string]string{
		"usr/bin/awk":           "mawk",
		"usr/sbin/ovs-vswitchd": "../lib/openvswitch-switch/ovs-vswitchd",
	} {
		if link = filepath.Join(root, link); exists(filepath.Join(filepath.Dir(link), target)) {
			errs = append(errs, os.Symlink(target, link))
		}
	}
	errs = append(errs, os.RemoveAll(filepath.Join(root, "var/run")), os.Symlink("/run", filepath.Join(root, "var/run")))
	return errors.Join(errs...)
}
