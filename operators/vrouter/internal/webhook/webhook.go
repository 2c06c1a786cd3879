// Package webhook holds the admission rules that a schema cannot express.
package webhook

import (
	"context"
	"errors"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/switchyard-operators/switchyard/internal/common/manager"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// +kubebuilder:webhook:name=vroutertemplate.vrouter.kojuro.date,path=/validate-vrouter-kojuro-date-v1-vroutertemplate,resources=vroutertemplates,verbs=create;update,groups=vrouter.kojuro.date,versions=v1,mutating=false,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1
// +kubebuilder:webhook:name=vrouterparams.vrouter.kojuro.date,path=/validate-vrouter-kojuro-date-v1-vrouterparams,resources=vrouterparams,verbs=delete,groups=vrouter.kojuro.date,versions=v1,mutating=false,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1
// +kubebuilder:webhook:name=vroutertarget.vrouter.kojuro.date,path=/validate-vrouter-kojuro-date-v1-vroutertarget,resources=vroutertargets,verbs=create;update;delete,groups=vrouter.kojuro.date,versions=v1,mutating=false,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1
// +kubebuilder:webhook:name=vrouterbinding.vrouter.kojuro.date,path=/validate-vrouter-kojuro-date-v1-vrouterbinding,resources=vrouterbindings,verbs=create;update,groups=vrouter.kojuro.date,versions=v1,mutating=false,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1
// +kubebuilder:webhook:name=vrouterconfig.vrouter.kojuro.date,path=/validate-vrouter-kojuro-date-v1-vrouterconfig,resources=vrouterconfigs,verbs=create;update,groups=vrouter.kojuro.date,versions=v1,mutating=false,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1
// +kubebuilder:webhook:name=proxmoxcluster.vrouter.kojuro.date,path=/validate-vrouter-kojuro-date-v1-proxmoxcluster,resources=proxmoxclusters,verbs=create;update,groups=vrouter.kojuro.date,versions=v1,mutating=false,failurePolicy=fail,sideEffects=None,admissionReviewVersions=v1

// lookUpTimeout ends a look-up before the API server gives up on the webhook.
const lookUpTimeout = 8 * time.Second

// Add adds the webhooks of all kinds.
func Add(rt *manager.Runtime) error {
	c := cluster{live: rt.Loop.Live, writer: rt.Loop.Client}
	return errors.Join(
		register(rt, rules[*v1.VRouterTemplate]{kind: v1.KindTemplate, check: checkTemplate}),
		register(rt, rules[*v1.VRouterParams]{kind: v1.KindParams, users: c.usersOfParams}),
		register(rt, rules[*v1.VRouterTarget]{
			kind: v1.KindTarget, check: checkAlone[*v1.VRouterTarget], authorize: c.authorizeTarget, warn: warnOfTarget, users: c.usersOfTarget,
		}),
		register(rt, c.daemonRules()),
		register(rt, rules[*v1.VRouterBinding]{kind: v1.KindBinding, check: c.checkBinding}),
		register(rt, rules[*v1.VRouterConfig]{kind: v1.KindConfig, check: c.checkConfig, warn: warnOfConfig}),
		register(rt, rules[*v1.ProxmoxCluster]{
			kind: v1.KindProxmoxCluster, check: checkAlone[*v1.ProxmoxCluster], authorize: c.authorizeToken, warn: warnOfProxmoxCluster,
		}),
	)
}

func register[T client.Object](rt *manager.Runtime, validator rules[T]) error {
	return ctrl.NewWebhookManagedBy(rt.Manager, reconcile.NewObject[T]()).WithValidator(validator).Complete()
}

// cluster reads live: a cache would miss the object that the same kubectl apply created a moment ago.
type cluster struct {
	live   client.Reader
	writer client.Writer
}

// rules are the admission of one kind. Any of them may be nil. An error of a look-up refuses the request.
type rules[T client.Object] struct {
	kind string
	// check is skipped for an object that is being deleted or only loses the inherited finalizer, so that a stale
	// spec cannot keep a finalizer on it.
	check func(ctx context.Context, obj T) (field.ErrorList, error)
	// authorize is never skipped. On creation, old is nil.
	authorize func(ctx context.Context, old, obj T) error
	warn      func(obj T) admission.Warnings
	// users names the objects that keep this one from being deleted.
	users func(ctx context.Context, obj T) ([]string, error)
}

func (r rules[T]) ValidateCreate(ctx context.Context, obj T) (admission.Warnings, error) {
	var none T
	return r.validate(ctx, none, obj)
}

func (r rules[T]) ValidateUpdate(ctx context.Context, old, obj T) (admission.Warnings, error) {
	released := controllerutil.ContainsFinalizer(old, v1.FinalizerInherited) && !controllerutil.ContainsFinalizer(obj, v1.FinalizerInherited)
	if released && obj.GetGeneration() == old.GetGeneration() {
		r.check = nil
	}
	return r.validate(ctx, old, obj)
}

func (r rules[T]) validate(ctx context.Context, old, obj T) (admission.Warnings, error) {
	ctx, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	if r.check != nil && obj.GetDeletionTimestamp().IsZero() {
		errs, err := r.check(ctx, obj)
		if err != nil {
			return nil, apierrors.NewInternalError(err)
		}
		if len(errs) > 0 {
			return nil, apierrors.NewInvalid(v1.GroupVersion.WithKind(r.kind).GroupKind(), obj.GetName(), errs)
		}
	}
	if r.authorize != nil {
		if err := r.authorize(ctx, old, obj); err != nil {
			return nil, err
		}
	}
	if r.warn == nil {
		return nil, nil
	}
	return r.warn(obj), nil
}

func (r rules[T]) ValidateDelete(ctx context.Context, obj T) (admission.Warnings, error) {
	if r.users == nil {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	users, err := r.users(ctx, obj)
	if err != nil {
		return nil, apierrors.NewInternalError(err)
	}
	return nil, refuseInUse(r.kind, obj.GetName(), users)
}
