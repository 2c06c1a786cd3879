package manager_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"

	"github.com/switchyard-operators/switchyard/internal/common/target"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
)

func TestTheMapperAnswersAsTheUsualOne(t *testing.T) {
	cluster := testenv.Start(t, testenv.Setup{Scheme: clientgoscheme.Scheme})
	client, err := rest.HTTPClientFor(cluster.Config)
	testenv.Must(t, err)
	usual, err := apiutil.NewDynamicRESTMapper(cluster.Config, client)
	testenv.Must(t, err)
	lean, err := target.NewMapper(cluster.Config, client)
	testenv.Must(t, err)
	found := 0
	for _, gvk := range []schema.GroupVersionKind{
		{Version: "v1", Kind: "Pod"}, {Version: "v1", Kind: "Pod"}, {Version: "v1", Kind: "Node"}, {Version: "v1", Kind: "Endpoints"},
		{Group: "apps", Version: "v1", Kind: "StatefulSet"}, {Group: "apps", Kind: "Deployment"},
		{Group: "apps", Version: "v1", Kind: "Scale"}, {Group: "apps", Version: "v9", Kind: "Deployment"},
		{Group: "example.com", Version: "v1", Kind: "Widget"},
	} {
		want, wantErr := usual.RESTMapping(gvk.GroupKind(), gvk.Version)
		got, err := lean.RESTMapping(gvk.GroupKind(), gvk.Version)
		switch {
		case err == nil && wantErr == nil && *got == *want:
			found++
		case !meta.IsNoMatchError(err) || !meta.IsNoMatchError(wantErr):
			t.Errorf("%s gives %v (%v), want %v (%v)", gvk, got, err, want, wantErr)
		}
	}
	if list, err := lean.RESTMapping(schema.GroupKind{Kind: "PodList"}, "v1"); err != nil || list.Scope != meta.RESTScopeNamespace {
		t.Errorf("a list of pods gives %v: %v", list, err)
	}
	if found != 6 {
		t.Errorf("%d kinds were found, want 6", found)
	}
}
