package enroll

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/switchyard-operators/switchyard/operators/vrouter/agentconfig"
	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
)

// folder is where an agent's files go.
type folder struct {
	path  string
	renew bool
}

func (f folder) file(name string) string { return filepath.Join(f.path, name) }

func (f folder) has(name string) bool {
	_, err := os.Lstat(f.file(name))
	return err == nil
}

// check refuses to replace a file unasked, or ever the key of somebody else.
func (f folder) check(agent string) error {
	if info, err := os.Stat(f.path); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is not a folder: name another with --output-dir", f.path)
	}
	if !f.renew {
		for _, name := range []string{identity.KeyFile, identity.CertFile, identity.CAFile, agentconfig.File} {
			if f.has(name) {
				return fmt.Errorf("%s exists: replace the certificate with --renew, or name another folder with --output-dir", f.file(name))
			}
		}
		return nil
	}
	if !f.has(identity.KeyFile) && !f.has(identity.CertFile) {
		return nil
	}
	present, err := identity.Load(identity.RoleAgent, f.path)
	if err == nil && present.Identity.AgentID != agent {
		err = fmt.Errorf("%s is for agent %q", f.file(identity.CertFile), present.Identity.AgentID)
	}
	if err != nil {
		return fmt.Errorf("--renew replaces only the credentials of agent %q: %w", agent, err)
	}
	return nil
}

// write leaves the configuration out if it is nil. No file gets its name until all are written, so a full disk
// spoils no earlier key.
func (f folder) write(issued *credentials, config []byte) error {
	files := map[string][]byte{identity.KeyFile: issued.key, identity.CertFile: issued.certificate, identity.CAFile: issued.ca}
	if config != nil {
		files[agentconfig.File] = config
	}
	if err := os.MkdirAll(f.path, 0o700); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(f.path, ".enroll-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(staging, name), content, 0o600); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if !f.renew && f.has(name) {
			return fmt.Errorf("%s has appeared meanwhile", f.file(name))
		}
		if err := os.Rename(filepath.Join(staging, name), f.file(name)); err != nil {
			return err
		}
	}
	return nil
}
