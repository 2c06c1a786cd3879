package operator_test

import (
	"fmt"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/manager"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/operator"
)

// testShards has the binding in one shard, and a router that moves between two.
func testShards(s scene) {
	run := func(selector string) (stop func()) {
		return s.cluster.Run(s, operator.WithProvider(s.fleet.Open), func(options *manager.Options) {
			var err error
			options.Shard, err = labels.Parse(selector)
			testenv.Must(s, err)
		})
	}
	run(api.LabelShard + " notin (east)")
	stopEast := run(api.LabelShard + "=east")
	_, routerA := s.router("a", healthy)
	b, routerB := s.router("b", healthy)
	template, binding := s.template("set system host-name {{ .name }}"), s.binding("a", "b")
	s.create(template, binding)
	s.awaitCounts(binding, v1.RouterCounts{Total: 2, Applied: 2})

	config := s.configOf(binding, "b")
	move := func(shard map[string]string) {
		testenv.Edit(s, s.cluster, b, func() { b.Labels = shard })
		testenv.Eventually(s, "the config has followed its target", func() error {
			if err := testenv.Refresh(s, s.cluster, config); err != nil || config.Labels[api.LabelShard] == shard[api.LabelShard] {
				return err
			}
			return fmt.Errorf("its labels are %v", config.Labels)
		})
	}
	rename := func(name string) {
		testenv.Edit(s, s.cluster, template, func() { template.Spec.Commands = "set system host-name " + name })
		s.awaitCommands(routerA, "set system host-name "+name)
	}
	move(map[string]string{api.LabelShard: "east"})
	rename("second")
	s.awaitCommands(routerB, "set system host-name second")
	s.awaitCounts(binding, v1.RouterCounts{Total: 2, Applied: 2})

	stopEast()
	rename("third")
	s.awaitCounts(binding, v1.RouterCounts{Total: 2, Applied: 1, Pending: 1})
	s.wantApplies(routerB, 2)

	move(nil)
	s.awaitCounts(binding, v1.RouterCounts{Total: 2, Applied: 2})
	s.wantApplies(routerA, 3)
	s.wantApplies(routerB, 3)
}
