package operator

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

const (
	centralKind = "OVNCentral"
	chassisKind = "OVNChassis"
	restoreKind = "OVNRestore"
)

// resource is the smallest valid resource of a kind, with more fields of its spec given as YAML.
func (s *site) resource(kind, name, fields string) *unstructured.Unstructured {
	s.t.Helper()
	var spec, more map[string]any
	testenv.Must(s.t, yaml.Unmarshal([]byte(map[string]string{
		centralKind: "{tls: {issuerRef: {name: ovn-ca}}}",
		chassisKind: "{centralRef: {name: ovn}, nodeSelector: {a: b}}",
		restoreKind: "{centralRef: {name: ovn}, from: Volume}",
	}[kind]), &spec))
	testenv.Must(s.t, yaml.Unmarshal([]byte("{"+fields+"}"), &more))
	maps.Copy(spec, more)
	obj := &unstructured.Unstructured{Object: map[string]any{"spec": spec}}
	obj.SetGroupVersionKind(v1alpha1.GroupVersion.WithKind(kind))
	obj.SetNamespace(s.namespace)
	obj.SetName(name)
	return obj
}

func (s *site) try(obj client.Object) error {
	return s.management.Client.Create(s.t.Context(), obj, client.DryRunAll, client.FieldValidation(metav1.FieldValidationStrict))
}

// requireVerdict wants a refusal that holds each text, or no refusal if there is none.
func requireVerdict(t *testing.T, what string, err error, texts ...string) {
	t.Helper()
	if (err != nil) != (len(texts) > 0) {
		t.Errorf("%s: got %v, want %q", what, err, texts)
		return
	}
	for _, text := range texts {
		if !strings.Contains(err.Error(), text) {
			t.Errorf("%s: %q is not in: %v", what, text, err)
		}
	}
}

