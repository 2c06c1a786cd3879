//go:build e2e && soak

package kernel

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/tests/guestagent"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

// patience bounds the boot, and each command. Every instruction is emulated.
const patience = 15 * time.Minute

var guestPackages = []string{
	"linux-image-cloud-amd64", "ovn-central", "ovn-host", "openvswitch-switch", "iproute2", "kmod",
	"catatonit", "iputils-ping", "mount", "qemu-guest-agent",
}

// vm is Debian with its own kernel. Its value is the folder of its agent's socket.
type vm string

// boot starts a guest that has the files in the folders that they are listed under. It has no network device.
func boot(t *testing.T, box *toolbox.Box, files map[string][]string) vm {
	t.Helper()
	if runtime.GOARCH != "amd64" {
		t.Fatal("the guest is made of this machine's architecture, which must be amd64")
	}
	tools, err := box.DebianRoot(t.Context(), "qemu", "qemu-system-x86", "e2fsprogs", "kmod")
	testenv.Must(t, err)
	guest, err := box.DebianRoot(t.Context(), "guest", guestPackages...)
	testenv.Must(t, err)
	// The tools run on their own libraries, whatever this machine has.
	tool := func(program string, args ...string) *exec.Cmd {
		libraries := filepath.Join(tools, "usr/lib/x86_64-linux-gnu")
		cmd := exec.CommandContext(t.Context(), filepath.Join(libraries, "ld-linux-x86-64.so.2"),
			append([]string{"--library-path", libraries, filepath.Join(tools, program)}, args...)...)
		cmd.Env = []string{"QEMU_MODULE_DIR=" + filepath.Join(libraries, "qemu"), "MKE2FS_CONFIG=" + filepath.Join(tools, "etc/mke2fs.conf")}
		cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
		return cmd
	}

	dir := t.TempDir()
	root, disk, console := filepath.Join(dir, "root"), filepath.Join(dir, "disk"), filepath.Join(dir, "console")
	testenv.Must(t, toolbox.Run(exec.CommandContext(t.Context(), "cp", "--archive", guest, root)))
	for folder, sources := range files {
		testenv.Must(t, os.MkdirAll(filepath.Join(root, folder), 0o755))
		testenv.Must(t, toolbox.Run(exec.CommandContext(t.Context(), "cp", append(sources, filepath.Join(root, folder))...)))
	}
	kernels, _ := filepath.Glob(filepath.Join(root, "boot/vmlinuz-*"))
	if len(kernels) != 1 {
		t.Fatalf("the guest has the kernels %q", kernels)
	}
	// kmod goes by the name that it is called by.
	depmod := tool("usr/bin/kmod", "--basedir", root, strings.TrimPrefix(filepath.Base(kernels[0]), "vmlinuz-"))
	depmod.Args = append([]string{depmod.Args[0], "--argv0", "depmod"}, depmod.Args[1:]...)
	testenv.Must(t, toolbox.Run(depmod))
	testenv.Must(t, toolbox.Run(tool("usr/sbin/mke2fs", "-q", "-t", "ext4", "-d", root, disk, "1G")))

	// Without tb-size, the cache of translated code grows past a gigabyte. With icount, the guest's clock goes by its
	// instructions, so that a busy machine makes none of the scripts' deadlines pass.
	qemu := tool("usr/bin/qemu-system-x86_64", "-accel", "tcg,tb-size=256", "-icount", "shift=1", "-m", "1024",
		"-nodefaults", "-nic", "none", "-display", "none", "-no-reboot",
		"-L", filepath.Join(tools, "usr/share/qemu"), "-L", filepath.Join(tools, "usr/share/seabios"), "-serial", "file:"+console,
		"-kernel", kernels[0], "-append", "console=ttyS0 root=/dev/nvme0n1 rootwait rw panic=-1 mitigations=off quiet init=/usr/bin/bash -- /test/init.sh",
		"-drive", "file="+disk+",format=raw,if=none,id=disk,cache=unsafe", "-device", "nvme,drive=disk,serial=1",
		"-chardev", "socket,id=agent,server=on,wait=off,path="+filepath.Join(dir, guestagent.SocketName),
		"-device", "virtio-serial-pci", "-device", "virtserialport,chardev=agent,name=org.qemu.guest_agent.0")
	ended := make(chan error, 1)
	go func() { ended <- toolbox.Run(qemu) }()
	t.Cleanup(func() {
		if said, _ := os.ReadFile(console); t.Failed() {
			t.Logf("the console:\n%s", toolbox.Tail(string(said), 40))
		}
	})
	for deadline := time.Now().Add(patience); ; {
		if _, err := guestagent.Ask(dir, `{"execute": "guest-ping"}`, time.Second); err == nil {
			return vm(dir)
		} else if time.Now().After(deadline) {
			t.Fatal(err)
		}
		select {
		case err := <-ended:
			t.Fatalf("the guest has ended: %v", err)
		case <-time.After(time.Second):
		}
	}
}

func (v vm) ask(t *testing.T, command string, arguments map[string]any, result any) {
	t.Helper()
	request, err := json.Marshal(map[string]any{"execute": command, "arguments": arguments})
	testenv.Must(t, err)
	// A timeout that comes early is that of the greeting, after which the command is not sent.
	reply, err := guestagent.Reply{}, guestagent.ErrTimeout
	for deadline := time.Now().Add(patience); errors.Is(err, guestagent.ErrTimeout) && time.Now().Before(deadline); {
		reply, err = guestagent.Ask(string(v), string(request), patience)
	}
	testenv.Must(t, err)
	if reply.Error != nil {
		t.Fatalf("%s: %s", command, reply.Error.Desc)
	}
	testenv.Must(t, json.Unmarshal(reply.Return, result))
}

// run calls a function of testdata/guest.sh, and returns what it prints.
func (v vm) run(t *testing.T, words ...string) string {
	t.Helper()
	var process struct{ PID int }
	v.ask(t, "guest-exec", map[string]any{"path": "/usr/bin/bash", "arg": append([]string{"/test/guest.sh"}, words...), "capture-output": true}, &process)
	var end struct {
		Exited           bool
		ExitCode, Signal int
		Out              []byte `json:"out-data"`
		Err              []byte `json:"err-data"`
	}
	for deadline := time.Now().Add(patience); !end.Exited && time.Now().Before(deadline); time.Sleep(time.Second) {
		v.ask(t, "guest-exec-status", map[string]any{"pid": process.PID}, &end)
	}
	if !end.Exited || end.ExitCode != 0 || end.Signal != 0 {
		t.Fatalf("%s: ended %t, status %d, signal %d\n%s%s", words, end.Exited, end.ExitCode, end.Signal, end.Out, end.Err)
	}
	return string(end.Out)
}
