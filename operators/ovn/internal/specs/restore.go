package specs

import (
	"cmp"
	"net"
	"strconv"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// The containers of a restore's Jobs, in their order. Check and Safety report a snapshot's name, and Build a cluster ID.
const (
	RestoreDownloadContainer = "download"
	RestoreCheckContainer    = "check"
	RestoreSafetyContainer   = "safety"
	restoreServeContainer    = "serve"
	RestoreBuildContainer    = "build"
)

// restorePort is no database's, so that no member can be taken for the source.
const restorePort = 6645

var downloadMount = corev1.VolumeMount{Name: "download", MountPath: "/download"}

// RestoreSource is the component that checks a restore's snapshot and serves it.
func RestoreSource(restore string) workload.Component { return restoreComponent(restore, "source") }

// RestoreBucket is where a restore from S3 looks, or nil if nothing says.
func RestoreBucket(restore *v1alpha1.OVNRestore, central *v1alpha1.OVNCentral) *v1alpha1.S3Spec {
	if restore.Spec.From != v1alpha1.RestoreFromS3 {
		return nil
	}
	return cmp.Or(restore.Spec.S3, central.Spec.Backup.S3)
}

// RestoreSourceJob fetches and checks the snapshot, takes the safety snapshot, and then serves the checked copy until it
// is deleted. The backup volume and a member's may be on different nodes, so no one pod could mount both.
func RestoreSourceJob(restore *v1alpha1.OVNRestore, central *v1alpha1.OVNCentral, downloader workload.Image) *batchv1.Job {
	component, image, jobs := RestoreSource(restore.Name), workload.Image(restore.Status.Image), backupWorkload(&central.Spec)
	resources := workload.ResourcesOr(jobs.Resources, databaseResources())
	step := func(name, script string, mount corev1.VolumeMount, variables ...corev1.EnvVar) corev1.Container {
		c := container(name, image, script, mount)
		c.Resources, c.Env = resources, variables
		return c
	}
	var suffixes []string
	var serving []corev1.EnvVar
	for _, restored := range restore.Status.Databases {
		db := Named(central, restored.Name)
		if suffixes = append(suffixes, db.Suffix); restored.HadQuorum {
			serving = append(serving, env("OVN_"+strings.ToUpper(db.Suffix)+"_DB", db.pinnedAddress()))
		}
	}
	databases, snapshot := strings.Join(suffixes, " "), cmp.Or(restore.Spec.Snapshot, v1alpha1.LatestSnapshot)

	template := pod(component, centralScripts(central.Name), tlsVolume(Northbound(central).serverSecretName()))
	spec, snapshots, bucket := &template.Spec, backupMount, RestoreBucket(restore, central)
	if bucket != nil {
		snapshots = downloadMount
		spec.Volumes = append(spec.Volumes, emptyVolume(downloadMount), credentialsVolume(bucket))
		spec.InitContainers = append(spec.InitContainers,
			s3Container(RestoreDownloadContainer, downloader, bucket, downloadMount, resources, DownloadCommand, "--snapshot="+snapshot, "--databases="+databases))
	}
	if bucket == nil || len(serving) > 0 {
		spec.Volumes = append(spec.Volumes, claimVolume(backupMount, Backup(central.Name).Name()))
	}
	spec.InitContainers = append(spec.InitContainers, step(RestoreCheckContainer, "check-snapshot.sh", readOnly(snapshots),
		env("SNAPSHOTS", snapshots.MountPath), env("SNAPSHOT", snapshot), env("DATABASES", databases)))
	if len(serving) > 0 {
		safety := step(RestoreSafetyContainer, "take-safety-snapshot.sh", backupMount, serving...)
		safety.VolumeMounts = append(safety.VolumeMounts, tlsMount)
		spec.InitContainers = append(spec.InitContainers, safety)
	}
	serve := step(restoreServeContainer, "serve-snapshot.sh", tlsMount, envNumber("CLIENT_PORT", int32(restorePort)), envFromPod("POD_IP", "status.podIP"))
	serve.ReadinessProbe = &corev1.Probe{PeriodSeconds: 1, ProbeHandler: corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromInt32(restorePort)}}}
	spec.Containers = []corev1.Container{serve}
	workload.Place(spec, &jobs)
	return restoreJob(component, template)
}

// RestoreBuildJob writes the first file of a new cluster, on the volume and the node of the member that founds it. It
// reads from the source Job's pod, or without one from that member's own file.
func RestoreBuildJob(restore *v1alpha1.OVNRestore, central *v1alpha1.OVNCentral, restored v1alpha1.RestoredDatabase, sourceIP string) *batchv1.Job {
	db := Named(central, restored.Name)
	component := restoreComponent(restore.Name, "build-"+db.Suffix)
	build := db.container(RestoreBuildContainer, workload.Image(restore.Status.Image), "build-successor.sh", tlsMount)
	build.Env = append(build.Env,
		env("MEMBER", restored.Member), env("PREVIOUS_CLUSTER_ID", restored.PreviousClusterID), envNumber("ELECTION_TIMER_MS", db.Spec.ElectionTimerMs))
	if sourceIP != "" {
		build.Env = append(build.Env, env("SOURCE", remoteScheme+net.JoinHostPort(sourceIP, strconv.Itoa(restorePort))))
	}

	template := pod(component, centralScripts(central.Name),
		tlsVolume(db.serverSecretName()), claimVolume(databaseMount, databaseMount.Name+"-"+restored.Member))
	template.Spec.Containers = []corev1.Container{build}
	workload.Place(&template.Spec, &db.Spec.Workload)
	template.Spec.NodeName = restored.Node
	return restoreJob(component, template)
}

// restoreJob has one pod, so that all that a restore learns from a Job is of the same run.
func restoreJob(component workload.Component, template corev1.PodTemplateSpec) *batchv1.Job {
	template.Spec.RestartPolicy = corev1.RestartPolicyNever
	return &batchv1.Job{ObjectMeta: component.Meta(), Spec: batchv1.JobSpec{
		Template: template, BackoffLimit: new(int32(0)), ActiveDeadlineSeconds: new(int64(BackupDeadline.Seconds())),
	}}
}
