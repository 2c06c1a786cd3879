package dist

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"

	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

const version = "1.2.3-rc.1"

func got[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		must(t, err)
		return value
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got the error %v, want one with %q", err, text)
	}
}

func run(t *testing.T, dir string, command ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = dir
	return got(toolbox.Output(cmd))(t)
}

// describe stands in for the compiler, which takes minutes for each platform. Its programs say what was asked for.
func describe(_ context.Context, p Program) error {
	return os.WriteFile(p.Output, fmt.Appendf(nil, "%s %s %s/%s", filepath.Base(p.Package), p.Version, p.OS, p.Arch), 0o700)
}

func release(t *testing.T) Release {
	return Release{Checkout: got(toolbox.Open(io.Discard))(t).Checkout, Version: "v" + version, Compile: describe, Log: io.Discard}
}

func build(t *testing.T, r Release) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "dist")
	must(t, r.Build(t.Context(), dir))
	return dir
}

func names(t *testing.T, dir string) (names []string) {
	for _, entry := range got(os.ReadDir(dir))(t) {
		names = append(names, entry.Name())
	}
	return names
}

func TestWholeRelease(t *testing.T) {
	r := release(t)
	r.URL = "https://example.com/files/"
	dir := build(t, r)
	want := strings.Fields(strings.ReplaceAll(`checksums.txt krew-switchyard.yaml
		kubectl-switchyard_V_darwin_amd64.tar.gz kubectl-switchyard_V_darwin_arm64.tar.gz
		kubectl-switchyard_V_linux_amd64.tar.gz kubectl-switchyard_V_linux_arm64.tar.gz kubectl-switchyard_V_windows_amd64.tar.gz
		ovn-operator-V.tgz ovn-operator_V.oci.tar target-cluster-access-V.tgz
		vrouter-agent_V_amd64.deb vrouter-agent_V_arm64.deb vrouter-operator-V.tgz vrouter-operator_V.oci.tar`, "V", version))
	if found := names(t, dir); !slices.Equal(found, want) {
		t.Fatalf("the release holds %q, want %q", found, want)
	}
	if checked := run(t, dir, "sha256sum", "--check", "--strict", checksumsFile); strings.Count(checked, ": OK") != len(want)-1 {
		t.Errorf("sha256sum checked only:\n%s", checked)
	}

	deb := "vrouter-agent_" + version + "_arm64.deb"
	fields := strings.Fields(run(t, dir, "dpkg-deb", "--show", "--showformat=${Version} ${Architecture}", deb))
	run(t, dir, "dpkg", "--compare-versions", fields[0], "lt", "1.2.3")
	program := run(t, dir, "sh", "-c", `dpkg-deb --fsys-tarfile "$0" | tar -xO ./usr/sbin/vrouter-agent`, deb)
	if fields[1] != "arm64" || program != "vrouter-agent "+version+" linux/arm64" {
		t.Errorf("%s is for %s and holds %q", deb, fields[1], program)
	}

	var krew krewPlugin
	must(t, yaml.UnmarshalStrict(got(os.ReadFile(filepath.Join(dir, krewManifest)))(t), &krew))
	if krew.Metadata.Name != "switchyard" || krew.Spec.Version != "v"+version || len(krew.Spec.Platforms) != len(allPlatforms) {
		t.Errorf("the krew manifest is %+v", krew)
	}
	for _, p := range krew.Spec.Platforms {
		archive, system, unpacked := strings.TrimPrefix(p.URI, r.URL), p.Selector.MatchLabels["os"], t.TempDir()
		run(t, dir, "tar", "-xzf", archive, "-C", unpacked)
		program := got(os.ReadFile(got(exec.LookPath(filepath.Join(unpacked, p.Bin)))(t)))(t)
		if string(program) != fmt.Sprintf("%s %s %s/%s", plugin, version, system, p.Selector.MatchLabels["arch"]) ||
			archive == p.URI || !strings.HasPrefix(run(t, dir, "sha256sum", archive), p.SHA256+" ") ||
			strings.HasSuffix(p.Bin, ".exe") != (system == "windows") {
			t.Errorf("%+v leads to %q", p, program)
		}
	}
}

func TestAnotherCheckoutGivesTheSameBytes(t *testing.T) {
	r := release(t)
	first := build(t, r)

	other := t.TempDir()
	run(t, r.Checkout, "sh", "-c", `umask 077; cp -r --parents charts "$1" "$0"`, other, agentPackage)
	must(t, os.WriteFile(filepath.Join(other, "charts", chartNames[0], "templates", ".rbac.yaml.swp"), nil, 0o600))
	t.Setenv("SOURCE_DATE_EPOCH", "1700000000")
	t.Setenv("TZ", "Asia/Tokyo")
	time.Sleep(time.Second) // archives count in seconds
	r.Checkout, r.Version, r.Platforms = other, version, "windows/amd64, linux/arm64 darwin/arm64,darwin/amd64,linux/amd64,linux/arm64"
	run(t, "", "diff", "--recursive", first, build(t, r))
}

