package main

import (
	"debug/elf"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, output)
	}
	return string(output)
}

func TestPackage(t *testing.T) {
	const name = "/vrouter-agent_1.2.3_" + runtime.GOARCH + ".deb"
	first, second, root := t.TempDir(), t.TempDir(), t.TempDir()
	binary := first + "/binary"
	run(t, "go", "build", "-buildvcs=false", "-ldflags=-s -w -X github.com/switchyard-operators/switchyard/internal/common/version.Version=1.2.3", "-o", binary, ".")
	run(t, "debian/pack.sh", binary, runtime.GOARCH, "1.2.3", first)
	run(t, "touch", "--date=last year", binary)
	run(t, "sh", "-c", `umask 077; sleep 1; TZ=Asia/Tokyo debian/pack.sh "$@"`, "sh", binary, runtime.GOARCH, "1.2.3", second)
	run(t, "cmp", first+name, second+name)

	if got, want := run(t, "dpkg-deb", "--show", "--showformat=${Package} ${Version} ${Architecture}", first+name), "vrouter-agent 1.2.3 "+runtime.GOARCH; got != want {
		t.Errorf("the package is %q, want %q", got, want)
	}
	var files []string
	for line := range strings.Lines(run(t, "dpkg-deb", "--contents", first+name)) {
		if fields := strings.Fields(line); fields[0] != "drwxr-xr-x" || fields[1] != "root/root" {
			files = append(files, fields[0]+" "+fields[1]+" "+fields[5])
		}
	}
	if want := []string{"-rw-r--r-- root/root ./usr/lib/systemd/system/vrouter-agent.service", "-rwxr-xr-x root/root ./usr/sbin/vrouter-agent"}; !slices.Equal(files, want) {
		t.Errorf("the package holds %q, want %q", files, want)
	}

	run(t, "dpkg-deb", "--raw-extract", first+name, root+"/x")
	started := root + "/x" + strings.TrimSpace(run(t, "sed", "-n", "s/^ExecStart=//p", root+"/x/usr/lib/systemd/system/vrouter-agent.service"))
	if got := run(t, started, "--version"); got != "1.2.3\n" {
		t.Errorf("the unit starts a program of version %q", got)
	}
	program, err := elf.Open(started)
	if err != nil {
		t.Fatal(err)
	}
	defer program.Close()
	if program.Section(".interp") != nil {
		t.Error("the program is not static")
	}
	if modules := run(t, "go", "version", "-m", started); strings.Contains(modules, "k8s.io") {
		t.Errorf("the program links Kubernetes:\n%s", modules)
	}
	bootsWithANewImage(t, first+name)
}

// bootsWithANewImage runs the manual's boot line twice, with the real dpkg in an empty root. systemctl only takes notes.
func bootsWithANewImage(t *testing.T, deb string) {
	t.Helper()
	const router = `
		mkdir -p "$1"/var/lib/dpkg/info "$1"/var/lib/dpkg/updates "$1"/config/vrouter-agent "$1"/doubles
		: >"$1"/var/lib/dpkg/status
		cp "$2" "$1"/config/vrouter-agent/vrouter-agent.deb
		printf '#!/bin/sh\necho "systemctl $*"\n' >"$1"/doubles/systemctl
		chmod +x "$1"/doubles/systemctl
		root=$1 PATH=$1/doubles:$PATH
		dpkg() { command dpkg --root="$root" --log=/dev/null --force-not-root,script-chrootless,bad-path "$@"; }
	`
	manual, err := os.ReadFile("../../../../docs/agent.md")
	if err != nil {
		t.Fatal(err)
	}
	root := t.TempDir()
	line := strings.ReplaceAll(string(regexp.MustCompile("(?s)```text\n(.*?)```").FindSubmatch(manual)[1]), " /", ` "$root"/`)
	said := run(t, "sh", "-ec", router+line+line+`"$root"/usr/sbin/vrouter-agent --version`, "sh", root, deb)
	if strings.Count(said, "systemctl enable vrouter-agent.service\n") != 1 || !strings.HasSuffix(said, "\n1.2.3\n") {
		t.Errorf("two boots should install and enable the agent once:\n%s", said)
	}
}
