package cluster

import (
	"cmp"
	"embed"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/switchyard-operators/switchyard/internal/cli/kinds"
	"github.com/switchyard-operators/switchyard/internal/cli/kube"
)

// roles are a copy of the chart's generated rules.
//
//go:embed roles
var roles embed.FS

// operators has, under each operator's name in the chart, a kind that shows it to be installed.
var operators = map[string]kinds.Kind{"ovn": kinds.Central, "vrouter": kinds.Binding}

func operatorNames() []string { return slices.Sorted(maps.Keys(operators)) }

// chooseOperators takes those of the flag, else those that are installed, else all.
func (o *options) chooseOperators(management *kube.Cluster) ([]string, error) {
	if len(o.operators) > 0 {
		return slices.Compact(slices.Sorted(slices.Values(o.operators))), nil
	}
	var installed []string
	for _, name := range operatorNames() {
		switch _, err := management.IsObjectNamespaced(operators[name].New()); {
		case err == nil:
			installed = append(installed, name)
		case !meta.IsNoMatchError(err):
			return nil, err
		}
	}
	if len(installed) == 0 {
		o.warn("neither operator is installed on the cluster that gets the Secret: is that the management cluster?")
		return operatorNames(), nil
	}
	return installed, nil
}

// right is one verb on one resource. Without a namespace it holds across the cluster.
type right struct{ Namespace, Group, Resource, Verb string }

func (r right) subject() string {
	name := strings.TrimSuffix(r.Resource+"."+r.Group, ".")
	if r.Namespace == "" {
		return name + " across the cluster"
	}
	return name + " in " + r.Namespace
}

func neededRights(operators, namespaces []string) ([]right, error) {
	everywhere := []string{metav1.NamespaceAll}
	if namespaces == nil {
		namespaces = everywhere
	}
	var rights []right
	for _, operator := range operators {
		for scope, within := range map[string][]string{"namespaced": namespaces, "clusterwide": everywhere} {
			text, err := roles.ReadFile("roles/" + operator + "-" + scope + ".yaml")
			if errors.Is(err, fs.ErrNotExist) && scope == "clusterwide" {
				continue
			}
			var role rbacv1.ClusterRole
			if err := errors.Join(err, yaml.UnmarshalStrict(text, &role)); err != nil {
				return nil, err
			}
			for _, rule := range role.Rules {
				rights = append(rights, expand(rule, within)...)
			}
		}
	}
	slices.SortFunc(rights, func(a, b right) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Group, b.Group), cmp.Compare(a.Resource, b.Resource), cmp.Compare(a.Verb, b.Verb))
	})
	return slices.Compact(rights), nil
}

func expand(rule rbacv1.PolicyRule, namespaces []string) (rights []right) {
	for _, namespace := range namespaces {
		for _, group := range rule.APIGroups {
			for _, resource := range rule.Resources {
				for _, verb := range rule.Verbs {
					rights = append(rights, right{namespace, group, resource, verb})
				}
			}
		}
	}
	return rights
}
