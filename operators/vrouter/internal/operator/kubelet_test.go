package operator_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/streaming/pkg/httpstream"
	"k8s.io/streaming/pkg/httpstream/spdy"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
)

// startKubelet adds a node whose kubelet does one thing: it forwards the control port of any pod to an address.
func (s scene) startKubelet(address string) *corev1.Node {
	kubelet := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if _, err := httpstream.Handshake(request, w, []string{portforward.PortForwardProtocolV1Name}); err != nil {
			return
		}
		tunnel := spdy.NewResponseUpgrader().UpgradeResponse(w, request, func(stream httpstream.Stream, accepted <-chan struct{}) error {
			if port := stream.Headers().Get(corev1.PortHeader); port != strconv.Itoa(pb.ControlPort) {
				return fmt.Errorf("nothing listens on port %s", port)
			}
			if stream.Headers().Get(corev1.StreamType) == corev1.StreamTypeData {
				go carry(s.Context(), stream, accepted, address)
			}
			return nil
		})
		if tunnel != nil {
			defer tunnel.Close()
			select {
			case <-tunnel.CloseChan():
			case <-s.Context().Done():
			}
		}
	}))
	s.Cleanup(kubelet.Close)

	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: s.namespace}}
	node.Status.Addresses = []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: "127.0.0.1"}}
	node.Status.DaemonEndpoints.KubeletEndpoint.Port = int32(kubelet.Listener.Addr().(*net.TCPAddr).Port)
	s.create(node)
	return node
}

func carry(ctx context.Context, stream httpstream.Stream, accepted <-chan struct{}, address string) {
	<-accepted
	defer stream.Close()
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(conn, stream)
		conn.Close()
	}()
	_, _ = io.Copy(stream, conn)
}

// runPod does for a Deployment what its controllers and a kubelet would report.
func (s scene) runPod(deployment *appsv1.Deployment, node string) {
	s.Helper()
	pod := &corev1.Pod{ObjectMeta: deployment.Spec.Template.ObjectMeta, Spec: deployment.Spec.Template.Spec}
	pod.Namespace, pod.GenerateName, pod.Spec.NodeName = s.namespace, deployment.Name, node
	s.create(pod)
	pod.Status = corev1.PodStatus{Phase: corev1.PodRunning, HostIP: "192.0.2.1", Conditions: []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}}
	testenv.Must(s, s.cluster.Client.Status().Update(s.Context(), pod))
	count := *deployment.Spec.Replicas
	deployment.Status = appsv1.DeploymentStatus{
		ObservedGeneration: deployment.Generation, Replicas: count, UpdatedReplicas: count, ReadyReplicas: count, AvailableReplicas: count,
	}
	testenv.Must(s, s.cluster.Client.Status().Update(s.Context(), deployment))
}
