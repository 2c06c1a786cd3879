package paged

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
)

func TestEach(t *testing.T) {
	live := testenv.Start(t, testenv.Setup{Scheme: scheme.Scheme}).Client
	picked := client.MatchingLabels{"picked": "true"}
	var wanted []string
	for i := range pageSize + 20 {
		node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprintf("node-%04d", i)}}
		if i%100 != 0 {
			node.Labels, wanted = picked, append(wanted, node.Name)
		}
		if err := live.Create(t.Context(), node); err != nil {
			t.Fatal(err)
		}
	}

	t.Run("a later page that fails is an error", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		visited := 0
		err := Each(ctx, live, &corev1.NodeList{}, picked, func(*corev1.Node) { visited++; cancel() })
		if !errors.Is(err, context.Canceled) || visited != pageSize {
			t.Fatalf("visited %d nodes and got %v, want %d and a cancellation", visited, err, pageSize)
		}
	})

	t.Run("every page is filtered, and of the first one's moment", func(t *testing.T) {
		var names []string
		err := Each(t.Context(), live, &corev1.NodeList{}, picked, func(node *corev1.Node) {
			if names = append(names, node.Name); len(names) == 1 {
				if err := live.Delete(t.Context(), &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: wanted[len(wanted)-1]}}); err != nil {
					t.Fatal(err)
				}
			}
		})
		if err != nil || !slices.Equal(names, wanted) {
			t.Fatalf("got %v and the nodes %v, want %v", err, names, wanted)
		}
	})
}
