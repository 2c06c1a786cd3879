package operator_test

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

const peeringPassword = `{{ secret "peering" "password" }}`

func (s scene) peering(value string) *corev1.Secret {
	secret := &corev1.Secret{ObjectMeta: s.meta("peering"), Data: map[string][]byte{"password": []byte(value)}}
	secret.Labels = map[string]string{v1.LabelTemplateSecret: "true"}
	return secret
}

func testSecretRotation(s scene) {
	_, a := s.router("a", healthy)
	targetB, b := s.router("b", healthy)
	secret, binding := s.peering("first-value"), s.canaryBinding("a", "b")
	s.create(secret, s.template("set password "+peeringPassword), binding)
	s.awaitRolledOut(binding)
	s.awaitCommands(b, "set password first-value")
	config := s.configOf(binding, "b")
	s.awaitApplied(config)
	first := config.Spec.SecretRevisions["peering/password"]

	a.Behave(slow)
	testenv.Edit(s, s.cluster, secret, func() { secret.Data["password"] = []byte("second-value") })
	s.awaitCommands(a, "set password second-value")
	s.awaitTurnOf(binding, "1/2", "a")

	// Not even a reboot gets the value to a router before its turn.
	b.Reboot()
	testenv.RequestPass(s, s.cluster, targetB)
	s.awaitConfig(config, v1.PhasePending, v1.ReasonSecretChanged)
	s.wantApplies(b, 1)

	s.finish(a, 2)
	s.awaitRolledOut(binding)
	s.awaitCommands(b, "set password second-value")
	s.awaitApplied(config)
	if second := config.Spec.SecretRevisions["peering/password"]; first == "" || second == "" || second == first {
		s.Errorf("the revision went from %q to %q", first, second)
	}
	stored := fmt.Sprint(binding, config, s.cluster.Events(s, binding), s.cluster.Events(s, config))
	if strings.Contains(stored, "first-value") || strings.Contains(stored, "second-value") {
		s.Errorf("a value is in %s", stored)
	}
}

func testUnusableSecret(s scene) {
	_, a := s.router("a", healthy)
	_, plain := s.router("plain", healthy)
	secret, binding := s.peering("first-value"), s.binding("a", "plain")
	labels := secret.Labels
	secret.Labels = nil
	s.create(secret, s.template(`set password {{ if eq .name "a" }}`+peeringPassword+"{{ else }}none{{ end }}"), binding)
	awaitUnusable := func(words string) {
		s.Helper()
		ready := testenv.AwaitCondition(s, s.cluster, binding, api.ConditionReady, metav1.ConditionFalse, v1.ReasonSecretUnavailable)
		s.wantText(ready.Message, `target "a"`, words)
	}
	awaitUnusable(`there is no Secret "peering" with the label`)
	s.awaitCommands(plain, "set password none")
	s.wantGeneration(s.configOf(binding, "a"), 0)

	testenv.Edit(s, s.cluster, secret, func() { secret.Labels = labels })
	s.awaitCounts(binding, v1.RouterCounts{Total: 2, Applied: 2})

	testenv.Edit(s, s.cluster, binding, func() { binding.Spec.Rollout = s.stagedBinding().Spec.Rollout })
	s.awaitRolledOut(binding)
	testenv.Must(s, s.cluster.Client.Delete(s.Context(), secret))
	awaitUnusable("The rollout is halted")
	s.awaitApplied(s.configOf(binding, "a"))
	s.wantApplies(a, 1)
}
