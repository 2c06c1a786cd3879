package operator

import (
	"context"
	"flag"
	"os"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/switchyard-operators/switchyard/internal/common/manager"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
)

// The schema's refusals come first, so the webhook's own show only under a CRD that checks nothing.
func TestChassisWebhookWithoutASchema(t *testing.T) {
	text, err := os.ReadFile(generated + "crds/ovn.openstack.c5c3.io_ovnchassis.yaml")
	testenv.Must(t, err)
	crd := &apiextensionsv1.CustomResourceDefinition{}
	testenv.Must(t, yaml.Unmarshal(text, crd))
	crd.Spec.Versions[0].Schema.OpenAPIV3Schema.Properties["spec"] = apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)}

	operator := New(BindFlags(flag.NewFlagSet("", flag.ContinueOnError)), nil, nil, nil)
	operator.Controllers = func(context.Context, *manager.Runtime) error { return nil }
	scheme, err := operator.Scheme()
	testenv.Must(t, err)
	w := &world{management: testenv.Start(t, testenv.Setup{
		Scheme: scheme, CRDs: []*apiextensionsv1.CustomResourceDefinition{crd}, WebhookPaths: []string{generated + "webhook"},
	})}
	w.management.Run(t, operator)
	s := w.local(t, "loose")

	requireVerdict(t, "all at once", s.try(s.resource(chassisKind, "name", `centralRef: {name: ''}, nodeSelector: {}, gateway: {},
		targetClusterRef: {}, image: {}, ovs: {revalidatorThreads: 0},
		bridgeMappings: [{physicalNetwork: a, bridge: br1}, {physicalNetwork: a, bridge: br2}]`)),
		"spec.centralRef.name: Required value: centralRef.name must be set",
		"spec.nodeSelector: Required value: nodeSelector must carry at least one label",
		"spec.gateway.nodeSelector: Required value: gateway.nodeSelector must carry at least one label",
		"spec.targetClusterRef.name: Required value: target cluster name must be set",
		"spec.image.repository: Required value: repository must be set",
		"exactly one of image.tag or image.digest must be set",
		"spec.ovs.revalidatorThreads: Invalid value: 0: revalidatorThreads must be at least 1",
		"spec.bridgeMappings[1].physicalNetwork: Duplicate value")

	chassis := s.resource(chassisKind, "name", "targetClusterRef: {name: a}")
	testenv.Must(t, w.management.Client.Create(t.Context(), chassis))
	for patch, message := range map[string]string{
		`{"spec": {"centralRef": {"name": "b"}}}`:       "centralRef is immutable",
		`{"spec": {"targetClusterRef": {"name": "b"}}}`: "targetClusterRef is immutable (the children already exist on the previously named cluster)",
		`{"spec": {"targetClusterRef": null}}`:          "targetClusterRef is immutable (adding or removing it after creation is not permitted)",
	} {
		err := w.management.Client.Patch(t.Context(), chassis.DeepCopy(), client.RawPatch(types.MergePatchType, []byte(patch)))
		requireVerdict(t, patch, err, "denied the request", message)
	}
}
