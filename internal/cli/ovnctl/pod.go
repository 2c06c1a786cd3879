package ovnctl

import (
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/cli/kinds"
	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	"github.com/switchyard-operators/switchyard/internal/common/rollout"
	"github.com/switchyard-operators/switchyard/internal/common/target"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// northd names the component and its container, whose environment leads both programs to their databases.
const northd = "northd"

func (o *options) clusterOf(ctx context.Context, management *kube.Cluster, central *v1alpha1.OVNCentral) (*kube.Cluster, error) {
	switch {
	case central.TargetCluster() == "":
		return management, nil
	case o.target.Given():
		return o.target.Connect(ctx)
	}
	cluster, err := o.registered(ctx, management, central.TargetCluster())
	if err != nil {
		return nil, fmt.Errorf("OVNCentral %q runs on target cluster %q, whose registration cannot be used: %w\n"+
			"Reach it with --target-context or --target-kubeconfig", central.Name, central.TargetCluster(), err)
	}
	return cluster, nil
}

func (o *options) registered(ctx context.Context, management *kube.Cluster, name string) (*kube.Cluster, error) {
	var secret corev1.Secret
	if err := management.Get(ctx, client.ObjectKey{Namespace: o.clustersNamespace, Name: name}, &secret); err != nil {
		return nil, err
	}
	if secret.Labels[target.RegistrationLabel] != "true" {
		return nil, fmt.Errorf("its Secret lacks the label %s=true", target.RegistrationLabel)
	}
	// Like the operator, this runs no program and reads no file that the Secret names.
	config, err := target.RESTConfig(secret.Data[target.KubeconfigKey])
	if err != nil {
		return nil, err
	}
	cluster, err := kube.Open(ctx, config)
	if err != nil {
		return nil, err
	}
	// The address is the operator's, and may lead nowhere from here.
	_, err = cluster.IsObjectNamespaced(&corev1.Pod{})
	return cluster, err
}

// findPod prefers a ready pod. One that is not ready still serves while only the other database is down.
func findPod(ctx context.Context, cluster client.Reader, central *v1alpha1.OVNCentral) (*corev1.Pod, error) {
	component := workload.Component{Application: kinds.Central.Singular(), Instance: central.Name, Suffix: northd}
	var pods corev1.PodList
	if err := cluster.List(ctx, &pods, client.InNamespace(central.Namespace), client.MatchingLabels(component.Labels())); err != nil {
		return nil, err
	}
	running := slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool {
		return pod.DeletionTimestamp != nil || !rollout.ContainerRuns(&pod, northd)
	})
	if len(running) == 0 {
		return nil, fmt.Errorf("OVNCentral %q has no running northd pod: see kubectl switchyard status -n %s", central.Name, central.Namespace)
	}
	own := slices.DeleteFunc(running, func(pod corev1.Pod) bool { return servesAnother(&pod, central.Status.Northbound.ClusterID) })
	if len(own) == 0 {
		return nil, fmt.Errorf("the northd pods here serve another database than that of OVNCentral %q: is this its cluster?", central.Name)
	}
	ready := slices.IndexFunc(own, func(pod corev1.Pod) bool { return rollout.PodReady(&pod) })
	return &own[max(0, ready)], nil
}

// servesAnother keeps a slip in --target-context from changing the database of a namesake on another cluster.
func servesAnother(pod *corev1.Pod, clusterID string) bool {
	for _, container := range pod.Spec.Containers {
		for _, variable := range container.Env {
			if variable.Name == "OVN_NB_DB" && strings.Contains(variable.Value, "cid:") {
				return !strings.Contains(variable.Value, "cid:"+clusterID)
			}
		}
	}
	return false
}
