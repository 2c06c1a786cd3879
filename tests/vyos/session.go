package vyos

import (
	"os"
	"path/filepath"

	"github.com/switchyard-operators/switchyard/tests/vyos/tree"
)

const sessionEnvironment = "declare -x VYATTA_EDIT_LEVEL=/; declare -x VYATTA_TEMPLATE_LEVEL=/; umask 002; {" +
	" declare -x -r VYATTA_ACTIVE_CONFIGURATION_DIR=/opt/vyatta/config/active" +
	" declare -x -r VYATTA_CHANGES_ONLY_DIR=/opt/vyatta/config/tmp/changes_only_%[1]s;" +
	" declare -x -r VYATTA_TEMP_CONFIG_DIR=/opt/vyatta/config/tmp/new_config_%[1]s;" +
	" declare -x -r VYATTA_CONFIG_TMP=/opt/vyatta/config/tmp/tmp_%[1]s;" +
	" declare -x -r VYATTA_CONFIG_TEMPLATE=/opt/vyatta/share/vyatta-cfg/templates; } >&/dev/null || true"

// session is one shell's uncommitted work.
type session struct {
	Running   *tree.Node
	Candidate *tree.Node
	// Touched stays true when an edit is undone by another.
	Touched bool
}

// sessionFile is where the calling shell's session is kept; ok is false if its environment names none.
func sessionFile() (place string, ok bool) {
	dir := os.Getenv("VYATTA_TEMP_CONFIG_DIR")
	return sessionsDir + filepath.Base(dir), dir != ""
}

func (r *router) inSession() bool {
	place, ok := sessionFile()
	return ok && r.exists(place)
}

func (r *router) setupSession() error {
	if _, ok := sessionFile(); !ok || r.inSession() {
		return answer(ok)
	}
	running, err := r.running()
	if err != nil {
		return err
	}
	return r.keep(&session{Running: running, Candidate: running})
}

func (r *router) teardownSession() error {
	if !r.inSession() {
		return exitFailed
	}
	place, _ := sessionFile()
	return os.Remove(r.path(place))
}

func (r *router) sessionChanged() error {
	if !r.inSession() {
		return exitFailed
	}
	s, err := r.session()
	if err != nil {
		return err
	}
	return answer(s.Touched)
}

// session returns the caller's edits laid over what is running now, as the real union mount does.
// Without a session the real programs crash.
func (r *router) session() (*session, error) {
	if !r.inSession() {
		return nil, exitSegfault
	}
	place, _ := sessionFile()
	s := &session{Running: &tree.Node{}, Candidate: &tree.Node{}}
	if err := r.fetch(place, s); err != nil {
		return nil, err
	}
	running, err := r.running()
	if err != nil {
		return nil, err
	}
	if !running.Equal(s.Running) {
		edits := tree.Compare(s.Running, s.Candidate)
		s.Running, s.Candidate = running, running.Clone()
		edits.Apply(s.Candidate)
	}
	return s, nil
}

func (r *router) candidate() (*tree.Node, error) {
	s, err := r.session()
	if err != nil {
		return nil, err
	}
	return s.Candidate, nil
}

func (r *router) keep(s *session) error {
	place, _ := sessionFile()
	return r.store(place, s)
}
