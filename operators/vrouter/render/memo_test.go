package render_test

import (
	"fmt"
	"reflect"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"pgregory.net/rapid"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

func memoFixture() fixture {
	return newFixture(v1.VRouterTemplateSpec{Commands: "set a {{ .asn }} {{ .from.site }} {{ .from.binding }}"}, v1.VRouterTemplateSpec{})
}

func TestAMemoRendersOnlyWhatChanged(t *testing.T) {
	f, memo := memoFixture(), &render.Memo{}
	before := make([]render.Result, 2)
	wantFresh := func(a, b bool) {
		t.Helper()
		results, err := memo.Binding(f.binding, f.sources)
		testenv.Must(t, err)
		if (results[0].Config != before[0].Config) != a || (results[1].Config != before[1].Config) != b {
			t.Errorf("got %+v after %+v, want a and b rendered: %t, %t", results, before, a, b)
		}
		before = results
	}
	wantFresh(true, true)
	wantFresh(false, false)
	f.sources.Targets["b"].Generation++
	wantFresh(false, true)
	f.sources.Params["site"].Generation++
	wantFresh(true, true)
}

func TestAMemoChangesNoResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, memo := memoFixture(), &render.Memo{}
		for step := range 12 {
			var edited metav1.Object
			switch target := f.sources.Targets[rapid.SampledFrom([]string{"a", "b"}).Draw(t, "target")]; rapid.IntRange(0, 5).Draw(t, "edit") {
			case 0:
				edited, target.Spec.Params = target, params(rapid.SampledFrom([]string{`{}`, fmt.Sprintf(`{"asn": %d}`, step)}).Draw(t, "params"))
			case 1:
				edited, f.sources.Templates["second"].Spec.Commands = f.sources.Templates["second"], fmt.Sprint("set b ", step)
			case 2:
				edited, f.sources.Params["site"].Spec.Params = f.sources.Params["site"], params(fmt.Sprintf(`{"from": {"site": %d}}`, step))
			case 3:
				edited, f.binding.Spec.Params = f.binding, params(fmt.Sprintf(`{"from": {"binding": %d}}`, step))
			case 4:
				target.Labels = map[string]string{api.LabelShard: rapid.SampledFrom([]string{"", "east"}).Draw(t, "shard")}
			case 5:
				f.binding.Labels = map[string]string{api.LabelShard: rapid.SampledFrom([]string{"", "west"}).Draw(t, "shard")}
			}
			switch {
			case edited == nil:
			case rapid.Bool().Draw(t, "created anew"):
				edited.SetUID(types.UID(fmt.Sprint(step)))
			default:
				edited.SetGeneration(edited.GetGeneration() + 1)
			}
			got, gotErr := memo.Binding(f.binding, f.sources)
			want, wantErr := render.Binding(f.binding, f.sources)
			if gotErr != nil || wantErr != nil {
				t.Fatal(gotErr, wantErr)
			}
			for i := range want {
				if !reflect.DeepEqual(got[i].Config, want[i].Config) || fmt.Sprint(got[i].Err) != fmt.Sprint(want[i].Err) {
					t.Fatalf("got %+v, want %+v", got[i], want[i])
				}
			}
		}
	})
}
