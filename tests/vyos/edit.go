package vyos

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/switchyard-operators/switchyard/tests/vyos/schema"
	"github.com/switchyard-operators/switchyard/tests/vyos/tree"
)

// An edit changes a session, or returns the text that refuses it.
type edit func(s *session, args []string) (refusal string)

func (r *router) editor(verb string, change edit) func([]string) error {
	return func(args []string) error {
		s, err := r.session()
		if err != nil {
			return err
		}
		if refusal := change(s, args); refusal != "" {
			return r.failf("%s%s failed\n", refusal, verb)
		}
		return r.keep(s)
	}
}

func (r *router) set(s *session, path []string) string {
	if refusal := refusePath("set", path); refusal != "" {
		return refusal
	}
	for i, word := range path {
		if refusal := refuseWord(schema.At(path[:i+1]...), word); refusal != "" {
			return refusal + "\nValue validation failed\n"
		}
	}
	switch spec := schema.At(path...); {
	case spec.TakesWord():
		return aboutPath(path, "requires a value")
	case spec.Kind() == schema.Key && strings.ContainsAny(path[len(path)-1], " \t"):
		return "Tag node value name must not contain whitespace\n"
	case s.Candidate.At(path...) != nil:
		r.printf("%s", aboutPath(path, "already exists"))
	default:
		s.Candidate.Set(path...)
		s.Touched = true
	}
	return ""
}

func (r *router) delete(s *session, path []string) string {
	if refusal := refusePath("delete", path); refusal != "" {
		return refusal
	}
	switch {
	case s.Candidate.At(path...) != nil:
		s.Candidate.Delete(path...)
		s.Touched = true
	case schema.At(path...).Kind() == schema.Value:
		r.printf("Nothing to delete (the specified value does not exist)\n")
	default:
		r.printf("Nothing to delete (the specified node does not exist)\n")
	}
	return ""
}

func (r *router) comment(s *session, args []string) string {
	path := args[:max(0, len(args)-1)]
	if refusal := refusePath("comment", path); refusal != "" {
		return refusal
	}
	node, text := s.Candidate.At(path...), args[len(args)-1]
	switch kind := schema.At(path...).Kind(); {
	case node == nil:
		return "The specified config node does not exist\n"
	case kind == schema.Value:
		return "Cannot comment on config values\n"
	case kind == schema.Tag:
		return "Cannot add comment at this level\n"
	case strings.Contains(text, "*"):
		return "Cannot use the '*' character in a comment\n"
	}
	node.Comment, s.Touched = text, true
	return ""
}

func (r *router) discard(s *session, _ []string) string {
	if s.Touched {
		r.printf("Changes have been discarded\n")
	} else {
		r.printf("No changes have been discarded\n")
	}
	s.Candidate, s.Touched = s.Running, false
	return ""
}

func (r *router) loadFile(file string) error {
	s, err := r.session()
	if err != nil {
		return err
	}
	if err := r.load(s, file); err != nil {
		return err
	}
	return r.keep(s)
}

// load makes the edits that lead from the running configuration to the file, so other edits of the session survive.
// It checks no value, and a path that the schema lacks is reported without failing.
func (r *router) load(s *session, file string) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return r.failf("Failed to open specified config file\n")
	}
	wanted, err := tree.Parse(string(text))
	if err != nil {
		return r.failf("%v\nFailed to parse specified config file\n", err)
	}
	edits := tree.Compare(s.Running, wanted)
	edits.Sets = slices.DeleteFunc(edits.Sets, func(path []string) bool {
		refusal := refusePath("set", path)
		if refusal != "" {
			r.printf("%sSet [%s] failed\n", refusal, tree.Quote(path))
		}
		return refusal != ""
	})
	edits.Apply(s.Candidate)
	s.Touched = s.Touched || !edits.Empty()
	return nil
}

func refusePath(verb string, path []string) string {
	switch {
	case len(path) == 0:
		return fmt.Sprintf("Need to specify the config node to %s\n", verb)
	case schema.At(path...) == nil:
		return aboutPath(path, "is not valid") + "\n"
	}
	return ""
}

func refuseWord(spec *schema.Node, word string) string {
	switch {
	case strings.Contains(word, "'"):
		return "Cannot use the single quote (') character in a value string"
	case strings.Contains(word, `"`):
		return `Cannot use the double quote (") character in a value string`
	case strings.Contains(word, "\n"):
		return "Cannot use the newline character in a value string"
	case spec.Rule.Constrains() && os.Getenv("vyos_libexec_dir") == "":
		// Only the script template tells the engine where its validators are.
		return "sh: line 1: /validate-value: No such file or directory\n\n" + spec.Rule.Message()
	case !spec.Rule.Accepts(word):
		return spec.Rule.Output(word) + spec.Rule.Message()
	}
	return ""
}

func aboutPath(path []string, verdict string) string {
	return fmt.Sprintf("Configuration path: [%s] %s\n", strings.Join(path, " "), verdict)
}
