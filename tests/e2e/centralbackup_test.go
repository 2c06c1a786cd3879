//go:build e2e

package e2e

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/lab"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

// backupPrefix is new for each run of the tests, and holds what a shell or the kubelet would expand.
var backupPrefix = "$(HOME) $$/" + rand.Text()

func backupCronJob(t *testing.T) *batchv1.CronJob {
	t.Helper()
	cronJob := &batchv1.CronJob{ObjectMeta: ofSurvivor("-backup")}
	must(t, fleet.Target.Get(t.Context(), client.ObjectKeyFromObject(cronJob), cronJob))
	return cronJob
}

// runBackup does what "kubectl create job --from=cronjob/…" does, but with no second try.
func runBackup(t *testing.T, name string, succeeds bool, overrides ...corev1.EnvVar) {
	t.Helper()
	cronJob := backupCronJob(t)
	job := &batchv1.Job{ObjectMeta: ofSurvivor("-backup-" + name), Spec: cronJob.Spec.JobTemplate.Spec}
	job.Labels, job.Spec.BackoffLimit = cronJob.Spec.JobTemplate.Labels, new(int32(0))
	job.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(cronJob, batchv1.SchemeGroupVersion.WithKind("CronJob"))}
	for _, override := range overrides {
		env := job.Spec.Template.Spec.InitContainers[0].Env
		env[slices.IndexFunc(env, func(e corev1.EnvVar) bool { return e.Name == override.Name })] = override
	}
	must(t, fleet.Target.Create(t.Context(), job))

	central := survivorCentral()
	await(t, "the central to count Job "+job.Name, func(ctx context.Context) error {
		if err := fleet.Management.Get(ctx, client.ObjectKeyFromObject(central), central); err != nil || slices.Contains(central.Status.Backup.CountedJobs, job.UID) {
			return err
		}
		return fmt.Errorf("its status is %+v", central.Status)
	})
	must(t, fleet.Target.Get(t.Context(), client.ObjectKeyFromObject(job), job))
	if complete := slices.ContainsFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
		return c.Type == batchv1.JobComplete && c.Status == corev1.ConditionTrue
	}); complete != succeeds {
		logs, err := inTestNamespace(t.Context(), "logs", "job/"+job.Name, "--all-containers", "--ignore-errors")
		t.Fatalf("Job %s ended with %+v:\n%s%v", job.Name, job.Status, logs, err)
	}
}

func pluginBackup(t *testing.T, flags ...string) (stdout string) {
	t.Helper()
	return inCheckout(t, append([]string{"go", "run", "./internal/cli/cmd/kubectl-switchyard", "backup", survivor, "--namespace", lab.TestNamespace}, flags...)...)
}

// requireListed checks that the plugin lists exactly those files.
func requireListed(t *testing.T, files []string) {
	t.Helper()
	var volume ovnv1alpha1.BackupVolume
	must(t, json.Unmarshal([]byte(pluginBackup(t, "--list", "--output=json")), &volume))
	var listed []string
	for _, snapshot := range volume.Snapshots {
		for database, bytes := range map[string]int64{"nb": snapshot.NorthboundBytes, "sb": snapshot.SouthboundBytes} {
			if bytes > 0 {
				listed = append(listed, database+"-"+snapshot.Name+".backup")
			}
		}
	}
	if slices.Sort(listed); !slices.Equal(listed, files) {
		t.Errorf("the volume has %q, and the plugin lists %q", files, listed)
	}
}

// plantOldSnapshots copies a snapshot to either side of the two days of retention.
func plantOldSnapshots(t *testing.T, snapshot string) {
	t.Helper()
	node, folder := volumeOf(t, lab.TestNamespace, survivor+"-backup")
	for _, hours := range []time.Duration{47, 49} {
		name := "nb-" + time.Now().UTC().Add(-hours*time.Hour).Format("20060102T150405Z") + ".backup"
		on(t, node, "cp", "--preserve", path.Join(folder, snapshot), path.Join(folder, name))
	}
}

// requireSnapshots checks that each file on the volume is a database with the switch, and that each object in the
// bucket equals its file. It returns the files' names.
func requireSnapshots(t *testing.T, onVolume, inBucket int) []string {
	t.Helper()
	node, folder := volumeOf(t, lab.TestNamespace, survivor+"-backup")
	names, files := strings.Fields(on(t, node, "ls", folder)), map[string]string{}
	for _, name := range names {
		files[name] = on(t, node, "cat", path.Join(folder, name))
		query := map[string]string{
			"nb": `["OVN_Northbound", {"op": "select", "table": "Logical_Switch", "where": []}]`,
			"sb": `["OVN_Southbound", {"op": "select", "table": "Datapath_Binding", "where": []}]`,
		}[name[:2]]
		read := fleet.Lab.Kubectl(t.Context(), site.Target, "exec", "--stdin", "--namespace", lab.TestNamespace, survivorNorthd, "--",
			"bash", "-ec", `cat >/tmp/snapshot; ovsdb-tool query /tmp/snapshot "$0"`, query)
		read.Stdin = strings.NewReader(files[name])
		if rows, err := toolbox.Output(read); err != nil || !strings.Contains(rows, "precious") {
			t.Errorf("%s lacks the switch: %q, %v", name, rows, err)
		}
	}

	s3, err := fleet.Lab.S3()
	must(t, err)
	var uploaded []string
	for listed := range s3.ListObjectsIter(t.Context(), site.S3Bucket, minio.ListObjectsOptions{Prefix: backupPrefix + "/"}) {
		must(t, listed.Err)
		object, err := s3.GetObject(t.Context(), site.S3Bucket, listed.Key, minio.GetObjectOptions{})
		must(t, err)
		content, err := io.ReadAll(object)
		must(t, errors.Join(err, object.Close()))
		if uploaded = append(uploaded, listed.Key); string(content) != files[path.Base(listed.Key)] {
			t.Errorf("%s is not what the volume has", listed.Key)
		}
	}
	if len(names) != onVolume || len(uploaded) != inBucket {
		t.Fatalf("want %d and %d snapshots; the volume has %q and the bucket %q", onVolume, inBucket, names, uploaded)
	}
	return names
}
