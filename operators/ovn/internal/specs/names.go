// Package specs builds the children of an OVNCentral and an OVNChassis, and the addresses that they publish.
// It reads no cluster.
package specs

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// The labels that say what a child is part of.
const (
	LabelName      = "app.kubernetes.io/name"
	LabelInstance  = "app.kubernetes.io/instance"
	LabelComponent = "app.kubernetes.io/component"
)

// Component is one part of an OVNCentral or an OVNChassis.
type Component struct {
	application, instance, suffix string
}

func centralComponent(central, suffix string) Component {
	return Component{application: "ovncentral", instance: central, suffix: suffix}
}

func chassisComponent(chassis, suffix string) Component {
	return Component{application: "ovnchassis", instance: chassis, suffix: suffix}
}

// Name is the name of the component's objects.
func (c Component) Name() string { return c.instance + "-" + c.suffix }

// Suffix is the component's short name, such as "nb".
func (c Component) Suffix() string { return c.suffix }

// Labels mark the component's objects, and select its pods.
func (c Component) Labels() map[string]string {
	return map[string]string{LabelName: c.application, LabelInstance: c.instance, LabelComponent: c.suffix}
}

func (c Component) meta() metav1.ObjectMeta {
	return metav1.ObjectMeta{Name: c.Name(), Labels: c.Labels()}
}

func (c Component) selector() *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: c.Labels()}
}
