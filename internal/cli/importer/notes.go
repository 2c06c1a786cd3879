package importer

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	"github.com/switchyard-operators/switchyard/internal/cli/output"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

var keptSecret = regexp.MustCompile(`<keep(:\d+/\d+)?>`)

// notesOn says what a person should know before applying an imported config.
func notesOn(ctx context.Context, cluster *kube.Cluster, imported *v1.VRouterConfig) ([]string, error) {
	targets, configs := map[string]*v1.VRouterTarget{}, map[string]*v1.VRouterConfig{}
	err := errors.Join(
		kube.Index(ctx, cluster, imported.Namespace, &v1.VRouterTargetList{}, targets),
		kube.Index(ctx, cluster, imported.Namespace, &v1.VRouterConfigList{}, configs),
	)
	if err != nil {
		return nil, err
	}
	var notes []string
	if kept := len(keptSecret.FindAllString(imported.Spec.Config, -1)); kept > 0 {
		notes = append(notes, fmt.Sprintf("<keep> stands for %s, which only this router has", output.Count(kept, "secret")))
	}
	ours := targets[imported.Spec.TargetRef.Name]
	for _, name := range slices.Sorted(maps.Keys(configs)) {
		config := configs[name]
		theirs := targets[config.Spec.TargetRef.Name]
		switch {
		case name == imported.Name:
			notes = append(notes, fmt.Sprintf("%s exists, for target %q. Applying this would overwrite it: --name gives another name", describe(config), config.Spec.TargetRef.Name))
		case !config.OnlyAsks() && ours != nil && theirs != nil && ours.RouterID() == theirs.RouterID():
			notes = append(notes, describe(config)+" already holds this router. Until it is gone, this one would wait with "+v1.ReasonTargetConflict)
		}
	}
	return notes, nil
}

func describe(config *v1.VRouterConfig) string {
	text := fmt.Sprintf("%s %q", v1.KindConfig, config.Name)
	if owner := metav1.GetControllerOf(config); owner != nil {
		text += fmt.Sprintf(" of %s %q", owner.Kind, owner.Name)
	}
	return text
}
