package v1

// LabelPreviewFor names the binding whose dry run a VRouterConfig serves. Such a config has no LabelBinding.
const LabelPreviewFor = "vrouter.kojuro.date/preview-for"

// BindingPreview sums up the routers' answers to a binding's dry run. Long lists are cut, beside their totals.
type BindingPreview struct {
	// Groups hold the routers that gave the same answer. Those with rejected lines come first, then the largest.
	// +listType=atomic
	// +optional
	Groups []PreviewGroup `json:"groups,omitempty"`

	// TotalGroups is the number of groups before any cut.
	// +optional
	TotalGroups int32 `json:"totalGroups,omitempty"`

	// Pending routers have not answered yet.
	// +optional
	Pending TargetNotes `json:"pending,omitzero"`

	// Failed routers will not answer until a person acts.
	// +optional
	Failed TargetNotes `json:"failed,omitzero"`

	// Removed routers are no longer the binding's, and would lose their VRouterConfig.
	// +optional
	Removed TargetNotes `json:"removed,omitzero"`
}

// PreviewGroup is one answer, with the routers that gave it.
type PreviewGroup struct {
	// Targets name the routers.
	// +listType=atomic
	Targets []string `json:"targets"`

	// TotalTargets is the number of routers before any cut.
	TotalTargets int32 `json:"totalTargets"`

	// Diff is what an apply would change on each of them.
	Diff Diff `json:"diff"`

	// Rejected are the lines that each of them refuses.
	// +listType=atomic
	// +optional
	Rejected []string `json:"rejected,omitempty"`

	// TotalRejected is the number of those lines in each router's own preview.
	// +optional
	TotalRejected int32 `json:"totalRejected,omitempty"`
}

// TargetNotes names some routers, and says something of each.
type TargetNotes struct {
	// Targets are the first of them.
	// +listType=atomic
	// +optional
	Targets []TargetNote `json:"targets,omitempty"`

	// Total is the number of routers before any cut.
	Total int32 `json:"total"`
}

// TargetNote says something of one router.
type TargetNote struct {
	// Name is that of the VRouterTarget.
	Name string `json:"name"`

	// Message says why the router is listed, or what that means for it.
	// +optional
	Message string `json:"message,omitempty"`
}
