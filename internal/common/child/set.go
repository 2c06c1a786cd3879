package child

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/switchyard-operators/switchyard/internal/common/target"
)

const fieldManager = "switchyard"

// Set is the children of one resource, in its namespace on one cluster.
type Set struct {
	Cluster *target.Cluster

	owner  client.Object
	labels labels.Set
}

// Labels marks an object as a child. Apply adds them; pass them on to have what a child makes, such as a
// Certificate's Secret, cached, watched and swept too.
func (s *Set) Labels() map[string]string { return maps.Clone(s.labels) }

// Apply makes the cluster hold the object, by server-side apply, and leaves the stored state, status included, in
// it. It writes nothing when the object is as it was last applied, and returns a *ClashError for a foreign one.
func (s *Set) Apply(ctx context.Context, obj client.Object) error {
	if err := s.claim(obj); err != nil {
		return err
	}
	kind := obj.GetObjectKind().GroupVersionKind().Kind
	want, err := newManifest(obj)
	if err != nil {
		return err
	}

	// The cache sees only children, and may lag: only the API server can say that a write is needed and safe.
	var stored client.Object
	for _, reader := range []client.Reader{s.Cluster.Client, s.Cluster.Live} {
		if stored, err = read(ctx, reader, obj); err != nil {
			return fmt.Errorf("reading %s %s: %w", kind, obj.GetName(), err)
		}
		if stored != nil && s.owns(stored) && want.heldBy(stored) {
			assign(obj, stored)
			return nil
		}
	}

	options := []client.PatchOption{client.FieldOwner(fieldManager)}
	if stored != nil {
		if !s.owns(stored) {
			return &ClashError{Kind: kind, Key: client.ObjectKeyFromObject(obj), OwnerKind: s.labels[LabelOwnerKind]}
		}
		want.pinTo(stored.GetUID())
		options = append(options, client.ForceOwnership)
	}
	body, err := want.encode()
	if err != nil {
		return err
	}
	applied := emptyLike(obj)
	if err := s.Cluster.Client.Patch(ctx, applied, client.RawPatch(types.ApplyPatchType, body), options...); err != nil {
		return fmt.Errorf("applying %s %s: %w", kind, obj.GetName(), err)
	}
	assign(obj, applied)
	return nil
}

// Delete removes the child of the object's kind and name. An absent or foreign object is left alone.
func (s *Set) Delete(ctx context.Context, obj client.Object) error {
	obj.SetNamespace(s.owner.GetNamespace())
	stored, err := read(ctx, s.Cluster.Client, obj)
	if stored == nil || !s.owns(stored) {
		return err
	}
	return s.remove(ctx, stored)
}

// List reads the children of one kind from the cache.
func (s *Set) List(ctx context.Context, list client.ObjectList) error {
	return s.Cluster.Client.List(ctx, list, client.InNamespace(s.owner.GetNamespace()), client.MatchingLabels(s.labels))
}

// sweep deletes every child of the kinds, in their order, and counts those that it still found.
func (s *Set) sweep(ctx context.Context, kinds []client.Object) (int, error) {
	found := 0
	var errs error
	for _, kind := range kinds {
		children, err := s.listLive(ctx, kind)
		errs = errors.Join(errs, err)
		found += len(children)
		for i := range children {
			errs = errors.Join(errs, s.remove(ctx, &children[i]))
		}
	}
	return found, errs
}

func (s *Set) listLive(ctx context.Context, kind client.Object) ([]metav1.PartialObjectMetadata, error) {
	if served, err := s.Cluster.Serves(kind); !served {
		return nil, err
	}
	gvk, err := s.Cluster.Client.GroupVersionKindFor(kind)
	if err != nil {
		return nil, err
	}
	list := &metav1.PartialObjectMetadataList{}
	list.SetGroupVersionKind(gvk)
	err = s.Cluster.Live.List(ctx, list, client.InNamespace(s.owner.GetNamespace()), client.MatchingLabels(s.labels))
	// NotFound means that the kind was uninstalled, and its objects with it.
	if client.IgnoreNotFound(err) != nil {
		return nil, fmt.Errorf("listing each %s: %w", gvk.Kind, err)
	}
	for i := range list.Items {
		list.Items[i].SetGroupVersionKind(gvk)
	}
	return list.Items, nil
}

func (s *Set) remove(ctx context.Context, stored client.Object) error {
	if !stored.GetDeletionTimestamp().IsZero() {
		return nil
	}
	err := s.Cluster.Client.Delete(ctx, stored,
		client.Preconditions{UID: new(stored.GetUID())}, client.PropagationPolicy(metav1.DeletePropagationBackground))
	if client.IgnoreNotFound(err) != nil {
		return fmt.Errorf("deleting %s: %w", stored.GetName(), err)
	}
	return nil
}

func (s *Set) claim(obj client.Object) error {
	gvk, err := s.Cluster.Client.GroupVersionKindFor(obj)
	if err != nil {
		return err
	}
	obj.GetObjectKind().SetGroupVersionKind(gvk)
	obj.SetNamespace(s.owner.GetNamespace())
	obj.SetLabels(labels.Merge(obj.GetLabels(), s.labels))
	if s.Cluster.Remote() {
		return nil
	}
	return controllerutil.SetControllerReference(s.owner, obj, s.Cluster.Client.Scheme())
}

// owns goes by the controller reference where there is one, and by the labels otherwise.
func (s *Set) owns(obj client.Object) bool {
	if controller := metav1.GetControllerOfNoCopy(obj); controller != nil && !s.Cluster.Remote() {
		return controller.UID == s.owner.GetUID()
	}
	return labels.SelectorFromValidatedSet(s.labels).Matches(labels.Set(obj.GetLabels()))
}

// read returns the stored object of obj's kind and name, or nil.
func read(ctx context.Context, reader client.Reader, obj client.Object) (client.Object, error) {
	stored := emptyLike(obj)
	err := reader.Get(ctx, client.ObjectKeyFromObject(obj), stored)
	switch {
	case apierrors.IsNotFound(err):
		return nil, nil
	case err != nil:
		return nil, err
	default:
		return stored, nil
	}
}

func emptyLike(obj client.Object) client.Object {
	empty := reflect.New(reflect.TypeOf(obj).Elem()).Interface().(client.Object) //nolint:forcetypeassert // same type as obj
	empty.SetNamespace(obj.GetNamespace())
	empty.SetName(obj.GetName())
	return empty
}

func assign(to, from client.Object) {
	reflect.ValueOf(to).Elem().Set(reflect.ValueOf(from).Elem())
}