func TestGoStampsTheVersionAndLeavesNoTraceOfTheMachine(t *testing.T) {
	module, _, _ := strings.Cut(versionVariable, "/version.")
	compile := func() string {
		dir := t.TempDir()
		must(t, writeTree(dir,
			file{name: "go.work", content: []byte("go 1.26\nuse .\n")},
			file{name: "go.mod", content: []byte("module " + module + "\ngo 1.26\n")},
			file{name: "version/version.go", content: got(os.ReadFile("../../internal/common/version/version.go"))(t)},
			file{name: "cmd/main.go", content: []byte(`package main; import "` + module + `/version"; func main() { print(version.Version) }`)}))
		output := filepath.Join(dir, "program")
		must(t, Go(dir)(t.Context(), Program{Package: "cmd", OS: runtime.GOOS, Arch: runtime.GOARCH, Version: version, Output: output}))
		return output
	}
	first := compile()
	t.Setenv("GOFLAGS", "-buildmode=pie")
	t.Setenv("GOAMD64", "v3")
	run(t, "", "cmp", first, compile())
	if said := got(exec.CommandContext(t.Context(), first).CombinedOutput())(t); string(said) != version {
		t.Errorf("the program's version is %q", said)
	}
}

func TestBuildReplacesOnlyTheFormerRelease(t *testing.T) {
	r := release(t)
	dir := build(t, r)
	must(t, os.WriteFile(filepath.Join(dir, "notes.txt"), nil, 0o644))
	before := names(t, dir)

	r.Version, r.Platforms = "", "darwin/arm64"
	r.Compile = func(context.Context, Program) error { return errors.New("syntax error") }
	wantError(t, r.Build(t.Context(), dir), "syntax error")
	if after := names(t, dir); !slices.Equal(after, before) {
		t.Errorf("a failed build left %q", after)
	}

	r.Compile = describe
	must(t, r.Build(t.Context(), dir))
	want := strings.Fields(strings.ReplaceAll(`checksums.txt krew-switchyard.yaml kubectl-switchyard_V_darwin_arm64.tar.gz notes.txt
		ovn-operator-V.tgz target-cluster-access-V.tgz vrouter-operator-V.tgz`, "V", got(r.chart("vrouter-operator"))(t).Version))
	if found := names(t, dir); !slices.Equal(found, want) {
		t.Errorf("the folder holds %q, want %q", found, want)
	}

	// Another project's list is no licence to delete its files.
	foreign := t.TempDir()
	notes := file{name: "notes.txt"}
	must(t, writeTree(foreign, notes, file{name: checksumsFile, content: []byte(notes.checksum() + "  notes.txt\n")}))
	wantError(t, r.Build(t.Context(), foreign), "is not a release's")
	if found := names(t, foreign); !slices.Equal(found, []string{checksumsFile, notes.name}) {
		t.Errorf("the folder holds %q", found)
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	for _, bad := range []string{"latest", "1.2", "01.2.3", "1.2.3+build", "1.2.3-", "1.2.3-rc.01", "1.2.3 -X a=b", "1.2.3\n", "1.2.3-" + strings.Repeat("a", 60)} {
		r := release(t)
		r.Version = bad
		wantError(t, r.Build(t.Context(), t.TempDir()), "VERSION")
	}
	r := release(t)
	r.Platforms = "linux/amd64,arm64"
	wantError(t, r.Build(t.Context(), t.TempDir()), `PLATFORMS holds "arm64"`)
}

func TestChecksumsAsSavedOnWindows(t *testing.T) {
	dir := build(t, release(t))
	want, path := got(readChecksums(dir))(t), filepath.Join(dir, checksumsFile)
	must(t, os.WriteFile(path, append([]byte("\ufeff"), bytes.ReplaceAll(got(os.ReadFile(path))(t), []byte("\n"), []byte("\r\n\r\n"))...), 0o644))
	if found := got(readChecksums(dir))(t); !slices.Equal(found, want) {
		t.Errorf("got %v, want %v", found, want)
	}
	must(t, os.WriteFile(path, []byte("\n"+want[0].sum+"  ../outside\n"), 0o644))
	_, err := readChecksums(dir)
	wantError(t, err, "checksums.txt:2")
}
