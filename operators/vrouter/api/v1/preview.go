package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// ConditionPreviewed is present during a dry run. It is True once status holds the routers' answers for the present
// spec, whether or not they rejected lines.
const ConditionPreviewed = "Previewed"

// ReasonDryRun is the reason of Previewed, and of Applied or Ready, once a dry run has its answers.
const ReasonDryRun = "DryRun"

// ReasonPreviewing is their reason while a router works on its answer.
const ReasonPreviewing = "Previewing"

// AnnotationExpiresAt has the operator delete a VRouterConfig with previewOf or import at a time given in RFC 3339,
// should whoever made it not get to that.
const AnnotationExpiresAt = "vrouter.kojuro.date/expires-at"

// Diff is how one configuration of a router differs from another, with secrets masked.
type Diff struct {
	// Lines are paths that go, after "- ", and paths that come, after "+ ". A long list is cut.
	// +listType=atomic
	// +optional
	Lines []string `json:"lines,omitempty"`

	// Total is the number of lines before any cut.
	Total int32 `json:"total"`

	// Digest is the same for equal diffs, also if they are cut. An empty diff has none.
	// +optional
	Digest string `json:"digest,omitempty"`
}

// Preview is a router's answer to a dry run.
type Preview struct {
	// Time is when the router was asked.
	Time metav1.Time `json:"time"`

	// Diff is what an apply would change. It is absent until the router has answered.
	// +optional
	Diff *Diff `json:"diff,omitempty"`

	// Rejected are the lines that the router refuses, each with its reason. A long list is cut.
	// +listType=atomic
	// +optional
	Rejected []string `json:"rejected,omitempty"`

	// Config answers spec.import: the router's configuration as a config block, with a placeholder for each secret.
	// +optional
	Config string `json:"config,omitempty"`
}

// Change is what an apply did to a router.
type Change struct {
	// Time is when the operator learnt of it.
	Time metav1.Time `json:"time"`

	// Generation is that of the spec which was applied.
	// +optional
	Generation int64 `json:"generation,omitempty"`

	Diff `json:",inline"`
}
