package check

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

// lookUpTimeout ends a look-up before the API server gives up on the webhook.
const lookUpTimeout = 5 * time.Second

// Workload checks all of a workload but its priority class, which needs a look-up.
func Workload(path *field.Path, workload *api.Workload) field.ErrorList {
	return slices.Concat(
		Resources(path.Child("resources"), workload.Resources),
		Placement(path, &workload.Placement),
		workload.VerticalAutoscaling.Validate(path.Child("verticalAutoscaling")),
	)
}

// Resources refuses a request above its limit. A nil block is valid.
func Resources(path *field.Path, resources *corev1.ResourceRequirements) field.ErrorList {
	if resources == nil {
		return nil
	}
	var errs field.ErrorList
	for _, name := range slices.Sorted(maps.Keys(resources.Requests)) {
		request := resources.Requests[name]
		if limit, limited := resources.Limits[name]; limited && request.Cmp(limit) > 0 {
			errs = append(errs, field.Invalid(path.Child("requests").Key(string(name)), request.String(),
				fmt.Sprintf("%s request must not exceed limit (%s)", name, limit.String())))
		}
	}
	return errs
}

// PriorityClass looks only on the management cluster. Admission must not depend on a target being reachable.
func PriorityClass(ctx context.Context, reader client.Reader, cluster string, workload *field.Path, name string) field.ErrorList {
	path := workload.Child("priorityClassName")
	if name == "" {
		return nil
	}
	if problems := validation.IsDNS1123Subdomain(name); len(problems) > 0 || cluster != "" {
		return Invalid(path, name, problems...)
	}
	ctx, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	switch err := reader.Get(ctx, client.ObjectKey{Name: name}, &schedulingv1.PriorityClass{}); {
	case apierrors.IsNotFound(err):
		return field.ErrorList{field.NotFound(path, name)}
	case err != nil:
		return field.ErrorList{field.InternalError(path, err)}
	default:
		return nil
	}
}
