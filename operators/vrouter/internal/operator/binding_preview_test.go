package operator_test

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/providertest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

func (s scene) awaitPreviewed(binding *v1.VRouterBinding, message string) *v1.BindingPreview {
	s.Helper()
	s.awaitMessage(binding, v1.ConditionPreviewed, metav1.ConditionTrue, v1.ReasonDryRun, message)
	return binding.Status.Preview
}

func (s scene) standInOf(binding *v1.VRouterBinding, target string) *v1.VRouterConfig {
	return &v1.VRouterConfig{ObjectMeta: s.meta(render.PreviewName(binding.Name, target))}
}

func testBindingDryRun(s scene) {
	_, a := s.router("a", healthy)
	_, b := s.router("b", healthy)
	s.router("leaves", healthy)
	_, joins := s.router("joins", providertest.Behaviour{Rejected: []string{"no such path"}})
	template, binding := s.template("set one"), s.canaryBinding("a", "b", "leaves")
	s.create(template, binding)
	s.awaitRolledOut(binding)

	testenv.Edit(s, s.cluster, binding, func() { binding.Spec.DryRun, binding.Spec.TargetRefs[2].Name = true, "joins" })
	const summary = "/3 routers would change, 1 reject lines, and 1 would lose their config"
	s.awaitPreviewed(binding, "0"+summary)
	changing := providertest.Behaviour{Diff: []string{"+ two"}}
	a.Behave(changing)
	b.Behave(changing)
	testenv.Edit(s, s.cluster, template, func() { template.Spec.Commands = "set two" })
	s.awaitCommands(a, "set two")
	preview := s.awaitPreviewed(binding, "2"+summary)
	if groups := preview.Groups; len(groups) != 2 || !slices.Equal(groups[0].Rejected, []string{"no such path"}) ||
		!slices.Equal(groups[1].Targets, []string{"a", "b"}) || !slices.Equal(groups[1].Diff.Lines, changing.Diff) || preview.Removed.Targets[0].Name != "leaves" {
		s.Errorf("the preview is %+v", preview)
	}

	a.Behave(healthy)
	testenv.RequestPass(s, s.cluster, binding)
	s.awaitPreviewed(binding, "1"+summary)
	for _, target := range []string{"a", "b", "leaves"} {
		s.awaitApplied(s.configOf(binding, target))
		s.wantGeneration(s.configOf(binding, target), 1)
	}
	s.wantGeneration(s.configOf(binding, "joins"), 0)
	for _, attempt := range append(a.Started()[1:], joins.Started()...) {
		if !attempt.DryRun {
			s.Errorf("a dry run made the attempt %+v", attempt)
		}
	}

	testenv.Edit(s, s.cluster, binding, func() { binding.Spec.DryRun = false })
	s.awaitRolledOut(binding)
	if binding.Status.Preview != nil || meta.FindStatusCondition(binding.Status.Conditions, v1.ConditionPreviewed) != nil {
		s.Errorf("the preview outlasts the dry run: %+v", binding.Status)
	}
	s.wantGeneration(s.configOf(binding, "a"), 2)
	testenv.AwaitGone(s, s.cluster, s.configOf(binding, "leaves"))
	for _, target := range []string{"a", "b", "joins"} {
		testenv.AwaitGone(s, s.cluster, s.standInOf(binding, target))
	}
}

func testDryRunWithoutAnswers(s scene) {
	s.router("good", healthy)
	s.router("bad", healthy)
	s.router("taken", healthy)
	target, off := s.router("off", providertest.Behaviour{Stopped: true})
	rival := s.config("direct", "taken")
	s.create(rival)
	s.awaitApplied(rival)
	binding := s.binding("good", "bad", "taken", "off")
	binding.Spec.DryRun = true
	s.create(s.template(`set one {{ if eq .name "bad" }}{{ .asn }}{{ end }}`), binding)
	s.awaitRollout(binding, v1.ReasonPreviewing, `1/4 routers have yet to answer; waiting for target "off"`)

	off.Behave(healthy)
	testenv.RequestPass(s, s.cluster, target)
	testenv.RequestPass(s, s.cluster, s.standInOf(binding, "off"))
	testenv.AwaitCondition(s, s.cluster, binding, v1.ConditionPreviewed, metav1.ConditionFalse, v1.ReasonReconcileError)
	s.wantText(meta.FindStatusCondition(binding.Status.Conditions, api.ConditionStalled).Message, "2/4 routers cannot be previewed")
	s.wantText(fmt.Sprint(binding.Status.Preview.Failed), ".asn is missing", v1.ReasonTargetConflict)
	s.awaitApplied(rival)
	s.wantGeneration(s.configOf(binding, "good"), 0)
}
