// Package cli puts the verbs of the kubectl plugin together.
package cli

import (
	"fmt"
	"github.com/switchyard-operators/switchyard/internal/cli/enroll"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/switchyard-operators/switchyard/internal/cli/render"
)

// Run runs the plugin and returns its exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := &cobra.Command{
		Use:               "kubectl-switchyard",
		Short:             "Work with Switchyard's resources",
		Annotations:       map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl switchyard"},
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		SilenceUsage:      true,
		SilenceErrors:     true,
	}
	root.AddCommand(enroll.Command(), render.Command())
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	if err := root.Execute(); err != nil {
		fmt.Fprintln(stderr, "error: "+strings.ReplaceAll(strings.TrimSpace(err.Error()), "\n", "\n       "))
		return 1
	}
	return 0
}
