package kinds

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// State sums up a resource.
type State string

// The states.
const (
	Ready State = "Ready"
	// Unseen means that the status is not about the present spec.
	Unseen      State = "Unseen"
	Progressing State = "Progressing"
	// NotReady means that something is wrong, and that the operator keeps trying.
	NotReady State = "NotReady"
	// Stalled means that nothing will move until a person acts.
	Stalled   State = "Stalled"
	Suspended State = "Suspended"
	Deleting  State = "Deleting"
	// Drifted means that a router has applied its config, and that someone has changed it since.
	Drifted State = "Drifted"
	// Previewed means that a dry run has its answers.
	Previewed State = "Previewed"
)

// Reasons for a binding that is Ready by its conditions, since every config is written.
const (
	reasonRoutersFailed  = "RoutersFailed"
	reasonRoutersPending = "RoutersPending"
)

// progress holds the reasons that a healthy change passes through.
var progress = []string{
	v1.ReasonApplying, v1.ReasonVerifying, v1.ReasonPreviewing, v1.ReasonRolloutInProgress,
	v1.ReasonAddressPending, api.ReasonCertificatePending,
	v1alpha1.ReasonStatefulSetProgressing, v1alpha1.ReasonDeploymentProgressing, v1alpha1.ReasonDaemonSetProgressing,
	v1alpha1.ReasonEndpointsPending, v1alpha1.ReasonWaitingForEndpoints, v1alpha1.ReasonServicePending,
	v1alpha1.ReasonClientSecretPending, v1alpha1.ReasonCentralUpgrading, v1alpha1.ReasonRolloutRunning,
	v1alpha1.ReasonImageCheckRunning, v1alpha1.ReasonUpgradeProgressing, v1alpha1.ReasonWaitingForChassis,
	string(v1alpha1.RestorePending), string(v1alpha1.RestoreChecking), string(v1alpha1.RestoreBackingUp),
	string(v1alpha1.RestorePreparing), string(v1alpha1.RestoreSwitching), string(v1alpha1.RestoreResettingClients),
}

// Report says how one resource is doing. Its JSON is an interface: fields are only ever added.
type Report struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Target is the VRouterTarget of a VRouterConfig.
	Target string `json:"target,omitempty"`
	State  State  `json:"state"`
	// Detail has the kind's main figures.
	Detail string `json:"detail,omitempty"`
	// Databases are those of an OVNCentral whose members have been asked.
	Databases []Database `json:"databases,omitempty"`
	// Reason, Message and Advice are absent from a resource that is Ready.
	Reason  string `json:"reason,omitempty"`
	Message string `json:"message,omitempty"`
	Advice  string `json:"advice,omitempty"`
}

// Judge reports on an object of the kind.
func (k Kind) Judge(obj Object) Report {
	report := Report{Kind: k.Kind, Namespace: obj.GetNamespace(), Name: obj.GetName(), Detail: detail(obj), Databases: databasesOf(obj)}
	if config, ok := obj.(*v1.VRouterConfig); ok {
		report.Target = config.Spec.TargetRef.Name
	}
	report.State, report.Reason, report.Message = k.state(obj)
	report.Advice = advise(report)
	return report
}

// IsSuspended reports spec.suspend, where the kind has it.
func IsSuspended(obj Object) bool {
	suspendable, ok := obj.(api.Suspendable)
	return ok && suspendable.Suspended()
}

// requestPending reports a reconcile-now request that the status does not answer yet.
func requestPending(obj Object) bool {
	request := obj.GetAnnotations()[api.AnnotationReconcileNow]
	return request != "" && request != obj.CommonStatus().LastHandledReconcileAt
}

