package hub

import (
	"context"
	"errors"
	"fmt"
	"path"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log/zap"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

const (
	// provisioner is also named in the lab's StorageClass.
	provisioner = "lab.invalid/memory"

	annotationProvisioner   = "volume.kubernetes.io/storage-provisioner"
	annotationProvisionedBy = "pv.kubernetes.io/provisioned-by"
	annotationSelectedNode  = "volume.kubernetes.io/selected-node"
)

// volumes gives each claim a disk on the node that the scheduler chose, and removes it once it is released.
type volumes struct {
	dir    site.Dir
	client client.Client
}

func provideVolumes(ctx context.Context, dir site.Dir, clusterName string) error {
	ctrl.SetLogger(zap.New())
	config, err := clientcmd.BuildConfigFromFlags("", dir.Credential(site.Cluster{Name: clusterName}, "admin.conf"))
	if err != nil {
		return err
	}
	mgr, err := ctrl.NewManager(config, ctrl.Options{Metrics: metricsserver.Options{BindAddress: "0"}})
	if err != nil {
		return err
	}
	v := volumes{dir: dir, client: mgr.GetClient()}
	err = errors.Join(
		ctrl.NewControllerManagedBy(mgr).For(&corev1.PersistentVolumeClaim{}).Complete(eachObject(v.client, v.provide)),
		ctrl.NewControllerManagedBy(mgr).For(&corev1.PersistentVolume{}).Complete(eachObject(v.client, v.reclaim)))
	if err != nil {
		return err
	}
	return mgr.Start(ctx)
}

type objectFunc[T client.Object] func(context.Context, T) error

func (f objectFunc[T]) Reconcile(ctx context.Context, obj T) (ctrl.Result, error) {
	return ctrl.Result{}, f(ctx, obj)
}

func eachObject[T client.Object](c client.Client, act func(context.Context, T) error) reconcile.Reconciler {
	return reconcile.AsReconciler(c, objectFunc[T](act))
}

func (v volumes) provide(ctx context.Context, claim *corev1.PersistentVolumeClaim) error {
	node := claim.Annotations[annotationSelectedNode]
	if node == "" || claim.Annotations[annotationProvisioner] != provisioner {
		return nil
	}
	name := "pvc-" + string(claim.UID)
	folder, err := v.folder(node, name)
	if err != nil {
		return err
	}
	if claim.Spec.VolumeName != "" {
		return v.expand(ctx, folder, claim)
	}
	if err := mountDisk(folder, claim.Spec.Resources.Requests.Storage().Value()); err != nil {
		return err
	}
	return client.IgnoreAlreadyExists(v.client.Create(ctx, &corev1.PersistentVolume{
		ObjectMeta: metav1.ObjectMeta{
			Name:        name,
			Annotations: map[string]string{annotationProvisionedBy: provisioner, annotationSelectedNode: node},
		},
		Spec: corev1.PersistentVolumeSpec{
			Capacity:                      claim.Spec.Resources.Requests,
			AccessModes:                   claim.Spec.AccessModes,
			StorageClassName:              *claim.Spec.StorageClassName,
			PersistentVolumeReclaimPolicy: corev1.PersistentVolumeReclaimDelete,
			PersistentVolumeSource:        corev1.PersistentVolumeSource{Local: &corev1.LocalVolumeSource{Path: path.Join(site.VolumesPath, name)}},
			ClaimRef:                      &corev1.ObjectReference{Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID},
			NodeAffinity: &corev1.VolumeNodeAffinity{Required: &corev1.NodeSelector{NodeSelectorTerms: []corev1.NodeSelectorTerm{{
				MatchExpressions: []corev1.NodeSelectorRequirement{{
					Key: corev1.LabelHostname, Operator: corev1.NodeSelectorOpIn, Values: []string{node},
				}},
			}}}},
		},
	}))
}

func (v volumes) expand(ctx context.Context, folder string, claim *corev1.PersistentVolumeClaim) error {
	if claim.Status.Phase != corev1.ClaimBound || claim.Status.Capacity.Storage().Cmp(*claim.Spec.Resources.Requests.Storage()) >= 0 {
		return nil
	}
	if err := resizeDisk(folder, claim.Spec.Resources.Requests.Storage().Value()); err != nil {
		return err
	}
	volume := &corev1.PersistentVolume{}
	if err := v.client.Get(ctx, client.ObjectKey{Name: claim.Spec.VolumeName}, volume); err != nil {
		return err
	}
	volume.Spec.Capacity, claim.Status.Capacity = claim.Spec.Resources.Requests, claim.Spec.Resources.Requests
	if err := v.client.Update(ctx, volume); err != nil {
		return err
	}
	return v.client.Status().Update(ctx, claim)
}

func (v volumes) reclaim(ctx context.Context, volume *corev1.PersistentVolume) error {
	if volume.Status.Phase != corev1.VolumeReleased || volume.Annotations[annotationProvisionedBy] != provisioner ||
		volume.Spec.PersistentVolumeReclaimPolicy != corev1.PersistentVolumeReclaimDelete {
		return nil
	}
	folder, err := v.folder(volume.Annotations[annotationSelectedNode], volume.Name)
	if err != nil {
		return err
	}
	if err := removeDisk(folder); err != nil {
		return err
	}
	return client.IgnoreNotFound(v.client.Delete(ctx, volume))
}

func (v volumes) folder(node, volume string) (string, error) {
	if _, found := findNode(node); !found {
		return "", reconcile.TerminalError(fmt.Errorf("the lab has no node %q", node))
	}
	return filepath.Join(v.dir.Volumes(node), volume), nil
}
