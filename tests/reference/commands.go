package reference

import (
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// verbs finds the list in cobra's help.
var verbs = regexp.MustCompile(`(?s)Available Commands:\n(.*?)\n\n`)

// Commands shows the help of each program in a folder, and of each of the plugin's verbs.
func Commands(ctx context.Context, bin string) (string, error) {
	p := newPage("Commands", "What each program prints for `--help`.")
	for _, program := range []string{"kubectl-switchyard", "ovn-operator", "vrouter-operator", "vrouter-daemon", "vrouter-agent"} {
		if err := p.help(ctx, bin, program); err != nil {
			return "", err
		}
	}
	return p.String(), nil
}

func (p *page) help(ctx context.Context, bin, program string, verb ...string) error {
	cmd := exec.CommandContext(ctx, filepath.Join(bin, program), append(verb, "--help")...)
	// Some defaults come from the environment, and the flag package prints the program's path.
	cmd.Args[0], cmd.Env = program, []string{"HOME=~"}
	output, err := cmd.CombinedOutput()
	if err != nil {
		return fmt.Errorf("%s: %w: %s", cmd, err, output)
	}
	text, _, _ := strings.Cut(string(output), "\nGlobal Flags:")
	p.section(strings.Join(append([]string{program}, verb...), " "))
	fmt.Fprintf(p, "\n```text\n%s\n```\n", strings.TrimSpace(text))

	list := verbs.FindStringSubmatch(text)
	if list == nil {
		return nil
	}
	for line := range strings.Lines(list[1]) {
		if name := strings.Fields(line)[0]; name != "help" && name != "completion" {
			if err := p.help(ctx, bin, program, append(verb, name)...); err != nil {
				return err
			}
		}
	}
	return nil
}
