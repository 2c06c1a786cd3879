package vyos

import (
	_ "embed"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/switchyard-operators/switchyard/tests/vyos/tree"
)

var (
	//go:embed files/script-template.bash
	scriptTemplate string
	//go:embed files/config.boot.default
	factoryConfig string
	//go:embed files/by-hand.bash
	byHand string
	//go:embed files/footer
	footer string
)

// boot adds firstPath, if there is one, to the configuration of a first boot.
func (r *router) boot(firstPath []string) error {
	writeFirstConfig := func() error { return r.writeFirstConfig(firstPath) }
	for _, step := range []func() error{r.forget, r.install, r.addConfigGroup, writeFirstConfig, r.loadSavedConfig} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// forget drops what a reboot loses: the running configuration, sessions and faults.
func (r *router) forget() error {
	return errors.Join(os.RemoveAll(r.path(bootStatusFile)), os.RemoveAll(r.path(volatileDir)))
}

func (r *router) install() error {
	errs := []error{
		os.MkdirAll(r.path(sessionsDir), 0o775),
		os.MkdirAll(r.path(configDir), 0o775),
		r.write(templateFile, scriptTemplate),
		r.write(factoryConfigFile, factoryConfig),
		r.write(byHandFile, byHand),
		os.Chmod(r.path(byHandFile), 0o755),
		r.write(commitLockFile, ""),
		r.link("/bin/vbash", "/bin/bash"),
		r.link(configDirAlias, r.path(configDir)),
	}
	for place := range r.programs() {
		errs = append(errs, r.link(place, r.path(InstallPath)))
	}
	return errors.Join(errs...)
}

func (r *router) link(place, target string) error {
	if err := errors.Join(r.makeParent(place), os.RemoveAll(r.path(place))); err != nil {
		return err
	}
	return os.Symlink(target, r.path(place))
}

func (r *router) writeFirstConfig(firstPath []string) error {
	if r.exists(savedConfigFile) {
		return nil
	}
	config, err := tree.Parse(factoryConfig)
	if err != nil {
		return err
	}
	nics, err := r.nics()
	if err != nil {
		return err
	}
	for name, mac := range nics {
		if strings.HasPrefix(name, "eth") {
			config.Set("interfaces", "ethernet", name, "hw-id", mac)
		}
	}
	config.Set(firstPath...)
	return r.write(savedConfigFile, savedForm(config))
}

// loadSavedConfig leaves a router up even when its configuration fails; only the status file tells.
func (r *router) loadSavedConfig() error {
	s := &session{Running: &tree.Node{}, Candidate: &tree.Node{}}
	status := "1\n"
	if r.load(s, r.path(savedConfigFile)) == nil && r.apply(s) {
		status = "0\n"
	}
	if err := r.enact(s.Running); err != nil {
		r.complainf("vyos-double: %v\n", err)
		status = "1\n"
	}
	if err := r.store(runningFile, s.Running); err != nil {
		return err
	}
	return r.write(bootStatusFile, status)
}

// systemctl answers the one question that tells whether a router has finished booting.
func (r *router) systemctl(args []string) error {
	question := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "--value" })
	if strings.TrimSuffix(strings.Join(question, " "), ".service") != "show -p SubState vyos-router" {
		return r.notModelled(nil)
	}
	if len(question) == len(args) {
		r.printf("SubState=")
	}
	if r.exists(bootStatusFile) {
		r.printf("exited\n")
	} else {
		r.printf("running\n")
	}
	return nil
}
