package specs

import (
	"cmp"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
)

// Command is the subcommand of the vrouter-operator that runs the server.
const Command = "daemon"

const (
	userID int64 = 65532
	// gracePeriod outlasts the server's drain.
	gracePeriod int64 = 30
	// secretFile is the name under which each of Redis's Secrets is mounted.
	secretFile = "value"
)

// ImageDefaults are the manager's choices for a daemon that makes none. Both may be empty.
type ImageDefaults struct {
	Image      *api.Image
	PullPolicy corev1.PullPolicy
}

// Resolve returns the server's image, and false if nothing names one.
func (d ImageDefaults) Resolve(daemon *v1.VRouterDaemon) (workload.Image, bool) {
	image := cmp.Or(daemon.Spec.Image, d.Image)
	if image == nil {
		return workload.Image{}, false
	}
	return workload.ResolveImage(*image, d.PullPolicy), true
}

// Deployment runs the server.
func Deployment(daemon *v1.VRouterDaemon, image workload.Image) *appsv1.Deployment {
	component := Server(daemon)
	pod := serverPod{PodTemplateSpec: component.Pod(userID), server: container(daemon, image)}
	pod.flag("cert-dir", pod.mount("tls", component.Name()))
	if daemon.Spec.Redis != nil {
		pod.useRedis(daemon.Spec.Redis, daemon.Realm())
	}
	pod.Spec.Containers = []corev1.Container{pod.server}
	pod.Spec.TerminationGracePeriodSeconds = new(gracePeriod)
	workload.Place(&pod.Spec, &daemon.Spec.Workload)
	component.Spread(&pod.Spec)

	return &appsv1.Deployment{ObjectMeta: component.Meta(), Spec: appsv1.DeploymentSpec{
		Replicas: new(daemon.Spec.Replicas),
		Selector: component.Selector(),
		Template: pod.PodTemplateSpec,
		// A pod that cannot start takes no working one away.
		Strategy: appsv1.DeploymentStrategy{Type: appsv1.RollingUpdateDeploymentStrategyType, RollingUpdate: &appsv1.RollingUpdateDeployment{
			MaxSurge: new(intstr.FromInt32(1)), MaxUnavailable: new(intstr.FromInt32(0)),
		}},
	}}
}

func container(daemon *v1.VRouterDaemon, image workload.Image) corev1.Container {
	server := image.Container("server", nil)
	server.Args = []string{Command}
	server.Resources = workload.ResourcesOr(daemon.Spec.Resources, corev1.ResourceRequirements{Requests: corev1.ResourceList{
		corev1.ResourceCPU: resource.MustParse("20m"), corev1.ResourceMemory: resource.MustParse("64Mi"),
	}})
	server.Ports = []corev1.ContainerPort{
		{Name: "agents", Protocol: corev1.ProtocolTCP, ContainerPort: pb.AgentPort},
		{Name: "control", Protocol: corev1.ProtocolTCP, ContainerPort: pb.ControlPort},
		{Name: "metrics", Protocol: corev1.ProtocolTCP, ContainerPort: pb.MetricsPort},
		{Name: "health", Protocol: corev1.ProtocolTCP, ContainerPort: pb.HealthPort},
	}
	server.ReadinessProbe, server.LivenessProbe = probe("/readyz", 2), probe("/healthz", 20)
	return server
}

func probe(path string, period int32) *corev1.Probe {
	return &corev1.Probe{
		ProbeHandler:  corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Path: path, Port: intstr.FromString("health")}},
		PeriodSeconds: period, TimeoutSeconds: 5, FailureThreshold: 3,
	}
}

// serverPod is a pod whose container is still being put together.
type serverPod struct {
	corev1.PodTemplateSpec
	server corev1.Container
}

func (p *serverPod) flag(name, value string) {
	p.server.Args = append(p.server.Args, "--"+name+"="+value)
}

// mount returns the folder of a Secret. With no subPath, the kubelet keeps it up to date.
func (p *serverPod) mount(name, secret string, items ...corev1.KeyToPath) string {
	mount := corev1.VolumeMount{Name: name, MountPath: "/etc/switchyard/" + name, ReadOnly: true}
	p.server.VolumeMounts = append(p.server.VolumeMounts, mount)
	p.Spec.Volumes = append(p.Spec.Volumes, workload.SecretVolume(mount, secret, items...))
	return mount.MountPath
}

func (p *serverPod) mountKey(name string, secret *v1.SecretKeyRef) string {
	return p.mount(name, secret.Name, corev1.KeyToPath{Key: secret.Key, Path: secretFile}) + "/" + secretFile
}

func (p *serverPod) useRedis(redis *v1.Redis, realm string) {
	p.flag("redis-address", redis.Address)
	p.flag("redis-prefix", realm)
	if redis.Username != "" {
		p.flag("redis-username", redis.Username)
	}
	if redis.PasswordSecretRef != nil {
		p.flag("redis-password-file", p.mountKey("redis-password", redis.PasswordSecretRef))
	}
	if redis.TLS == nil {
		return
	}
	p.flag("redis-tls", "true")
	if redis.TLS.CASecretRef != nil {
		p.flag("redis-ca-file", p.mountKey("redis-ca", new(redis.TLS.CASecretRef.KeyRef())))
	}
}
