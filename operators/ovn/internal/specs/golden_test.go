package specs

import (
	"regexp"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

const clusterID = "aaaaaaaa-0000-4000-8000-000000000001"

var testImage = workload.Image{Reference: "example.test/ovn:1", PullPolicy: corev1.PullNever}

func testCentral(t *testing.T) *v1alpha1.OVNCentral {
	t.Helper()
	return testenv.Parse[v1alpha1.OVNCentral](t, `
metadata: {name: ovn, namespace: demo}
spec:
  tls: {issuerRef: {name: ovn-ca, kind: Issuer}}
  northbound: {replicas: 1, storage: {size: 1Gi}}
  southbound:
    replicas: 3
    storage: {size: 2Gi, storageClassName: fast}
    externallyReachable: true
    electionTimerMs: 5000
    inactivityProbeMs: 60000
    priorityClassName: high
    nodeSelector: {role: control}
    tolerations: [{operator: Exists}]
  northd:
    threads: 3
    deployment: {replicas: 2, terminationGracePeriodSeconds: 30, preStopSleepSeconds: 5, strategy: {rollingUpdate: {maxSurge: 1}}}
  relay: {replicas: 2, externallyReachable: true}
  jobs: {nodeSelector: {role: backup}}
  backup:
    storage: {size: 5Gi}
    s3: {bucket: ovn, endpoint: "https://s3.example.test", prefix: "$(HOME)", credentialsSecretRef: {name: s3}}
status:
  northbound: {clusterID: `+clusterID+`, internalDbAddress: "ssl:192.0.2.1:6641"}
  southbound: {clusterID: `+clusterID+`, internalDbAddress: "ssl:192.0.2.9:6642,ssl:192.0.2.10:6642,ssl:192.0.2.2:6642"}
`)
}

func testChassis(t *testing.T) *v1alpha1.OVNChassis {
	t.Helper()
	return testenv.Parse[v1alpha1.OVNChassis](t, `
metadata: {name: edge}
spec:
  nodeSelector: {role: edge}
  encapType: geneve
  encapNetwork: 198.51.100.0/24
  remoteProbeIntervalMs: 60000
  bridgeMappings: [{physicalNetwork: public, bridge: br-ex}, {physicalNetwork: lab, bridge: br-lab}]
  updateStrategy: {type: RollingUpdate}
  controller: {resources: {requests: {cpu: 100m}}}
`)
}

func TestCentralChildren(t *testing.T) {
	central := testCentral(t)
	db := Southbound(central)
	testenv.GoldenYAML(t, "certificates", Certificates(central, map[string]string{"owner": "ovn"}))
	testenv.GoldenYAML(t, "database", db.HeadlessService(), db.MemberService(2), db.DisruptionBudget(), db.StatefulSet(testImage, clusterID))
	testenv.GoldenYAML(t, "creation", db.FirstClaim(), db.CreationJob(testImage))
	testenv.GoldenYAML(t, "image-check", ImageCheckJob(central, testImage))
	testenv.GoldenYAML(t, "northd", NorthdDeployment(central, testImage))
	testenv.GoldenYAML(t, "relay", RelayService(central), RelayDeployment(central, testImage))
	testenv.GoldenYAML(t, "backup", BackupClaim(central), BackupCronJob(central, testImage, workload.Image{Reference: "example.test/uploader:1"}, map[string]string{"owner": "ovn"}))
}

func restoreJobs(t *testing.T, from v1alpha1.RestoreSource) []any {
	t.Helper()
	central, restore := testCentral(t), testenv.Parse[v1alpha1.OVNRestore](t, `
metadata: {name: undo}
status:
  image: {reference: "example.test/ovn:1", pullPolicy: Never}
  databases:
    - {name: Northbound, member: ovn-nb-0, node: a, previousClusterID: `+clusterID+`}
    - {name: Southbound, member: ovn-sb-2, node: b, previousClusterID: `+clusterID+`, hadQuorum: true}
`)
	restore.Spec.From = from
	return []any{
		RestoreSourceJob(restore, central, workload.Image{Reference: "example.test/uploader:1"}),
		RestoreBuildJob(restore, central, restore.Status.Databases[1], "2001:db8::1"),
	}
}

func TestRestoreChildren(t *testing.T) {
	testenv.GoldenYAML(t, "restore", restoreJobs(t, v1alpha1.RestoreFromS3)...)
}

func TestChassisChildren(t *testing.T) {
	chassis := testChassis(t)
	testenv.GoldenYAML(t, "controller", ControllerDaemonSet(chassis, testImage, "ovn-client"))
	testenv.GoldenYAML(t, "maintenance", maintenanceJobs(t)...)
	testenv.GoldenYAML(t, "ovs-system", OVSDaemonSet(chassis, testImage))

	chassis.Spec.OVS = v1alpha1.OVNChassisOVSSpec{DatapathType: v1alpha1.DatapathNetdev, RevalidatorThreads: new(int32(4))}
	chassis.Spec.Uplinks = []v1alpha1.OVNUplink{{Interface: "eth1", Bridge: "br-ex"}, {Interface: "eth2", Bridge: "br-lab"}}
	testenv.GoldenYAML(t, "ovs-netdev", OVSDaemonSet(chassis, testImage))
}

func TestEveryScriptIsShippedAndUsed(t *testing.T) {
	central, chassis := testCentral(t), testChassis(t)
	db := Northbound(central)
	for configMap, workloads := range map[*corev1.ConfigMap][]any{
		CentralScripts("ovn"): {
			db.StatefulSet(testImage, clusterID), db.CreationJob(testImage), NorthdDeployment(central, testImage),
			RelayDeployment(central, testImage), BackupCronJob(central, testImage, testImage, nil), ImageCheckJob(central, testImage),
			restoreJobs(t, v1alpha1.RestoreFromVolume),
		},
		ChassisScripts("edge"): append(maintenanceJobs(t), OVSDaemonSet(chassis, testImage), ControllerDaemonSet(chassis, testImage, "")),
	} {
		text, err := yaml.Marshal(append(workloads, configMap.Data))
		testenv.Must(t, err)
		var used []string
		for _, match := range regexp.MustCompile(`/scripts/([a-z-]+\.sh)`).FindAllSubmatch(text, -1) {
			used = append(used, string(match[1]))
			if configMap.Data[string(match[1])] == "" {
				t.Errorf("%s lacks %s", configMap.Name, match[1])
			}
		}
		for script := range configMap.Data {
			if !slices.Contains(used, script) {
				t.Errorf("nothing runs %s of %s", script, configMap.Name)
			}
		}
	}
}
