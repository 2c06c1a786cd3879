package lab

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
	"github.com/switchyard-operators/switchyard/tests/virsh"
)

// launch puts in front of a router what KubeVirt would: a VirtualMachineInstance and its launcher pod.
func (l *Lab) launch(ctx context.Context, router site.Router, image string) error {
	cluster := router.Host.Cluster
	c, err := l.Client(cluster)
	if err != nil {
		return err
	}
	vmi := &kubevirtv1.VirtualMachineInstance{ObjectMeta: metav1.ObjectMeta{Namespace: site.DemoNamespace, Name: router.Name}}
	_, err = controllerutil.CreateOrUpdate(ctx, c, vmi, func() error {
		vmi.Status.Phase, vmi.Status.NodeName = kubevirtv1.Running, router.Host.Name()
		vmi.Status.Conditions = []kubevirtv1.VirtualMachineInstanceCondition{
			{Type: kubevirtv1.VirtualMachineInstanceReady, Status: corev1.ConditionTrue},
			{Type: kubevirtv1.VirtualMachineInstanceAgentConnected, Status: corev1.ConditionTrue},
		}
		return nil
	})
	if err != nil {
		return err
	}
	pod := launcherPod(router, *router.Host, vmi, image)
	if err := errors.Join(l.runPod(ctx, c, pod), l.placeDomain(router, pod)); err != nil {
		return err
	}
	return l.Await(ctx, "the guest agent of "+router.Name, func(ctx context.Context) error {
		return toolbox.Run(l.Kubectl(ctx, cluster, "exec", "--namespace", pod.Namespace, pod.Name, "--",
			"virsh", "qemu-agent-command", router.Domain(), `{"execute":"guest-ping"}`))
	})
}

// AddLauncher begins a live migration: a second launcher pod runs on the node, and does not have the VM yet.
func (l *Lab) AddLauncher(ctx context.Context, router site.Router, node site.Node) (*corev1.Pod, error) {
	c, vmi, err := l.instanceOf(ctx, router)
	if err != nil {
		return nil, err
	}
	first := launcherPod(router, *router.Host, vmi, "")
	if err := c.Get(ctx, client.ObjectKeyFromObject(first), first); err != nil {
		return nil, err
	}
	second := launcherPod(router, node, vmi, first.Spec.Containers[0].Image)
	return second, l.runPod(ctx, c, second)
}

// MoveVM ends a live migration: the launcher on the node has the VM, and the other one runs on without it.
func (l *Lab) MoveVM(ctx context.Context, router site.Router, node site.Node) error {
	c, vmi, err := l.instanceOf(ctx, router)
	if err != nil {
		return err
	}
	vmi.Status.NodeName = node.Name()
	return errors.Join(l.placeDomain(router, launcherPod(router, node, vmi, "")), c.Update(ctx, vmi))
}

func (l *Lab) instanceOf(ctx context.Context, router site.Router) (client.Client, *kubevirtv1.VirtualMachineInstance, error) {
	c, err := l.Client(router.Host.Cluster)
	if err != nil {
		return nil, nil, err
	}
	vmi := &kubevirtv1.VirtualMachineInstance{}
	return c, vmi, c.Get(ctx, client.ObjectKey{Namespace: site.DemoNamespace, Name: router.Name}, vmi)
}

func (l *Lab) placeDomain(router site.Router, launcher *corev1.Pod) error {
	return site.WriteFile(filepath.Join(l.Dir.Agent(router), virsh.LauncherName), []byte(launcher.Name), 0o644)
}

// runPod waits until a launcher runs, and replaces one with another image.
func (l *Lab) runPod(ctx context.Context, c client.Client, wanted *corev1.Pod) error {
	return l.Await(ctx, "the pod "+wanted.Name, func(ctx context.Context) error {
		pod := &corev1.Pod{}
		if err := c.Get(ctx, client.ObjectKeyFromObject(wanted), pod); err != nil {
			return errors.Join(err, c.Create(ctx, wanted.DeepCopy()))
		}
		if pod.Spec.Containers[0].Image != wanted.Spec.Containers[0].Image || pod.DeletionTimestamp != nil {
			return errors.Join(errors.New("it is out of date"), c.Delete(ctx, pod))
		}
		if pod.Status.Phase != corev1.PodRunning {
			return fmt.Errorf("it is %s", pod.Status.Phase)
		}
		return nil
	})
}

func launcherPod(router site.Router, node site.Node, vmi *kubevirtv1.VirtualMachineInstance, image string) *corev1.Pod {
	agent := path.Join(site.AgentsPath, router.Domain())
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace:       vmi.Namespace,
			Name:            "virt-launcher-" + router.Name + "-" + toolbox.Digest(string(vmi.UID) + node.Name())[:5],
			Labels:          map[string]string{kubevirtv1.AppLabel: "virt-launcher", kubevirtv1.CreatedByLabel: string(vmi.UID)},
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(vmi, kubevirtv1.VirtualMachineInstanceGroupVersionKind)},
		},
		Spec: corev1.PodSpec{
			NodeName:                     node.Name(),
			AutomountServiceAccountToken: new(false),
			Containers: []corev1.Container{{
				Name: "compute", Image: image, ImagePullPolicy: corev1.PullNever,
				VolumeMounts: []corev1.VolumeMount{{Name: "agent", MountPath: agent}},
			}},
			Volumes: []corev1.Volume{{Name: "agent", VolumeSource: corev1.VolumeSource{
				HostPath: &corev1.HostPathVolumeSource{Path: agent, Type: new(corev1.HostPathDirectory)},
			}}},
		},
	}
}
