// Package secrets reads the Secrets that are labelled for use in router configurations. It can see no others.
package secrets

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/labels"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/switchyard-operators/switchyard/internal/common/manager"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// Store is a cache of the labelled Secrets.
type Store struct{ cache cache.Cache }

// NewStore adds the cache to the manager.
func NewStore(rt *manager.Runtime) (*Store, error) {
	labelled, err := rt.AddCache(labels.SelectorFromSet(labels.Set{v1.LabelTemplateSecret: "true"}))
	return &Store{labelled}, err
}

// Watch returns a source that wakes the users of a labelled Secret when it comes, changes or goes.
func (s *Store) Watch(users func(context.Context, *corev1.Secret) []ctrl.Request) source.Source {
	return source.Kind(s.cache, &corev1.Secret{}, handler.TypedEnqueueRequestsFromMapFunc(users))
}

// UnusableError is a key that only a person can make usable.
type UnusableError struct{ message string }

func (e *UnusableError) Error() string { return e.message }

// Resolved is the present state of some keys.
type Resolved struct {
	Values map[vyos.SecretKey]string
	// Revisions are by NAME/KEY, and nil if there is no key. One changes with its value, and does not give it away.
	Revisions map[string]string
}

// Resolve reads keys of a namespace's Secrets. If one cannot be used, the error is an *UnusableError.
func (s *Store) Resolve(ctx context.Context, namespace string, keys []vyos.SecretKey) (Resolved, error) {
	if len(keys) == 0 {
		return Resolved{}, nil
	}
	resolved := Resolved{Values: map[vyos.SecretKey]string{}, Revisions: map[string]string{}}
	for _, key := range keys {
		secret := &corev1.Secret{}
		err := s.cache.Get(ctx, client.ObjectKey{Namespace: namespace, Name: key.Name}, secret, client.UnsafeDisableDeepCopy)
		if apierrors.IsNotFound(err) {
			return Resolved{}, &UnusableError{fmt.Sprintf("there is no Secret %q with the label %s=true", key.Name, v1.LabelTemplateSecret)}
		}
		if err != nil {
			return Resolved{}, fmt.Errorf("reading Secret %q: %w", key.Name, err)
		}
		content, found := secret.Data[key.Key]
		if !found {
			return Resolved{}, &UnusableError{fmt.Sprintf("Secret %q has no key %q", key.Name, key.Key)}
		}
		value, err := vyos.SecretValue(content)
		if err != nil {
			return Resolved{}, &UnusableError{fmt.Sprintf("key %q of Secret %q cannot be used: %v", key.Key, key.Name, err)}
		}
		resolved.Values[key], resolved.Revisions[key.String()] = value, revision(secret, key.Key, value)
	}
	return resolved, nil
}

// revision is keyed with the Secret's UID, so that those who can only read configs cannot test guesses against it.
func revision(secret *corev1.Secret, key, value string) string {
	hash := hmac.New(sha256.New, []byte(secret.UID))
	fmt.Fprintf(hash, "%s\n%s", key, value)
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}
