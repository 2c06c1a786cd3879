package kube

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// completionTimeout keeps a dead cluster from hanging the user's shell.
const completionTimeout = 3 * time.Second

// Names lists the objects of a kind for a completion, which has no way to report an error.
func (f *Flags) Names(ctx context.Context, kind schema.GroupVersionKind) []string {
	ctx, cancel := context.WithTimeout(ctx, completionTimeout)
	defer cancel()
	cluster, err := f.Connect(ctx)
	if err != nil {
		return nil
	}
	names, _ := cluster.Names(ctx, kind, client.InNamespace(cluster.Namespace))
	return names
}

// CompleteName completes a first argument that names an object of the kind.
func (f *Flags) CompleteName(kind schema.GroupVersionKind) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if len(args) > 0 {
			return Offer(nil, typed)
		}
		return Offer(f.Names(command.Context(), kind), typed)
	}
}

func (f *Flags) completeNamespaces(command *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	return Offer(f.Names(command.Context(), corev1.SchemeGroupVersion.WithKind("Namespace")), typed)
}

// Offer answers a completion with the words that start with what is typed.
func Offer(words []string, typed string) ([]string, cobra.ShellCompDirective) {
	return slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, typed) }), cobra.ShellCompDirectiveNoFileComp
}

// CompleteFlag says how a flag's value is completed. It panics if the command has no such flag.
func CompleteFlag(command *cobra.Command, flag string, complete cobra.CompletionFunc) {
	if err := command.RegisterFlagCompletionFunc(flag, complete); err != nil {
		panic(err)
	}
}
