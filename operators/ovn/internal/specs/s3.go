package specs

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// The subcommands of the ovn-operator that copy snapshots to S3 and back.
const (
	UploadCommand   = "upload-snapshots"
	DownloadCommand = "download-snapshot"
)

var credentialsMount = corev1.VolumeMount{Name: "s3", MountPath: "/etc/ovn/s3", ReadOnly: true}

// s3Container sees the snapshots and its credentials, and no keypair.
func s3Container(name string, image workload.Image, s3 *v1alpha1.S3Spec, snapshots corev1.VolumeMount,
	resources corev1.ResourceRequirements, command ...string,
) corev1.Container {
	// The kubelet would expand $(NAME).
	literal := strings.NewReplacer("$", "$$").Replace
	c := image.Container(name, nil, snapshots, credentialsMount)
	c.Resources, c.Args = resources, command
	c.Args = append(c.Args, "--snapshots="+snapshots.MountPath, "--credentials="+credentialsMount.MountPath,
		"--endpoint="+literal(s3.Endpoint), "--region="+literal(s3.Region), "--bucket="+literal(s3.Bucket), "--prefix="+literal(s3.Prefix))
	return c
}

// credentialsVolume lets the pod start without the Secret, so that only the container that needs it fails, and says why.
func credentialsVolume(s3 *v1alpha1.S3Spec) corev1.Volume {
	volume := workload.SecretVolume(credentialsMount, s3.CredentialsSecretRef.Name)
	volume.Secret.Optional = new(true)
	return volume
}

func readOnly(mount corev1.VolumeMount) corev1.VolumeMount {
	mount.ReadOnly = true
	return mount
}
