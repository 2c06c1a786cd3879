// Package render is the verb that prints the VRouterConfigs which the operator would write, with no cluster.
package render

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"

	"github.com/switchyard-operators/switchyard/internal/cli/manifest"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

type options struct {
	paths             []string
	recursive         bool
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
		RunE: func(command *cobra.Command, more []string) error {
			// A shell turns -f *.yaml into one flag and further arguments.
			o.paths = append(o.paths, more...)
			return o.run(command)
		},
	}
	flags := command.Flags()
	flags.StringArrayVarP(&o.paths, "filename", "f", nil, "a YAML or JSON file, a folder of them, or - for standard input")
	flags.BoolVarP(&o.recursive, "recursive", "R", false, "also read the folders in a folder")
	flags.StringVarP(&o.namespace, "namespace", "n", "default", "the namespace of objects that name none")
	flags.StringVarP(&o.output, "output", "o", "yaml", "yaml or json")
	return command
}

func (o options) run(command *cobra.Command) error {
	write, ok := map[string]func(io.Writer, []*v1.VRouterConfig) error{"yaml": writeYAML, "json": writeJSON}[o.output]
	if !ok {
		return fmt.Errorf("--output is %q, and must be yaml or json", o.output)
	}
	objects, err := o.read(command.InOrStdin())
	if err != nil {
		return err
	}
	warn := func(message string) { command.PrintErrln("warning: " + message) }
	in, err := collect(command.Context(), objects, o.namespace, warn)
	if err != nil {
		return err
	}
	configs, err := in.render(warn)
	if err != nil {
		return err
	}
	return write(command.OutOrStdout(), configs)
}

func (o options) read(stdin io.Reader) ([]manifest.Object, error) {
	if len(o.paths) == 0 {
		return nil, errors.New("name the input with -f FILE, -f FOLDER or -f -")
	}
	reader := manifest.Reader{Stdin: stdin, Recursive: o.recursive}
	var objects []manifest.Object
	for _, path := range o.paths {
		found, err := reader.Read(path)
		if err != nil {
			return nil, err
		}
		objects = append(objects, found...)
	}
	if len(objects) == 0 {
		return nil, errors.New("the input holds no objects")
	}
	return objects, nil
}

func writeYAML(out io.Writer, configs []*v1.VRouterConfig) error {
	for _, config := range configs {
		text, err := yaml.Marshal(config)
		if err == nil {
			_, err = fmt.Fprintf(out, "---\n%s", text)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func writeJSON(out io.Writer, configs []*v1.VRouterConfig) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(map[string]any{"apiVersion": "v1", "kind": "List", "items": configs})
}
