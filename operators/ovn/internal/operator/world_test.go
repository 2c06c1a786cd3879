package operator

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"strings"
	"sync"
	"testing"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/ovsdb"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft/rafttest"
)

const generated = "../../../../charts/ovn-operator/generated/"

// world is the whole operator, webhooks included, between a management cluster and one registered as "target".
type world struct {
	management, target *testenv.Cluster
	daemons            *daemons
	databases          *databases
	// restart stops the operator, calls meanwhile, and starts another.
	restart func(meanwhile func())
}

func TestOperator(t *testing.T) {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	w := &world{daemons: &daemons{}, databases: &databases{models: map[string]*rafttest.Cluster{}}}
	operator := New(BindFlags(flags), w.daemons.appctl, w.databases, w.daemons.findChassis)
	testenv.Must(t, flags.Parse([]string{"--default-ovn-image=example.test/ovn:1"}))
	operator = withUnreadableCentrals(operator)
	scheme, err := operator.Scheme()
	testenv.Must(t, err)

	w.management = testenv.Start(t, testenv.Setup{
		Scheme: scheme, CRDPaths: []string{generated + "crds", testenv.CertificateCRD(t)}, WebhookPaths: []string{generated + "webhook"},
	})
	w.target = testenv.Start(t, testenv.Setup{Scheme: scheme})
	w.management.Register(t, "target", w.target.Kubeconfig)
	stop := w.management.Run(t, operator)
	w.restart = func(meanwhile func()) {
		stop()
		defer func() { stop = w.management.Run(t, operator) }()
		meanwhile()
	}

	// The first case installs cert-manager's and the autoscaler's kinds on the target.
	for _, c := range []struct {
		name string
		run  func(*testing.T, *world)
	}{
		{"optional kinds installed late", testLateKinds},
		{"unknown cluster", testUnknownCluster},
		{"central on a target", testRemoteCentral},
		{"central on the management cluster", testLocalCentral},
		{"certificates", testCertificates},
		{"node ports", testNodePorts},
		{"readiness", testReadiness},
		{"Raft in status and metrics", testRaftIsShown},
		{"repair of a member", testRepair},
		{"repairs that need a person", testRefusedRepairs},
		{"replacement of a member", testReplacement},
		{"scaling", testScaling},
		{"claims of more members than are asked for", testResumingWithFewerReplicas},
		{"election timer", testElectionTimer},
		{"larger volumes", testLargerVolumes},
		{"roll of the members", testRoll},
		{"a new image is tried first", testImageCheck},
		{"upgrade, chassis first", testUpgradeChassisFirst},
		{"upgrade, central first", testUpgradeCentralFirst},
		{"upgrade that fails and is put back", testUpgradeThatFails},
		{"upgrade of an older schema alone", testOlderSchemaIsConverted},
		{"identity outlives the central", testIdentityOutlivesCentral},
		{"claims without an identity", testUnexplainedClaim},
		{"failed creation", testFailedCreation},
		{"suspension", testSuspension},
		{"relay", testRelay},
		{"backup runs", testBackupRuns},
		{"backups on request", testBackupRequests},
		{"backup children", testBackupChildren},
		{"restore of a snapshot", testRestore},
		{"refused snapshots, and the order of restores", testRefusedRestores},
		{"rebuild from a survivor", testRebuild},
		{"schema of a restore", testRestoreSchema},
		{"deletion policy", testDeletionPolicy},
		{"a namesake keeps its claims", testNamesakeKeepsItsClaims},
		{"central on a target that refuses", testCentralFaults},
		{"Services without an address", testServicesWithoutAnAddress},
		{"warnings", testWarnings},
		{"chassis on a target", testRemoteChassis},
		{"chassis apart from its central", testChassisApart},
		{"chassis and relays", testChassisRelays},
		{"chassis of an upgrading central", testChassisFollowsUpgrade},
		{"roll of the nodes", testChassisRoll},
		{"nodes that a roll leaves alone", testChassisRollSkips},
		{"a release that builds pods in another way", testNewRelease},
		{"changed node values", testChangedValues},
		{"gateways", testGateways},
		{"leaving nodes", testLeavingNodes},
		{"adopted Chassis rows", testAdoption},
		{"too many nodes", testTooManyNodes},
		{"node between two chassis", testNodeBetweenChassis},
		{"foreign objects in a chassis's way", testChassisClashes},
		{"chassis that is refused its reads", testChassisRefusedReads},
		{"schema and webhook rules", testAdmission},
		{"immutable fields", testImmutableFields},
		{"placement is judged as on a pod", testPlacementMatchesPods},
	} {
		t.Run(c.name, func(t *testing.T) { c.run(t, w) })
	}
}

