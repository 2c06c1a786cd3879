// Package diff is the verb that shows what applying files would change on each router.
package diff

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/switchyard-operators/switchyard/internal/cli/ask"
	"github.com/switchyard-operators/switchyard/internal/cli/input"
	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	"github.com/switchyard-operators/switchyard/internal/cli/manifest"
	"github.com/switchyard-operators/switchyard/internal/cli/output"
)

// Name is the verb's name on a command line.
const Name = "diff"

// The exit statuses beside 0, as kubectl diff has them.
const (
	ExitDiffers = 1
	ExitTrouble = 2
)

// ErrDiffers is how the verb ends when all went well and something would change.
var ErrDiffers = errors.New("there are differences")

type options struct {
	flags  *kube.Flags
	files  input.Files
	asking ask.Options
	format output.Format
}

// Command returns the verb.
func Command(flags *kube.Flags) *cobra.Command {
	o := options{flags: flags}
	command := &cobra.Command{
		Use:   Name + " -f FILE...",
		Short: "Show what applying files would change on each router",
		Long: "Lay the files over what the cluster holds, and have the operator ask each router that they concern what would\n" +
			"change. Nothing is committed. The exit status is 0 for no difference, 1 for differences, and 2 for an error, a\n" +
			"rejected line or a router that gave no answer.",
		Example: "  kubectl switchyard diff -f template.yaml -n routers\n  kubectl kustomize site | kubectl switchyard diff -f -",
		RunE:    o.run,
	}
	o.files.Bind(command)
	o.asking.Bind(command)
	o.format.Bind(command)
	return command
}

func (o *options) run(command *cobra.Command, args []string) error {
	objects, err := o.files.Read(command, args)
	if err != nil {
		return err
	}
	cluster, err := o.flags.Connect(command.Context())
	if err != nil {
		return err
	}
	p, err := makePlan(command.Context(), cluster, objects, output.Remarks(command, "warning"))
	if err != nil {
		return err
	}
	answers, err := o.asking.Ask(command, cluster, p.questions)
	if err != nil && answers == nil {
		return err
	}
	result := p.result(answers)
	if err := errors.Join(err, o.format.Print(command.OutOrStdout(), result), result.trouble()); err != nil {
		return err
	}
	if result.Differs {
		return ErrDiffers
	}
	return nil
}

func makePlan(ctx context.Context, cluster *kube.Cluster, objects []manifest.Object, warn func(string)) (*plan, error) {
	for _, object := range objects {
		if object.GetAPIVersion() == "v1" && object.GetKind() == "Secret" {
			warn(input.Place(object) + ": not sent or used. Routers are asked with the Secrets that the cluster holds")
		}
	}
	files, err := input.Admit(ctx, objects, cluster.Namespace, warn)
	if err != nil {
		return nil, err
	}
	p := &plan{warn: warn}
	for _, namespace := range slices.Sorted(maps.Keys(files.Namespaces)) {
		stored, err := readStored(ctx, cluster, namespace)
		if err != nil {
			return nil, err
		}
		p.add(newOverlay(namespace, stored, files.Namespaces[namespace]))
	}
	return p, errors.Join(p.faults...)
}
