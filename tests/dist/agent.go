package dist

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

const agentPackage = "operators/vrouter/cmd/vrouter-agent"

func (b builder) agents(ctx context.Context) (packages []file, err error) {
	// dpkg orders 1.2.3~rc.1 before 1.2.3, but 1.2.3-rc.1 after it.
	debianVersion := strings.ReplaceAll(b.Version, "-", "~")
	for _, on := range b.linux() {
		// Without its tracing, gRPC leaves out templates and lets the linker drop unused methods.
		program, err := b.compile(ctx, agentPackage, "grpcnotrace", on)
		if err != nil {
			return nil, err
		}
		pack := exec.CommandContext(ctx, filepath.Join(b.Checkout, agentPackage, "debian", "pack.sh"), program, on.arch, debianVersion, b.scratch)
		pack.Env = append(pack.Environ(), fmt.Sprint("SOURCE_DATE_EPOCH=", epoch.Unix()))
		if err := toolbox.Run(pack); err != nil {
			return nil, err
		}
		name := func(version string) string { return "vrouter-agent_" + version + "_" + on.arch + ".deb" }
		content, err := os.ReadFile(filepath.Join(b.scratch, name(debianVersion)))
		if err != nil {
			return nil, err
		}
		packages = append(packages, file{name: name(b.Version), content: content})
	}
	return packages, nil
}
