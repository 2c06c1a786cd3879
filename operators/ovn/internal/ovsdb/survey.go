package ovsdb

import (
	"context"
	"slices"
	"sync"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"

	"github.com/switchyard-operators/switchyard/internal/common/rollout"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// Survey asks all members of a database at once, so that those which hang cost one timeout together.
func Survey(ctx context.Context, members Members, cluster *rest.Config, namespace string, db specs.Database, pods []corev1.Pod) []raft.Observation {
	observations := make([]raft.Observation, db.Size)
	var asking sync.WaitGroup
	for ordinal := range db.Size {
		seen := &observations[ordinal]
		seen.Name, seen.AddressPrefix = db.MemberName(ordinal), db.RaftAddressPrefix(namespace, ordinal)
		i := slices.IndexFunc(pods, func(pod corev1.Pod) bool { return pod.Name == seen.Name })
		if i < 0 {
			continue
		}
		pod := &pods[i]
		seen.Node, seen.Stopping, seen.Ready = pod.Spec.NodeName, !pod.DeletionTimestamp.IsZero(), rollout.PodReady(pod)
		if seen.Running = rollout.ContainerRuns(pod, specs.DatabaseContainer); !seen.Running {
			continue
		}
		asking.Go(func() {
			if found, err := members.Inspect(ctx, cluster, MemberServer(namespace, seen.Name)); err != nil {
				seen.Problem = err.Error()
			} else {
				seen.Inspection = &found
			}
		})
	}
	asking.Wait()
	return observations
}
