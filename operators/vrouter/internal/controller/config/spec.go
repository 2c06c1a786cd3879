package config

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/apply"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/secrets"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// readSpec adds what the spec asks for, and whatever keeps it from the router.
func (c controller) readSpec(ctx context.Context, config *v1.VRouterConfig, seen *observation) error {
	spec := config.Spec
	seen.Timeout = seen.target.ApplyTimeout(spec.ApplyOptions)
	if !config.DeletionTimestamp.IsZero() {
		// A Merge config that sets nothing removes all that it owned.
		seen.Purpose, seen.Digest = v1.PurposeCleanUp, apply.Digest(v1.VRouterConfigSpec{ApplyOptions: spec.ApplyOptions}, seen.target.RouterID())
		return nil
	}
	if spec.DryRun {
		seen.Purpose = v1.PurposeDryRun
	}
	seen.Hold = seen.standing.Conflict(nil)
	var err error
	if seen.change, seen.checks, err = parse(&spec); err != nil {
		seen.Hold = cmp.Or(seen.Hold, apply.Cause{Reason: v1.ReasonInvalidConfig, Message: err.Error()})
	}
	if seen.Checked = len(seen.checks) > 0; seen.Checked {
		times := verifyTimes(&spec)
		seen.Timeout += times.Timeout + times.StableFor + times.ConfirmTimeout
	}
	spec.SecretRevisions, err = c.fillSecrets(ctx, config, seen)
	seen.Digest = apply.Digest(spec, seen.target.RouterID())
	return err
}

func parse(spec *v1.VRouterConfigSpec) (vyos.Change, vyos.Checks, error) {
	if spec.Import {
		return vyos.Change{}, nil, nil
	}
	change, err := vyos.ParseChange(spec.Config, spec.Commands)
	if err == nil && spec.Merges() {
		_, err = change.Owned()
	}
	if err != nil {
		return vyos.Change{}, nil, err
	}
	checks, err := vyos.ParseChecks(spec.Checks)
	if err != nil {
		return vyos.Change{}, nil, fmt.Errorf("checks %w", err)
	}
	return change, checks, nil
}

func verifyTimes(spec *v1.VRouterConfigSpec) (times vyos.Verify) {
	times.Timeout, times.StableFor, times.ConfirmTimeout = spec.Verify.Times()
	return times
}

// fillSecrets returns the revisions that the config stands for: those that its binding has tied it to, and the
// present ones of its other keys. A router that has the tied ones stays Applied whatever becomes of the Secret.
func (c controller) fillSecrets(ctx context.Context, config *v1.VRouterConfig, seen *observation) (map[string]string, error) {
	keys, tied := seen.change.Secrets(), config.Spec.SecretRevisions
	resolved, err := c.secrets.Resolve(ctx, config.Namespace, keys)
	if unusable, ok := errors.AsType[*secrets.UnusableError](err); ok {
		seen.Withheld = apply.Cause{Reason: v1.ReasonSecretUnavailable, Message: "Nothing is sent to the router: " + unusable.Error()}
		if slices.ContainsFunc(keys, func(key vyos.SecretKey) bool { return tied[key.String()] == "" }) {
			seen.Hold = cmp.Or(seen.Hold, seen.Withheld)
		}
		return tied, nil
	}
	if err != nil || len(keys) == 0 {
		return tied, err
	}
	for _, key := range keys {
		if revision := tied[key.String()]; revision != "" && revision != resolved.Revisions[key.String()] {
			seen.Withheld = apply.Cause{Reason: v1.ReasonSecretChanged, Message: fmt.Sprintf(
				"Key %q of Secret %q has changed, and nothing is sent to the router until the binding's rollout reaches it", key.Key, key.Name)}
		}
	}
	if seen.change, err = seen.change.Fill(resolved.Values); err != nil {
		seen.Withheld = cmp.Or(seen.Withheld, apply.Cause{Reason: v1.ReasonSecretUnavailable, Message: "Nothing is sent to the router: " + err.Error()})
	}
	maps.Copy(resolved.Revisions, tied)
	return resolved.Revisions, nil
}

// usersOfSecret wakes the configs that have a placeholder for one of a Secret's keys.
func (c controller) usersOfSecret(ctx context.Context, secret *corev1.Secret) []ctrl.Request {
	var configs v1.VRouterConfigList
	if err := c.Client.List(ctx, &configs, client.InNamespace(secret.Namespace), client.UnsafeDisableDeepCopy); err != nil && ctx.Err() == nil {
		ctrl.LoggerFrom(ctx).Error(err, "Cannot find the configs that use a Secret")
	}
	var requests []ctrl.Request
	marker := vyos.SecretMarker + secret.Name + "/"
	for i := range configs.Items {
		if config := &configs.Items[i]; strings.Contains(config.Spec.Config, marker) || strings.Contains(config.Spec.Commands, marker) {
			requests = append(requests, ctrl.Request{NamespacedName: client.ObjectKeyFromObject(config)})
		}
	}
	return requests
}
