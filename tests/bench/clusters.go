package bench

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/target"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// manyClusters registers the one API server many times, each with a certificate, and so a connection, of its own.
// A dead cluster takes connections and never answers.
func manyClusters(ctx context.Context, r run) error {
	dead := max(1, r.Clusters/20)
	live := r.Clusters - dead
	if err := r.manager.start(ctx); err != nil {
		return err
	}
	probe, err := placeCentral(ctx, r, "live-0", "")
	if err != nil {
		return err
	}
	before, err := settledUsage(ctx, r)
	for i := 1; i < live && err == nil; i++ {
		err = register(ctx, r, fmt.Sprint("live-", i), "")
	}
	if err != nil {
		return err
	}
	// The last to be registered shows when all have had their turn.
	if _, err := placeCentral(ctx, r, fmt.Sprint("live-", live), ""); err != nil {
		return err
	}
	after, err := settledUsage(ctx, r)
	if err != nil {
		return err
	}
	timePasses := func() (time.Duration, error) {
		return median(10*r.Edits, func(int) (time.Duration, error) { return timePass(ctx, r, probe) })
	}
	healthy, err := timePasses()
	if err != nil {
		return err
	}
	silent, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer silent.Close()
	for i := range dead {
		if _, err := placeCentral(ctx, r, fmt.Sprint("dead-", i), "https://"+silent.Addr().String()); err != nil {
			return err
		}
	}
	took, err := timePasses()
	if err == nil {
		r.report(fmt.Sprintf("%d registered clusters, %d of them dead", r.Clusters, dead),
			"%.2f MiB for each idle one; a pass on a live one takes %.0f ms, and %.0f ms with none dead",
			(after.memory-before.memory)/float64(live), took.Seconds()*1000, healthy.Seconds()*1000)
	}
	return err
}

func settledUsage(ctx context.Context, r run) (usage, error) {
	if err := errors.Join(sleep(ctx, r.Rest/4), r.manager.record(ctx, "idle", 1)()); err != nil {
		return usage{}, err
	}
	return r.usage(ctx)
}

// register takes the bench's own API server, unless it is given another.
func register(ctx context.Context, r run, name, server string) error {
	user, err := r.env.AddUser(envtest.User{Name: name, Groups: []string{"system:masters"}}, nil)
	if err != nil {
		return err
	}
	kubeconfig, err := user.KubeConfig()
	if err == nil && server != "" {
		kubeconfig, err = redirect(kubeconfig, server)
	}
	if err != nil {
		return err
	}
	secret := &corev1.Secret{ObjectMeta: named(registrations, name), Data: map[string][]byte{target.KubeconfigKey: kubeconfig}}
	secret.Labels = map[string]string{target.RegistrationLabel: "true"}
	return r.Create(ctx, secret)
}

func redirect(kubeconfig []byte, server string) ([]byte, error) {
	config, err := clientcmd.Load(kubeconfig)
	if err != nil {
		return nil, err
	}
	for _, cluster := range config.Clusters {
		cluster.Server = server
	}
	return clientcmd.Write(*config)
}

// placeCentral registers a cluster and puts a central on it. On a live one, that gets as far as missing cert-manager.
func placeCentral(ctx context.Context, r run, cluster, server string) (*v1alpha1.OVNCentral, error) {
	central := suspendedCentral()
	central.Name, central.Spec.Suspend, central.Spec.TargetClusterRef = cluster, false, &api.TargetClusterRef{Name: cluster}
	if err := errors.Join(register(ctx, r, cluster, server), r.Create(ctx, central)); err != nil || server != "" {
		return central, err
	}
	return central, r.manager.await(ctx, cluster+" is connected", func() (bool, error) {
		err := r.Get(ctx, client.ObjectKeyFromObject(central), central)
		tls := meta.FindStatusCondition(central.Status.Conditions, v1alpha1.ConditionTLSReady)
		return tls != nil && tls.Reason == api.ReasonCertManagerUnavailable, err
	})
}

func timePass(ctx context.Context, r run, central *v1alpha1.OVNCentral) (time.Duration, error) {
	began := time.Now()
	request := began.Format(time.RFC3339Nano)
	err := r.edit(ctx, central, func() { metav1.SetMetaDataAnnotation(&central.ObjectMeta, api.AnnotationReconcileNow, request) })
	if err != nil {
		return 0, err
	}
	changes, err := r.Watch(ctx, &v1alpha1.OVNCentralList{}, client.InNamespace(served),
		&client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: central.ResourceVersion, TimeoutSeconds: new(int64(patience.Seconds()))}})
	if err != nil {
		return 0, err
	}
	defer changes.Stop()
	for change := range changes.ResultChan() {
		if changed, ok := change.Object.(*v1alpha1.OVNCentral); ok && changed.Status.LastHandledReconcileAt == request {
			return time.Since(began), nil
		}
	}
	return 0, errors.New("the request for a pass was not answered")
}
