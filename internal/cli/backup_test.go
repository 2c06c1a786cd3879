package cli_test

import (
	"errors"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

func (f fleet) testBackup(t *testing.T) {
	const line = "backup -n backups ovn"
	f.create(t, `{apiVersion: ovn.openstack.c5c3.io/v1alpha1, kind: OVNCentral, metadata: {namespace: backups, name: ovn},
		spec: {targetClusterRef: {name: east}, tls: {issuerRef: {name: ca}}}, status: {conditions: [{type: Ready, status: "True", reason: AllReady}]}}`)
	user := f.as(t, "keeper", "backups", rbacv1.PolicyRule{
		APIGroups: []string{v1alpha1.GroupVersion.Group}, Resources: []string{"ovncentrals"}, Verbs: []string{"get", "list", "watch", "patch"},
	})
	central := &v1alpha1.OVNCentral{ObjectMeta: metav1.ObjectMeta{Namespace: "backups", Name: "ovn"}}
	ask := func(more string) *running {
		testenv.Must(t, testenv.Refresh(t, f.Cluster, central))
		before, command := central.Annotations[v1alpha1.AnnotationBackupNow], user.start(line+more)
		testenv.Eventually(t, "a new request", func() error {
			if err := testenv.Refresh(t, f.Cluster, central); err != nil || central.Annotations[v1alpha1.AnnotationBackupNow] != before {
				return err
			}
			return errors.New("there is none")
		})
		return command
	}
	answer := func(job string, phase v1alpha1.BackupPhase, snapshot, message string) {
		report(t, f, central, api.ConditionReady, "", api.ReasonAllReady, func() {
			central.Status.Backup.Request = v1alpha1.BackupRequest{Value: "any", Job: job, Phase: phase, Snapshot: snapshot, Message: message}
		})
	}

	if got := user.ok(t, line+" --list") + user.ok(t, line+" --list -o yaml") + user.ok(t, line+" --wait=false"); !strings.HasPrefix(got, "No run has listed") ||
		!strings.Contains(got, "snapshots: []") || !strings.HasSuffix(got, "ovncentral/ovn asked for a snapshot\n") {
		t.Error(got)
	}
	wantFailure(t, user.run(line+" --timeout 100ms"), "the request stands, and no run has started")
	answer("earlier", v1alpha1.BackupRunning, "", "")
	wantFailure(t, user.run(line+" --timeout 100ms"), "Job earlier has not ended")

	// A run that began before the request is no answer to it.
	answer("earlier", v1alpha1.BackupSucceeded, "20260906T020000Z", "")
	command := ask("")
	answer("own", v1alpha1.BackupRunning, "", "")
	answer("own", v1alpha1.BackupSucceeded, "20260906T093012Z", "")
	command.ends(t, 0, "ovncentral/ovn has snapshot 20260906T093012Z\n")

	command = ask(" -o json")
	answer("again", v1alpha1.BackupSucceeded, "20260906T093100Z", "")
	command.ends(t, 0, `"snapshot": "20260906T093100Z"`)
	command = ask("")
	answer("full", v1alpha1.BackupFailed, "", "no space left")
	command.ends(t, 1, "no snapshot, since Job full failed: no space left")
	command = ask("")
	answer("upload", v1alpha1.BackupFailed, "20260906T093200Z", "access denied")
	command.ends(t, 1, "snapshot 20260906T093200Z is on the volume, but Job upload failed: access denied")
	command = ask("")
	testenv.Edit(t, f.Cluster, central, func() { central.Annotations = nil })
	command.ends(t, 1, "the request was removed")

	report(t, f, central, api.ConditionReady, api.ConditionStalled, v1alpha1.ReasonQuorumLost, func() {
		central.Status.Backup.Volume = v1alpha1.BackupVolume{ListedBy: "20260906T093012Z", Total: 3, Snapshots: []v1alpha1.Snapshot{
			{Name: "20260906T093012Z", NorthboundBytes: 4_400_000, SouthboundBytes: 61_000_000},
			{Name: "20260906T081500Z-safety", NorthboundBytes: 930_000},
		}}
	})
	command = ask("")
	command.says(t, "warning: ovncentral/ovn is Stalled")
	f.ok(t, "suspend -n backups ovncentral/ovn")
	command.ends(t, 1, "it is suspended")
	wantFailure(t, user.run(line), "it is suspended: resume it first")
	if got := user.ok(t, "backup -n backups ovncentral/ovn --list"); !strings.Contains(readFile(t, "../../docs/plugin.md"), got) {
		t.Errorf("the manual should show:\n%s", got)
	}
	wantFailure(t, user.run("backup -n backups absent"), `"absent" not found`)
}
