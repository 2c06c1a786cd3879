package hub

import (
	"errors"
	"fmt"
	"os"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/switchyard-operators/switchyard/tests/lab/machine"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

const s3Identities = `{"identities": [{"name": "lab", "credentials": [{"accessKey": %q, "secretKey": %q}], "actions": ["Admin"]}]}`

func storeObjects(dir site.Dir) error {
	return becomeSeaweedFS(dir, nil, "server", "-dir=.", "-master.peers=none", "-master.telemetry=false", "-master.volumeSizeLimitMB=64", "-volume.max=64")
}

// serveS3 runs apart from the store, so that it can be given the master's address as the master spells it. Otherwise it
// is redirected and connects twice, and SeaweedFS 4.18 then at times spins a core for good.
func serveS3(dir site.Dir) error {
	certificate, certificateErr := os.ReadFile(dir.Credential(site.Target, "s3.crt"))
	key, keyErr := os.ReadFile(dir.Credential(site.Target, "s3.key"))
	secret, secretErr := os.ReadFile(dir.S3SecretKey())
	if err := errors.Join(certificateErr, keyErr, secretErr); err != nil {
		return err
	}
	files := map[string][]byte{"tls.crt": certificate, "tls.key": key, "identities.json": fmt.Appendf(nil, s3Identities, site.S3AccessKeyID, secret)}
	return becomeSeaweedFS(dir, files, "filer", "-master=127.0.0.1:9333.19333",
		"-s3", "-s3.ip.bind="+site.Target.Address(), "-s3.port="+site.S3Port, "-s3.port.iceberg=0", "-s3.iam=false",
		"-s3.config=identities.json", "-s3.cert.file=tls.crt", "-s3.key.file=tls.key")
}

// becomeSeaweedFS gives it a /tmp of its own, for its sockets, its data and the files.
func becomeSeaweedFS(dir site.Dir, files map[string][]byte, args ...string) error {
	// The checkout may be below /tmp, so the program is opened first.
	program, err := os.Open(dir.Program(toolbox.SeaweedFS.Name))
	if err != nil {
		return err
	}
	defer program.Close()

	return machine.OnOwnThread(func() error {
		if err := unix.Unshare(unix.CLONE_NEWNS); err != nil {
			return err
		}
		if err := unix.Mount("s3", "/tmp", "tmpfs", 0, "mode=0700"); err != nil {
			return err
		}
		err := os.Chdir("/tmp")
		for name, content := range files {
			err = errors.Join(err, os.WriteFile("/tmp/"+name, content, 0o600))
		}
		if err != nil {
			return err
		}
		// Its inner parts stay on the hub's loopback, and the hub has no route out.
		argv := append([]string{toolbox.SeaweedFS.Name, "-logtostderr"}, append(args, "-ip=127.0.0.1")...)
		return syscall.Exec(fmt.Sprintf("/proc/self/fd/%d", program.Fd()), argv, []string{"HOME=/tmp"})
	})
}