func testAdmission(t *testing.T, w *world) {
	s := w.local(t, "admission")
	testenv.Must(t, w.management.Client.Create(t.Context(), &schedulingv1.PriorityClass{ObjectMeta: metav1.ObjectMeta{Name: "high"}}))

	for kind, cases := range map[string][][]string{
		centralKind: {
			{""},
			{"northbound: {replicas: 5, inactivityProbeMs: 0, priorityClassName: high, nodePortBase: 32763}"},
			{"tls: {issuerRef: {name: ''}}", "spec.tls.issuerRef.name"},
			{"tls: {issuerRef: {name: a, kind: Other}}", "spec.tls.issuerRef.kind"},
			{"image: {repository: a}", "exactly one of image.tag or image.digest must be set"},
			{"northbound: {replicas: 2}", "spec.northbound.replicas", "replicas must be odd"},
			{"northbound: {replicas: 7}", "spec.northbound.replicas"},
			{"southbound: {storage: {size: 1G}}", "spec.southbound.storage.size"},
			{"southbound: {storage: {size: 0Gi}}", "size must be greater than zero"},
			{"southbound: {electionTimerMs: 999}", "spec.southbound.electionTimerMs"},
			{"northd: {threads: 17}", "spec.northd.threads"},
			{"northd: {deployment: {preStopSleepSeconds: 30}}", "preStopSleepSeconds must be strictly less than terminationGracePeriodSeconds"},
			{"northd: {deployment: {strategy: {type: Recreate, rollingUpdate: {}}}}", "spec.northd.deployment.strategy.rollingUpdate: Forbidden"},
			{"northd: {deployment: {strategy: {type: Sudden}}}", "spec.northd.deployment.strategy.type"},
			{"northd: {deployment: {strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 0%}}}}", "may not be 0 when `maxSurge` is 0"},
			{"northd: {deployment: {strategy: {rollingUpdate: {maxSurge: 200%, maxUnavailable: 0}}}}"},
			{"northd: {deployment: {strategy: {rollingUpdate: {maxSurge: 0}}}}"},
			{"northd: {deployment: {strategy: {rollingUpdate: {maxUnavailable: 0}}}}"},
			{"northd: {deployment: {strategy: {rollingUpdate: {maxUnavailable: 101%}}}}", "must not be greater than 100%"},
			{"northd: {deployment: {strategy: {rollingUpdate: {maxUnavailable: some}}}}", "rollingUpdate.maxUnavailable: Invalid"},
			{"northd: {deployment: {strategy: {rollingUpdate: {maxSurge: some, maxUnavailable: 1}}}}", "rollingUpdate.maxSurge: Invalid"},
			{"northd: {deployment: {strategy: {rollingUpdate: {maxSurge: -1, maxUnavailable: -5%}}}}", "rollingUpdate.maxSurge: Invalid", "rollingUpdate.maxUnavailable: Invalid"},
			{"northbound: {nodePortBase: 32766}", "spec.northbound.nodePortBase", "nodePortBase 32766 leaves no room for 3 replicas below 32767"},
			{"northbound: {nodePortBase: 30649}", "spec.southbound.nodePortBase", "northbound and southbound nodePort ranges overlap"},
			{"northbound: {nodePortBase: 30648}"},
			{"relay: {replicas: 1, externallyReachable: true, nodePort: 30654}, deletionPolicy: Delete, jobs: {priorityClassName: high}"},
			{"relay: {}", "spec.relay.replicas: Required"},
			{"relay: {replicas: 0}", "spec.relay.replicas"},
			{"relay: {replicas: 1, nodePort: 30700}", "relay.nodePort requires relay.externallyReachable"},
			{"relay: {replicas: 1, externallyReachable: true, nodePort: 80}", "spec.relay.nodePort"},
			{
				"relay: {replicas: 1, externallyReachable: true, nodePort: 30651}",
				"spec.relay.nodePort", "relay nodePort 30651 falls inside the southbound nodePort range 30651-30653",
			},
			{"relay: {replicas: 1}, northbound: {nodePortBase: 30659}", "relay nodePort 30661 falls inside the northbound nodePort range 30659-30661"},
			{
				"relay: {replicas: 1, priorityClassName: absent, verticalAutoscaling: {updateMode: 'Off', minAllowed: {cpu: 2}, maxAllowed: {cpu: 1}}}," +
					"jobs: {priorityClassName: absent, tolerations: [{value: a}], resources: {requests: {cpu: 2}, limits: {cpu: 1}}}",
				"spec.relay.priorityClassName: Not found", "spec.relay.verticalAutoscaling.minAllowed[cpu]",
				"spec.jobs.priorityClassName: Not found", "spec.jobs.tolerations[0]", "spec.jobs.resources.requests[cpu]",
			},
			{"backup: {schedule: '@daily', retentionDays: 1, s3: {bucket: b, endpoint: 'https://[2001:db8::1]:9000/', credentialsSecretRef: {name: s}}}"},
			{"backup: {schedule: '61 * * * *'}", "spec.backup.schedule", "invalid cron expression"},
			{"backup: {schedule: '* * * * * *'}", "invalid cron expression"},
			{"backup: {schedule: 'TZ=UTC'}", "invalid cron expression"},
			{"backup: {retentionDays: 0}", "spec.backup.retentionDays"},
			{"backup: {storage: {size: 1G}}", "spec.backup.storage.size"},
			{"backup: {s3: {}}", "spec.backup.s3.bucket: Required", "spec.backup.s3.endpoint: Required", "spec.backup.s3.credentialsSecretRef: Required"},
			{
				"backup: {s3: {bucket: '', endpoint: 'http://a', credentialsSecretRef: {name: ''}}}",
				"spec.backup.s3.bucket", "spec.backup.s3.endpoint", "spec.backup.s3.credentialsSecretRef.name",
			},
			{
				"backup: {s3: {bucket: b, endpoint: 'https://a/b', credentialsSecretRef: {name: S}}}",
				"spec.backup.s3.endpoint", "no user, path or query", "spec.backup.s3.credentialsSecretRef.name",
			},
			{"backup: {s3: {bucket: b, endpoint: 'https://a', credentialsSecretRef: {name: s}, image: {repository: a}}}", "exactly one of image.tag"},
			{"deletionPolicy: Orphan", "spec.deletionPolicy"},
			{"targetClusterRef: {name: ''}", "spec.targetClusterRef.name"},
			{"southbound: {inactivityProbeMs: -1, nodePortBase: 29999}", "spec.southbound.inactivityProbeMs", "spec.southbound.nodePortBase"},
			{"northd: {deployment: {replicas: 0, terminationGracePeriodSeconds: 9}}", "deployment.replicas", "deployment.terminationGracePeriodSeconds"},
			{"southbound: {verticalAutoscaling: {updateMode: Often, minReplicas: 0}}", "verticalAutoscaling.updateMode", "verticalAutoscaling.minReplicas"},
			{"southbound: {verticalAutoscaling: {updateMode: Auto, maxAllowed: {pods: 1}}}", "maxAllowed may only name cpu and memory"},
			{"southbound: {priorityClassName: absent}", "spec.southbound.priorityClassName: Not found"},
			{"southbound: {priorityClassName: absent}, targetClusterRef: {name: target}"},
			{"southbound: {verticalAutoscaling: {updateMode: Auto, minAllowed: {pods: 1}}}", "minAllowed may only name cpu and memory"},
			{
				"northbound: {verticalAutoscaling: {updateMode: Auto, minAllowed: {cpu: 2}, maxAllowed: {cpu: 1}}}," +
					"northd: {deployment: {resources: {requests: {cpu: 2}, limits: {cpu: 1}}}}",
				"spec.northbound.verticalAutoscaling.minAllowed[cpu]", "must not exceed maxAllowed",
				"spec.northd.deployment.resources.requests[cpu]", "cpu request must not exceed limit (1)",
			},
		},
		chassisKind: {
			{""},
			{"encapNetwork: '2001:db8::/64', remoteProbeIntervalMs: 0, updateStrategy: {maxUnavailable: 1%}"},
			{"centralRef: {name: ''}", "spec.centralRef.name"},
			{"nodeSelector: {}", "spec.nodeSelector"},
			{"nodeSelector: {a: 'b c'}", "spec.nodeSelector"},
			{"gateway: {nodeSelector: {a: b}}, jobs: {priorityClassName: high}"},
			{"gateway: {nodeSelector: {}}", "spec.gateway.nodeSelector"},
			{"gateway: {nodeSelector: {'a b': c}}", "spec.gateway.nodeSelector"},
			{"jobs: {priorityClassName: absent}", "spec.jobs.priorityClassName: Not found"},
			{"jobs: {nodeSelector: {a: b}}", `unknown field "spec.jobs.nodeSelector"`},
			{"jobs: {resources: {requests: {cpu: 2}, limits: {cpu: 1}}}", "spec.jobs.resources.requests[cpu]", "cpu request must not exceed limit (1)"},
			{"image: {repository: a}", "spec.image", "exactly one of image.tag or image.digest must be set"},
			{"remoteProbeIntervalMs: -1", "spec.remoteProbeIntervalMs"},
			{"updateStrategy: {type: Recreate}", "spec.updateStrategy.type"},
			{"bridgeMappings: [{physicalNetwork: 'a:b', bridge: br}]", "spec.bridgeMappings[0].physicalNetwork"},
			{"bridgeMappings: [{physicalNetwork: a, bridge: sixteen-letters-}]", "spec.bridgeMappings[0].bridge"},
			{"encapType: gre", "spec.encapType"},
			{"encapNetwork: 192.0.2.1", "encapNetwork must be a CIDR"},
			{"ovs: {revalidatorThreads: 0}", "spec.ovs.revalidatorThreads"},
			{"ovs: {datapathType: dpdk}", "spec.ovs.datapathType"},
			{"controller: {resources: {requests: {memory: 2Gi}, limits: {memory: 1Gi}}}", "memory request must not exceed limit (1Gi)"},
			{"updateStrategy: {type: OnDelete, maxUnavailable: 1}", "maxUnavailable applies to RollingUpdate only"},
			{"updateStrategy: {maxUnavailable: some}", `maxUnavailable must be an integer or a percentage such as "25%"`},
			{"updateStrategy: {maxUnavailable: 0%}", "maxUnavailable must resolve to at least 1 for RollingUpdate"},
			{"updateStrategy: {maxUnavailable: 101%}", "must not be greater than 100%"},
			{"bridgeMappings: [{physicalNetwork: a, bridge: br}, {physicalNetwork: b, bridge: br}]", "spec.bridgeMappings[1].bridge: Duplicate value"},
			{"bridgeMappings: [{physicalNetwork: a, bridge: br1}, {physicalNetwork: a, bridge: br2}]", "Duplicate value"},
			{"bridgeMappings: [{physicalNetwork: a, bridge: '$(id)'}]", "spec.bridgeMappings[0].bridge"},
			{"bridgeMappings: [{physicalNetwork: a, bridge: '--'}]", "must not start with a dash"},
			{"uplinks: [{interface: 'eth1;id', bridge: br}]", "spec.uplinks[0].interface"},
			{"uplinks: [{interface: eth1, bridge: br-int}]", "spec.uplinks[0].bridge", "integration bridge"},
			{"uplinks: [{interface: eth1, bridge: br}, {interface: br, bridge: br2}]", "spec.uplinks[1].interface", "not a bridge"},
		},
	} {
		for _, c := range cases {
			requireVerdict(t, kind+" "+c[0], s.try(s.resource(kind, "name", c[0])), c[1:]...)
		}
	}

	requireVerdict(t, "longest central", s.try(s.resource(centralKind, strings.Repeat("a", 45), "")))
	requireVerdict(t, "long central", s.try(s.resource(centralKind, strings.Repeat("a", 46), "")), "metadata.name", "name must be at most 45 characters")
	requireVerdict(t, "dotted central", s.try(s.resource(centralKind, "a.b", "")), "metadata.name", "hold no dot")
	requireVerdict(t, "long chassis", s.try(s.resource(chassisKind, strings.Repeat("a", 43), "")), "name must be at most 42 characters")

	example, err := os.ReadFile("../../../../docs/examples/ovn.yaml")
	testenv.Must(t, err)
	for document := range bytes.SplitSeq(example, []byte("\n---\n")) {
		obj := &unstructured.Unstructured{}
		testenv.Must(t, yaml.Unmarshal(document, obj))
		obj.SetNamespace(s.namespace)
		requireVerdict(t, "the example "+obj.GetKind(), s.try(obj))
	}
}

