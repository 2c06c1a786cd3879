package raft

import (
	"fmt"
	"slices"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// diskTrouble takes no step: given room, a member's pod brings it back by itself.
func (v View) diskTrouble() Plan {
	if slices.ContainsFunc(v.Members, func(m Member) bool { return m.is(v1alpha1.MemberDiskFull) }) {
		message := "raise storage.size, or delete the files that are set aside"
		for _, m := range v.Members {
			if m.is(v1alpha1.MemberDiskFull) && m.Inspection.Unsaved {
				message += fmt.Sprintf("; do not restart %s, whose file lacks entries", m.Name)
			}
		}
		return Plan{Refusal: Refusal{v1alpha1.ReasonVolumeFull, message}}
	}
	for i := range v.Members {
		if m := &v.Members[i]; m.is(v1alpha1.MemberFailed) && !v.canSpare(m) {
			return refuse("%s may hold entries that no file has: bring the others back, or delete its pod and risk the last writes", m.Name)
		}
	}
	return Plan{}
}
