package operator_test

import (
	"errors"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kubevirtv1 "kubevirt.io/api/core/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

func (s scene) awaitUnready(target *v1.VRouterTarget, reason, message string) {
	s.Helper()
	s.wantText(testenv.AwaitCondition(s, s.cluster, target, api.ConditionReady, metav1.ConditionFalse, reason).Message, message)
}

func testKubeVirtArrives(s scene) {
	target := s.target("a")
	s.create(target)
	s.awaitUnready(target, v1.ReasonProviderUnavailable, "KubeVirt is not installed on the management cluster")

	s.cluster.InstallCRDs(s, "testdata/virtualmachineinstances.yaml")
	s.awaitUnready(target, v1.ReasonVMNotRunning, "does not exist")

	s.create(&kubevirtv1.VirtualMachineInstance{
		ObjectMeta: s.meta("a"),
		Status:     kubevirtv1.VirtualMachineInstanceStatus{Phase: kubevirtv1.Running, NodeName: "node-1"},
	})
	s.awaitUnready(target, v1.ReasonRouterNotReady, `no running launcher pod on node "node-1"`)
}

func testRegistrationScope(s scene) {
	s.cluster.Register(s, s.namespace, s.cluster.Kubeconfig, s.namespace)
	target := s.target("a")
	target.Spec.TargetClusterRef, target.Spec.Provider.KubeVirt.Namespace = &api.TargetClusterRef{Name: s.namespace}, "closed"
	s.create(target)
	testenv.Eventually(s, "the namespace is named as closed", func() error {
		err := testenv.Refresh(s, s.cluster, target)
		if conditions := fmt.Sprint(target.Status.Conditions); err == nil && !strings.Contains(conditions, `is not open to namespace "closed"`) {
			return errors.New(conditions)
		}
		return err
	})
}