func testImmutableFields(t *testing.T, w *world) {
	s := w.local(t, "immutable")
	central := s.resource(centralKind, "ovn", "suspend: true")
	chassis := s.resource(chassisKind, "ovn", "suspend: true, targetClusterRef: {name: a}")
	for obj, cases := range map[*unstructured.Unstructured][][]string{
		central: {
			{"northbound: {inactivityProbeMs: 0, externallyReachable: true}"},
			{"northbound: {nodePortBase: 30651}", "ranges overlap"},
			{"northbound: {priorityClassName: absent}", "Not found"},
			{"northbound: {replicas: 5, electionTimerMs: 2000, storage: {size: 2Gi}}"},
			{"northbound: {replicas: 4}", "replicas must be odd"},
			{"northbound: {replicas: 5, nodePortBase: 30648}", "ranges overlap"},
			{"backup: {storage: {size: 2Gi}}, relay: {replicas: 1}, deletionPolicy: Delete"},
			{"backup: {storage: {storageClassName: fast}}", "spec.backup.storage", "storageClassName is immutable"},
			{"jobs: {priorityClassName: absent}", "Not found"},
			{"southbound: {storage: {storageClassName: fast}}", "storageClassName is immutable"},
			{"targetClusterRef: {name: a}", "targetClusterRef is immutable (adding or removing it"},
		},
		chassis: {
			{"encapType: vxlan"},
			{"ovs: {datapathType: netdev}", "ovs.datapathType is immutable"},
			{"ovs: {datapathType: system}"},
			{"centralRef: {name: other}", "centralRef is immutable"},
			{"targetClusterRef: {name: b}", "targetClusterRef is immutable (the children already exist"},
			{"targetClusterRef: null", "targetClusterRef is immutable (adding or removing it"},
		},
	} {
		testenv.Must(t, w.management.Client.Create(t.Context(), obj))
		for _, c := range cases {
			patch, err := yaml.YAMLToJSON([]byte("spec: {" + c[0] + "}"))
			testenv.Must(t, err)
			err = w.management.Client.Patch(t.Context(), obj.DeepCopy(), client.RawPatch(types.MergePatchType, patch), client.DryRunAll)
			requireVerdict(t, obj.GetKind()+" "+c[0], err, c[1:]...)
		}
	}
}

