package status

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/cli/kinds"
	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/paged"
	"github.com/switchyard-operators/switchyard/internal/common/target"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// listing is what one kind's list gave.
type listing struct {
	kind                    string
	resources               []placed
	forbidden, notInstalled bool
}

type placed struct {
	kinds.Report
	cluster string
}

type observation struct {
	namespace           string
	listings            []listing
	registered          []string
	registrationsHidden bool
}

func observe(ctx context.Context, cluster *kube.Cluster, namespace, clustersNamespace string) (*observation, error) {
	all := kinds.All()
	seen := &observation{namespace: namespace, listings: make([]listing, len(all))}
	group, ctx := errgroup.WithContext(ctx)
	for i, kind := range all {
		group.Go(func() error { return seen.listings[i].read(ctx, cluster, kind, namespace) })
	}
	group.Go(func() (err error) {
		seen.registered, err = cluster.Names(ctx, corev1.SchemeGroupVersion.WithKind("Secret"),
			client.InNamespace(clustersNamespace), client.MatchingLabels{target.RegistrationLabel: "true"})
		if seen.registrationsHidden = apierrors.IsForbidden(err); seen.registrationsHidden {
			return nil
		}
		return err
	})
	switch err := group.Wait(); {
	case err != nil:
		return nil, err
	case slices.ContainsFunc(seen.listings, func(l listing) bool { return !l.forbidden && !l.notInstalled }):
		return seen, nil
	case slices.ContainsFunc(seen.listings, func(l listing) bool { return l.forbidden }):
		return nil, fmt.Errorf("you may list none of the operators' kinds in %s", scope(namespace))
	default:
		return nil, errors.New("neither operator is installed on this cluster: choose the management cluster with --context")
	}
}

func (l *listing) read(ctx context.Context, cluster *kube.Cluster, kind kinds.Kind, namespace string) error {
	err := paged.Each(ctx, cluster, kind.List(), client.InNamespace(namespace), func(obj kinds.Object) {
		// A question says nothing of its router's health, and whoever asked it shows the answer.
		if config, ok := obj.(*v1.VRouterConfig); ok && config.OnlyAsks() {
			return
		}
		resource := placed{Report: kind.Judge(obj)}
		if obj, ok := obj.(api.Placed); ok {
			resource.cluster = obj.TargetCluster()
		}
		l.resources = append(l.resources, resource)
	})
	l.kind, l.forbidden, l.notInstalled = kind.Kind, apierrors.IsForbidden(err), meta.IsNoMatchError(err) || apierrors.IsNotFound(err)
	if l.forbidden || l.notInstalled {
		return nil
	}
	return err
}

func scope(namespace string) string {
	if namespace == "" {
		return "all namespaces"
	}
	return fmt.Sprintf("namespace %q", namespace)
}
