package lab

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/switchyard-operators/switchyard/tests/lab/hub"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

// Up starts the lab unless it is running, and brings what is installed in it up to date with the checkout.
func (l *Lab) Up(ctx context.Context) error {
	return l.exclusively(ctx, func() error {
		if err := l.upBare(ctx); err != nil {
			return err
		}
		return l.installSwitchyard(ctx)
	})
}

// UpBare is Up without Switchyard: it adds no operator, no registration, and none of their namespaces.
func (l *Lab) UpBare(ctx context.Context) error {
	return l.exclusively(ctx, func() error { return l.upBare(ctx) })
}

func (l *Lab) upBare(ctx context.Context) error {
	if err := l.startUnlessRunning(ctx); err != nil {
		return err
	}
	return l.installInfrastructure(ctx)
}

// Reload builds an operator again and rolls its pod.
func (l *Lab) Reload(ctx context.Context, operator string) error {
	if !slices.Contains(Operators, operator) {
		return fmt.Errorf("there is no operator %q, only %s", operator, strings.Join(Operators, " and "))
	}
	return l.exclusively(ctx, func() error {
		if !l.Running() {
			return ErrNotRunning
		}
		return l.installOperators(ctx, operator)
	})
}

// Down ends the lab and removes all that is left of it, however it ended.
func (l *Lab) Down(ctx context.Context) error {
	if _, err := os.Stat(string(l.Dir)); errors.Is(err, fs.ErrNotExist) && os.Geteuid() != 0 {
		return nil
	}
	return l.exclusively(ctx, func() error { return l.down(ctx) })
}

func (l *Lab) exclusively(ctx context.Context, do func() error) error {
	if err := requireRoot(); err != nil {
		return err
	}
	// What is made here must be readable by the users of pods.
	defer syscall.Umask(syscall.Umask(0o022))
	unlock, err := l.tools.Lock(ctx, l.Checkout)
	if err != nil {
		return err
	}
	defer unlock()
	return do()
}

func (l *Lab) down(ctx context.Context) error {
	plan, err := l.Dir.Plan()
	if err != nil {
		// The folder may have been deleted under a lab. Its cgroup is then found by name, if there can be one at all.
		plan.Cgroup, _ = l.locateCgroup()
	}
	if err := plan.Cgroup.Destroy(ctx); err != nil {
		return err
	}
	// The keeper clears up too, and must be done before the folder goes or another lab starts.
	unlock, err := l.tools.Lock(ctx, l.Dir.KeeperLock())
	if err != nil {
		return err
	}
	unlock()
	return os.RemoveAll(string(l.Dir))
}

func (l *Lab) startUnlessRunning(ctx context.Context) error {
	if l.Running() {
		l.Progressf("The lab is running already")
		return l.placePrograms(ctx)
	}
	if err := l.checkPrerequisites(); err != nil {
		return err
	}
	if err := l.down(ctx); err != nil {
		return err
	}
	l.Progressf("Getting tools (the first time they are fetched and built into %s)", l.tools.Cache)
	if err := l.start(ctx); err != nil {
		return errors.Join(err, l.down(context.WithoutCancel(ctx)))
	}
	return nil
}

func (l *Lab) start(ctx context.Context) error {
	plan, err := l.plan(ctx)
	if err != nil {
		return err
	}
	if err := errors.Join(os.MkdirAll(string(l.Dir), 0o755), os.Mkdir(l.Dir.State(), 0o700), plan.Save()); err != nil {
		return err
	}
	if err := l.placePrograms(ctx); err != nil {
		return err
	}

	l.Progressf("Starting the clusters and the routers")
	var listeners []*os.File
	for _, cluster := range site.Clusters() {
		listener, address, err := listenOnLoopback()
		if err != nil {
			return err
		}
		defer listener.Close()
		listeners = append(listeners, listener)
		if err := errors.Join(l.writeCredentials(cluster, address), handOver(l.Dir.Kubeconfig(cluster))); err != nil {
			return err
		}
	}
	writePassword := func(path string) error { return site.WriteFile(path, []byte(rand.Text()), 0o600) }
	if err := errors.Join(writePassword(l.Dir.S3SecretKey()), writePassword(l.Dir.RedisPassword()), l.writeProxmoxCredentials()); err != nil {
		return err
	}
	if err := hub.Start(plan, listeners); err != nil {
		return err
	}
	for deadline := time.Now().Add(time.Minute); !l.Running(); time.Sleep(20 * time.Millisecond) {
		if _, err := l.Dir.Plan(); err != nil || time.Now().After(deadline) {
			return l.ended()
		}
	}
	return nil
}

func listenOnLoopback() (*os.File, string, error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, "", err
	}
	defer listener.Close()
	file, err := listener.File()
	return file, listener.Addr().String(), err
}
