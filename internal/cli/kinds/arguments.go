package kinds

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/switchyard-operators/switchyard/internal/cli/kube"
)

// Ref is a resource that a command line names.
type Ref struct {
	Kind Kind
	Name string
}

func (r Ref) String() string { return r.Kind.Singular() + "/" + r.Name }

// Parse reads "KIND/NAME..." or "KIND NAME...".
func Parse(among []Kind, args []string) ([]Ref, error) {
	shared := ""
	if len(args) > 0 && !strings.Contains(args[0], "/") {
		shared, args = args[0]+"/", args[1:]
	}
	if len(args) == 0 {
		return nil, errors.New("name a resource, as KIND/NAME or KIND NAME")
	}
	var refs []Ref
	for _, arg := range args {
		word, name, _ := strings.Cut(shared+arg, "/")
		if name == "" || strings.Contains(name, "/") {
			return nil, fmt.Errorf("%q: name resources either as KIND/NAME... or as KIND NAME", arg)
		}
		kind, err := find(among, word)
		if err != nil {
			return nil, err
		}
		refs = append(refs, Ref{kind, name})
	}
	return refs, nil
}

// ParseOne reads the name of one resource of a kind, which need not be spelled out.
func ParseOne(kind Kind, args []string) (string, error) {
	if len(args) == 1 && !strings.Contains(args[0], "/") {
		args = []string{kind.Singular(), args[0]}
	}
	refs, err := Parse([]Kind{kind}, args)
	if len(args) == 0 || len(refs) > 1 {
		return "", errors.New("name one " + kind.Kind)
	}
	if err != nil {
		return "", err
	}
	return refs[0].Name, nil
}

// Complete completes what Parse reads.
func Complete(flags *kube.Flags, among []Kind) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		word, _, hasKind := strings.Cut(typed, "/")
		prefix := word + "/"
		if len(args) > 0 && !strings.Contains(args[0], "/") {
			word, prefix, hasKind = args[0], "", true
		}
		var words []string
		if !hasKind {
			for _, kind := range among {
				words = append(words, kind.Singular()+"/")
				if typed == kind.Short && typed != "" {
					words = append(words, kind.Short+"/")
				}
			}
			words, directive := kube.Offer(words, typed)
			return words, directive | cobra.ShellCompDirectiveNoSpace
		}
		if kind, err := find(among, word); err == nil {
			for _, name := range flags.Names(command.Context(), kind.GroupVersionKind) {
				if !slices.Contains(args, prefix+name) {
					words = append(words, prefix+name)
				}
			}
		}
		return kube.Offer(words, typed)
	}
}
