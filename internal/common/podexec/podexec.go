// Package podexec runs a program in a container, through the API server.
package podexec

import (
	"context"
	"errors"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/kubernetes/scheme"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/remotecommand"
	"k8s.io/streaming/pkg/httpstream"
)

// Container is where a program runs.
type Container struct {
	Namespace, Pod, Name string
}

// Run hands argv to the container as it is: no shell reads it. It is part of the URL, which audit logs keep.
// The streams may still be written to after a failure.
func Run(ctx context.Context, cluster *rest.Config, in Container, argv []string, streams remotecommand.StreamOptions) error {
	core, err := corev1client.NewForConfig(cluster)
	if err != nil {
		return err
	}
	url := core.RESTClient().Post().Namespace(in.Namespace).Resource("pods").Name(in.Pod).SubResource("exec").
		VersionedParams(&corev1.PodExecOptions{
			Container: in.Name, Command: argv, Stdin: streams.Stdin != nil, Stdout: streams.Stdout != nil, Stderr: streams.Stderr != nil,
		}, scheme.ParameterCodec).URL()
	webSocket, webSocketErr := remotecommand.NewWebSocketExecutor(cluster, http.MethodGet, url.String())
	spdy, spdyErr := remotecommand.NewSPDYExecutor(cluster, http.MethodPost, url)
	if err := errors.Join(webSocketErr, spdyErr); err != nil {
		return err
	}
	// SPDY is tried only where the upgrade fails, so the program never runs twice.
	executor, err := remotecommand.NewFallbackExecutor(webSocket, spdy, func(err error) bool {
		return httpstream.IsUpgradeFailure(err) || httpstream.IsHTTPSProxyError(err)
	})
	if err != nil {
		return err
	}
	return executor.StreamWithContext(ctx, streams)
}
