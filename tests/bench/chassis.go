package bench

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

const chassisLabel, gatewayLabel = "openstack.c5c3.io/chassis", "openstack.c5c3.io/gateway"

func manyNodes(ctx context.Context, r run) error {
	if err := r.manager.start(ctx); err != nil {
		return err
	}
	if err := each(ctx, r.Nodes, func(ctx context.Context, i int) error { return r.Create(ctx, node(i)) }); err != nil {
		return err
	}
	if err := startChassis(ctx, r); err != nil {
		return err
	}
	// With no kubelet the pods never come, so the chassis has passes of its own to compare with.
	var beating time.Duration
	during, err := r.during(ctx, func() error {
		began := time.Now()
		defer func() { beating = time.Since(began) }()
		return each(ctx, r.Nodes, func(ctx context.Context, i int) error { return r.Status().Patch(ctx, node(i), heartbeat()) })
	})
	if err != nil {
		return err
	}
	without, err := r.during(ctx, func() error { return sleep(ctx, beating) })
	if err != nil {
		return err
	}
	profiled := r.manager.record(ctx, "label", 10)
	took, err := median(r.Edits, func(i int) (time.Duration, error) { return timeLabel(ctx, r, node(i)) })
	used, usageErr := r.usage(ctx)
	if err = errors.Join(err, usageErr, profiled()); err == nil {
		r.report(fmt.Sprintf("OVNChassis over %d nodes", r.Nodes),
			"a label acted on in %.2f s; %.0f passes while each node beats once, and %.0f in as long without; %.0f MiB, %.0f at the peak",
			took.Seconds(), during.passes, without.passes, used.memory, used.peak)
	}
	return err
}

// node has about as much as a kubelet reports.
func node(i int) *corev1.Node {
	n := &corev1.Node{ObjectMeta: named("", fmt.Sprintf("compute-%05d", i))}
	n.Labels = map[string]string{
		chassisLabel: "true", corev1.LabelHostname: n.Name, corev1.LabelOSStable: "linux", corev1.LabelArchStable: "amd64",
		corev1.LabelTopologyZone: fmt.Sprint("zone-", i%3),
	}
	n.Status.Addresses = []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: fmt.Sprintf("10.0.%d.%d", i/256, i%256)}}
	n.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue, Reason: "KubeletReady"}}
	for _, pressure := range []corev1.NodeConditionType{corev1.NodeMemoryPressure, corev1.NodeDiskPressure, corev1.NodePIDPressure} {
		n.Status.Conditions = append(n.Status.Conditions, corev1.NodeCondition{Type: pressure, Status: corev1.ConditionFalse, Reason: "KubeletHasEnough"})
	}
	for image := range 20 {
		name := fmt.Sprint("registry.example/team/image-", image)
		n.Status.Images = append(n.Status.Images, corev1.ContainerImage{Names: []string{name + ":1.0", fmt.Sprintf("%s@sha256:%064x", name, image)}})
	}
	return n
}

func heartbeat() client.Patch {
	return client.RawPatch(types.StrategicMergePatchType,
		fmt.Appendf(nil, `{"status":{"conditions":[{"type":"Ready","lastHeartbeatTime":%q}]}}`, time.Now().Format(time.RFC3339)))
}

func suspendedCentral() *v1alpha1.OVNCentral {
	central := &v1alpha1.OVNCentral{ObjectMeta: named(served, "ovn")}
	central.Spec.TLS.IssuerRef.Name, central.Spec.Suspend = "ovn-ca", true
	return central
}

// startChassis writes what needs a running database: the central's addresses, and the nodes' identities.
func startChassis(ctx context.Context, r run) error {
	central, chassis := suspendedCentral(), &v1alpha1.OVNChassis{ObjectMeta: named(served, "ovn")}
	chassis.Spec.CentralRef.Name, chassis.Spec.Suspend = central.Name, true
	chassis.Spec.NodeSelector = map[string]string{chassisLabel: "true"}
	chassis.Spec.Gateway = &v1alpha1.OVNGatewaySpec{NodeSelector: map[string]string{gatewayLabel: "true"}}
	chassis.Spec.BridgeMappings = []v1alpha1.OVNBridgeMapping{{PhysicalNetwork: "public", Bridge: "br-ex"}}
	if err := r.create(ctx, central, chassis); err != nil {
		return err
	}
	centralBefore, chassisBefore := central.DeepCopy(), chassis.DeepCopy()
	central.Status.ClientSecretName = "ovn-client"
	central.Status.Northbound.InternalDBAddress, central.Status.Southbound.InternalDBAddress = "ssl:192.0.2.1:6641", "ssl:192.0.2.1:6642"
	for i := range r.Nodes {
		chassis.Status.Nodes = append(chassis.Status.Nodes, v1alpha1.OVNChassisNodeStatus{Name: node(i).Name, SystemID: uuid.NewString()})
	}
	err := errors.Join(r.Status().Patch(ctx, central, client.MergeFrom(centralBefore)), r.Status().Patch(ctx, chassis, client.MergeFrom(chassisBefore)))
	if err == nil {
		err = r.edit(ctx, chassis, func() { chassis.Spec.Suspend = false })
	}
	if err != nil {
		return err
	}
	err = r.manager.await(ctx, "the nodes are rendered", func() (bool, error) {
		err := errors.Join(sleep(ctx, time.Second), r.Get(ctx, client.ObjectKeyFromObject(chassis), chassis))
		rendered := meta.FindStatusCondition(chassis.Status.Conditions, v1alpha1.ConditionNodesReady)
		if rendered != nil && rendered.Status != metav1.ConditionTrue {
			err = errors.New(rendered.Message)
		}
		return rendered != nil, err
	})
	return errors.Join(err, r.manager.awaitIdle(ctx))
}

// timeLabel makes a node a gateway, and times that until its entry says so. The ConfigMap is read only once it has
// changed, since reading it in a loop would slow the API server.
func timeLabel(ctx context.Context, r run, n *corev1.Node) (time.Duration, error) {
	key := client.ObjectKey{Namespace: served, Name: "ovn-nodes"}
	before := &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"}}
	if err := errors.Join(r.manager.awaitIdle(ctx), r.Get(ctx, key, before)); err != nil {
		return 0, err
	}
	changes, err := r.Watch(ctx, &corev1.ConfigMapList{}, client.InNamespace(served), client.MatchingFields{"metadata.name": key.Name},
		&client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: before.ResourceVersion, TimeoutSeconds: new(int64(patience.Seconds()))}})
	if err != nil {
		return 0, err
	}
	defer changes.Stop()
	began := time.Now()
	if err := r.edit(ctx, n, func() { n.Labels[gatewayLabel] = "true" }); err != nil {
		return 0, err
	}
	for change := range changes.ResultChan() {
		if entries, ok := change.Object.(*corev1.ConfigMap); ok && strings.Contains(entries.Data[n.Name], "GATEWAY=true") {
			return time.Since(began), nil
		}
	}
	return 0, fmt.Errorf("the entry of %s has not changed", n.Name)
}
