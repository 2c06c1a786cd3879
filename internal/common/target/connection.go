package target

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/multicluster-runtime/pkg/multicluster"
)

// Reasons of the events on a registration Secret.
const (
	ReasonConnected           = "ClusterConnected"
	ReasonUnreachable         = "ClusterUnreachable"
	ReasonInvalidRegistration = "InvalidRegistration"
)

// missedPings is how many health checks in a row must fail before a cluster counts as lost.
const missedPings = 2

// connection keeps one registration connected.
type connection struct {
	clusters *Clusters
	aware    multicluster.Aware
	secret   *corev1.Secret
	stop     context.CancelFunc

	// One of these is set. Both are guarded by clusters.mu.
	cluster *Cluster
	err     error
}

func (c *connection) run(ctx context.Context) {
	ctx = ctrl.LoggerInto(ctx, ctrl.LoggerFrom(ctx).WithValues("cluster", c.secret.Name))
	config, namespaces, err := registrationOf(c.secret).parse()
	if err != nil {
		c.fail(ctx, ReasonInvalidRegistration, fmt.Errorf("has an invalid registration: %w", err))
		return
	}
	for ctx.Err() == nil {
		err := c.serve(ctx, &dialer{clusters: c.clusters, name: c.secret.Name, config: config, namespaces: namespaces})
		c.fail(ctx, ReasonUnreachable, fmt.Errorf("cannot be used: %w", withoutURL(err)))
		sleep(ctx, c.clusters.options.ProbeInterval)
	}
}

// serve connects and stays connected until the cluster is lost. Its cache ends with it, so that nobody acts on
// stale objects.
func (c *connection) serve(ctx context.Context, dial *dialer) error {
	ctx, disengage := context.WithCancel(ctx)
	defer disengage()

	cluster, err := dial.connect(ctx)
	if err != nil {
		return err
	}
	if err := c.aware.Engage(ctx, multicluster.ClusterName(cluster.Name), cluster.runtime); err != nil {
		return err
	}
	if previous := c.publish(cluster, nil); !errors.Is(previous, ErrConnecting) {
		c.clusters.options.Recorder.Eventf(c.secret, nil, corev1.EventTypeNormal, ReasonConnected, "Connect", "%s answers again", cluster)
	}
	ctrl.LoggerFrom(ctx).Info("Connected to the target cluster")

	for missed := 0; missed < missedPings; {
		sleep(ctx, c.clusters.options.ProbeInterval)
		if err = dial.ping(ctx); err != nil {
			missed++
		} else {
			missed = 0
		}
	}
	return err
}

func (c *connection) fail(ctx context.Context, reason string, err error) {
	if ctx.Err() != nil {
		return
	}
	if previous := c.publish(nil, err); previous == nil || previous.Error() != err.Error() {
		ctrl.LoggerFrom(ctx).Error(err, "The target cluster is unavailable")
		c.clusters.options.Recorder.Eventf(c.secret, nil, corev1.EventTypeWarning, reason, "Connect", "%s %.700s", Describe(c.secret.Name), err)
	}
}

// publish sets what Resolve returns, wakes the cluster's resources if that changed, and returns the former error.
func (c *connection) publish(cluster *Cluster, err error) (previous error) {
	c.clusters.mu.Lock()
	previous, c.cluster, c.err = c.err, cluster, err
	c.clusters.mu.Unlock()
	if err == nil || previous == nil || previous.Error() != err.Error() {
		c.clusters.notify(c.secret.Name)
	}
	return previous
}

// withoutURL drops the request's URL from an error: it may hold a user name, and says nothing new.
func withoutURL(err error) error {
	if request, ok := errors.AsType[*url.Error](err); ok {
		return request.Err
	}
	return err
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
