package webhook

import (
	"context"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/switchyard-operators/switchyard/internal/common/check"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// +kubebuilder:webhook:name=vrouterdaemon.vrouter.kojuro.date,path=/validate-vrouter-kojuro-date-v1-vrouterdaemon,resources=vrouterdaemons,verbs=create;update;delete,groups=vrouter.kojuro.date,versions=v1,mutating=false,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1

func (c cluster) daemonRules() rules[*v1.VRouterDaemon] {
	return rules[*v1.VRouterDaemon]{kind: v1.KindDaemon, check: checkDaemon, authorize: c.authorizeRedis, warn: warnOfDaemon, users: c.usersOfDaemon}
}

func checkDaemon(_ context.Context, daemon *v1.VRouterDaemon) (field.ErrorList, error) {
	spec, path := &daemon.Spec, field.NewPath("spec")
	errs := slices.Concat(
		check.ServiceName(daemon.Name, v1.MaxDaemonNameLength),
		check.Workload(path, &spec.Workload),
		checkAgentEndpoint(path.Child("agents"), spec.Agents),
	)
	if name := spec.PriorityClassName; name != "" {
		errs = append(errs, check.Invalid(path.Child("priorityClassName"), name, validation.IsDNS1123Subdomain(name)...)...)
	}
	if spec.Redis != nil {
		errs = append(errs, v1.CheckHostPort(path.Child("redis", "address"), spec.Redis.Address)...)
	}
	return errs, nil
}

func checkAgentEndpoint(path *field.Path, agents v1.AgentEndpoint) field.ErrorList {
	errs := apivalidation.ValidateAnnotations(agents.Annotations, path.Child("annotations"))
	if agents.Host != "" && !v1.IsHost(agents.Host) {
		errs = append(errs, field.Invalid(path.Child("host"), agents.Host, "must be a DNS name or an IP address, with no port"))
	}
	for i, source := range agents.LoadBalancerSourceRanges {
		errs = append(errs, validation.IsValidCIDR(path.Child("loadBalancerSourceRanges").Index(i), source)...)
	}
	return errs
}

func warnOfDaemon(daemon *v1.VRouterDaemon) admission.Warnings {
	if redis := daemon.Spec.Redis; redis != nil && redis.TLS == nil {
		return admission.Warnings{"spec.redis has no tls, so routers' configurations travel to and from Redis unencrypted"}
	}
	return nil
}

// authorizeRedis keeps a requester from handing a Secret that they cannot read to a Redis or an image of theirs.
func (c cluster) authorizeRedis(ctx context.Context, old, daemon *v1.VRouterDaemon) error {
	if old != nil && equality.Semantic.DeepEqual(old.Spec.Redis, daemon.Spec.Redis) && equality.Semantic.DeepEqual(old.Spec.Image, daemon.Spec.Image) {
		return nil
	}
	for _, secret := range daemon.RedisSecrets() {
		if err := c.requireSecret(ctx, daemon.Namespace, secret.Name, "spec.redis"); err != nil {
			return err
		}
	}
	return nil
}

func (c cluster) usersOfDaemon(ctx context.Context, daemon *v1.VRouterDaemon) ([]string, error) {
	var targets v1.VRouterTargetList
	if err := c.live.List(ctx, &targets, client.InNamespace(daemon.Namespace)); err != nil {
		return nil, fmt.Errorf("listing the targets that may refer to it: %w", err)
	}
	var users []string
	for i := range targets.Items {
		if target := &targets.Items[i]; target.DaemonName() == daemon.Name {
			users = append(users, fmt.Sprintf("%s %q", v1.KindTarget, target.Name))
		}
	}
	return users, nil
}

// authorizeTarget adds to authorizeVM that a client certificate, which gives root on every router of its daemon, is
// for those who can read it.
func (c cluster) authorizeTarget(ctx context.Context, old, target *v1.VRouterTarget) error {
	agent := target.Agent()
	switch {
	case agent == nil:
		return c.authorizeVM(ctx, old, target)
	case agent.TLS == nil, old != nil && old.RouterID() == target.RouterID() && equality.Semantic.DeepEqual(old.Spec.Provider.Daemon, agent):
		return nil
	default:
		return c.requireSecret(ctx, target.Namespace, agent.TLS.SecretRef.Name, "spec.provider.daemon.tls")
	}
}

func warnOfTarget(target *v1.VRouterTarget) admission.Warnings {
	if agent := target.Agent(); agent != nil && agent.DaemonRef == nil && agent.TLS == nil {
		return admission.Warnings{"spec.provider.daemon.address is reached in plaintext and with no authentication: set tls, or name a VRouterDaemon in daemonRef"}
	}
	return nil
}