func testWarnings(t *testing.T, w *world) {
	s := w.local(t, "retention")
	central := s.resource(centralKind, "ovn", "suspend: true")
	testenv.Must(t, w.management.Client.Create(t.Context(), central))
	for spec, want := range map[string]string{
		`"backup": {"retentionDays": 15}, "northbound": {"replicas": 5, "storage": {"size": "2Gi"}}`: "",

		`"southbound": {"replicas": 1}`:                "Warning: spec.southbound.replicas goes from 3 to 1: the claims of the members that leave are deleted\n",
		`"northbound": {"storage": {"size": "512Mi"}}`: "Warning: spec.northbound.storage.size goes from 1Gi to 512Mi: no claim is made smaller\n",
		`"backup": {"retentionDays": 3}`:               "Warning: spec.backup.retentionDays goes from 14 to 3: the next backup deletes every snapshot on the volume that is more than 3 days old\n",
	} {
		var warnings strings.Builder
		config := rest.CopyConfig(w.management.Config)
		config.WarningHandler = rest.NewWarningWriter(&warnings, rest.WarningWriterOptions{})
		c, err := client.New(config, client.Options{})
		testenv.Must(t, err)
		patch := client.RawPatch(types.MergePatchType, []byte(`{"spec": {`+spec+`}}`))
		testenv.Must(t, c.Patch(t.Context(), central.DeepCopy(), patch, client.DryRunAll))
		equal(t, spec, warnings.String(), want)
	}
}