// site is one case's namespace, and the cluster that its children land on.
type site struct {
	*world
	t         *testing.T
	namespace string
	cluster   *testenv.Cluster
	ref       *api.TargetClusterRef
}

func (w *world) remote(t *testing.T, namespace string) *site {
	w.target.Namespace(t, namespace)
	return &site{w, t, w.management.Namespace(t, namespace), w.target, &api.TargetClusterRef{Name: "target"}}
}

func (w *world) local(t *testing.T, namespace string) *site {
	return &site{w, t, w.management.Namespace(t, namespace), w.management, nil}
}

func (s *site) named(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: s.namespace, Name: name}
}

// submit creates a custom resource, and deletes it with the case so that it cannot disturb the next.
func submit[T reconcile.Object](s *site, obj T) T {
	s.t.Helper()
	testenv.Must(s.t, s.management.Client.Create(s.t.Context(), obj))
	s.t.Cleanup(func() {
		testenv.Must(s.t, client.IgnoreNotFound(s.management.Client.Delete(context.Background(), obj)))
	})
	return obj
}

func remove[T client.Object](s *site, cluster *testenv.Cluster, obj T) {
	s.t.Helper()
	testenv.Must(s.t, cluster.Client.Delete(s.t.Context(), obj, client.PropagationPolicy(metav1.DeletePropagationBackground)))
	testenv.AwaitGone(s.t, cluster, obj)
}

// await returns the child of that name once it exists and passes the checks.
func await[T client.Object](s *site, name string, checks ...func(T) bool) T {
	s.t.Helper()
	obj := reconcile.NewObject[T]()
	obj.SetNamespace(s.namespace)
	obj.SetName(name)
	testenv.Eventually(s.t, fmt.Sprintf("%T %s is as expected", obj, name), func() error {
		if err := testenv.Refresh(s.t, s.cluster, obj); err != nil {
			return err
		}
		for _, check := range checks {
			if !check(obj) {
				return fmt.Errorf("it is %+v", obj)
			}
		}
		return nil
	})
	return obj
}

// expect waits for a condition with the reason, whose message holds the text.
func expect[T reconcile.Object](s *site, obj T, condition string, status metav1.ConditionStatus, reason, text string) {
	s.t.Helper()
	testenv.Eventually(s.t, fmt.Sprintf("%s says %q", condition, text), func() error {
		if found := testenv.AwaitCondition(s.t, s.management, obj, condition, status, reason); !strings.Contains(found.Message, text) {
			return errors.New(found.Message)
		}
		return nil
	})
	reach(obj, condition, status, reason)
}

// inventory maps "Kind name" to the resource version, for every kind of child.
func (s *site) inventory() map[string]string {
	s.t.Helper()
	found := map[string]string{}
	for _, list := range []client.ObjectList{
		&appsv1.DaemonSetList{}, &appsv1.DeploymentList{}, &appsv1.StatefulSetList{}, &batchv1.CronJobList{}, &batchv1.JobList{},
		&certmanagerv1.CertificateList{}, &corev1.ConfigMapList{}, &corev1.PersistentVolumeClaimList{}, &corev1.SecretList{},
		&corev1.ServiceList{}, &policyv1.PodDisruptionBudgetList{},
	} {
		testenv.Must(s.t, s.cluster.Client.List(s.t.Context(), list, client.InNamespace(s.namespace)))
		testenv.Must(s.t, meta.EachListItem(list, func(item runtime.Object) error {
			gvk, err := s.cluster.Client.GroupVersionKindFor(item)
			found[gvk.Kind+" "+item.(client.Object).GetName()] = item.(client.Object).GetResourceVersion()
			return err
		}))
	}
	return found
}

// daemons answers control commands in the place of pods, which these clusters cannot run.
type daemons struct{ answers, chassisRows sync.Map }

func (d *daemons) set(namespace, pod, answer string) { d.answers.Store(namespace+"/"+pod, answer) }

func (d *daemons) appctl(_ context.Context, _ *rest.Config, daemon ovsdb.Daemon, command ...string) (string, error) {
	if command[0] == "version" {
		return daemon.Container + " 25.03.0\n", nil
	}
	if answer, known := d.answers.Load(daemon.Namespace + "/" + daemon.Pod); known {
		return answer.(string), nil
	}
	return "", errors.New("container not found")
}
