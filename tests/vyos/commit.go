package vyos

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"github.com/switchyard-operators/switchyard/tests/vyos/schema"
	"github.com/switchyard-operators/switchyard/tests/vyos/tree"
)

func (r *router) commit([]string) error {
	if !r.inSession() {
		return exitSegfault
	}
	lock, err := os.Open(r.path(commitLockFile))
	if err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	if r.suffers(FaultLockHeld) || syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil {
		return r.failf("Configuration system temporarily locked due to another commit in progress\n")
	}
	mark, err := r.markCommit()
	if err != nil {
		return err
	}
	defer func() { _ = mark.Close() }()
	s, err := r.session()
	if err != nil {
		return err
	}
	if !r.inConfigGroup() {
		if err := r.record(eventWrongGroup); err != nil {
			return err
		}
	}
	before := s.Running
	if !before.Equal(s.Candidate) {
		r.runPreCommitHooks()
	}
	complete := r.apply(s)
	if !before.Equal(s.Running) {
		if err := errors.Join(r.enact(s.Running), r.store(runningFile, s.Running), r.record(eventCommit)); err != nil {
			return err
		}
	}
	if err := r.keep(s); err != nil || complete {
		return err
	}
	return r.failf("Commit failed\n")
}

// runPreCommitHooks lets a test hold a commit for as long as it likes. As on a router, a hook cannot fail it.
func (r *router) runPreCommitHooks() {
	hooks, _ := os.ReadDir(r.path(preCommitHooksDir))
	for _, hook := range hooks {
		command := exec.CommandContext(context.Background(), r.path(preCommitHooksDir+hook.Name()))
		command.Stdout, command.Stderr = r.stdout, r.stderr
		_ = command.Run()
	}
}

// apply makes the candidate the running configuration, one subtree at a time. A subtree that fails keeps its old
// content and undoes nothing else, not even the empty parents that were made for it.
func (r *router) apply(s *session) (complete bool) {
	var failed [][]string
	for _, path := range changedSubtrees(s.Running, s.Candidate) {
		name := strings.Join(path, " ")
		switch {
		case r.valuesPass(s, path) && r.scriptPasses(s, path):
			if name == "system login" {
				hashPasswords(s.Candidate)
			}
			continue
		case s.Candidate.At(path...) == nil:
			r.printf("delete [ %s ] failed\n", name)
		default:
			r.printf("[[%s]] failed\n", name)
		}
		failed = append(failed, path)
	}
	result := s.Candidate.Clone()
	for _, path := range failed {
		if old := s.Running.At(path...); old != nil {
			*result.Set(path...) = *old.Clone()
		} else {
			result.Delete(path...)
		}
	}
	s.Running, s.Touched = result, len(failed) > 0
	return len(failed) == 0
}

// changedSubtrees lists what a commit has to do: deletions by falling priority, then the rest by rising priority.
func changedSubtrees(running, candidate *tree.Node) [][]string {
	priority := func(path []string) int { return schema.At(path...).Priority }
	var deleted, changed [][]string
	for path := range running.All() {
		if priority(path) > 0 && candidate.At(path...) == nil {
			deleted = append(deleted, path)
		}
	}
	for path, node := range candidate.All() {
		if priority(path) > 0 && !node.Equal(running.At(path...)) {
			changed = append(changed, path)
		}
	}
	slices.SortStableFunc(deleted, func(a, b []string) int { return cmp.Compare(priority(b), priority(a)) })
	slices.SortStableFunc(changed, func(a, b []string) int { return cmp.Compare(priority(a), priority(b)) })
	return append(deleted, changed...)
}

// valuesPass runs the validators on the new words of a subtree, which loadFile let in unchecked.
func (r *router) valuesPass(s *session, subtree []string) bool {
	top := s.Candidate.At(subtree...)
	if top == nil {
		return true
	}
	paths := [][]string{subtree}
	for below := range top.All() {
		paths = append(paths, slices.Concat(subtree, below))
	}
	for _, path := range paths {
		rule, word := schema.At(path...).Rule, path[len(path)-1]
		if s.Running.At(path...) == nil && !rule.Accepts(word) {
			r.printf("[ %[1]s ]\n%[2]s[ %[1]s ]\n%[3]s\n\n", strings.Join(path, " "), rule.Output(word), rule.Message())
			return false
		}
	}
	return true
}

// scriptPasses stands for the script that owns a subtree.
func (r *router) scriptPasses(s *session, subtree []string) bool {
	output := r.scriptOutput(s.Candidate, subtree)
	if output == "" {
		return true
	}
	// A script that runs inside vyos-configd has no way to the caller's stdout.
	if os.Getenv("vyshim") == "" || r.suffers(FaultConfigdDown) {
		heading := subtree
		if schema.At(subtree...).HoldsValues() {
			leaf := cmp.Or(s.Candidate.At(subtree...), s.Running.At(subtree...))
			heading = slices.Concat(subtree, leaf.Words()[:1])
		}
		r.printf("[ %s ]\n%s\n\n", strings.Join(heading, " "), output)
	}
	return false
}
