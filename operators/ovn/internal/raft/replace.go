package raft

import (
	"fmt"
	"strings"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// replace takes a member out on a person's word. A new pod then finds an empty volume, and repair joins it.
func (v View) replace(goal Goal) Plan {
	for i := range goal.Replicas {
		m, was := &v.Members[i], goal.Recorded
		if strings.TrimSuffix(goal.Replace, "/") == m.Name {
			return refuse("%s needs a server ID as well, as in %s/%s", v1alpha1.AnnotationReplaceMember, m.Name, m.ServerID())
		}
		asked := m.ServerID() != "" && goal.Replace == m.Name+"/"+m.ServerID()
		// Once the server is kicked, only the record still ties the request to the claim.
		begun := was != nil && was.Type == v1alpha1.OperationReplace && was.Member == m.Name && was.ClaimUID == m.ClaimUID && len(m.Servers) == 0
		if !asked && !begun || len(m.Servers) == 0 && m.ClaimUID == "" {
			continue
		}
		if !v.canSpare(m) {
			return refuse("%s is not replaced while the other healthy members are no majority: bring them back, or remove %s",
				m.Name, v1alpha1.AnnotationReplaceMember)
		}
		why := fmt.Sprintf("%s names %s", v1alpha1.AnnotationReplaceMember, m.Name)
		next := plan(v1alpha1.OperationReplace, m.Name, v1alpha1.StepDiscard, why)
		if len(m.Servers) > 0 {
			next = kick(v1alpha1.OperationReplace, m.Name, m.Servers[0], why)
		}
		next.ClaimUID = m.ClaimUID
		return next
	}
	return Plan{}
}
