package vyos

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/switchyard-operators/switchyard/tests/vyos/tree"
)

// Files that VyOS has.
const (
	configDir         = "/config"
	configDirAlias    = "/opt/vyatta/etc/config"
	savedConfigFile   = "/config/config.boot"
	preCommitHooksDir = "/config/scripts/commit/pre-hooks.d/"
	factoryConfigFile = "/opt/vyatta/etc/config.boot.default"
	templateFile      = "/opt/vyatta/etc/functions/script-template"
	commitLockFile    = "/opt/vyatta/config/.lock"
	bootStatusFile    = "/tmp/vyos-config-status"
)

// Files of the double's own.
const (
	volatileDir   = "/run/vyos-double/"
	runningFile   = volatileDir + "running"
	sessionsDir   = volatileDir + "sessions/"
	faultsDir     = volatileDir + "faults/"
	committerFile = volatileDir + "committer"
	byHandFile    = "/usr/bin/by-hand"
	eventsFile    = "/var/lib/vyos-double/events"
)

func (r *router) path(place string) string { return filepath.Join("/", r.root, place) }

func (r *router) exists(place string) bool {
	_, err := os.Stat(r.path(place))
	return err == nil
}

func (r *router) makeParent(place string) error {
	return os.MkdirAll(filepath.Dir(r.path(place)), 0o775)
}

func (r *router) write(place, content string) error {
	if err := r.makeParent(place); err != nil {
		return err
	}
	return os.WriteFile(r.path(place), []byte(content), 0o664)
}

func (r *router) appendTo(place, content string) error {
	if err := r.makeParent(place); err != nil {
		return err
	}
	file, err := os.OpenFile(r.path(place), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o664)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	return errors.Join(err, file.Close())
}

// store replaces a state file in one step, so that a killed program leaves no half of one.
// It uses gob because JSON would alter values that are not UTF-8.
func (r *router) store(place string, state any) error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(state); err != nil {
		return err
	}
	draft := fmt.Sprintf("%sdraft-%d", volatileDir, os.Getpid())
	if err := r.write(draft, encoded.String()); err != nil {
		return err
	}
	return os.Rename(r.path(draft), r.path(place))
}

func (r *router) fetch(place string, state any) error {
	encoded, err := os.ReadFile(r.path(place))
	if err != nil {
		return err
	}
	return gob.NewDecoder(bytes.NewReader(encoded)).Decode(state)
}

func (r *router) running() (*tree.Node, error) {
	config := &tree.Node{}
	return config, r.fetch(runningFile, config)
}
