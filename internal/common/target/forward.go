package target

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/transport/spdy"
	"k8s.io/streaming/pkg/httpstream"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Pods lists pods by their labels. It reads live, since no pod is cached.
func (c *Cluster) Pods(ctx context.Context, namespace string, labels client.MatchingLabels) ([]corev1.Pod, error) {
	var list corev1.PodList
	if err := c.Live.List(ctx, &list, client.InNamespace(namespace), labels); err != nil {
		return nil, fmt.Errorf("listing pods: %w", err)
	}
	return list.Items, nil
}

// Forward connects to a port of a pod through the API server. The context bounds only the connecting.
func (c *Cluster) Forward(ctx context.Context, pod client.ObjectKey, port int) (net.Conn, error) {
	type result struct {
		conn net.Conn
		err  error
	}
	// client-go's dialers take no context.
	done := make(chan result)
	go func() {
		conn, err := c.forward(pod, port)
		select {
		case done <- result{conn, err}:
		case <-ctx.Done():
			if err == nil {
				conn.Close()
			}
		}
	}()
	var r result
	select {
	case r = <-done:
	case <-ctx.Done():
		r.err = ctx.Err()
	}
	if r.err != nil {
		return nil, fmt.Errorf("forwarding to pod %s: %w", pod.Name, r.err)
	}
	return r.conn, nil
}

func (c *Cluster) forward(pod client.ObjectKey, port int) (net.Conn, error) {
	dialer, err := c.forwardDialer(pod)
	if err != nil {
		return nil, err
	}
	tunnel, _, err := dialer.Dial(portforward.PortForwardProtocolV1Name)
	if err != nil {
		return nil, err
	}
	var streams []httpstream.Stream
	for _, kind := range []string{corev1.StreamTypeError, corev1.StreamTypeData} {
		headers := http.Header{}
		headers.Set(corev1.StreamType, kind)
		headers.Set(corev1.PortHeader, strconv.Itoa(port))
		headers.Set(corev1.PortForwardRequestIDHeader, "0")
		stream, err := tunnel.CreateStream(headers)
		if err != nil {
			tunnel.Close()
			return nil, err
		}
		streams = append(streams, stream)
	}
	return splice(tunnel, streams[0], streams[1]), nil
}

// forwardDialer prefers WebSockets, which pass more proxies than SPDY does.
func (c *Cluster) forwardDialer(pod client.ObjectKey) (httpstream.Dialer, error) {
	core, err := typedcorev1.NewForConfig(c.Config)
	if err != nil {
		return nil, err
	}
	url := core.RESTClient().Post().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("portforward").URL()
	websocket, err := portforward.NewSPDYOverWebsocketDialerForStreaming(url, c.Config)
	if err != nil {
		return nil, err
	}
	transport, upgrader, err := spdy.RoundTripperFor(c.Config)
	if err != nil {
		return nil, err
	}
	plain := spdy.NewDialerForStreaming(upgrader, &http.Client{Transport: transport}, http.MethodPost, url)
	return portforward.NewFallbackDialerForStreaming(websocket, plain, func(err error) bool {
		return httpstream.IsUpgradeFailure(err) || httpstream.IsHTTPSProxyError(err)
	}), nil
}

// splice puts a pipe before the data stream, which has no deadlines. The end of either ends the tunnel.
func splice(tunnel httpstream.Connection, failures, data httpstream.Stream) net.Conn {
	near, far := net.Pipe()
	carry := func(to io.Writer, from io.Reader) {
		_, _ = io.Copy(to, from) // The caller sees any error as the end of the connection.
		far.Close()
		tunnel.Close()
	}
	go carry(data, far)
	go carry(far, data)
	go func() {
		// The kubelet writes here when it cannot reach the port, and may leave the data stream open.
		if n, _ := failures.Read(make([]byte, 1)); n > 0 {
			far.Close()
			_, _ = io.Copy(io.Discard, failures) // An unread stream would block the tunnel's end.
		}
	}()
	return near
}
