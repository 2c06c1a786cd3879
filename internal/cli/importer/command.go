// Package importer is the verb that prints a VRouterConfig for what a router runs now.
package importer

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/switchyard-operators/switchyard/internal/cli/ask"
	"github.com/switchyard-operators/switchyard/internal/cli/kinds"
	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	"github.com/switchyard-operators/switchyard/internal/cli/output"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

type options struct {
	flags  *kube.Flags
	asking ask.Options
	format output.Format
	name   string
}

// Command returns the verb.
func Command(flags *kube.Flags) *cobra.Command {
	o := options{flags: flags, format: "yaml"}
	command := &cobra.Command{
		Use:   "import TARGET",
		Short: "Print a VRouterConfig for what a router runs now",
		Long: "Print a VRouterConfig for the present configuration of a VRouterTarget's router. Each secret is a placeholder\n" +
			"that keeps the router's value, so applying the output changes nothing. The operator reads the router.",
		Example:           "  kubectl switchyard import router-a -n routers > router-a.yaml",
		ValidArgsFunction: flags.CompleteName(kinds.Target.GroupVersionKind),
		RunE:              o.run,
	}
	command.Flags().StringVar(&o.name, "name", "", "the name of the VRouterConfig, by default that of the target")
	kube.CompleteFlag(command, "name", cobra.NoFileCompletions)
	o.asking.Bind(command)
	o.format.Bind(command)
	command.Flag("output").Usage = "yaml or json"
	return command
}

// manifest lets a Format print a config.
type manifest struct{ *v1.VRouterConfig }

func (m manifest) String() string { return m.Spec.Config }

func (o *options) run(command *cobra.Command, args []string) error {
	target, err := kinds.ParseOne(kinds.Target, args)
	if err != nil {
		return err
	}
	name := cmp.Or(o.name, target)
	if faults := validation.IsDNS1123Subdomain(name); len(faults) > 0 {
		return fmt.Errorf("%q cannot name a %s: %s", name, v1.KindConfig, strings.Join(faults, "; "))
	}
	cluster, err := o.flags.Connect(command.Context())
	if err != nil {
		return err
	}
	if err := cluster.Fetch(command.Context(), target, &v1.VRouterTarget{}); err != nil {
		return err
	}
	config := &v1.VRouterConfig{
		TypeMeta:   metav1.TypeMeta{APIVersion: v1.GroupVersion.String(), Kind: v1.KindConfig},
		ObjectMeta: metav1.ObjectMeta{Namespace: cluster.Namespace, Name: name},
		Spec:       v1.VRouterConfigSpec{TargetRef: v1.NameRef{Name: target}},
	}
	if config.Spec.Config, err = o.readRouter(command, cluster, config.Spec.TargetRef); err != nil {
		return err
	}
	notes, err := notesOn(command.Context(), cluster, config)
	if err != nil {
		return err
	}
	for _, note := range notes {
		output.Remarks(command, "note")(note)
	}
	return o.format.Print(command.OutOrStdout(), manifest{config})
}

func (o *options) readRouter(command *cobra.Command, cluster *kube.Cluster, target v1.NameRef) (string, error) {
	answers, err := o.asking.Ask(command, cluster, []ask.Question{{Namespace: cluster.Namespace, Spec: v1.VRouterConfigSpec{TargetRef: target, Import: true}}})
	if err != nil {
		return "", err
	}
	switch answer := answers[0]; {
	case answer.Preview == nil:
		return "", fmt.Errorf("router %q gave no answer (%s): %s", target.Name, answer.Reason, answer.Message)
	case strings.TrimSpace(answer.Preview.Config) == "":
		return "", errors.New("the router's answer holds no configuration")
	default:
		return answer.Preview.Config, nil
	}
}