func testPlacementMatchesPods(t *testing.T, w *world) {
	s := w.local(t, "placement")
	nodeTerm := func(term string) string {
		return "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [" + term + "]}}}"
	}
	for fields, valid := range map[string]bool{
		"nodeSelector: {zone: a}, tolerations: [{operator: Exists}, {key: a, value: b, effect: NoExecute, tolerationSeconds: 1}]":               true,
		nodeTerm("{matchExpressions: [{key: a, operator: Gt, values: ['1']}], matchFields: [{key: metadata.name, operator: In, values: [a]}]}"): true,

		"nodeSelector: {'a b': c}":                            false,
		"tolerations: [{value: a}]":                           false,
		"tolerations: [{key: a, operator: Exists, value: b}]": false,
		"tolerations: [{key: a, operator: Near}]":             false,
		"tolerations: [{key: a, effect: Never}]":              false,
		"tolerations: [{key: a, tolerationSeconds: 1}]":       false,

		nodeTerm(""): false,
		nodeTerm("{matchExpressions: [{key: a, operator: In}, {key: a, operator: Exists, values: [b]}]}"): false,
		nodeTerm("{matchExpressions: [{key: a, operator: Lt}, {key: a, operator: Near}]}"):                false,
		nodeTerm("{matchFields: [{key: spec.unschedulable, operator: In}]}"):                              false,

		"affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 0, preference: {}}]}}":                         false,
		"affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: 'a b'}]}}":                                  false,
		"affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 101, podAffinityTerm: {topologyKey: a}}]}}": false,
		"topologySpreadConstraints: [{maxSkew: 0, topologyKey: '', whenUnsatisfiable: Never}]":                                               false,
	} {
		pod := &corev1.Pod{ObjectMeta: s.named("pod")}
		testenv.Must(t, yaml.Unmarshal([]byte("{containers: [{name: a, image: a}], "+fields+"}"), &pod.Spec))
		ofPod := faults(s.try(pod), "spec.")
		equal(t, fields+" is valid on a pod", len(ofPod) == 0, valid)
		equal(t, fields, faults(s.try(s.resource(centralKind, "ovn", "northd: {deployment: {"+fields+"}}")), "spec.northd.deployment."), ofPod)
	}
}

// faults lists the fields that a refusal names, each with its kind of fault.
func faults(err error, prefix string) []string {
	if err == nil {
		return nil
	}
	status, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok || status.ErrStatus.Details == nil {
		return []string{err.Error()}
	}
	var found []string
	for _, cause := range status.ErrStatus.Details.Causes {
		found = append(found, strings.TrimPrefix(cause.Field, prefix)+": "+string(cause.Type))
	}
	slices.Sort(found)
	return slices.Compact(found)
}
