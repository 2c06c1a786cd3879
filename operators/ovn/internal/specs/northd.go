package specs

import (
	"cmp"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// Where ovn-northd is found in its pod.
const (
	NorthdContainer = "northd"
	NorthdSocket    = ovnRunDir + "/ovn-northd.ctl"
)

// Northd is a central's northd component.
func Northd(central string) workload.Component { return centralComponent(central, "northd") }

// NorthdDeployment runs northd against the addresses in the central's status. Its environment also serves ovn-nbctl
// and ovn-sbctl, so that people can run them there with no options.
func NorthdDeployment(central *v1alpha1.OVNCentral, image workload.Image) *appsv1.Deployment {
	component, spec := Northd(central.Name), &central.Spec.Northd.Deployment

	northd := container(NorthdContainer, image, "run-northd.sh", ovnRunMount, tlsMount)
	northd.Resources = workload.ResourcesOr(spec.Resources, daemonResources(central.Spec.Northd.Threads))
	northd.Env = []corev1.EnvVar{
		env("OVN_NB_DB", Northbound(central).pinnedAddress()),
		env("OVN_SB_DB", Southbound(central).pinnedAddress()),
		env("OVN_NBCTL_OPTIONS", clientTLSOptions),
		env("OVN_SBCTL_OPTIONS", clientTLSOptions),
		env("OVN_RUNDIR", ovnRunDir),
		envNumber("NORTHD_THREADS", central.Spec.Northd.Threads),
	}
	probeReadiness(&northd, "probe-northd.sh")
	if seconds := ptr.Deref(spec.PreStopSleepSeconds, 0); seconds > 0 {
		northd.Lifecycle = &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{Sleep: &corev1.SleepAction{Seconds: seconds}}}
	}

	template := pod(component, centralScripts(central.Name), emptyVolume(ovnRunMount), tlsVolume(ClientSecretName(central.Name)))
	template.Spec.Containers = []corev1.Container{northd}
	template.Spec.TerminationGracePeriodSeconds = spec.TerminationGracePeriodSeconds
	template.Spec.TopologySpreadConstraints = spec.TopologySpreadConstraints
	workload.Place(&template.Spec, &spec.Workload)

	return &appsv1.Deployment{ObjectMeta: component.Meta(), Spec: appsv1.DeploymentSpec{
		Replicas: new(spec.Replicas),
		Selector: component.Selector(),
		Strategy: northdStrategy(spec.Strategy),
		Template: template,
	}}
}

// northdStrategy spells out the API server's defaults. Left to it, they could not be removed by a later change to
// Recreate, which would then be refused.
func northdStrategy(given *appsv1.DeploymentStrategy) appsv1.DeploymentStrategy {
	strategy := ptr.Deref(given, appsv1.DeploymentStrategy{})
	if strategy.Type == appsv1.RecreateDeploymentStrategyType {
		return strategy
	}
	quarter := intstr.FromString("25%")
	pace := ptr.Deref(strategy.RollingUpdate, appsv1.RollingUpdateDeployment{})
	return appsv1.DeploymentStrategy{
		Type: appsv1.RollingUpdateDeploymentStrategyType,
		RollingUpdate: &appsv1.RollingUpdateDeployment{
			MaxSurge: cmp.Or(pace.MaxSurge, &quarter), MaxUnavailable: cmp.Or(pace.MaxUnavailable, &quarter),
		},
	}
}
