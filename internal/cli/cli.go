// Package cli puts the verbs of the kubectl plugin together.
package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/client-go/util/exec"
	"k8s.io/klog/v2"

	"github.com/switchyard-operators/switchyard/internal/cli/backup"
	"github.com/switchyard-operators/switchyard/internal/cli/cluster"
	"github.com/switchyard-operators/switchyard/internal/cli/diff"
	"github.com/switchyard-operators/switchyard/internal/cli/enroll"
	"github.com/switchyard-operators/switchyard/internal/cli/importer"
	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	"github.com/switchyard-operators/switchyard/internal/cli/output"
	"github.com/switchyard-operators/switchyard/internal/cli/ovnctl"
	"github.com/switchyard-operators/switchyard/internal/cli/reconcile"
	"github.com/switchyard-operators/switchyard/internal/cli/render"
	"github.com/switchyard-operators/switchyard/internal/cli/rollout"
	"github.com/switchyard-operators/switchyard/internal/cli/status"
	"github.com/switchyard-operators/switchyard/internal/cli/suspend"
	"github.com/switchyard-operators/switchyard/internal/common/version"
)

// Arguments takes a program's whole command line, and returns what Run needs of it. For completions, kubectl runs
// kubectl_complete-switchyard, which may be a link to the plugin.
func Arguments(commandLine []string) []string {
	if strings.HasPrefix(filepath.Base(commandLine[0]), "kubectl_complete-") {
		return append([]string{cobra.ShellCompRequestCmd}, commandLine[1:]...)
	}
	return commandLine[1:]
}

// Run runs the plugin and returns its exit status.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := rootCommand(stdin, stdout, stderr)
	root.SetArgs(append([]string{}, args...))
	verb, err := root.ExecuteC()
	var remote exec.CodeExitError
	switch {
	case err == nil:
		return 0
	case errors.As(err, &remote):
		return remote.Code
	case errors.Is(err, diff.ErrDiffers):
		return diff.ExitDiffers
	}
	fmt.Fprintln(stderr, "error: "+strings.ReplaceAll(strings.TrimSpace(output.Printable(err.Error())), "\n", "\n       "))
	// An unknown flag before the verb takes the verb for its value.
	if verb.Name() == diff.Name || verb == root && slices.Contains(args, diff.Name) {
		return diff.ExitTrouble
	}
	return 1
}

func rootCommand(stdin io.Reader, stdout, stderr io.Writer) *cobra.Command {
	root := &cobra.Command{
		Use:           "kubectl-switchyard",
		Short:         "Work with Switchyard's resources",
		Version:       version.Version,
		Annotations:   map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl switchyard"},
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.SetVersionTemplate(release{version.Version}.String() + "\n")
	logging := flag.NewFlagSet("", flag.ContinueOnError)
	klog.InitFlags(logging)
	root.PersistentFlags().AddGoFlag(logging.Lookup("v"))

	flags := kube.NewFlags(root)
	root.AddCommand(
		status.Command(flags), reconcile.Command(flags), enroll.Command(flags), render.Command(), versionCommand(),
		diff.Command(flags), importer.Command(flags), backup.Command(flags),
		group("rollout", "Follow the rollout of a binding", rollout.Command(flags)),
		group("cluster", "Register target clusters", cluster.Command(flags)),
	)
	root.AddCommand(suspend.Commands(flags)...)
	root.AddCommand(ovnctl.Commands(flags)...)
	return root
}

// group fails on a mistyped verb, for which cobra would print the help and succeed.
func group(name, short string, verbs ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{
		Use: name, Short: short, Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(verbs...)
	return command
}

type release struct {
	Version string `json:"version"`
}

func (r release) String() string { return "kubectl-switchyard " + r.Version }

func versionCommand() *cobra.Command {
	var format output.Format
	command := &cobra.Command{
		Use: "version", Short: "Print the plugin's version", Args: cobra.NoArgs, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			return format.Print(command.OutOrStdout(), release{version.Version})
		},
	}
	format.Bind(command)
	return command
}
