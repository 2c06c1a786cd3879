package cli_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/cli/ask"
	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// standIn answers the plugin's dry runs in the operator's place.
type standIn struct {
	fleet
	mu    sync.Mutex
	asked []*v1.VRouterConfig
}

// answerWith starts a stand-in that lasts as long as the test. The function writes each new config's status.
func (f fleet) answerWith(t *testing.T, answer func(*v1.VRouterConfig)) *standIn {
	cluster, err := kube.Open(t.Context(), f.Config)
	testenv.Must(t, err)
	s, ctx := &standIn{fleet: f}, t.Context()
	var group errgroup.Group
	// A watch that falls behind starts anew, and adds the configs that are not answered yet a second time.
	seen := map[string]bool{}
	group.Go(func() error {
		_ = cluster.FollowAll(ctx, &v1.VRouterConfigList{}, func(change watch.Event) bool {
			if config := change.Object.(*v1.VRouterConfig); change.Type == watch.Added && config.Status.Conditions == nil && !seen[string(config.UID)] {
				seen[string(config.UID)] = true
				s.mu.Lock()
				defer s.mu.Unlock()
				s.asked = append(s.asked, config.DeepCopy())
				group.Go(func() error {
					answer(config)
					return client.IgnoreNotFound(cluster.Status().Update(context.WithoutCancel(ctx), config))
				})
			}
			return false
		}, client.HasLabels{ask.LabelRequest})
		return nil
	})
	t.Cleanup(func() { testenv.Must(t, group.Wait()) })
	return s
}

// questions returns the configs that have come since the last call, and checks that all are gone.
func (s *standIn) questions(t *testing.T) []*v1.VRouterConfig {
	t.Helper()
	if left := s.asking(t); len(left) > 0 {
		t.Errorf("%d configs are left", len(left))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	asked := s.asked
	s.asked = nil
	slices.SortFunc(asked, func(a, b *v1.VRouterConfig) int { return strings.Compare(a.Spec.PreviewOf, b.Spec.PreviewOf) })
	return asked
}

func (f fleet) asking(t *testing.T) []v1.VRouterConfig {
	t.Helper()
	var list v1.VRouterConfigList
	testenv.Must(t, f.Client.List(t.Context(), &list, client.HasLabels{ask.LabelRequest}))
	return list.Items
}

func setCondition(config *v1.VRouterConfig, name string, status metav1.ConditionStatus, reason, message string) {
	meta.SetStatusCondition(&config.Status.Conditions, metav1.Condition{
		Type: name, Status: status, Reason: reason, Message: message, ObservedGeneration: config.Generation,
	})
}

func previewed(config *v1.VRouterConfig, preview v1.Preview) {
	preview.Time = metav1.Now()
	config.Status.Preview = &preview
	setCondition(config, v1.ConditionPreviewed, metav1.ConditionTrue, v1.ReasonDryRun, "")
}

// asRouters answers as routers that run one name server would, unless the target's name or a line says otherwise.
func asRouters(config *v1.VRouterConfig) {
	const running = "system name-server 192.0.2.53"
	switch config.Spec.TargetRef.Name {
	case "silent":
		return
	case "stopped":
		setCondition(config, v1.ConditionPreviewed, metav1.ConditionFalse, v1.ReasonVMNotRunning, "The VM is not running")
		return
	case "taken":
		setCondition(config, v1.ConditionPreviewed, metav1.ConditionFalse, v1.ReasonTargetConflict, "An older config holds the router")
		setCondition(config, api.ConditionStalled, metav1.ConditionTrue, v1.ReasonTargetConflict, "An older config holds the router")
		return
	}
	if config.Spec.Import {
		previewed(config, v1.Preview{Config: importedBlock})
		return
	}
	var lines, rejected []string
	if !strings.Contains(config.Spec.Commands, running) {
		lines = append(lines, "- "+running)
	}
	for line := range strings.Lines(config.Spec.Commands) {
		switch path := strings.TrimSpace(strings.TrimPrefix(line, "set ")); {
		case strings.HasSuffix(path, "/99"):
			rejected = append(rejected, "set "+path+": Invalid value\x1b[0m")
		case path != running:
			lines = append(lines, "+ "+path)
		}
	}
	diff := &v1.Diff{Lines: lines[:min(len(lines), 3)], Total: int32(len(lines))}
	if len(lines) > 0 {
		diff.Digest = fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(lines, "\n"))))
	}
	previewed(config, v1.Preview{Diff: diff, Rejected: rejected})
}
