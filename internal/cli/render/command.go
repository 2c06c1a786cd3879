// Package render is the verb that prints the VRouterConfigs which the operator would write, with no cluster.
package render

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/switchyard-operators/switchyard/internal/cli/input"
	"github.com/switchyard-operators/switchyard/internal/cli/output"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

type options struct {
	files             input.Files
	namespace, output string
}

// Command returns the verb.
func Command() *cobra.Command {
	var o options
	command := &cobra.Command{
		Use:   "render -f FILE...",
		Short: "Print the VRouterConfigs that the operator would write",
		Long: "Print the VRouterConfigs that the operator would write for the bindings in the input, which must also hold\n" +
			"their templates, params and targets. Other kinds are skipped. No cluster is needed.",
		Example: "  kubectl switchyard render -f routers.yaml\n  kubectl kustomize site | kubectl switchyard render -f -",
		RunE:    o.run,
	}
	o.files.Bind(command)
	flags := command.Flags()
	flags.StringVarP(&o.namespace, "namespace", "n", "default", "the namespace of objects that name none")
	flags.StringVarP(&o.output, "output", "o", "yaml", "yaml or json")
	return command
}

func (o *options) run(command *cobra.Command, args []string) error {
	write, ok := map[string]func(io.Writer, []*v1.VRouterConfig) error{"yaml": writeYAML, "json": writeJSON}[o.output]
	if !ok {
		return fmt.Errorf("--output is %q, and must be yaml or json", o.output)
	}
	objects, err := o.files.Read(command, args)
	if err != nil {
		return err
	}
	warn := output.Remarks(command, "warning")
	in, err := input.Admit(command.Context(), objects, o.namespace, warn)
	if err != nil {
		return err
	}
	configs, err := configsOf(in, warn)
	if err != nil {
		return err
	}
	return write(command.OutOrStdout(), configs)
}

func writeYAML(out io.Writer, configs []*v1.VRouterConfig) error {
	for _, config := range configs {
		if err := output.YAML(out, config); err != nil {
			return err
		}
	}
	return nil
}

func writeJSON(out io.Writer, configs []*v1.VRouterConfig) error {
	return output.JSON(out, map[string]any{"apiVersion": "v1", "kind": "List", "items": configs})
}
