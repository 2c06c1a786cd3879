package lab

import (
	"context"
	"errors"
	"fmt"
	"path"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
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
	return l.Await(ctx, "the guest agent of "+router.Name, func(ctx context.Context) error {
		pod := launcherPod(router, vmi, image)
		if err := c.Get(ctx, client.ObjectKeyFromObject(pod), pod); err != nil {
			return errors.Join(err, c.Create(ctx, pod))
		}
		if pod.Spec.Containers[0].Image != image {
			return errors.Join(errors.New("its launcher is out of date"), c.Delete(ctx, pod))
		}
		if pod.Status.Phase != corev1.PodRunning {
			return fmt.Errorf("its launcher is %s", pod.Status.Phase)
		}
		return toolbox.Run(l.Kubectl(ctx, cluster, "exec", "--namespace", pod.Namespace, pod.Name, "--",
			"virsh", "qemu-agent-command", router.Domain(), `{"execute":"guest-ping"}`))
	})
}

func launcherPod(router site.Router, vmi *kubevirtv1.VirtualMachineInstance, image string) *corev1.Pod {
	agent := path.Join(site.AgentsPath, router.Domain())
	return &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{
			Namespace:       vmi.Namespace,
			Name:            "virt-launcher-" + router.Name + "-" + string(vmi.UID)[:5],
			Labels:          map[string]string{kubevirtv1.AppLabel: "virt-launcher", kubevirtv1.CreatedByLabel: string(vmi.UID)},
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(vmi, kubevirtv1.VirtualMachineInstanceGroupVersionKind)},
		},
		Spec: corev1.PodSpec{
			NodeName:                     router.Host.Name(),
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