func (k Kind) state(obj Object) (state State, reason, message string) {
	conditions := obj.CommonStatus().Conditions
	summary := meta.FindStatusCondition(conditions, k.summary)
	current := summary != nil && summary.ObservedGeneration == obj.GetGeneration()
	if current {
		reason, message = summary.Reason, summary.Message
		// These two name the cause, where the summary may only say NotAllReady.
		for _, name := range []string{api.ConditionReconciling, api.ConditionStalled} {
			if cause := meta.FindStatusCondition(conditions, name); cause != nil {
				reason = cause.Reason
			}
		}
	}
	switch {
	case obj.GetDeletionTimestamp() != nil && current && summary.Status != metav1.ConditionTrue:
		return Deleting, reason, message
	case obj.GetDeletionTimestamp() != nil:
		return Deleting, "", "Waiting for the finalizers " + strings.Join(obj.GetFinalizers(), ", ")
	case IsSuspended(obj):
		return Suspended, "", "Nothing is written or repaired while spec.suspend is set"
	case !current:
		return Unseen, "", "The operator has not reported on the present spec"
	case requestPending(obj):
		return Unseen, "", "The operator has not answered the request for a pass"
	case summary.Status == metav1.ConditionTrue:
		return readyState(obj)
	case meta.IsStatusConditionTrue(conditions, api.ConditionStalled):
		return Stalled, reason, message
	case reason == v1.ReasonDryRun:
		return Previewed, reason, message + previewOf(obj)
	case slices.Contains(progress, reason):
		return Progressing, reason, message
	default:
		return NotReady, reason, message
	}
}

func readyState(obj Object) (state State, reason, message string) {
	if drift := meta.FindStatusCondition(obj.CommonStatus().Conditions, v1.ConditionDrifted); drift != nil && drift.Status == metav1.ConditionTrue {
		return Drifted, drift.Reason, drift.Message
	}
	binding, ok := obj.(*v1.VRouterBinding)
	if !ok || binding.Status.Routers == nil {
		return Ready, "", ""
	}
	switch written := meta.FindStatusCondition(binding.Status.Conditions, api.ConditionReady).Message; {
	case binding.Status.Routers.Failed > 0:
		return Stalled, reasonRoutersFailed, written
	case binding.Status.Routers.Pending > 0:
		return Progressing, reasonRoutersPending, written + ". Some routers have yet to apply theirs"
	default:
		return Ready, "", ""
	}
}

func detail(obj Object) string {
	switch obj := obj.(type) {
	case *v1alpha1.OVNCentral:
		return "northbound " + members(obj.Spec.Northbound, obj.Status.Northbound) + ", southbound " + members(obj.Spec.Southbound, obj.Status.Southbound)
	case *v1alpha1.OVNChassis:
		return fmt.Sprintf("%d/%d nodes", obj.Status.NumberReady, obj.Status.DesiredNumberScheduled)
	case *v1alpha1.OVNRestore:
		return restoreDetail(obj)
	case *v1.VRouterDaemon:
		return fmt.Sprintf("%d/%d replicas", obj.Status.ReadyReplicas, obj.Spec.Replicas)
	case *v1.ProxmoxCluster:
		if obj.Status.VMs != nil {
			return fmt.Sprintf("VMs: %d", *obj.Status.VMs)
		}
	case *v1.VRouterBinding:
		return Tally(obj.Status.Routers, Stage(obj))
	}
	return ""
}

// Ref is the resource's name on a command line.
func (r Report) Ref() string { return strings.ToLower(r.Kind) + "/" + r.Name }

// Lines are a heading, and then what is wrong and what to do.
func (r Report) Lines() []string {
	heading := r.Ref() + ": " + string(r.State)
	if r.Reason != "" {
		heading += " (" + r.Reason + ")"
	}
	if r.Detail != "" {
		heading += ", " + r.Detail
	}
	lines := []string{heading}
	if message := strings.TrimSpace(r.Message); message != "" {
		lines = append(lines, strings.Split(message, "\n")...)
	}
	if r.Advice != "" {
		lines = append(lines, "→ "+r.Advice)
	}
	return lines
}

func (r Report) String() string { return strings.Join(r.Lines(), "\n  ") }
