// Package ovnctl is the pair of verbs that run ovn-nbctl and ovn-sbctl in a pod of a central.
package ovnctl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/scheme"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/remotecommand"
	"k8s.io/streaming/pkg/httpstream"

	"github.com/switchyard-operators/switchyard/internal/cli/kinds"
	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

type options struct {
	flags             *kube.Flags
	target            *kube.TargetFlags
	clustersNamespace string
	stdin             bool
}

// Commands returns nbctl and sbctl.
func Commands(flags *kube.Flags) []*cobra.Command {
	return []*cobra.Command{newCommand(flags, "nbctl", "Northbound"), newCommand(flags, "sbctl", "Southbound")}
}

func newCommand(flags *kube.Flags, verb, database string) *cobra.Command {
	o, program := options{flags: flags}, "ovn-"+verb
	command := &cobra.Command{
		Use:   verb + " CENTRAL -- ARGS...",
		Short: "Run " + program + " on the " + database + " database of an OVNCentral",
		Long: "Run " + program + " in a northd pod of an OVNCentral, and pass on its input, output and exit status. A target cluster is\n" +
			"reached with --target-context or --target-kubeconfig, or else with the credentials of its registration.",
		Example:           "  kubectl switchyard " + verb + " ovn -n network -- show",
		ValidArgsFunction: flags.CompleteName(kinds.Central.GroupVersionKind),
		RunE: func(command *cobra.Command, args []string) error {
			if command.ArgsLenAtDash() != 1 || len(args) < 2 {
				return fmt.Errorf("name one OVNCentral, then --, then the arguments of %s", program)
			}
			return o.run(command, args[0], append([]string{program}, args[1:]...))
		},
	}
	o.target = flags.Target(command)
	kube.BindClustersNamespace(command.Flags(), &o.clustersNamespace)
	command.Flags().BoolVarP(&o.stdin, "stdin", "i", true, "pass on standard input, unless it is a terminal")
	return command
}

func (o *options) run(command *cobra.Command, name string, argv []string) error {
	ctx := command.Context()
	management, err := o.flags.Connect(ctx)
	if err != nil {
		return err
	}
	central := &v1alpha1.OVNCentral{}
	if err := management.Fetch(ctx, name, central); err != nil {
		return err
	}
	cluster, err := o.clusterOf(ctx, management, central)
	if err != nil {
		return err
	}
	pod, err := findPod(ctx, cluster, central)
	if err != nil {
		return err
	}
	streams := remotecommand.StreamOptions{Stdout: command.OutOrStdout(), Stderr: command.ErrOrStderr()}
	if o.stdin && !isDevice(command.InOrStdin()) {
		streams.Stdin = command.InOrStdin()
	}
	if err := execute(ctx, cluster.Config, pod, argv, streams); err != nil {
		return fmt.Errorf("running %s in pod %q: %w", argv[0], pod.Name, err)
	}
	return nil
}

// isDevice is true for a terminal, from which a read would take what the user types ahead.
func isDevice(input io.Reader) bool {
	file, ok := input.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err != nil || info.Mode()&os.ModeCharDevice != 0
}

// execute hands argv to the container as it is. No shell reads it.
func execute(ctx context.Context, config *rest.Config, pod *corev1.Pod, argv []string, streams remotecommand.StreamOptions) error {
	core, err := corev1client.NewForConfig(config)
	if err != nil {
		return err
	}
	options := &corev1.PodExecOptions{Container: northd, Command: argv, Stdin: streams.Stdin != nil, Stdout: true, Stderr: true}
	url := core.RESTClient().Post().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("exec").
		VersionedParams(options, scheme.ParameterCodec).URL()
	webSocket, webSocketErr := remotecommand.NewWebSocketExecutor(config, http.MethodGet, url.String())
	spdy, spdyErr := remotecommand.NewSPDYExecutor(config, http.MethodPost, url)
	if err := errors.Join(webSocketErr, spdyErr); err != nil {
		return err
	}
	executor, err := remotecommand.NewFallbackExecutor(webSocket, spdy, func(err error) bool {
		return httpstream.IsUpgradeFailure(err) || httpstream.IsHTTPSProxyError(err)
	})
	if err != nil {
		return err
	}
	return executor.StreamWithContext(ctx, streams)
}
