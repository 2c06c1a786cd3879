package manager_test

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"strings"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/child"
	"github.com/switchyard-operators/switchyard/internal/common/target"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
)

func (f fleet) awaitUnavailable(t *testing.T, widget *Widget, why string) {
	t.Helper()
	testenv.Eventually(t, widget.Name+" says "+why, func() error {
		if err := testenv.Refresh(t, f.home, widget); err != nil {
			return err
		}
		c := meta.FindStatusCondition(widget.Status.Conditions, api.ConditionReconciling)
		if c == nil || c.Reason != api.ReasonTargetClusterUnavailable || !strings.Contains(c.Message, why) {
			return fmt.Errorf("it says %+v", widget.Status.Conditions)
		}
		return testenv.CheckStatus(widget)
	})
}

func TestTargetClusters(t *testing.T) {
	f := startFleet(t)
	f.home.Run(t, widgetOperator)

	t.Run("registered late, rotated, broken and removed", func(t *testing.T) {
		widget := f.create(t, "patient", "late")
		f.awaitUnavailable(t, widget, `target cluster "late" is not registered`)
		f.home.AwaitEvent(t, widget, api.ReasonTargetClusterUnavailable)
		if len(widget.Finalizers) > 0 {
			t.Errorf("finalizers: %v", widget.Finalizers)
		}
		secret := f.home.Register(t, "late", f.away.Kubeconfig)
		f.awaitReady(t, widget)
		const up = "widget_operator_target_cluster_up"
		late := map[string]string{"target_cluster": "late"}
		testenv.AwaitGauges(t, up, late, 1)

		rotate := func(kubeconfig []byte) {
			testenv.Edit(t, f.home, secret, func() { secret.Data[target.KubeconfigKey] = kubeconfig })
		}
		rotate([]byte("{"))
		f.awaitUnavailable(t, widget, "not a kubeconfig")
		f.home.AwaitEvent(t, secret, target.ReasonInvalidRegistration)
		testenv.AwaitGauges(t, up, late, 0)
		rotate(f.away.KubeconfigFor(t, "nobody"))
		f.awaitUnavailable(t, widget, `cannot list resource "configmaps"`)
		rotate(f.away.Kubeconfig)
		f.awaitReady(t, widget)
		testenv.Must(t, f.away.Client.Delete(t.Context(), &corev1.ConfigMap{ObjectMeta: named(widget.Name)}))
		awaitData(t, f.away, widget)

		testenv.Edit(t, f.home, secret, func() { secret.Labels = nil })
		f.awaitUnavailable(t, widget, "is not registered")
		testenv.AwaitGauges(t, up, late)
	})

	t.Run("the namespaces key authorises", func(t *testing.T) {
		f.home.Register(t, "scoped", f.away.Kubeconfig, "elsewhere")
		f.awaitUnavailable(t, f.create(t, "outsider", "scoped"), `is not open to namespace "work"`)
	})

	t.Run("a cluster that hangs holds up no other", func(t *testing.T) {
		silent := listen(t)
		f.home.Register(t, "silent", through(f.away, silent))
		stuck := f.create(t, "stuck", "silent")
		f.home.Register(t, "healthy", f.away.Kubeconfig)
		f.awaitReady(t, f.create(t, "brisk", "healthy"))
		f.awaitUnavailable(t, stuck, "cannot be used")
	})

	t.Run("a lost cluster is reported, and holds a deletion until it is back or abandoned", func(t *testing.T) {
		link := newLink(t, f.away)
		f.home.Register(t, "flaky", through(f.away, link.listener))
		swept, abandoned := f.create(t, "swept", "flaky"), f.create(t, "abandoned", "flaky")
		f.awaitReady(t, swept)
		f.awaitReady(t, abandoned)

		link.setCut(true)
		for _, widget := range []*Widget{swept, abandoned} {
			f.awaitUnavailable(t, widget, "cannot be used")
			testenv.Must(t, f.home.Client.Delete(t.Context(), widget))
			f.awaitUnavailable(t, widget, api.AnnotationAbandonChildren)
		}
		testenv.Edit(t, f.home, abandoned, func() { metav1.SetMetaDataAnnotation(&abandoned.ObjectMeta, api.AnnotationAbandonChildren, "true") })
		testenv.AwaitGone(t, f.home, abandoned)
		f.home.AwaitEvent(t, abandoned, child.ReasonAbandoned)

		link.setCut(false)
		testenv.AwaitGone(t, f.home, swept)
		testenv.AwaitGone(t, f.away, &corev1.ConfigMap{ObjectMeta: named(swept.Name)})
		awaitData(t, f.away, abandoned)
	})
}

func listen(t *testing.T) net.Listener {
	t.Helper()
	listener, err := (&net.ListenConfig{}).Listen(t.Context(), "tcp", "127.0.0.1:0")
	testenv.Must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func addressOf(cluster *testenv.Cluster) string {
	return strings.TrimSuffix(strings.TrimPrefix(cluster.Config.Host, "https://"), "/")
}

func through(cluster *testenv.Cluster, listener net.Listener) []byte {
	return bytes.ReplaceAll(cluster.Kubeconfig, []byte(addressOf(cluster)), []byte(listener.Addr().String()))
}

// link is a TCP relay to a cluster that can be cut.
type link struct {
	listener net.Listener

	mu   sync.Mutex
	cut  bool
	open []net.Conn
}

func newLink(t *testing.T, cluster *testenv.Cluster) *link {
	t.Helper()
	l := &link{listener: listen(t)}
	t.Cleanup(func() { l.setCut(true) })
	go func() {
		for near, err := l.listener.Accept(); err == nil; near, err = l.listener.Accept() {
			far, err := (&net.Dialer{}).DialContext(t.Context(), "tcp", addressOf(cluster))
			if err != nil {
				_ = near.Close()
				continue
			}
			l.relay(near, far)
		}
	}()
	return l
}

func (l *link) relay(near, far net.Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.cut {
		_, _ = near.Close(), far.Close()
		return
	}
	l.open = append(l.open, near, far)
	go func() { _, _ = io.Copy(near, far) }()
	go func() { _, _ = io.Copy(far, near) }()
}

func (l *link) setCut(cut bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.cut = cut
	for _, conn := range l.open {
		_ = conn.Close()
	}
	l.open = nil
}
